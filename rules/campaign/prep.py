"""An encounter that is kept for later, and the units that it brings to another."""

from collections.abc import Sequence

from rules.basics.model import build
from rules.basics.names import fold, pick
from rules.basics.refusal import Refusal
from rules.campaign import seats
from rules.engine.events import Event
from rules.engine.objectives import adopt
from rules.engine.scene import Scene
from rules.engine.spawning import Added, Started, bring, carry_in, require_room
from rules.state.encounter import Encounter
from rules.state.fighters import Flying
from rules.state.firefight.characters import Character
from rules.state.kinds import AnyUnit
from rules.state.map import Movement
from rules.state.traces import Traces
from rules.state.unit import Unit


def as_prepared(scene: Scene) -> Encounter:
    """Without the party, and before its first turn. A lone side is there to be fought."""
    copy = scene.for_babcom(scene.encounter.copied())
    copy.seats, copy.party = scene.seats.model_copy(deep=True), scene.party.copied()
    encounter, had_players = copy.encounter, bool(seats.seated(scene) or scene.seats.claims)
    for person in copy.party.people.values():
        unit = seats.unit_of(copy, person)
        seats.leave(copy, person)
        if unit and unit.position and not encounter.get(unit.id, Unit):
            encounter.personal.party_places[person.id] = unit.position
    if not encounter.units:
        raise Refusal("There is nothing here to keep but the party. Add some units first.")
    if len(encounter.sides) == 1 and not had_players:
        encounter.open_sides = []
    for unit in encounter.units:
        unit.used, unit.harm, unit.killer = {}, {}, None
        if isinstance(unit, Character):
            unit.place, unit.actions_owed = None, 0
        unit.reschedule(-encounter.turn)
    for game in encounter.games:
        game.rewind(encounter.turn)
    encounter.turn, encounter.decisions = 0, []
    encounter.flying, encounter.traces = Flying(), Traces()
    return encounter


def start_prepared(
    scene: Scene,
    saved: Encounter,
    name: str | None,
    movement: Movement | None,
    kept: Sequence[AnyUnit],
) -> list[Event]:
    """It goes by the name that the encounter had, since the scenario's own may be a secret."""
    changes = {"name": name or saved.name, "movement": movement or saved.movement}
    encounter = scene.encounter = build(Encounter, dict(saved) | changes)
    for unit in encounter.units:
        _put_on_the_map(encounter, unit, saved.movement)
    events = [Started(encounter.name, "", encounter.map), *_in_runs(encounter.units)]
    events += [carry_in(encounter, unit) for unit in kept]
    aims = encounter.view(gm=False).intentions.objectives
    return [*events, *(adopt(encounter, aim) for aim in aims)]


def _put_on_the_map(encounter: Encounter, unit: Unit, saved_with: Movement) -> None:
    """A GM can place units where nothing moves by the rules, and those stay where they were put."""
    if saved_with != encounter.movement:
        encounter.map.put(unit, unit.position or unit.parked)


def _in_runs(units: Sequence[Unit]) -> list[Event]:
    runs: dict[tuple[object, ...], list[Unit]] = {}
    for unit in units:
        runs.setdefault((unit.groups[:2], unit.sheet.name, unit.hidden), []).append(unit)
    return [Added(tuple(run)) for run in runs.values()]


def reinforce(
    scene: Scene, prepared: Encounter, side: str | None, *, hidden: bool, turn: int | None
) -> Sequence[Event]:
    """Its units join the fight, with the objective of any side that is new to it."""
    encounter, known = scene.encounter, {*map(fold, scene.encounter.sides)}
    if side is not None:
        side = pick(side, prepared.sides, "side of that scenario")
        prepared.drop({unit.id for unit in prepared.units if unit.side != side})
    require_room(encounter, len(prepared.units))
    units = {unit.id: unit for unit in prepared.units}
    for unit in units.values():
        unit.forget(units.keys())
        unit.hidden |= hidden or turn is not None
        unit.reschedule(encounter.turn)
        unit.appears = turn or unit.appears
        _put_on_the_map(encounter, unit, prepared.movement)
        bring(scene, unit)
    for aim in prepared.intentions.objectives:
        if aim.side in prepared.sides and fold(aim.side) not in known:
            about = units[aim.unit].id if aim.unit else None
            encounter.intentions.objectives.append(aim.but(unit=about))
    return _in_runs([*units.values()])
