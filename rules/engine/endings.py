"""Whether the fight is settled, who has won it, and how."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.engine.events import Event, Moved, Revealed
from rules.engine.scene import Scene
from rules.engine.spawning import Added
from rules.state.encounter import Encounter
from rules.state.fleet.battle import Group
from rules.state.intentions import Objective
from rules.state.unit import Unit

Reason = Literal[
    "last standing", "stalemate", "destroyed", "crippled", "protected", "escaped", "held"
]


@dataclass(frozen=True)
class Verdict:
    winners: tuple[str, ...]
    """Allies win together. With none, nobody can fight on."""
    reason: Reason
    unit: Unit | None = None
    """The one whose fate settled it."""
    objective: Objective | None = None

    @property
    def key(self) -> str:
        return f"{self.reason} {self.unit.id if self.unit else ''} {'/'.join(self.winners)}"[:200]


def verdict_on(view: Encounter, *, turn_over: bool) -> Verdict | None:
    """`turn_over` says that nobody is left to act, so that this turn counts as held."""
    if not (view.intentions.contested or len(_sides(view)) > 1):
        return None
    verdicts = _verdicts(view, view.turn - (not turn_over))
    return next((each for each in verdicts if each.key not in view.intentions.played_on), None)


def turns_fought(view: Encounter) -> int:
    """A turn that began only because the last one ended the fight does not count."""
    settled = view.intentions.settled_in
    is_unplayed = settled == view.turn - 1 and not any(unit.used for unit in view.units)
    return view.turn - 1 if is_unplayed and verdict_on(view, turn_over=False) else view.turn


def _verdicts(view: Encounter, turns: int) -> Iterator[Verdict]:
    for objective in view.objectives.values():
        if objective.side in view.sides and (verdict := _settled(view, objective, turns)):
            yield verdict
    able = able_sides(view)
    contested = any(view.enemies_of(side) & set(able) for side in able)
    if not (contested or _may_outlast(view, able, turns)):
        yield Verdict(tuple(able), "last standing" if able else "stalemate")


def _may_outlast(view: Encounter, able: Sequence[str], turns: int) -> bool:
    """A unit that must be destroyed in time can still win for its side, though it cannot fight."""
    timed = [each for each in view.objectives.values() if each.turns and turns < each.turns]
    units = (view.get(each.unit, Unit) for each in timed)
    return any(unit and not unit.out and unit.side not in able for unit in units)


def able_sides(view: Encounter) -> list[str]:
    """Those with a unit that could still hurt an enemy, or that has no enemy left to hurt."""
    return [side for side in _sides(view) if _is_able(view, side)]


def _is_able(view: Encounter, side: str) -> bool:
    """Only those who could have met count: people on foot never fight craft in space."""
    hostile = view.enemies_of(side)
    own = [unit for unit in view.units if unit.side == side]
    enemies = [unit for unit in view.units if unit.side in hostile and not unit.ammunition]
    shared = {unit.on_foot for unit in own} & {unit.on_foot for unit in enemies}
    enemies = [unit for unit in enemies if unit.on_foot in shared and not unit.out]
    own = [unit for unit in own if not unit.out and (unit.on_foot in shared or not shared)]
    if enemies:
        met = ((one, other) for one in own if one.can_fight for other in enemies)
        return any(one.on_foot == other.on_foot and one.can_harm(other) for one, other in met)
    return any(not (unit.ammunition or unit.lost) for unit in own)


def _sides(view: Encounter) -> list[str]:
    return list(dict.fromkeys(unit.side for unit in view.units if not unit.ammunition))


def _settled(view: Encounter, objective: Objective, turns: int) -> Verdict | None:
    """An objective that fails is a win for the side's enemies."""
    unit = view.get(objective.unit, Unit)
    if (reason := _how_it_ended(view, objective, unit, turns)) is None:
        return None
    is_met = (reason in ("destroyed", "crippled")) == (objective.goal == "destroy")
    enemies = view.enemies_of(objective.side)
    winners = tuple(side for side in _sides(view) if (side in enemies) != is_met)
    return Verdict(winners, reason, unit, objective)


def _how_it_ended(
    view: Encounter, objective: Objective, unit: Unit | None, turns: int
) -> Reason | None:
    """No escape waits for a fighter group."""
    is_time_up = objective.turns and turns >= objective.turns
    if unit:
        if unit.lost or _is_crippled(unit, objective):
            return "destroyed" if unit.lost else "crippled"
        return "escaped" if unit.out else "protected" if is_time_up else None
    members = [each for each in view.units if each.side == objective.side and not each.ammunition]
    crews = [each for each in members if not isinstance(each, Group)] or members
    if objective.goal == "escape" and all(each.out for each in crews):
        return "escaped" if any(not each.lost for each in crews) else None
    return "held" if is_time_up and any(not (each.out or each.lost) for each in members) else None


def _is_crippled(unit: Unit, objective: Objective) -> bool:
    if objective.damage and (unit.damage_taken or 0) >= objective.damage:
        return True
    lost = unit.systems_lost.get(objective.system) if objective.system else None
    return lost is not None and lost.gone >= objective.count


def note_the_sides(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """Once two have been seen there is a fight to win, even if one is then taken off the board."""
    intentions = scene.encounter.intentions
    if any(isinstance(e, Added | Revealed) and not e.holds_a_secret for e in events):
        mark_contested(scene)
    if intentions.played_on and not all(isinstance(event, Moved) for event in events):
        # A verdict that has stopped being true is news if it comes about again.
        seen = scene.encounter.in_sight()
        standing = {verdict.key for verdict in _verdicts(seen, seen.turn)}
        intentions.played_on = [key for key in intentions.played_on if key in standing]
    return []


def mark_contested(scene: Scene) -> Sequence[Event]:
    if len(_sides(scene.encounter.in_sight())) > 1:
        scene.encounter.intentions.contested = True
    return []
