"""A report's kills, losses and damage equal a separate count that is made from the events."""

import os
from collections import Counter

import pytest

from rules.analysis.after_action import losses, scores
from rules.engine.damage import Damaged
from rules.engine.game import Clock
from rules.games.firefight.aid import Treated
from rules.games.firefight.gas import GasBreathed
from rules.games.firefight.grenade_blasts import GrenadeBlasted
from rules.games.firefight.wounds import Suffered
from rules.games.fleet import energy_mines
from rules.games.fleet.fire import FightersLost
from rules.games.fleet.sorties import LostAboard
from rules.games.freespace.hits import CraftStruck, ShipStruck
from rules.games.missiles.warheads import CookedOff
from rules.map.terrain import Collided
from rules.state.catalogue import Catalogue
from rules.state.missiles import Salvo
from rules.turns.goes import TURN_ORDER
from tests.support.fight import Fight


class Count:
    """It reads the events in the order in which they happened, and no unit's own record."""

    def __init__(self):
        self.damage, self.killers, self.boxes = Counter(), {}, {}
        self.last_hit, self.thrown_at = {}, {}

    def hear(self, event):
        for firer, target, hit, _ in event.attacks:
            by = firer.ship if isinstance(firer, Salvo) else firer.id
            if hit is None:
                self.thrown_at[target.id] = by
            elif hit:
                self.last_hit[target.id] = by
        if isinstance(event, energy_mines.MineBlasted) and event.firer and event.victim:
            self.last_hit[event.victim.id] = event.firer.id
        if isinstance(event, CookedOff) or getattr(event, "by_hand", False):
            self.last_hit.pop(event.ship.id, None)  # It did that to itself.
        if isinstance(event, Collided):
            self.last_hit.pop(event.unit.id, None)
        if isinstance(event, GrenadeBlasted):
            self.last_hit[event.character.id] = self.thrown_at.get(event.character.id)
        if isinstance(event, LostAboard):
            self.killers[event.group.id] = None  # A loss, though nobody shot it down.
        if isinstance(event, Treated) and not event.now:
            self.killers.pop(event.treatment.patient.id, None)
        self._count(event)

    def _count(self, event):
        if blow := self._blow(event):
            victim, amount, fell = blow
            by = (self.thrown_at if isinstance(event, GasBreathed) else self.last_hit).get(
                victim.id
            )
            self.damage[by, victim.id] += amount
            if fell:
                self.killers[victim.id] = by

    def _blow(self, event):
        match event:
            case Damaged():
                return event.unit, event.boxes, event.out
            case FightersLost():
                return event.group, event.killed, not event.left
            case Suffered():
                return event.character, event.hit.damage, event.fell
            case GrenadeBlasted() | GasBreathed() if event.check and not event.check.task.success:
                plan = event.check.plan
                return plan.character, 0, plan.failure == "unconscious"
            case CraftStruck():
                lost = self._lost((event.flight.id, event.craft), event.structure)
                return event.flight, lost, event.out
            case ShipStruck():
                # A failed jump takes the drive's boxes too, and that is nobody's damage.
                lost = self._lost((event.ship.id, event.system), event.left)
                lost = min(lost, event.through - event.overkill)
                self.boxes[event.ship.id, "structure"] -= event.overkill
                return event.ship, lost + event.overkill, event.out

    def _lost(self, part, left):
        had, self.boxes[part] = self.boxes[part], left
        return had - left

    def note_boxes(self, unit):
        if hasattr(unit, "craft"):
            whole = enumerate(map(unit.structure, unit.craft), 1)
        elif hasattr(unit, "wear"):
            whole = [("structure", unit.structure), *((s, unit.boxes(s)) for s in unit.wear)]
        else:
            whole = ()
        self.boxes |= {(unit.id, part): boxes for part, boxes in whole}


def played_out(monkeypatch, scenario, seed):
    fight, count, settle = Fight(seed), Count(), Clock.settle
    fight.start(scenario, "vector" if seed % 3 == 2 and scenario in ON_MAPS else None)
    fight.encounter.intentions.autopilot = True
    for unit in fight.encounter.units:
        count.note_boxes(unit)
    heard = {}

    def listening(self, scene, events):
        settled = settle(self, scene, events)
        for event in settled:
            if id(event) not in heard:
                heard[id(event)] = event
                count.hear(event)
        return settled

    monkeypatch.setattr(Clock, "settle", listening)
    while fight.encounter.turn < 12 and not TURN_ORDER.due(fight.scene).verdict:
        fight.next()
    return fight.encounter, count


ON_MAPS = "freighter-rescue", "narn-centauri", "earth-minbari", "missile-run"


@pytest.mark.parametrize("seed", range(int(os.environ.get("REPORTS", "3"))))
@pytest.mark.parametrize("scenario", Catalogue().scenarios)
def test_the_report_agrees_with_the_events(monkeypatch, scenario, seed):
    encounter, count = played_out(monkeypatch, scenario, seed)
    reported = {score.unit.id: score for score in scores(encounter)}
    counting = [unit for unit in encounter.units if not unit.ammunition]
    for unit in encounter.units:
        enemies = [each for each in counting if each.side in encounter.enemies_of(unit.side)]
        kills = [e.name for e in enemies if count.killers.get(e.id) == unit.id]
        damage = sum(count.damage[unit.id, enemy.id] for enemy in enemies)
        score = reported.get(unit.id)
        told = ([kill.name for kill in score.kills], score.damage) if score else ([], 0)
        assert told == (kills, damage), unit.name
    assert any(count.damage.values())
    for side in losses(encounter):
        lost = {u.id for fate, units in side.fates.items() if fate != "escaped" for u in units}
        gave_up = {
            u.id for f in ("captured", "dropped out", "stranded") for u in side.fates.get(f, ())
        }
        assert (
            lost - gave_up
            == {u.id for u in counting if u.side == side.side} & {*count.killers} - gave_up
        )


def test_groups_that_their_ships_left_behind_are_losses(fight):
    fight.start("earth-minbari")
    fight.do("/fighters launch ship:Achilles")
    for ship in ("Achilles", "Juno"):
        fight.do(f"/unit edit unit:{ship} field:fate value:escaped")
    earth = losses(fight.encounter)[0]
    assert (earth.lost, len(earth.fates["stranded"])) == (4, 4)
