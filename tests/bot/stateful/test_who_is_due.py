"""Taps, typed commands, undo, reveals, restarts and latecomers never leave the call untrue.

After every step: whoever the newest call names can press its blue button, and that changes the
game; when it names only the GM, no unit that must act has been left out; and nothing hidden shows.
Each game then ends by the blue button alone. `SEEDS=50` plays more cases, and more games of each.
"""

import os
import re
from contextlib import AsyncExitStack
from random import Random

import pytest

from rules.basics.dice import Dice, parse
from rules.engine.scene import Scene
from rules.games.firefight.actions import DEEDS, DODGED
from rules.games.fleet.volley import FireVolley, volley_damage
from rules.games.freespace.guns import FireGuns
from rules.rulebook import REFEREE
from rules.state.fighters import Fighter
from rules.state.firefight.characters import Character
from rules.state.fleet.ships import Ship
from rules.state.freespace.ships import FreespaceUnit, Warship
from rules.state.unit import FIRED
from tests.bot.stateful.messages import assert_fits
from tests.support.direct import GM, SUSAN, WARREN, direct
from tests.support.playtest import CASES, awaited, waiting_line

STEPS, MOST_TAPS, HERE = 30, 1500, 1
THE_GMS_WORD = "End", "Next turn", "Play on"
"""These would end a game early, skip a go, or leave it with no verdict to reach."""
SECRET = "Qzghost"


def fighters_left_out(scene, latecomers):
    """A move or a shot that is still to come, counted from the units and not from the order."""
    encounter = scene.encounter
    for fighter in encounter.fighting(Fighter):
        held = any(key.startswith("held guns") for key in fighter.used)
        offers = [o for o in REFEREE.offers(scene, fighter) if not o.missing]
        mapped = fighter.position and fighter.engines and encounter.movement != "none"
        came_too_late = encounter.movement == "vector" and fighter.name in latecomers
        if mapped and not came_too_late and not ({"moved", FIRED} & fighter.used.keys()):
            yield f"{fighter.name} has not moved"
        shots = [o.plan[0][0] for o in offers if o.move.verb == "dogfight"]
        fleeing = fighter.id in encounter.intentions.standing
        if encounter.movement != "impulse" and not (held or fleeing):
            yield from (f"{fighter.name} has a shot" for shot in shots if shot.roll.chance)


def characters_left_out(scene, _latecomers):
    """Whoever is on their feet and faces an enemy has acted or dodged, and no grenade waits."""
    encounter = scene.encounter
    standing = [who for who in encounter.all(Character) if not who.unable]
    for who in standing:
        faces_an_enemy = any(other.side in encounter.enemies_of(who.side) for other in standing)
        if faces_an_enemy and not who.used.keys() & {*DEEDS, DODGED}:
            yield f"{who.name} has not acted"
    yield from ("a grenade has not gone off" for _ in encounter.personal.grenades if standing)


def freespace_left_out(scene, latecomers):
    """A shot that could do harm, or a missile that has yet to land."""
    seen = {unit.id for unit in scene.encounter.units}
    for unit in scene.encounter.all(FreespaceUnit):
        is_excused = unit.out or "moved" in unit.used or unit.name in latecomers
        if unit.course and unit.position and not is_excused:
            yield f"{unit.name} has not moved"
        if any(shot.target in seen for shot in getattr(unit, "ballistics", ())):
            yield f"{unit.name}'s missiles have not landed"
        for offer in FireGuns.offers(scene, unit):
            for burst in offer.plan or ():  # A form has no plan.
                at_a_ship = isinstance(burst.target, Warship)
                held = "strike" if at_a_ship and not isinstance(unit, Warship) else "fire"
                most = max(parse(barrel.damage).most for barrel in burst.mount.barrels)
                harms = burst.shot.needs > 0 and most > 6  # No sample has thicker armour.
                if harms and not {f"passed {held}", "passed strike"} & unit.used.keys():
                    yield f"{unit.name} has a shot at {burst.target.name}"


def fleets_left_out(scene, _latecomers):
    """A ship that has not moved, or that could still do damage and has neither fired nor held."""
    encounter = scene.encounter
    for ship in encounter.fighting(Ship):
        if ship.sheet.helm != "full-thrust" or ship.unable:
            continue
        if ship.position and "moved" not in ship.used:
            yield f"{ship.name} has not moved"
        if not {"firecon", "passed fire"} & ship.used.keys():
            volleys = [offer.plan[0] for offer in FireVolley.offers(scene, ship)]
            harmful = (v for v in volleys if volley_damage(v).max_outcome() > 0)
            yield from (f"{ship.name} has a volley" for v in harmful if v.target.kind != "gate")


def assert_orders_are_secret(message, encounter, seats):
    """Only a ship's own player reads them, and the GM only if it has none."""
    for ship in encounter.all(Ship):
        if re.search(rf"Secret orders for \W*{re.escape(ship.name)}\b", message.text):
            assert message.reader == seats.claims.get(ship.id, GM)
    assert message.reader or not re.search("It will end|Suggested orders", message.text)


LEFT_OUT = [characters_left_out, fighters_left_out, fleets_left_out, freespace_left_out]
"""Each game's own count of who must still act in this turn."""


class Game:
    def __init__(self, database, case, seed):
        self.database, self.case, self.seed = database, case, seed
        self.source, self.stack, self.starts = Random(seed), AsyncExitStack(), 0
        self.call, self.buttons, self.secrets, self.story = None, [], set(), []
        self.latecomers = set()

    async def restart(self):
        await self.stack.aclose()
        self.starts += 1
        opening = direct(
            self.database, self.seed + 1000 * self.starts, 10**6 * self.starts, pictures=False
        )
        self.table = await self.stack.enter_async_context(opening)

    @property
    def record(self):
        return self.table.channel(HERE).latest

    @property
    def encounter(self):
        return self.table.encounter(HERE)

    def hear(self, user, what, answer):
        if "**Turn" not in answer.text and (arrived := re.search("Initiative: (.*)", answer.text)):
            self.latecomers |= {entry.rpartition(" (")[0] for entry in arrived[1].split(", ")}
        self.story.append(f"{user}: {what}\n{answer.text}")
        hidden = {unit.name for unit in self.encounter.units if unit.hidden}
        self.secrets &= hidden
        for message in answer.messages + answer.boards:
            assert_fits(message)
            if "/orders" not in what and "Write" not in what and "Secret orders" not in what:
                assert_orders_are_secret(message, self.encounter, self.record.seats)
            choices = [each for menu in message.menus.values() for each in menu.items()]
            shown = " ".join([message.text, *(label for label, _ in message.buttons + choices)])
            assert message.reader == GM or not any(name in shown for name in self.secrets)
            assert len(message.blue) <= 1 or not waiting_line(message.text)
        for message in answer.messages:
            choices = [each for menu in message.menus.values() for each in menu.items()]
            self.buttons.append((message.reader, message.buttons + choices))
            if message.reader is None and waiting_line(message.text):
                self.call = message
        return answer

    async def type(self, user, name, /, **options):
        return self.hear(
            user, f"/{name} {options}", await self.table.call(user, HERE, name, options)
        )

    async def tap(self, user, label, id):
        return self.hear(user, f"[{label}]", await self.table.click(user, HERE, id))

    async def press_blue(self):
        """Returns whether that ended the fight."""
        ((label, id),), people = self.call.blue, awaited(self.call)
        before = self.record
        if label == "Next turn":
            view = self.encounter.view(gm=False)
            scene = Scene(Dice(Random(0)), view, self.table.channel(HERE).house, before.seats)
            assert [why for count in LEFT_OUT for why in count(scene, self.latecomers)] == []
        answer = await self.tap(self.source.choice(people), label, id)
        if anyway := dict(answer.buttons).get("End it anyway"):
            answer = await self.tap(GM, "End it anyway", anyway)
        assert not answer.refused
        assert any(message.reader is None for message in answer.messages), "it did nothing"
        assert self.record != before
        return not self.record.running

    async def something(self):
        source, units = self.source, self.encounter.units
        unit, luck = source.choice(units), source.random()
        if luck < 0.15:
            await self.type(source.choice([GM, SUSAN, WARREN]), "play")
        elif luck < 0.45:
            reader, buttons = source.choice(self.buttons[-source.choice([1, 2, 8]) :])
            harmless = [each for each in buttons if not each[0].startswith(THE_GMS_WORD)]
            if harmless:
                await self.tap(reader or source.choice([GM, SUSAN]), *source.choice(harmless))
        elif luck < 0.62:
            await self.type_an_offer(unit)
        elif luck < 0.72:
            await self.type(GM, source.choice(["undo", "undo", "redo"]))
        elif luck < 0.82 and not unit.ammunition:
            await self.add_one_like(unit)
        elif luck < 0.87 and self.secrets:
            await self.type(GM, "unit reveal", unit=min(self.secrets))
        elif luck < 0.91:
            await self.restart()
        elif luck < 0.95:
            await self.type(GM, "autopilot", side=unit.side, mode=source.choice(["on", "off"]))
        else:
            name = source.choice(["unit repair", "unit hide", "unit damage"])
            await self.type(GM, name, unit=unit.name, **{"amount": 5} if "damage" in name else {})

    async def type_an_offer(self, unit):
        """In its turn or out of it, as a typed command."""
        scene = Scene(
            Dice(Random(0)), self.encounter, self.table.channel(HERE).house, self.record.seats
        )
        offers = [o for o in REFEREE.offers(scene, unit) if o.move.has_command and not o.missing]
        if offers:
            verb = self.source.choice(sorted({offer.move.verb for offer in offers}))
            move = self.source.choice([o.move for o in offers if o.move.verb == verb])
            options = {o.spelling: getattr(move, o.name) for o in move.options()}
            given = {name: value for name, value in options.items() if value is not None}
            self.hear(GM, f"/{verb} {given}", await self.table.call(GM, HERE, verb, given))

    async def add_one_like(self, unit):
        hidden, number = self.source.random() < 0.5, len(self.story)
        name = f"{SECRET}{number}x" if hidden else f"Late{number}x"
        options = {"type": unit.sheet.name, "name": name, "side": unit.side, "hidden": hidden}
        if not unit.hidden:
            self.secrets |= {name} if hidden else set()
            self.hear(GM, f"add {options}", await self.table.call(GM, HERE, "unit add", options))

    async def play(self):
        await self.restart()
        case, autopilot = self.case, self.seed % 3 > 0
        start = {"scenario": case.scenario, "movement": case.movement, "autopilot": autopilot}
        await self.type(GM, "encounter start", **start)
        for player in (SUSAN, WARREN):
            if join := dict(self.call.buttons).get("Join"):
                await self.tap(player, "Join", join)
        await self.press_blue()
        for _ in range(STEPS):
            await self.something()
            if self.source.random() < 0.5 and "End" not in self.call.blue[0][0]:
                await self.press_blue()
        for side in self.encounter.view(gm=False).sides:
            await self.type(GM, "autopilot", side=side, mode="on")
        for _ in range(MOST_TAPS):
            if await self.press_blue():
                return
        pytest.fail("the fight never ended")


SEEDS = int(os.environ.get("SEEDS", "0"))
LEFT_TO_THE_LONG_RUN = "raider-ambush", "earth-minbari", "fighter-sweep"


@pytest.mark.parametrize("lap", range(SEEDS or 1))
@pytest.mark.parametrize(
    "case", [c for c in CASES if SEEDS or c.scenario not in LEFT_TO_THE_LONG_RUN], ids=str
)
async def test_the_call_stays_true(tmp_path, case, lap):
    game = Game(tmp_path / "babcom.db", case, lap * len(CASES) + CASES.index(case))
    try:
        await game.play()
    except Exception as fault:
        fault.add_note("\n".join(game.story[-12:]))
        raise
    finally:
        await game.stack.aclose()
