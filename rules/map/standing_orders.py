"""Standing orders: giving one, where it steers, when it is done, and what interrupts it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal, TypeAlias, get_args

from rules.basics.geometry import Point, closest_approach
from rules.basics.helm_steps import HelmStep
from rules.basics.helms import IDEAL_RANGE, SteeringGoal
from rules.basics.names import fold
from rules.basics.refusal import Incomplete, Refusal, listing
from rules.basics.typed import coordinate
from rules.engine import lookup
from rules.engine.damage import Damaged, SystemHit
from rules.engine.events import Event, Moved
from rules.engine.inputs import Text, Unlisted
from rules.engine.moves import Move, Offer, Offers, Variant
from rules.engine.orders import HIDDEN
from rules.engine.phases import ASK, AT_WILL, FIRING, Go, Task
from rules.engine.scene import Scene
from rules.engine.suggestions import ACTOR, Actor, Names, Typed
from rules.engine.targets import enemies_in_sight
from rules.map.momentum import has_momentum, under_full_thrust
from rules.map.moving import Mover, MoveUnits
from rules.map.placing import position_of
from rules.map.steering import goal_on, toward
from rules.state.encounter import Encounter
from rules.state.fighters import Fighter, impulse_move
from rules.state.firefight.characters import Character
from rules.state.fleet.ships import Ship
from rules.state.freespace.ships import FreespaceUnit
from rules.state.hull import Hull
from rules.state.intentions import Duty, StandingOrder
from rules.state.terrain import Terrain
from rules.state.unit import Unit

DUTIES: dict[str, Duty] = {
    "close on": "close",
    "get behind": "behind",
    "guard": "guard",
    "run for": "run",
    "break off": "break off",
    "hold course": "hold",
}
ON_FOOT: dict[str, Duty] = {
    "hold this place": "hold",
    "advance on": "close",
    "guard": "guard",
    "flee": "break off",
    "take them alive": "alive",
}
ON_HEXES: dict[str, Duty] = {
    words: duty for words, duty in DUTIES.items() if duty in ("close", "hold")
}
Ordered: TypeAlias = Fighter | Ship | Character | FreespaceUnit
MOST_OFFERED = 3
"""The nearest enemies that a unit is offered orders about. A form has the others."""
CLEAR = 30
"""The MU from every enemy at which a unit that is breaking off has escaped [house]."""
ARRIVED = 2
"""The MU from its point at which a run is done."""
_FAR = 1000


class Instructed(Event):
    routine = True
    unit: Unit
    order: StandingOrder | None
    about: Unit | None


@dataclass(frozen=True)
class Instruction:
    units: list[Ordered]
    order: StandingOrder | None
    about: Unit | None


def _markers(encounter: Encounter) -> list[Terrain]:
    return [each for each in encounter.layout.terrain if each.name and not each.is_solid]


def _targets(scene: Scene, typed: Typed) -> Iterable[str]:
    """Those that are still in the fight. An order to attack is about an enemy."""
    view, duty = scene.view, (DUTIES | ON_FOOT).get(str(typed.get("orders")))
    own = next((unit for unit in view.units if unit.name == typed.get(ACTOR)), None)
    units = view.fighting(Unit)
    if own and duty in ("close", "behind"):
        units = [*enemies_in_sight(view, own, Unit)]
    present = {unit.name for unit in units if unit is not own}
    yield from (name for name in Names(Unit).source(scene, typed) if name in present)
    yield from (str(marker.name) for marker in _markers(view) if duty in ("run", None))


class GiveStandingOrder(Move[Instruction], verb="standing", extras=HIDDEN):
    """Give a standing order, which is followed until there is something to decide."""

    orders: (
        Literal[
            "close on",
            "get behind",
            "guard",
            "run for",
            "break off",
            "hold course",
            "hold this place",
            "advance on",
            "flee",
            "take them alive",
            "none",
        ]
        | None
    ) = None
    """What to keep doing"""
    target: Annotated[str, Names(Unit, source=_targets)] | None = None
    """Whom the order is about, or the marker or ship's jump point to run for"""
    unit: Annotated[str, Actor(*get_args(Ordered), groups=True)] | None = None
    """Units or a flight. By default your own unit"""
    x: Text | None = None
    """The point to run for: MU to the right"""
    y: Text | None = None
    """The point to run for: MU up"""
    fire_at_will: bool | None = None
    """Whether it takes a good shot without asking"""
    until_contact: Unlisted[bool] = False
    """The call's own orders last only until there is a move to choose"""

    @classmethod
    def variants(cls, scene: Scene, unit: Ordered) -> Iterable[Variant]:
        encounter, hostile = scene.encounter, scene.encounter.enemies_of(unit.side)
        seen = [
            other for other in encounter.fighting(Unit) if not (other.hidden or other.ammunition)
        ]
        seen.sort(key=partial(encounter.map.distance, unit))
        enemies = [other for other in seen if other.side in hostile][:MOST_OFFERED]
        friends = (other for other in seen if other.side not in hostile and other is not unit)
        wards = [each for each in friends if isinstance(each, Character if unit.on_foot else Ship)]
        openers = [other.name for other in seen if encounter.fleet.point_of(other)][:2]
        markers = [marker.name for marker in _markers(encounter)]
        targets: dict[Duty, Sequence[str | None]] = {
            "close": [each.name for each in enemies],
            "behind": [each.name for each in enemies],
            "guard": [each.name for each in wards[:2]],
            "run": [*openers, *markers[:2], None],
        }
        for words, duty in _duties(unit).items():
            for target in targets.get(duty, [None]):
                yield {"orders": words} | ({"target": target} if target else {})
        if unit.id in encounter.intentions.standing:
            yield {"orders": "none"}

    @classmethod
    def forms(cls, scene: Scene, unit: Ordered) -> Iterable[tuple[Variant, str]]:
        enemies = [*enemies_in_sight(scene.encounter, unit, Unit)]
        if len(enemies) <= MOST_OFFERED or unit.out:
            return []
        chases = (words for words, duty in _duties(unit).items() if duty in ("close", "behind"))
        return [({"orders": words}, "target") for words in chases]

    @classmethod
    def offer(cls, scene: Scene, unit: Unit, order: StandingOrder) -> Iterator[Offer[Instruction]]:
        """The offer of this very order, if it can be given."""
        about = scene.encounter.get(order.unit, Unit)
        words = next(words for words, duty in _duties(unit).items() if duty == order.duty)
        inputs: Variant = {"orders": words, "target": about and about.name}
        inputs |= {"until_contact": True} if order.until_contact else {}
        point = dict(zip("xy", map(str, order.point or ()), strict=False))
        return cls.offer_of(scene, unit, **inputs, **point)

    def plan(self, scene: Scene) -> Instruction:
        scene.require_encounter()
        units: list[Ordered] = lookup.actors(scene, self.unit, *get_args(Ordered), option="unit")
        if self._is_secret(scene, units):
            self.refuse_unused("fire_at_will", because="The board shows who fires at will.")
            if claimed := next((unit for unit in units if unit.id in scene.seats.claims), None):
                raise Refusal(f"{claimed.name} has a player, who must be able to see its orders.")
        if self.orders is None and self.fire_at_will is None:
            raise Refusal("Give orders, or say whether to fire at will.")
        duty = (DUTIES | ON_FOOT).get(self.orders or "")
        if (self.x or self.y) and (duty != "run" or self.target):
            raise Refusal("Only “run for” takes a point, and then it takes no target.")
        if self.target and duty not in ("close", "behind", "guard", "run"):
            raise Refusal("That order takes no target.")
        markers = {fold(t.name): t for t in _markers(scene.encounter) if t.name}
        if duty == "run" and (marker := markers.get(fold(self.target or ""))):
            for unit in units:
                _require_fit(unit, duty, None)
            order = StandingOrder(duty=duty, point=marker.at, place=marker.name)
            return Instruction(units, order, None)
        about = lookup.find(scene, self.target, Unit) if self.target else None
        for unit in units:
            _require_fit(unit, duty, about)
            if duty == "guard" and about and about.side in scene.encounter.enemies_of(unit.side):
                raise Refusal(f"{about.name} is an enemy of {unit.name}. Name a friend to guard.")
        return Instruction(units, duty and self._written(scene, duty, about), about)

    def _is_secret(self, scene: Scene, units: Sequence[Unit]) -> bool:
        """A hidden unit follows its order once it is revealed."""
        return scene.notes.hidden or any(unit.hidden for unit in units)

    def _written(self, scene: Scene, duty: Duty, about: Unit | None) -> StandingOrder:
        if duty != "run":
            if about is None and duty in ("close", "behind", "guard"):
                raise Incomplete(f"Add the target option, to say whom to {self.orders}.", "target")
            return StandingOrder(duty=duty, unit=about.id if about else None)
        if about:
            jump = scene.encounter.fleet.point_of(about)
            if not (point := jump.at if jump else None):
                raise Refusal(f"{about.name} has no jump point on the map. Give x and y instead.")
            return StandingOrder(duty=duty, point=point)
        if self.x is None or self.y is None:
            raise Incomplete("Add x and y, or as target the unit whose jump point it is.", "x y")
        return StandingOrder(duty=duty, point=(coordinate(self.x), coordinate(self.y)))

    def resolve(self, scene: Scene, plan: Instruction) -> Sequence[Event]:
        intentions, events = scene.encounter.intentions, list[Event]()
        is_secret = self._is_secret(scene, plan.units)
        for unit in plan.units:
            if self.orders:
                intentions.standing.pop(unit.id, None)
                if plan.order:
                    intentions.standing[unit.id] = plan.order.but(
                        until_contact=self.until_contact, secret=is_secret
                    )
                events.append(Instructed(unit, plan.order, plan.about))
            if self.fire_at_will is not None:
                events.append(
                    FIRING.form(scene.encounter, unit, AT_WILL if self.fire_at_will else ASK)
                )
        return events


def _duties(unit: Unit) -> dict[str, Duty]:
    return ON_FOOT if unit.on_foot else ON_HEXES if isinstance(unit, FreespaceUnit) else DUTIES


def _require_fit(unit: Ordered, duty: Duty | None, about: Unit | None) -> None:
    lookup.require_real(unit)
    if duty and duty not in _duties(unit).values():
        raise Refusal(f"{unit.name} takes other orders: {listing(_duties(unit))}.")
    for each in filter(None, (unit, about)):
        if each.out:
            raise Refusal(f"{each.name} is {each.out}.")
    if about and about.hidden:
        raise Refusal(f"{about.name} is hidden, so no order can be about it.")
    if about is unit and duty != "run":
        raise Refusal(f"{unit.name} cannot be its own target.")
    if duty == "behind" and not (isinstance(unit, Fighter) and isinstance(about, Fighter | None)):
        raise Refusal("Only a fighter gets behind another, and only behind a fighter.")
    on_map = duty in ("run", "hold") or (duty == "close" and isinstance(unit, Ship | FreespaceUnit))
    on_map |= duty == "guard" and unit.on_foot
    if on_map or (about and about.position):
        position_of(unit)
    if about and unit.position and duty != "run":
        position_of(about)


def _break_off(scene: Scene, go: Go) -> Offers:
    return GiveStandingOrder.offer(scene, go.unit, StandingOrder(duty="break off"))


BREAK_OFF = Task("break off", _break_off)
"""For a fighter or a ship that its game's autopilot would have give up and run."""


class StoodDown(Event):
    """A standing order is done, or cannot go on."""

    routine = True
    unit: Unit
    why: Literal["has arrived", "has lost its target", "has nothing left to fire"]


class Escaped(Event):
    unit: Unit


def order_to_follow(encounter: Encounter, unit: Unit) -> StandingOrder | None:
    """Its standing order, unless its owner must first be asked or the map cannot carry it out."""
    order = encounter.intentions.standing.get(unit.id)
    if order is None or order.alarmed:
        return None
    about = encounter.get(order.unit, Unit)
    return order if not order.unit or (about and about.position and not about.out) else None


def follow(scene: Scene, unit: Mover, order: StandingOrder) -> Offers:
    """The move that serves an order best."""
    steps = steps_to_follow(scene, unit, order)
    return MoveUnits.offer_of(scene, unit, orders=" ".join(map(str, steps)) or "hold")


def steps_to_follow(scene: Scene, unit: Mover, order: StandingOrder) -> list[HelmStep]:
    if not ((goal := goal_of(scene.encounter, unit, order)) and unit.position):
        return []
    return toward(scene.encounter.map, unit, goal, scene.house.fire_arc)


def goal_of(encounter: Encounter, unit: Mover, order: StandingOrder) -> SteeringGoal | None:
    about, here = encounter.get(order.unit, Unit), position_of(unit)
    if order.point:
        return SteeringGoal(Point(*order.point), Point(*order.point), 0)
    if about and about.position:
        goal = goal_on(about, encounter)
        if order.duty == "behind":
            astern = goal.point.step(about.position.heading, -IDEAL_RANGE)
            return SteeringGoal(astern, goal.then, 0, goal.point)
        threat = _nearest_enemy(encounter, about) if order.duty == "guard" else None
        return goal._replace(watch=position_of(threat).point) if threat else goal
    if order.duty == "break off" and (threat := _nearest_enemy(encounter, unit)):
        away = here.point.step(position_of(threat).point.heading(here.point), _FAR)
        return SteeringGoal(away, away)
    # With no momentum to carry it, a fighter holds its course by flying on.
    ahead = here.point.step(here.heading, _FAR)
    return None if has_momentum(unit, encounter.map) else SteeringGoal(ahead, ahead)


def _nearest_enemy(encounter: Encounter, unit: Unit) -> Unit | None:
    threats = (e for e in enemies_in_sight(encounter, unit, Unit) if e.position and e.can_fight)
    return min(threats, key=partial(encounter.map.distance, unit), default=None)


def review_orders(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """An order ends with its unit, its target or its run. Damage interrupts any but an attack."""
    standing, ended = scene.encounter.intentions.standing, []
    for event in events if standing else ():
        if isinstance(event, Damaged) and (order := standing.get(event.unit.id)):
            if event.rows:
                order.meet_threat()
        elif isinstance(event, Moved) and _has_arrived(event, standing.get(event.unit.id)):
            ended.append(StoodDown(event.unit, "has arrived"))
    if standing and not all(isinstance(event, Moved) for event in events):
        ended += _pointless(scene.encounter, events)
    orders = [standing.pop(each.unit.id, None) for each in ended]
    return [each for each, order in zip(ended, orders, strict=True) if not (order and order.secret)]


def _pointless(encounter: Encounter, events: Sequence[Event]) -> Iterator[StoodDown]:
    """The order of a unit that has itself left the fight goes without a word."""
    standing = encounter.intentions.standing
    present = {unit.id: unit for unit in encounter.fighting(Unit)}
    for id, order in list(standing.items()):
        about = present.get(order.unit or 0)
        if id not in present or (present[id].hidden and not order.secret):
            del standing[id]
        elif order.unit and (about is None or about.hidden):
            yield StoodDown(present[id], "has lost its target")
        elif order.duty in ("close", "behind") and _is_disarmed(present[id], events):
            yield StoodDown(present[id], "has nothing left to fire")


def _is_disarmed(unit: Unit, events: Sequence[Event]) -> bool:
    """Just now, since its owner may order it on all the same."""
    hit = any(isinstance(e, Damaged | SystemHit) and e.unit is unit for e in events)
    return hit and not unit.can_fight


def _has_arrived(moved: Moved, order: StandingOrder | None) -> bool:
    point = order.point if order else None
    return point is not None and closest_approach(moved.path, Point(*point)) <= ARRIVED


def thrust_in_hand(encounter: Encounter, ship: Ship) -> int:
    """How much more it has than the fastest enemy ship that can still fight."""
    chasers = enemies_in_sight(encounter, ship, Ship)
    return ship.thrust - max((s.thrust for s in chasers if s.can_harm(ship)), default=0)


def _is_run_down(encounter: Encounter, unit: Unit) -> bool:
    """With no map, a Full Thrust ship cannot break off from a faster one [house].

    Nor can a fighter whose escape would win the fight.
    """
    if isinstance(unit, Fighter) and encounter.must_escape(unit):
        chasers = (each for each in enemies_in_sight(encounter, unit, Fighter) if each.can_fight)
        return any(impulse_move(each) > impulse_move(unit) for each in chasers)
    return (
        isinstance(unit, Ship) and under_full_thrust(unit) and thrust_in_hand(encounter, unit) < 0
    )


def get_away(scene: Scene) -> Sequence[Event]:
    """A unit that is breaking off escapes as the turn ends: on a map, once it is clear [house].

    On a deck plan, people have to reach an exit instead.
    """
    encounter, events = scene.encounter, []
    for unit in encounter.fighting(Unit) if encounter.turn else ():
        order = encounter.intentions.standing.get(unit.id)
        if not isinstance(unit, Hull | Character) or (unit.on_foot and unit.position):
            continue
        if order and order.duty == "break off" and not (unit.unable or unit.hidden):
            threat = _nearest_enemy(encounter, unit)
            clear = threat is None or encounter.map.distance(unit, threat) >= CLEAR
            if clear and (unit.position or not _is_run_down(encounter, unit)):
                unit.escape()
                events.append(Escaped(unit))
    return events
