import pytest

from rules.basics.geometry import Point, Position
from rules.engine.events import Moved
from rules.games import CLOCK
from rules.turns.goes import TURN_ORDER
from tests.support.fight import PLAYER, RIVAL, Events


@pytest.fixture
def ambush(fight):
    """The Shadow ambush in turn 1, with no map."""
    fight.start("jump-drill", "none")
    fight.next()
    return fight


@pytest.fixture
def mapped(fight):
    """The same on the map: Agamemnon at 0, 0 facing 12, and the Shadow at 14, −14."""
    fight.start("jump-drill", "vector")
    fight.encounter.turn = 1
    return fight


@pytest.fixture
def fly(fight):
    """Take a unit along a path, and return what comes of it."""

    def along(name, *path, dice=None):
        unit = fight[name]
        unit.position = Position(x=path[-1][0], y=path[-1][1])
        fight.scene.dice = fight.scene.dice.retyped(dice)
        moved = Moved(unit, tuple(Point(*at) for at in path), unit.position)
        return Events(CLOCK.settle(fight.scene, [moved]))

    return along


@pytest.fixture
def line(fight):
    """Turn 1 on the map. An Omega and a Saratoga face two Saratogas 30 inches ahead, at speed 4."""
    fight.do("/encounter movement movement:vector")
    for type, name, side, x, y, facing in (
        ("Omega", "Achilles", "Earth", 0, 0, 12),
        ("Saratoga", "Juno", "Earth", 4, 0, 12),
        ("Saratoga", "Rebel", "Mars", 0, 30, 6),
        ("Saratoga", "Rogue", "Mars", 4, 30, 6),
    ):
        fight.add(type, name, side=side)
        fight.do(f"/place unit:{name} x:{x} y:{y} facing:{facing} speed:4")
    fight.claim("Achilles", PLAYER)
    fight.claim("Rebel", RIVAL)
    fight.next()
    return fight


@pytest.fixture
def due(fight):
    """The phase, and the names of those that it waits for."""

    def now():
        found = TURN_ORDER.due(fight.scene)
        return found.phase, [go.unit.name for go in found.awaited]

    return now
