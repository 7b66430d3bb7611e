"""Panels, taps and the autopilot."""

import time
from functools import partial
from statistics import median, quantiles

from rules.map.moving import MoveUnits
from rules.map.placing import PlaceUnits, SetMovement
from rules.turns.autopilot import FlyAutopilot
from tests.process import payloads
from tests.process.host import answer, hosting, labels, text
from tests.support.fight import Fight
from tools.benchmark.figures import Figure


async def melee(bot, movement):
    """Twelve Starfuries against twelve Nials. The GM flies one, and the autopilot the rest."""
    channel = bot.channel()
    await channel("encounter start", movement=movement)
    for type, side, x, y, facing in (
        ("Starfury", "Red", "0", "0", 12),
        ("Nial", "Blue", "33", "9", 6),
    ):
        await channel("unit add", type=type, name=side, count=12, side=side)
        if movement != "none":
            await channel("place", unit=side, x=x, y=y, facing=facing)
    await channel("unit claim", unit="Red 6")
    for side in ("Red", "Blue"):
        await channel("autopilot", side=side, mode="on")
    return channel


async def built(bot, movement, ours, theirs):
    """Twelve of each on their own game's map, where the autopilot puts them."""
    channel = bot.channel()
    await channel("encounter start", movement=movement, autopilot=True)
    for type, side in (ours, "Red"), (theirs, "Blue"):
        await channel("unit add", type=type, name=side, count=12, side=side)
    await channel("next")
    await channel("unit claim", unit="Red 6")
    return channel


SETTINGS = {
    **{
        f"24 fighters, movement {m}": partial(melee, movement=m)
        for m in ("none", "impulse", "vector")
    },
    "24 people on a deck plan": partial(built, movement="deck", ours="Person", theirs="Thug"),
    "24 flights on hexes": partial(built, movement="hex", ours="Hercules", theirs="Dragon"),
}


async def timed(channel, act):
    """Until the words arrive. Any picture follows them."""
    exchange = await channel.send(act)
    message = await answer(exchange)
    return message, 1000 * exchange.took


async def measure(folder):
    async with hosting(folder, BABCOM_WORKERS="2") as bot:
        await bot.start()
        for where, set_up in SETTINGS.items():
            panels, taps = [], []
            while len(taps) < 30:
                channel = await set_up(bot)
                call = await channel("next")
                for _ in range(6):
                    if "End with report" in labels(call):
                        break
                    panels.append((await timed(channel, payloads.command("play", {})))[1])
                    call, took = await timed(channel, payloads.click(call, labels(call)[0]))
                    taps += [took] * ("Autopilot" in text(call))
            yield Figure(f"A panel with its odds, {where}", median(panels), "ms", 100)
            yield Figure(f"A tap that sets off the autopilot, {where}", median(taps), "ms", 50)
            yield Figure("The slowest tenth of those taps", quantiles(taps, n=10)[-1], "ms")
    for what, order in GROWTH.items():
        ratio = seconds(order, 250) / seconds(order, 24)
        yield Figure(f"{what}: 250 fighters over 24", ratio, "×")


GROWTH = {
    "`/move toward:` for a side": MoveUnits.order(unit="Red", toward="Blue"),
    "A whole-turn `/autopilot`": FlyAutopilot.order(side="Red", whole_turn=True),
    "The autopilot playing both sides' turn": FlyAutopilot.order(side="Blue", mode="on"),
}


def seconds(order, fighters):
    fight = Fight()
    fight.do(SetMovement.order("impulse"))
    for side, x, y, facing in (("Red", 0, "0", 12), ("Blue", 3 * fighters // 2, "12", 6)):
        fight.add("Starfury", side, fighters // 2, side)
        fight.do(PlaceUnits.order(side, str(x), y, facing))
    fight.next()
    fight.encounter.intentions.sides["Red"] = order.inputs.get("mode") == "on"
    began = time.process_time()
    fight.do(order)
    return time.process_time() - began
