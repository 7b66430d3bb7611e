"""One table's slow work, and what another table waits meanwhile.

The other table sends a stored `/dogfight`, an autocomplete and an `/odds` in turn, without a pause.
"""

import asyncio
import time

from tests.process import payloads
from tests.process.host import answer, hosting, labels, text, until
from tools.benchmark.duel import Duel
from tools.benchmark.figures import Figure
from tools.benchmark.uploads import uploading

BIG_GUN = {"type": "big", "guns": 4, "figures": {"bands": [10], "band": 50}}
MANY_GUNS = {"kind": "ship", "name": "Beam40", "rows": [50] * 3, "weapons": [BIG_GUN] * 40}
REFIT = {f"weapons.{n}.{name}": v for n in range(1, 21) for name, v in (("arcs", "F"), ("guns", 2))}


def scenarios(count, units):
    return {"scenarios": [{"name": f"slow{n}", "units": units} for n in range(count)]}


def waiting(decisions):
    hulk = {
        "kind": "ship",
        "id": 1,
        "name": "Hulk",
        "side": "X",
        "sheet": {"name": "H", "rows": [9]},
    }
    asked = [
        {"id": 2 + n, "kind": "railguns", "unit": 1, "choices": ["Take the hits"]}
        for n in range(decisions)
    ]
    encounter = {"turn": 1, "units": [hulk], "decisions": asked}
    return {"format": "babcom-encounter", "version": 1, "encounter": encounter}


class Busy:
    """The table that does the slow things. Each returns the last message that it got."""

    def __init__(self, channel, with_file):
        self.channel, self._with_file = channel, with_file

    async def upload(self, command, document):
        return await answer(await self.channel.send(self._with_file(command, document)))

    async def slow_scenario(self):
        units = [{"type": "Shadow class 20", "count": 250, "figures": REFIT}]
        await self.upload("homebrew import", scenarios(1, units))
        return await self.channel("encounter start", scenario="slow0")

    async def many_scenarios(self):
        return await self.upload("homebrew import", scenarios(50, [{"type": "Nial"}] * 250))

    async def odds(self):
        await self.upload("homebrew import", {"types": [MANY_GUNS]})
        aim = {"ship": "Beam40", "target": "Omega", "range": "5"}
        return (await asyncio.gather(*(self.channel("odds volley", **aim) for _ in range(6))))[-1]

    async def simulation(self):
        await self.channel("encounter start")
        for side in ("Red", "Blue"):
            await self.channel("unit add", type="Omega", name=side, count=12, side=side)
        running = await self.channel.type("simulate", range="60")
        shown = await answer(running)
        await asyncio.sleep(4)
        if "Cancel" in labels(shown):  # It may have given up by now.
            await self.channel.click(shown, "Cancel")
        await until(lambda: not labels(running.messages[-1]))
        return running.messages[-1]

    async def decisions(self):
        await self.upload("encounter import", waiting(2000))
        return await self.channel("next")

    async def _melee(self, fighters):
        await self.channel.muster(fighters)
        await self.channel("encounter movement", movement="impulse")
        await self.channel("place", unit="Alpha", x="0", y="0")
        await self.channel("place", unit="Raider", x=str(3 * fighters // 2), y="12", facing=6)
        await self.channel("next")

    async def autopilot(self):
        await self._melee(250)
        await self.channel("move", unit="Alpha", toward="Raiders")
        return await self.channel("autopilot", side="Raiders", **{"whole-turn": True})

    async def led(self):
        await self._melee(250)
        await self.channel("autopilot", side="Earth", mode="on")
        return await self.channel("autopilot", side="Raiders", mode="on")

    async def imports(self):
        await self.channel("encounter start")
        return [await self.upload("encounter import", waiting(2000)) for _ in range(10)][-1]


CASES = {
    "Importing and starting a scenario of 250 refitted ships": Busy.slow_scenario,
    "Importing 50 scenarios of 250 units": Busy.many_scenarios,
    "Six `/odds` at once for a volley of 160 guns": Busy.odds,
    "`/simulate` with 24 Omegas, cancelled after 4 s": Busy.simulation,
    "`/next` with 2,000 decisions waiting": Busy.decisions,
    "`/move toward:` and a whole-turn `/autopilot`, 250 fighters": Busy.autopilot,
    "The autopilot playing both sides' turn, 250 fighters": Busy.led,
    "Ten imports over a running game": Busy.imports,
}


async def suggestion(channel):
    act = payloads.command("dogfight", {"target": "Ra"}) | {"type": payloads.SUGGESTING}
    act["data"]["options"][0]["focused"] = True
    exchange = await channel.send(act)
    await answer(exchange)
    return exchange.took


async def odds(channel):
    began = time.perf_counter()
    await channel("odds dogfight", attacker="Alpha 1", target="Raider 1")
    return time.perf_counter() - began


async def measure(folder):
    async with hosting(folder, BABCOM_WORKERS="2") as bot, uploading() as with_file:
        await bot.start()
        other = await Duel(bot.channel(), 24).begin()
        await asyncio.gather(odds(other.channel), bot.channel()("odds check", ability=9))
        for number, (what, case) in enumerate(CASES.items(), 1):
            work = asyncio.create_task(case(Busy(bot.channel(number << 22), with_file)))
            waits = []
            while not work.done():
                waits += [
                    await other.shot(),
                    await suggestion(other.channel),
                    await odds(other.channel),
                ]
            stopped = " (stopped at the budget)" * ("was stopped" in text(work.result()))
            yield Figure(f"{what}{stopped}: the other's longest wait", 1000 * max(waits), "ms", 100)
        assert not bot.faulted, bot.log
