"""Who lost what and who did it, and the turning points that a story keeps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from rules.basics.task_checks import TaskRoll
from rules.campaign.checks import CheckResult, Shared
from rules.campaign.fates import BailedOut, Found
from rules.campaign.trading import Given
from rules.engine.events import Audience, Event
from rules.engine.scene import Scene
from rules.engine.turn_order import each_of
from rules.games.firefight.aid import Treated
from rules.games.firefight.setback import SecretChecks, SetbackChecked
from rules.games.fleet.telepaths import Probe, Probed
from rules.games.shared.checks import Checked
from rules.state.belongings import amounts_text
from rules.state.campaign import Deed
from rules.state.encounter import Encounter
from rules.state.fighters import Fighter
from rules.state.firefight.characters import Character
from rules.state.fleet.battle import Group
from rules.state.fleet.ships import Ship
from rules.state.freespace.flights import Flight
from rules.state.unit import Unit

Fate = Literal[
    "destroyed",
    "cockpit lost",
    "ejected",
    "dropped out",
    "dead",
    "down",
    "unconscious",
    "captured",
    "stranded",
    "escaped",
]
_DEEDS: dict[str | None, Deed] = {
    **dict.fromkeys(["destroyed", "cockpit lost"], "destroyed"),
    **dict.fromkeys(["down", "unconscious", "dead"], "down"),
    "captured": "captured",
    **dict.fromkeys(["escaped", "dropped out"], "escaped"),
}
Standing = dict[int, set[Deed]]
"""What has befallen each unit and each player character so far."""


@dataclass(frozen=True)
class Losses:
    side: str
    strength: int
    fates: dict[Fate, list[Unit]]
    """What became of those that are no longer fighting, the worst first."""
    groups: int
    """How many of its units are ships' fighter groups."""

    @property
    def lost(self) -> int:
        return sum(len(units) for fate, units in self.fates.items() if fate != "escaped")


@dataclass(frozen=True)
class Score:
    unit: Unit
    kills: Sequence[Unit]
    damage: int


def fate_of(unit: Unit) -> Fate | None:
    if isinstance(unit, Character):
        fates: dict[Fate, bool] = {
            "dead": unit.dead,
            "down": unit.down,
            "captured": unit.surrendered,
            "unconscious": unit.unconscious,
            "escaped": unit.escaped,
        }
        return next((fate for fate, met in fates.items() if met), None)
    if not unit.lost:
        return "escaped" if unit.out and not (isinstance(unit, Group) and unit.landed) else None
    if unit.out == "captured":
        return "captured"
    if isinstance(unit, Fighter):
        if unit.ejected:
            return "ejected"
        return "cockpit lost" if unit.boxes_left else "destroyed"
    return "dropped out" if isinstance(unit, Flight) and unit.out != "destroyed" else "destroyed"


def losses(view: Encounter) -> list[Losses]:
    found = []
    for side in view.sides:
        units = [unit for unit in view.units if unit.side == side and not unit.ammunition]
        fates: dict[Fate, list[Unit]] = {fate: [] for fate in get_args(Fate)}
        stranded = view.stranded(side)
        for unit in units:
            if fate := "stranded" if unit.id in stranded else fate_of(unit):
                fates[fate].append(unit)
        if units:
            groups = sum(isinstance(unit, Group) for unit in units)
            fates = {fate: met for fate, met in fates.items() if met}
            found.append(Losses(side, len(units), fates, groups))
    return found


def scores(view: Encounter) -> list[Score]:
    """Each unit that has hurt an enemy, the most kills first and then the most damage."""
    found, enemies = [], {side: view.enemies_of(side) for side in view.sides}
    for unit in view.units:
        others = [u for u in view.units if u.side in enemies[unit.side] and not u.ammunition]
        kills = [other for other in others if other.lost and other.killer == unit.id]
        damage = sum(other.harm.get(unit.id, 0) for other in others)
        if kills or damage:
            found.append(Score(unit, kills, damage))
    return sorted(found, key=lambda score: (-len(score.kills), -score.damage))


class TurningPoint(NamedTuple):
    deed: Deed
    who: str
    cause: str | None
    secret: bool
    crew: tuple[str, ...] = ()
    turns: int = 0


def standing(scene: Scene) -> Standing:
    found = {unit.id: _befallen(unit) for unit in scene.encounter.units if not unit.ammunition}
    return found | {p.id: {"dead"} for p in scene.party.people.values() if p.fate == "dead"}


def _befallen(unit: Unit) -> set[Deed]:
    if (fate := fate_of(unit)) == "ejected":
        return {"destroyed", "ejected"}
    return {_DEEDS[fate]} if fate in _DEEDS else set()


def turning_points(
    scene: Scene, before: Standing, told: Sequence[tuple[Event, Audience]]
) -> Iterator[TurningPoint]:
    """Kills and the like are read from the units, so it does not matter which game did it."""
    for event, audience in told:
        for who, skill, task in _checks(event):
            if task.setback:
                yield TurningPoint("setback", who, skill, audience != "table")
        for each in each_of([event]):
            yield from _told_by(scene, each, secret=audience != "table")
    for unit in scene.encounter.units:
        deeds = _befallen(unit) - before[unit.id] if unit.id in before else ()
        killer = scene.encounter.get(unit.killer, Unit)
        for deed in sorted(deeds):
            is_known = killer and not killer.hidden and deed in ("destroyed", "down")
            cause = killer.name if killer and is_known else None
            crew = tuple(p.name for p in scene.party.aboard(unit) if p.name != unit.name)
            yield TurningPoint(_as_told(deed, unit), unit.name, cause, unit.hidden, crew)
        if unit.crew and "down" in before.get(unit.id, ()) and not unit.unable:
            yield TurningPoint("recovered", unit.name, None, unit.hidden)
    for person in scene.party.people.values():
        if person.fate == "dead" and person.id not in before:
            yield TurningPoint("dead", person.name, None, secret=False)


def _told_by(scene: Scene, event: Event, *, secret: bool) -> Iterator[TurningPoint]:
    """Turning points that only an event shows, since the units' state does not."""
    match event:
        case Probed(probe=Probe(ship=Ship() as ship, target=Ship() as held)) if (
            event.turns and not scene.practice
        ):
            own = (p.name for p in scene.party.aboard(ship) if p.telepath == event.probe.rating)
            by = None if ship.hidden else next(own, f"{ship.name}'s telepath")
            yield TurningPoint("held", held.name, by, secret, turns=event.turns)
        case Given():
            ways: dict[Deed, int] = {"bought" if event.bought else "gained": 1, "gave up": -1}
            for deed, sign in ways.items():
                if what := {name: n * sign for name, n in event.amounts.items() if n * sign > 0}:
                    yield TurningPoint(deed, event.person.name, amounts_text(what), secret)
        case Found(fate="rescued" | "captured" as fate):
            yield TurningPoint(fate, event.person.name, None, secret)
        case BailedOut() if event.task is None or event.task.success:
            yield TurningPoint("ejected", event.person.name, None, secret)
        case Treated(was="down", now=None) if not scene.running:
            yield TurningPoint("recovered", event.treatment.patient.name, None, secret)


def _as_told(deed: Deed, unit: Unit) -> Deed:
    """A pilot is not destroyed with their fighter, and nor is a fighter with its cockpit."""
    is_left = isinstance(unit, Fighter) and (unit.crew or unit.boxes_left)
    return "shot down" if deed == "destroyed" and is_left else deed


def _checks(event: Event) -> list[tuple[str, str | None, TaskRoll]]:
    if isinstance(event, SetbackChecked) and (who := event.subject.who):
        return [(who if isinstance(who, str) else who.name, event.subject.skill, event.task)]
    rolls: Sequence[CheckResult] = event.rolls if isinstance(event, Shared | SecretChecks) else ()
    if isinstance(event, Checked) and event.tried:
        rolls = [event.tried]
    return [(tried.who, tried.skill, tried.task) for tried in rolls]
