"""Every command, suggestion, kind of tap and picture, in a usual fight and one ten times its size.

Each game's moves are typed in the stages that the tests of their options use. The other commands
follow one another through a campaign. Then each game is played by taps.
"""

import asyncio
import re
import time
import tomllib
import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from copy import deepcopy
from statistics import median, quantiles

from bot.store.documents import load
from rules.formats.versions import VERSION
from rules.state.catalogue import Catalogue
from tests.process import payloads
from tests.process.host import answer, hosting, is_private, labels, text, until
from tests.support.direct import direct
from tests.support.fight import JUMP_DRILL
from tests.support.stages import STAGES
from tools.benchmark.figures import Figure
from tools.benchmark.uploads import uploading

SIZES = {"A usual fight": 1, "Ten times its size": 10}
MOST_UNITS, SLOWEST, TAPS = 225, 3, 8
AIMS = {"commands": 50, "suggestions": 50, "taps": 50, "pictures": 150, "replays": 150}
"""Milliseconds, for the median in a usual fight."""
GAMES = "freighter-rescue", "missile-run", "corridor-firefight", "narn-centauri", "fighter-sweep"
HOUSEKEEPING = """
    /campaign start name:Sweep
    /pc create name:Ivanova sheet:Coordination 6, Notice = 9
    /npc create name:Morden
    /unit claim unit:Alpha 1
    /pc list
    /npc list
    /npc remove name:Morden
    /campaign show
    /campaign gm
    /campaign export
    /ask skill:Notice
    /note text:All quiet
    /recap
    /scenario save name:Saved
    /scenario list
    /scenario export name:Saved
    /homebrew save unit:Raider 1 name:Ace
    /homebrew list
    /homebrew export
    /homebrew remove name:Ace
    /design mass:30 thrust:4
    /help
    /house
    /play
    /simulate runs:1
    /encounter show
    /encounter log
    /encounter export
    /encounter gm
    /next
    /undo
    /redo
    /encounter end
    /encounter resume
    /encounter end
    /encounter start
    /scenario add name:Saved
    /scenario remove name:Saved
    /encounter forget
    /campaign erase
    /campaign leave
    /campaign use name:Sweep
""".strip().splitlines()


class Table:
    """A channel that notes how long each thing takes, until its words arrive."""

    def __init__(self, bot, tree, times, size):
        self.channel, self._bot = bot.channel(), bot
        self._tree, self._times, self._size = tree, times, size

    async def timed(self, kind, what, act, by=payloads.GM):
        exchange = await self.channel.send(act, by)
        await until(lambda: exchange.took is not None)
        took = exchange.took
        if exchange.deferred is not None:
            await until(lambda: self._messages_after(exchange))
            took = time.perf_counter() - exchange.sent
        self._times[kind][what].append(1000 * took)
        return exchange

    async def type(self, line):
        """A `player` option is left out, and that player types the command instead."""
        by = int(found[1]) + payloads.GM if (found := re.search(" player:([0-9])", line)) else 0
        name, options = self._tree.read(re.sub(" player:[0-9]", "", line.strip()))
        act = payloads.command(name, options)
        exchange = await self.timed("commands", f"/{name}", act, by or payloads.GM)
        if name in ("map", "unit show"):
            await self.picture(f"/{name}", exchange)
        return name, options

    async def suggest(self, name, options):
        for option in (each for each in self._tree.commands[name].parameters if each.autocomplete):
            act = payloads.command(name, options | {option.display_name: ""})
            given = act["data"]["options"]
            while given[0]["type"] < 3:
                given = given[0]["options"]
            next(each for each in given if each["name"] == option.display_name)["focused"] = True
            await self.timed("suggestions", f"/{name} {option.name}", act | {"type": 4})

    async def picture(self, what, exchange):
        def files():
            return [file for each in exchange.messages for file in each.get("attachments", ())]

        with suppress(TimeoutError):  # A refusal has none.
            async with asyncio.timeout(2 + self._size):
                (*_, last) = await until(files)
            took = 1000 * (time.perf_counter() - exchange.sent)
            kind = "replays" if last["filename"].endswith(".gif") else "pictures"
            self._times[kind][f"{last['filename']} on {what}"].append(took)

    async def tap(self, message, label, what=None):
        act = payloads.click if label in labels(message) else payloads.choose
        exchange = await self.timed("taps", what or label, act(message, label))
        return exchange if exchange.form else await answer(exchange)

    def _messages_after(self, exchange):
        """After a secret order, the call is a post of its own."""
        posted = [p for p in self.channel.posts if int(p["id"]) > int(exchange.payload["id"])]
        return [*exchange.messages, *posted]

    async def call_in(self, exchange):
        def calls():
            public = [each for each in self._messages_after(exchange) if not is_private(each)]
            return [each for each in public if "More…" in labels(each)]

        return (await until(calls))[0]

    @property
    def document(self):
        sql = "select document from encounters where channel = ? and running"
        return zlib.decompress(self._bot.query(sql, self.channel.id)[0][0])

    async def start(self, scenario, movement, **options):
        """Each kind of unit gets its reinforcements beside it."""
        await self.channel("encounter start", scenario=scenario, movement=movement, **options)
        encounter = load(self.document)
        units = encounter.visible(gm=False)
        more = min(self._size, MOST_UNITS // len(units)) - 1
        for (type, side), count in Counter((u.sheet.name, u.side) for u in units).items():
            if more:
                first = next(u for u in units if (u.sheet.name, u.side) == (type, side))
                name = f"Extra {first.name[:3]}{side[0]}"
                await self.channel("unit add", type=type, side=side, name=name, count=more * count)
                if first.position:
                    await self.channel("place", unit=name, **_beside(encounter.map, first))


def _beside(map, unit):
    if place := map.name_of(unit.position.point):
        return {"at": place}
    x, y = map.coordinates(unit.position.point)
    return {"x": f"{x:.0f}", "y": f"{y:.0f}", "facing": unit.position.facing}


def _first_values(line):
    """Of the options that a sample always gives, and of the first of its others."""
    always, _, others = line.partition(" ;")
    first = re.match(r"( [a-z-]+:.*?)(?= [a-z-]+:|$)|", others)[0]
    return re.sub(r"\|.*?(?= [a-z-]+:|$)", "", always + first)


async def type_a_stage(table, tree, lines):
    scenario, movement = lines[0].removeprefix("+ ").split()
    await table.start(scenario, movement)
    await table.channel("campaign start", name=f"Stage {table.channel.id}"[-30:])
    typed = [line for line in lines[1:] if line != "+ /join"]
    for line in (line for line in typed if line.startswith("+ ")):
        await table.type(line.removeprefix("+ "))
    for line in (line for line in typed if line.startswith("/")):
        await table.channel("unit claim", unit=_first_unit(table))
        before = table.document
        name, options = await table.type(_first_values(line))
        if table.document != before:
            await table.type("/undo")
        await table.suggest(name, options)
        for twin in _twins(tree, name):
            kept = {each.display_name for each in tree.commands[twin].parameters}
            act = payloads.command(twin, {k: v for k, v in options.items() if k in kept})
            await table.timed("commands", f"/{twin}", act)


def _twins(tree, name):
    """Its command under `/odds`, which may be in a group of its game's."""
    ends = f"odds {name.replace(' ', '-')}", f"odds fleet {name}", f"odds firefights {name}"
    return [each for each in ends if each in tree.commands]


async def keep_house(table, with_file):
    await table.start("freighter-rescue", "impulse")
    fight = {"format": "babcom-encounter", "version": VERSION}
    fight["encounter"] = load(table.document).model_dump(mode="json")
    for line in HOUSEKEEPING:
        await table.suggest(*await table.type(line))
    campaign = {"format": "babcom-campaign", "version": VERSION, "charter": {"name": "Copy"}}
    files = {
        "encounter import": fight,
        "campaign import": campaign | {"people": [], "scenarios": [], "story": []},
        "homebrew import": tomllib.loads(JUMP_DRILL.read_text("utf-8")),
    }
    for name, document in files.items():
        await table.timed("commands", f"/{name}", with_file(name, document))


async def play_by_taps(table, scenario):
    await table.start(scenario, Catalogue().scenario(scenario).usual_movement, autopilot=True)
    await table.tap(await table.channel("play"), "Join")
    call = await table.call_in(await table.timed("commands", "/next", payloads.command("next", {})))
    for _ in range(TAPS):
        if (blue := labels(call)[0]) == "End with report":
            break
        act = payloads.click(call, blue)
        for label in {"More…", "Choose…", "Details"} & {*labels(call)}:
            await table.tap(deepcopy(call), label, f"{label} in {scenario}")
        exchange = await table.timed("taps", f"Blue in {scenario}", act)
        call = await table.call_in(exchange)
        if "**1** " in text(call) or "start the next turn" in text(call):
            await table.picture(f"a call in {scenario}", exchange)
    panel = await table.tap(await table.channel("play", unit=_first_unit(table)), "GM's panel")
    form = await table.tap(panel, "Damage a unit…", "Opening a form")
    filled = payloads.fill_in(form, unit=[_first_unit(table)], amount="1")
    await table.timed("taps", "Sending a form", _as_its_fields_want(filled))
    panel = await table.tap(await table.channel("play", unit=_first_unit(table)), "GM's panel")
    await table.tap(panel, "Build on this fight", "The builder")
    report = await table.timed("commands", "/encounter end", payloads.command("encounter end", {}))
    await table.picture(f"the report of {scenario}", report)


def _first_unit(table):
    return load(table.document).units[0].name


def _as_its_fields_want(form):
    """A list of units that is too long for a menu is typed, as one text."""
    for field in (blank["component"] for blank in form["data"]["components"]):
        if isinstance(field.get("value"), list):
            field["value"] = field["value"][0]
    return form


def figures(title, times, *, has_aims):
    for kind, aim in AIMS.items():
        each = {what: median(taken) for what, taken in times[kind].items()}
        what = f"{title}: {len(each)} {kind}"
        yield Figure(f"{what}, the median", median(each.values()), "ms", aim if has_aims else None)
        yield Figure("The slowest tenth", quantiles(each.values(), n=10)[-1], "ms")
        for name in sorted(each, key=each.get, reverse=True)[:SLOWEST]:
            yield Figure(f"`{name}`", each[name], "ms")


async def measure(folder):
    async with (
        direct(folder / "tree.db") as tree,
        hosting(folder, BABCOM_WORKERS="2") as bot,
        uploading() as with_file,
    ):
        bot.discord.deadline = 60
        await bot.start()
        drill = with_file("homebrew import", tomllib.loads(JUMP_DRILL.read_text("utf-8")))
        await answer(await bot.channel().send(drill))
        for title, size in SIZES.items():
            times = defaultdict(lambda: defaultdict(list))
            for lines in STAGES.values():
                await type_a_stage(Table(bot, tree, times, size), tree, lines)
            await keep_house(Table(bot, tree, times, size), with_file)
            for scenario in GAMES:
                await play_by_taps(Table(bot, tree, times, size), scenario)
            untimed = {f"/{name}" for name in tree.commands} - times["commands"].keys()
            assert not untimed, f"add a sample of {sorted(untimed)}"
            for figure in figures(title, times, has_aims=size == 1):
                yield figure
        assert not bot.faulted, bot.log
