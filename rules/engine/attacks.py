"""The mark on friendly fire."""

from collections.abc import Sequence

from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.state.unit import Unit


class FriendlyFire(Event):
    """It is allowed, but marked, since it is usually a slip."""

    firer: Unit
    target: Unit


def mark_friendly_fire(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    friendly = {
        (firer.id, target.id): FriendlyFire(firer, target)
        for event in events
        for firer, target, *_ in event.attacks
        if target.side not in scene.encounter.enemies_of(firer.side)
    }
    return list(friendly.values())
