"""Claims and open sides: who plays which unit."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.names import pick
from rules.basics.refusal import Query, Refusal, listing
from rules.campaign import seats, taking_seats
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.events import Event
from rules.engine.inputs import Side, UnitNames
from rules.engine.moves import Move
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.state.campaign import Person
from rules.state.unit import Unit


class Claimed(Event):
    unit: Unit
    player: str | None
    """None if it was released."""


class SideOpened(Event):
    side: str
    open: bool
    member: Unit
    """Hidden only if all of the side is, which keeps its name a secret."""
    has_rivals: bool = False
    """Whether players can now fight each other, at a table that is not yet strict."""


def claimable(scene: Scene, _typed: Typed) -> Iterable[str]:
    view = scene.view
    free = [unit for unit in view.fighting(Unit) if unit.id not in scene.seats.claims]
    sides = scene.sides_open_to(scene.user)
    return (unit.name for unit in free if scene.gm or unit.side in sides)


class Claim(Move[list[Unit]], verb="unit claim", command=False):
    """Give units a player. Its command is hand-written, since it takes one of Discord's users."""

    unit: Annotated[str, Suggest(claimable, many=True)]
    player: int
    name: str

    def plan(self, scene: Scene) -> list[Unit]:
        if self.player != scene.user:
            scene.require_gm("give a unit to someone else")
        units = lookup.find_all(scene, self.unit, Unit)
        for unit in () if scene.gm else units:
            _require_claimable(scene, unit)
            if unit.side in scene.encounter.enemies_of(units[0].side):
                raise Refusal(f"{unit.name} and {units[0].name} are enemies. Claim on one side.")
        return units

    def resolve(self, scene: Scene, units: list[Unit]) -> Sequence[Event]:
        scene.seats.claims |= {unit.id: self.player for unit in units}
        scene.seats.names[self.player] = self.name
        if seen := next((unit for unit in units if not unit.hidden), None):
            scene.seats.sides[self.player] = seen.side
        events: list[Event] = [Claimed(unit, self.name) for unit in units]
        person = taking_seats.newcomer(scene, self.player)
        craft = [u for u in units if isinstance(u, taking_seats.Craft) and not (u.crew or u.out)]
        if person and craft and taking_seats.is_free(scene, person):
            events.append(taking_seats.seat_in(scene, person, craft[0]))
        return events


def _require_claimable(scene: Scene, unit: Unit) -> None:
    """Any of a crew can take over as the one who is called for it."""
    if unit.id in scene.seats.claims and not scene.owns(unit):
        raise Refusal(f"{unit.name} is taken. Its player or the GM can use /unit release.")
    if unit.side not in scene.encounter.open_sides:
        sides = scene.view.open_sides
        advice = f"Choose a unit of {listing(sides)}" if sides else "Ask the GM for a unit"
        raise Refusal(f"The side {unit.side} is not open to players. {advice}.")
    if unit.side not in scene.sides_open_to(scene.user) and not scene.owns(unit):
        raise Refusal(f"You play against {unit.side}, so only the GM can give you {unit.name}.")
    if unit.out:
        raise Refusal(f"{unit.name} is {unit.out}. Claim one that is still in the fight.")


class Release(Move[list[Unit]], verb="unit release"):
    """Give up a claim."""

    unit: UnitNames | None = None
    """Units or groups. By default all of yours"""

    def plan(self, scene: Scene) -> list[Unit]:
        scene.require_encounter()
        units = [unit for unit in scene.encounter.visible(gm=scene.gm) if scene.owns(unit)]
        if self.unit is not None:
            named = lookup.find_all(scene, self.unit, Unit, whole=True)
            units = [unit for unit in named if unit.id in scene.seats.claims]
            pass_over(scene, named, units, "it has no player")
        if not units:
            raise Refusal("There is no claim to release.")
        for unit in units:
            scene.require_control(unit)
        return units

    def resolve(self, scene: Scene, units: list[Unit]) -> Sequence[Event]:
        return [_release(scene, unit) for unit in units]


def _release(scene: Scene, unit: Unit) -> Claimed:
    """One of a crew leaves it to the next. The GM takes it from all, who may then change sides."""
    if scene.gm:
        scene.seats.sides.pop(scene.seats.claims[unit.id], None)
    crew = [] if scene.gm else scene.party.aboard(unit)
    if heir := next((person for person in crew if person.player != scene.user), None):
        scene.seats.claims[unit.id] = heir.player
        return Claimed(unit, heir.player_name)
    del scene.seats.claims[unit.id]
    return Claimed(unit, None)


class OpenSide(Move[str], verb="encounter side"):
    """GM: open or close a side to players' claims."""

    side: Side
    """Which side"""
    open: bool = True
    """Whether players may claim its units"""

    def plan(self, scene: Scene) -> str:
        scene.require_gm("open or close a side")
        return pick(self.side, scene.encounter.sides, "side")

    def resolve(self, scene: Scene, side: str) -> Sequence[Event]:
        encounter = scene.encounter
        sides = dict.fromkeys([*encounter.open_sides, side])
        encounter.open_sides = [other for other in sides if self.open or other != side]
        rivals = self.open and encounter.enemies_of(side) & {*encounter.view(gm=False).open_sides}
        is_strict = (scene.house.sequence, scene.house.typed_dice) == ("strict", "gm")
        has_rivals = bool(rivals) and not is_strict
        return [SideOpened(side, self.open, encounter.member_of(side), has_rivals)]


class Join(Move[Unit | Person], verb="join", command=False):
    """Take the next free unit of an open side, as your character if you have one."""

    side: Side | None = None
    """Which side, if two that are enemies are open"""

    def plan(self, scene: Scene) -> Unit | Person:
        scene.require_encounter()
        if person := taking_seats.newcomer(scene, scene.user):
            seats.require_here(scene, [person])
            if taking_seats.has_room_for(scene, person):
                return person
        if own := [u for u in scene.encounter.visible(gm=False) if scene.owns(u) and _playable(u)]:
            raise Refusal(f"You play {own[0].name} already. /play opens its panel.")
        sides = scene.sides_open_to(scene.user)
        free = [unit for unit in free_seats(scene) if unit.side in sides]
        free = [unit for unit in free if self.side in (None, unit.side)]
        if not free:
            raise Refusal("No unit is free. The GM can add one, or open another side.")
        sides = [*dict.fromkeys(unit.side for unit in free)]
        if scene.encounter.enemies_of(sides[0]) & {*sides}:
            raise Query("Which side will you play?", ("side",), choices=tuple(sides))
        return free[0]

    def resolve(self, scene: Scene, unit: Unit | Person) -> Sequence[Event]:
        if isinstance(unit, Person):
            return [taking_seats.seat(scene, unit)]
        scene.seats.claims[unit.id] = scene.user
        scene.seats.names[scene.user] = scene.user_name
        scene.seats.sides[scene.user] = unit.side
        return [Claimed(unit, scene.user_name)]


def may_join(scene: Scene) -> bool:
    """Whether Join would seat anyone."""
    if free_seats(scene):
        return True
    waiting = (taking_seats.newcomer(scene, person.player) for person in scene.party.active)
    return any(person and taking_seats.has_room_for(scene, person) for person in waiting)


def free_seats(scene: Scene) -> list[Unit]:
    encounter, claims = scene.encounter, scene.seats.claims
    units = [unit for unit in encounter.visible(gm=False) if unit.side in encounter.open_sides]
    return [unit for unit in units if unit.id not in claims and _playable(unit) and not unit.crew]


def _playable(unit: Unit) -> bool:
    return not (unit.out or unit.ammunition)
