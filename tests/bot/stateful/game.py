"""One random game: a setting, and then commands and clicks from everyone at the table."""

from collections import Counter, deque
from contextlib import asynccontextmanager
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

from bot.app.panels.building import SIMULATE
from bot.render.post import PLAY
from rules.basics.house import EFFECTS, values
from rules.state.catalogue import Catalogue
from rules.state.kinds import UNIT_KINDS
from rules.state.map import Movement
from rules.state.unit import Sheet
from tests.bot.stateful.messages import AWKWARD
from tests.bot.stateful.typist import Typist
from tests.bot.stateful.watch import Watch
from tests.support.direct import GM, NAMES, SUSAN, WARREN, direct
from tests.support.openings import opening
from tests.support.playtest import awaited, waiting_line
from tests.support.sheets import IVANOVA, KEFFER

SCENARIOS = [*Catalogue().scenarios, None]
"""With none, the encounter is a mixture of every game's units."""
_MOVEMENTS = get_args(Movement)
SETTINGS = [
    (_MOVEMENTS[(lap + place) % len(_MOVEMENTS)], scenario)
    for lap in range(len(_MOVEMENTS))
    for place, scenario in enumerate(SCENARIOS)
]
"""Every pair, in an order whose first lap has each scenario and each movement. A seed picks one."""
_SAMPLED = [
    *(("impulse", "asteroid-chase"), ("deck", "cargo-bay"), ("hex", "bomber-strike")),
    *(("none", "missile-run"), ("vector", "narn-centauri"), ("none", None)),
]
ONE_OF_EACH_GAME = [SETTINGS.index(setting) for setting in _SAMPLED]
"""The seeds that the suite has time for."""

_ROSTER = ("roster.csv", "name,type,side,count\nJ*zx*,Starfury,K`zx,2\n,Omega,Звезда,1\n".encode())
_HOMEBREW = ("homebrew.toml", Path(__file__).with_name("homebrew.toml").read_bytes())
_TYPES = {
    kind: names
    for kind in UNIT_KINDS
    if (names := [sheet.name for sheet in Catalogue().all(Sheet) if sheet.kind == kind])
}
_WEIGHTS = {"next": 6, "unit edit": 4, "unit damage": 2, "move": 2, "map": 0.5, "simulate": 0.5}
_WEIGHTS |= dict.fromkeys(["dogfight", "volley", "fire", "grenade", "freespace launch"], 4)
_RARE = ("start", "end", "forget", "import", "gm", "movement")
_WEIGHTS |= {f"encounter {name}": 0.4 for name in _RARE}
_WEIGHTS |= {f"campaign {name}": 0.3 for name in ("erase", "import", "leave")}
_TRIES = 6


class Game:
    def __init__(self, table, seed, figures, watch=Watch):
        table.source.seed(seed)
        table.names[WARREN] = AWKWARD[seed % 8]
        self.names = table.names
        self.seed, self.source = seed, Random(f"choices {seed}")
        self.watch = watch(table, seed + 1, self.source, figures)
        self.typist = Typist(self.source, self.watch.suggest)
        self.commands = table.commands
        self.buttons, self.unread, self.blue = deque(maxlen=40), [], None
        self.files = {user: [_ROSTER, _HOMEBREW] for user in NAMES}
        self.failures, self.leads = Counter(), deque(maxlen=30)

    async def play(self, steps, audits=1.0):
        """`audits` is the share of changes that are also undone, redone, exported and imported."""
        watch, source = self.watch, self.source
        await self._set_up()
        for _ in range(steps):
            before, luck = watch.record, source.random()
            if not watch.running and luck < 0.3:
                await self._call(GM, "encounter resume" if watch.record else "encounter start")
            else:
                await self._take_a_step(luck)
            await self._pry()
            changed = watch.running and before and watch.record.document != before.document
            if changed and source.random() < audits:
                await watch.assert_round_trips()
                if watch.past:
                    await watch.assert_undoes()

    async def move_the_campaign(self):
        """Random commands seldom get these three in their order."""
        await self._call(GM, "encounter end")
        exported = await self._call(GM, "campaign export")
        if not exported.refused:
            for button in (await self._call(GM, "campaign erase")).buttons:
                await self._tap(GM, *button)
            await self._call(GM, "campaign import", file=exported.file)

    async def _take_a_step(self, luck):
        if luck < 0.02:
            await self._hide_something()
        elif luck < 0.2 and self.buttons:
            await self._click()
        elif luck < 0.32 and self.blue:
            await self._press_blue()
        elif luck < 0.4:
            await self._use_a_panel(self._someone())
        elif luck < 0.5 and self.watch.encounter.decisions:
            await self._type("decide")
        else:
            await self._type(self._choose_command())

    async def _start(self, movement, scenario):
        source = self.source
        await self._call(
            GM,
            "encounter start",
            autopilot=source.random() < 0.4,
            movement=movement,
            scenario=scenario,
        )
        for rule in source.sample(sorted(EFFECTS), source.choice([0, 3, 9])):
            await self._call(GM, "house", rule=rule, value=source.choice(values(rule)))
        if source.random() < 0.3:
            assert not (await self._call(GM, "homebrew import", file=_HOMEBREW)).refused
            for craft in ("L*zx*", "P~~zx~~"):
                await self._call(GM, "unit add", type=craft)

    async def _set_up(self):
        source, (movement, scenario) = self.source, SETTINGS[self.seed % len(SETTINGS)]
        await self._start(movement, scenario)
        # Some commands seldom work without an opening, so the first lap plays every one.
        opened = scenario and (source.random() < 0.4 or self.seed < len(SCENARIOS))
        for user, line in opening(scenario)[1:] if opened else []:
            name, options = self.watch.direct.read(line)
            self._follow_on(self.commands[name], await self._call(user, name, **options))
        if scenario is None or source.random() < 0.5:
            for kind in source.sample(sorted(_TYPES), source.randint(2, len(_TYPES))):
                for side in ("Earth", source.choice(AWKWARD)):
                    await self._add(kind, name=source.choice(AWKWARD), side=side)
        await self._hide_something()
        if self.seed % 2:
            await self._bring_a_party()
        units = [unit for unit in self.watch.encounter.units if not unit.hidden]
        for unit in source.sample(units, min(2, len(units))):
            await self._call(GM, "unit edit", unit=unit.name, name=source.choice(AWKWARD))
        units = [unit for unit in self.watch.encounter.units if not unit.hidden]
        for player, unit in zip([SUSAN, WARREN] * 2, source.choices(units, k=4), strict=True):
            await self._call(GM, "unit claim", unit=unit.name, player=player)
            await self._call(GM, "unit edit", unit=unit.name, fortune=source.randint(0, 3))
        if not opened and source.random() < 0.7:
            await self._call(GM, "next")

    async def _bring_a_party(self):
        """Each takes a seat, so that whatever befalls a unit may befall a player character."""
        if self.source.random() < 0.7:
            await self._call(GM, "campaign start", name=self.source.choice(AWKWARD[:8]))
        names = self.source.sample(AWKWARD[:15], 2)
        for player, name, sheet in zip((SUSAN, WARREN), names, (IVANOVA, KEFFER), strict=True):
            assert not (await self._call(player, "pc create", name=name, sheet=sheet)).refused
            await self._tap(player, "Join", f"board:{self.watch.record.id}:join:0")
        self.leads += [name for name in self.commands if name.startswith(("pc ", "ask", "recap"))]

    async def _add(self, kind, **options):
        watch, source = self.watch, self.source
        options |= {"type": source.choice(_TYPES[kind]), "count": source.choice([1, 1, 2])}
        answers = [await self._call(watch.gms[0], "unit add", **options)]
        if watch.encounter.movement != "none" and not answers[0].refused:
            spot = {axis: str(source.randint(-5, 5)) for axis in "xy"}
            answers.append(await self._call(watch.gms[0], "place", unit=options["name"], **spot))
        return answers

    async def _hide_something(self):
        """A hidden unit's arrival must change nothing that a player can see."""
        watch, source = self.watch, self.source
        if not (watch.running and watch.players):
            return
        gm, player, coin = watch.gms[0], watch.players[0], watch.secrecy.coin
        kinds = [unit.kind for unit in watch.encounter.units if unit.kind in _TYPES]
        side = source.choice([coin(gm), *watch.encounter.sides])
        before = await watch.seen_by(player)
        kind = source.choice(kinds or sorted(_TYPES))
        answers = await self._add(kind, name=coin(gm), side=side, hidden=True)
        answers.append(await self._call(gm, "roll", expression=f"2d6 {coin(gm)}", hidden=True))
        for answer in answers:
            assert not answer.boards, "a secret change touched the board"
            assert all(message.reader for message in answer.messages), "a secret change in public"
        assert await watch.seen_by(player) == before, "a secret change left a trace"
        await self._call(player, "roll", expression=f"d6 {coin(player)}", hidden=True)
        watch.figures.checked["secret arrivals"] += 1

    def _choose_command(self):
        """Often one that follows on, or that has yet to work in any game.

        One that keeps being refused here comes up less.
        """
        names = [*(self.leads if self.leads and self.source.random() < 0.5 else self.commands)]
        weights = [
            _WEIGHTS.get(name, 0.5 if name.startswith("odds ") else 1)
            * (1 if self.watch.figures.done[name] else 10)
            / (1 + self.failures[name]) ** 2
            for name in names
        ]
        return self.source.choices(names, weights)[0]

    async def _type(self, name):
        command, user, refusal, options = self.commands[name], self._someone(), "", {}
        for _ in range(_TRIES):
            options = await self.typist.fill(user, command, self.files[user], refusal, options)
            answer = await self._call(user, name, **options)
            may_force = answer.refused and "force:True" in answer.text
            if (
                may_force
                and "force" in [o.name for o in command.parameters]
                and self.source.random() < 0.6
            ):
                answer = await self._call(user, name, **options | {"force": True})
            if not answer.refused or answer.text == refusal:
                break
            refusal = answer.text
            if "GM" in refusal or "not yours" in refusal:
                user = (self.watch.gms or [GM])[0]
        self.failures[name] += answer.refused
        self._follow_on(command, answer)

    def _follow_on(self, command, answer):
        """The commands that the answer names, and those of the same cog if it changed anything."""
        said = "\n".join(message.text for message in answer.messages + answer.boards)
        leads = [name for name in self.commands if f"/{name}" in said] * 2
        topic = command.extras.get("topic")
        if answer.boards and topic and not command.qualified_name.startswith("unit "):
            leads += [name for name, c in self.commands.items() if c.extras.get("topic") is topic]
            for name in leads:
                self.failures[name] = 0
        self.leads += [name for name in leads if not name.startswith("encounter ")]

    async def _click(self):
        """Mostly a new button, by someone who can see it. A refused player leaves it to the GM."""
        recent = list(self.buttons)[-self.source.choice([3, 8, 40]) :]
        weights = [0.3 if label in ("Undo", "Erase it all") else 1 for _, label, _ in recent]
        ((reader, *button),) = self.source.choices(recent, weights)
        for user in [reader] if reader else [self._someone(), *self.watch.gms[:1]]:
            if not (await self._tap(user, *button)).refused:
                return

    async def _press_blue(self):
        """The newest call's, by one of those whom it awaits."""
        people, button = self.blue
        await self._tap(self.source.choice(people), *button)

    async def _use_a_panel(self, user):
        """A few taps, each on the panel as the last one left it. One is now and then doubled."""
        source, answer = self.source, await self._call(user, "play")
        for _ in range(source.randint(1, 4)):
            panels = [m for m in answer.messages if any("panel:" in id for _, id in m.buttons)]
            if not panels:
                return
            menus = [list(menu.items()) for menu in panels[0].menus.values()]
            buttons = [b for b in panels[0].buttons if b[0] != "End" or source.random() < 0.2]
            control = source.choice(source.choice([panels[0].blue or buttons, buttons, *menus]))
            for _ in range(source.choice([1] * 9 + [2])):
                answer = await self._tap(user, *control)

    async def _tap(self, user, label, id):
        """A form that it opens is filled in, and again if that is refused."""
        if id == SIMULATE:  # It plays for a time, so no two give the same result.
            label, id = PLAY.label, PLAY.custom_id
        answer = await self.watch.click(user, label, id)
        blanks = answer.blanks
        for _ in range(_TRIES if blanks else 0):
            answers = await self.typist.fill_form(user, blanks, self.commands.values())
            if not (answer := await self.watch.click(user, label, id, answers)).refused:
                break
        return self._keep(answer)

    async def _pry(self):
        """Every player tries each new public button that reads from the log."""
        unread, self.unread = self.unread, []
        for button, player in product(unread, self.watch.players):
            await self.watch.click(player, *button)

    def _someone(self):
        return self.source.choice([GM, GM, SUSAN, WARREN])

    async def _call(self, user, command, /, **options):
        given = {name: value for name, value in options.items() if value is not None}
        return self._keep(await self.watch.call(user, command, given))

    def _keep(self, answer):
        for message in answer.messages + answer.boards:
            buttons = [(message.reader, *b) for b in message.buttons if "panel:" not in b[1]]
            if message.blue and not message.reader and waiting_line(message.text):
                people = awaited(message, self.names)
                self.blue = [user for user in people if user in NAMES] or [GM], message.blue[0]
            self.buttons += [button for button in buttons if button not in self.buttons]
            if message.reader:
                files = message.files.items()
                self.files[message.reader] += [f for f in files if f[0].endswith(("json", "toml"))]
            else:
                self.unread += [b for b in message.buttons if b[0] in ("Details", "Open (GM)")]
        return answer


@asynccontextmanager
async def fresh_table():
    with TemporaryDirectory() as folder:
        async with direct(Path(folder, "babcom.db")) as table:
            yield table


async def play_game(seed, figures, steps, audits=1.0):
    """Returns the names of the commands. A fault carries the game's transcript as a note."""
    async with fresh_table() as table:
        game = Game(table, seed, figures)
        try:
            await game.play(steps, audits)
            if seed % 2:
                await game.move_the_campaign()
        except Exception as fault:
            fault.add_note("\n".join([f"Game {seed}:", *game.watch.transcript]))
            raise
        return list(table.commands)
