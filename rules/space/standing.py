"""`/standing`: an order that a fighter or a ship keeps following, across impulses and turns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from rules.basics.refusal import Incomplete, Refusal
from rules.basics.typed import coordinate
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.habits import ASK, AT_WILL, FIRING
from rules.engine.inputs import Text, UnitName
from rules.engine.moves import Move, Offer, Offers, Variant
from rules.engine.phases import Go, Task
from rules.engine.ranges import apart
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.space.placing import position_of
from rules.state.fighter import Fighter
from rules.state.intentions import Duty, StandingOrder
from rules.state.ship import Ship
from rules.state.unit import Unit

DUTIES: dict[str, Duty] = {
    "close on": "close",
    "get behind": "behind",
    "guard": "guard",
    "run for": "run",
    "break off": "break off",
    "hold course": "hold",
}
_WORDS = {duty: words for words, duty in DUTIES.items()}
MOST_OFFERED = 8
"""The nearest enemies that a unit is offered orders about."""


class Instructed(Event):
    routine = True
    unit: Unit
    order: StandingOrder | None
    about: Unit | None


@dataclass(frozen=True)
class Instruction:
    units: list[Fighter | Ship]
    order: StandingOrder | None
    about: Unit | None


class Stand(Move[Instruction], verb="standing"):
    """Give a standing order, which is followed until there is something to decide."""

    orders: (
        Literal["close on", "get behind", "guard", "run for", "break off", "hold course", "none"]
        | None
    ) = None
    """What to keep doing"""
    target: UnitName | None = None
    """Whom to close on, get behind or guard, or whose jump point to run for"""
    unit: Annotated[str, Actor(Fighter, Ship, groups=True)] | None = None
    """Units or a flight. By default your own unit"""
    x: Text | None = None
    """The point to run for: MU to the right"""
    y: Text | None = None
    """The point to run for: MU up"""
    fire_at_will: bool | None = None
    """Whether it takes a good shot without asking"""

    @classmethod
    def variants(cls, scene: Scene, unit: Fighter | Ship) -> Iterable[Variant]:
        encounter, hostile = scene.encounter, scene.encounter.enemies_of(unit.side)
        seen = [
            other for other in encounter.fighting(Unit) if not (other.hidden or other.ammunition)
        ]
        seen.sort(key=partial(apart, unit))
        enemies = [other for other in seen if other.side in hostile][:MOST_OFFERED]
        wards = [s for s in seen if isinstance(s, Ship) and s.side not in hostile][:3]
        openers = [other for other in seen if encounter.fleet.point_of(other)][:2]
        for order, about in (
            ("close on", enemies),
            ("get behind", enemies),
            ("guard", wards),
            ("run for", openers),
        ):
            yield from ({"orders": order, "target": other.name} for other in about)
        yield from ({"orders": order} for order in ("run for", "break off", "hold course"))
        if unit.id in encounter.intentions.standing:
            yield {"orders": "none"}

    @classmethod
    def offer(cls, scene: Scene, unit: Unit, order: StandingOrder) -> Iterator[Offer[Instruction]]:
        """The offer of this very order, if it can be given."""
        about = scene.encounter.get(order.unit, Unit)
        inputs = {"orders": _WORDS[order.duty], "target": about and about.name}
        point = dict(zip("xy", map(str, order.point or ()), strict=False))
        return cls.offer_of(scene, unit, **inputs, **point)

    def plan(self, scene: Scene) -> Instruction:
        scene.require_encounter()
        units: list[Fighter | Ship] = lookup.actors(scene, self.unit, Fighter, Ship, option="unit")
        if self.orders is None and self.fire_at_will is None:
            raise Refusal("Give orders, or say whether to fire at will.")
        duty = DUTIES.get(self.orders or "")
        if (self.x or self.y) and (duty != "run" or self.target):
            raise Refusal("Only “run for” takes a point, and then it takes no target.")
        if self.target and duty not in ("close", "behind", "guard", "run"):
            raise Refusal("Only “close on”, “get behind”, “guard” and “run for” take a target.")
        about = lookup.find(scene, self.target, Unit) if self.target else None
        for unit in units:
            _require_fit(unit, duty, about)
        return Instruction(units, duty and self._written(scene, duty, about), about)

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
        for unit in plan.units:
            if self.orders:
                intentions.standing.pop(unit.id, None)
                if plan.order:
                    intentions.standing[unit.id] = plan.order.model_copy()
                events.append(Instructed(unit, plan.order, plan.about))
            if self.fire_at_will is not None:
                events.append(
                    FIRING.form(scene.encounter, unit, AT_WILL if self.fire_at_will else ASK)
                )
        return events


def _require_fit(unit: Fighter | Ship, duty: Duty | None, about: Unit | None) -> None:
    lookup.require_real(unit)
    for each in filter(None, (unit, about)):
        if each.out:
            raise Refusal(f"{each.name} is {each.out}.")
        if each.hidden:
            raise Refusal(f"{each.name} is hidden, and takes no part in a standing order.")
    if about is unit and duty != "run":
        raise Refusal(f"{unit.name} cannot be its own target.")
    if duty == "behind" and not (isinstance(unit, Fighter) and isinstance(about, Fighter | None)):
        raise Refusal("Only a fighter gets behind another, and only behind a fighter.")
    on_map = duty in ("run", "hold") or (duty == "close" and isinstance(unit, Ship))
    if on_map or (about and about.position):
        position_of(unit)
    if about and unit.position and duty != "run":
        position_of(about)


def _break_off(scene: Scene, go: Go) -> Offers:
    return Stand.offer(scene, go.unit, StandingOrder(duty="break off"))


BREAK_OFF = Task("break off", _break_off)
"""For a fighter or a ship that its game's tastes would have give up and run."""
