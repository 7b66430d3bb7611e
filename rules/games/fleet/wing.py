"""What a fighter group does of its own accord, in the way that its carrier's owner has chosen."""

import math

from rules.engine.habits import Habit
from rules.engine.phases import PASS, Choices
from rules.engine.ranges import apart
from rules.engine.scene import Scene
from rules.games.fleet.estimates import enemies, left_of, mean_strike, worth
from rules.games.fleet.fire import Target
from rules.games.fleet.groups import LAUNCHED
from rules.games.fleet.retreat import friendly_points, wants_out
from rules.games.fleet.sorties import SENT, LandGroups, SendGroups, carriers
from rules.state.fleet import Group
from rules.state.fleet_numbers import FLEET
from rules.state.ship import Ship
from rules.state.unit import MOVED

GROUPS = Habit(
    "fighter groups",
    {"attack": "attack", "guard": "guard the carrier", "land": "land"},
    lambda unit: isinstance(unit, Group) or (isinstance(unit, Ship) and unit.sheet.bays),
    lambda encounter, unit: encounter.get(unit.carrier, Ship) if isinstance(unit, Group) else None,
)
_GUARD = 12
"""A group on guard goes for enemy groups that come this near to its carrier."""


def sorties(scene: Scene, group: Group) -> Choices:
    """The best first. The last is to stay where it is."""
    encounter = scene.encounter
    way = GROUPS.way(encounter, group)
    home = encounter.get(group.carrier, Ship)
    home = home if home and not home.out else None
    prey = _prey(scene, group)
    # One that has just been launched was meant to fight, even if its side is getting out.
    recalled = LAUNCHED not in group.used and friendly_points(encounter, group)
    leaving = recalled and wants_out(encounter, group)
    if way == "guard" and home:
        prey = [
            e for e in prey if isinstance(e, Group) and (not e.position or apart(home, e) <= _GUARD)
        ]
        prey = prey or [home]
    elif way == "land" or leaving or not prey:
        for ship in carriers(encounter, group)[:1]:
            yield from LandGroups.offer_of(scene, group, ship=ship.name)
            prey.insert(0, ship)
    for target in prey[:2]:
        yield from SendGroups.offer_of(scene, group, target=target.name)
    yield PASS


def _prey(scene: Scene, group: Group) -> list[Target]:
    """Those that it could hurt, by the enemy dice that it would take away, and how soon."""
    encounter, promised = scene.encounter, dict[int | None, float]()
    for friend in encounter.fighting(Group):
        if friend.side == group.side and friend.attacking:
            promised[friend.attacking] = promised.get(friend.attacking, 0) + friend.fighters / 2

    def value(enemy: Target) -> float:
        left = max(0.1, left_of(enemy) - promised.get(enemy.id, 0))
        gain = min(mean_strike(scene, group, enemy), left) * worth(encounter, group, enemy)
        return gain / (1 + _delay(group, enemy)) ** 2

    valued = [(value(enemy), enemy) for enemy in enemies(encounter, group)]
    return [enemy for gain, enemy in sorted(valued, key=lambda pair: -pair[0]) if gain]


def _delay(group: Group, enemy: Target) -> float:
    """The turns until it could attack. A group that has yet to move may not be there by then."""
    if not group.position:
        return 0
    speed = 0 if MOVED in group.used else group.sheet.speed
    short = max(0, apart(group, enemy) - FLEET.groups.reach - speed)
    elusive = isinstance(enemy, Group) and SENT not in enemy.used
    return math.ceil(short / max(1, group.sheet.speed)) + short / 100 + 2 * elusive
