"""Records the moves and the fire that players see, for the map to draw."""

from collections.abc import Sequence

from rules.basics.geometry import Point
from rules.engine.events import Attacked, Event, Moved
from rules.engine.scene import Scene
from rules.games.missiles.salvos import Flew
from rules.state.encounter import Encounter
from rules.state.missiles import Salvo
from rules.state.traces import Shot, Trace, spot
from rules.state.unit import Unit


def record(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    encounter = scene.encounter
    for event in events:
        if isinstance(event, Moved):
            if not event.unit.hidden and _in_the_open(scene):
                encounter.traces.now.add_path(event.unit.id, event.path)
        elif isinstance(event, Flew):
            if not event.salvo.hidden and _in_the_open(scene):
                _follow(encounter, event)
        else:
            for attack in event.attacks:
                if attack.target.position and _is_seen(scene, attack):
                    _mark(encounter, attack)
    return []


def _in_the_open(scene: Scene, *, but_for: Sequence[Unit] = ()) -> bool:
    """All that comes of an order is the GM's if it was hidden, or if it names a hidden unit."""
    hidden = {unit.id for units in scene.notes.named.values() for unit in units if unit.hidden}
    return not scene.notes.hidden and hidden <= {unit.id for unit in but_for}


def _is_seen(scene: Scene, attack: Attacked) -> bool:
    """A hidden unit that is ordered to fire in the open is revealed by that very shot."""
    firer, acting = attack.firer, scene.notes.acting
    if attack.target.hidden or (firer.hidden and firer not in acting):
        return False
    return _in_the_open(scene, but_for=acting)


def _follow(encounter: Encounter, flew: Flew) -> None:
    """A salvo steers itself, from its carrier or from wherever its track has reached."""
    salvo, traces = flew.salvo, encounter.traces
    so_far = traces.now.tracks.get(salvo.id) or traces.last.tracks.get(salvo.id)
    start = so_far[-1] if so_far else None
    if flew.ship and flew.ship.position:
        start = encounter.flying.launch_points.get(flew.ship.id, flew.ship.position.point)
    if start and salvo.position:
        traces.now.add_path(salvo.id, [Point(*start), salvo.position.point])


def _mark(encounter: Encounter, attack: Attacked) -> None:
    """A salvo's strike is its carrier's, since a spent salvo leaves the board with the turn."""
    firer, target, hit, _ = attack
    if hit is None or target.position is None:
        return
    start, end = spot((firer.position or target.position).point), spot(target.position.point)
    carrier = encounter.get(firer.ship, Unit) if isinstance(firer, Salvo) else None
    by = carrier if carrier and not carrier.hidden else firer
    encounter.traces.now.add_shot(
        Shot(firer=by.id, target=target.id, start=start, end=end, hit=hit)
    )


def turn_over(scene: Scene) -> Sequence[Event]:
    traces = scene.encounter.traces
    traces.last, traces.now = traces.now, Trace()
    return []
