"""The encounter: the one document that undo steps back, and the players' view of it."""

from collections.abc import Callable, Set
from typing import Annotated, Self, TypeVar

from pydantic import Field

from rules.basics.model import Amount, Model, Name, Title
from rules.state.deck import Deck
from rules.state.fighters import Flying
from rules.state.firefight.characters import Firefight
from rules.state.fleet.battle import Fleet, Group, ShipOrders
from rules.state.fleet.ships import Ship
from rules.state.freespace.flights import Freespace
from rules.state.intentions import Intentions, Objective
from rules.state.kinds import AnyUnit
from rules.state.map import Layout, Map, Movement
from rules.state.traces import Traces
from rules.state.unit import GameState, Id, Unit

U = TypeVar("U", bound=Unit)

MOST_UNITS = 250


Reads = Callable[[int, ShipOrders], bool]
"""Whether a viewer may read the orders of the ship with this id."""


def _reads_none(_ship: int, _orders: ShipOrders) -> bool:
    return False


class Decision(Model):
    """A choice that waits for a unit's owner."""

    id: Id
    kind: str
    unit: Id
    choices: Annotated[list[Name], Field(min_length=1, max_length=5)]
    """Their keys."""
    about: list[Id] = Field(default_factory=list)
    """The other units that it concerns. It lapses if any of them is removed."""
    figures: dict[str, float] = Field(default_factory=dict)

    @property
    def attacker(self) -> int | None:
        """The first of the units that it concerns."""
        return next(iter(self.about), None)


class Encounter(Model):
    name: Title = "Encounter"
    turn: Amount = 0
    """0 is free play, where nothing limits how often a unit acts."""
    movement: Movement = "none"
    layout: Layout = Field(default_factory=Layout)
    units: Annotated[list[AnyUnit], Field(max_length=MOST_UNITS)] = Field(default_factory=list)
    open_sides: list[Name] = Field(default_factory=list)
    """The sides whose units players may claim."""
    decisions: list[Decision] = Field(default_factory=list)
    intentions: Intentions = Field(default_factory=Intentions)
    flying: Flying = Field(default_factory=Flying)
    personal: Firefight = Field(default_factory=Firefight)
    fleet: Fleet = Field(default_factory=Fleet)
    freespace: Freespace = Field(default_factory=Freespace)
    traces: Traces = Field(default_factory=Traces)

    @property
    def map(self) -> Map:
        return self.layout.maps[self.movement]

    def lay_out(self, deck: Deck) -> None:
        self.movement, self.layout = "deck", self.layout.but(deck=deck)

    @property
    def is_mapped(self) -> bool:
        """Until somebody in sight is on the map, there is nothing to draw or to measure."""
        return self.map.moves_units and any(u.position and not u.hidden for u in self.units)

    @property
    def games(self) -> tuple[GameState, ...]:
        return self.intentions, self.flying, self.personal, self.fleet, self.freespace, self.traces

    @property
    def _parts(self) -> tuple[Unit | GameState, ...]:
        return *self.units, *self.games

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(unit.side for unit in self.units))

    @property
    def autopilot_sides(self) -> list[str]:
        """Those in sight whose unclaimed units it plays."""
        sides = dict.fromkeys(unit.side for unit in self.units if not unit.hidden)
        return [side for side in sides if self.intentions.is_on_autopilot(side)]

    def member_of(self, side: str) -> Unit:
        """It is hidden only if all of the side is. An event holds it to keep that side a secret."""
        return min((unit for unit in self.units if unit.side == side), key=lambda unit: unit.hidden)

    def all(self, kind: type[U]) -> list[U]:
        return [unit for unit in self.units if isinstance(unit, kind)]

    def fighting(self, kind: type[U]) -> list[U]:
        """The units of a kind that are not out."""
        return [unit for unit in self.units if isinstance(unit, kind) and not unit.out]

    def get(self, id: int | None, kind: type[U]) -> U | None:
        for unit in self.units if id else ():
            if unit.id == id and isinstance(unit, kind):
                return unit
        return None

    @property
    def objectives(self) -> dict[str, Objective]:
        """Each side's latest. One about a hidden unit waits until that is in sight."""
        return {each.side: each for each in self.intentions.objectives if not self.is_secret(each)}

    def is_secret(self, objective: Objective) -> bool:
        unit = self.get(objective.unit, Unit)
        return bool(objective.unit) and (unit is None or unit.hidden)

    def enemies_of(self, side: str) -> set[str]:
        """Every other side, but for those that either has named as an ally or protects."""
        friends = {side}
        for objective in self.objectives.values():
            ward = self.get(objective.unit, Unit) if objective.goal == "protect" else None
            allied = {*objective.allies, *([ward.side] if ward else [])}
            if objective.side == side:
                friends |= allied
            elif side in allied:
                friends.add(objective.side)
        return {unit.side for unit in self.units} - friends

    def must_escape(self, unit: Unit) -> bool:
        """Whether its side's objective is for it to get away."""
        if not any(each.goal == "escape" for each in self.intentions.objectives):
            return False  # Every call asks this of every unit, and the rest is slower.
        objective = self.objectives.get(unit.side)
        return bool(objective and objective.goal == "escape" and objective.unit in (None, unit.id))

    def stranded(self, side: str) -> set[int]:
        """Its fighter groups that were still out when the last of its ships got away [house]."""
        ships = [ship for ship in self.all(Ship) if ship.side == side]
        if not (all(ship.out for ship in ships) and any(not ship.lost for ship in ships)):
            return set()
        groups = (group for group in self.all(Group) if group.side == side)
        return {
            group.id for group in groups if not (group.lost or group.landed or group.hyperspace)
        }

    def drop(self, gone: Set[int]) -> None:
        """Take units out, with everything that refers to them."""
        self.units = [unit for unit in self.units if unit.id not in gone]
        self.decisions = [d for d in self.decisions if gone.isdisjoint({d.unit, *d.about})]
        for part in self._parts:
            part.forget(gone)

    def visible(self, *, gm: bool) -> list[Unit]:
        """The very units that someone may name, for a rule to change."""
        return [unit for unit in self.units if gm or not unit.hidden]

    def view(self, *, gm: bool, reads: Reads = _reads_none) -> Self:
        """The encounter as someone may see it, to be read and never changed.

        Secrets are removed here and nowhere else. Even a GM sees only the orders in `reads`.
        It is a copy only if there are secrets, so one that is kept across a change betrays them.
        """
        return self._sealed(reads)._unhidden(gm=gm)

    def _sealed(self, reads: Reads) -> Self:
        if not (orders := self.fleet.orders):
            return self
        kept = {id: each for id, each in orders.items() if reads(id, each)}
        return self.but(fleet=self.fleet.but(orders=kept))

    def _unhidden(self, *, gm: bool) -> Self:
        if gm:
            return self
        unseen = {unit.id for unit in self.units if unit.hidden}
        secret_sides = {*self.open_sides, *self.intentions.named_sides}
        secret_sides -= {unit.side for unit in self.units if not unit.hidden}
        if not (unseen or secret_sides or any(part.has_secrets for part in self._parts)):
            return self
        seen = self.copied()
        seen.drop(unseen)
        seen.open_sides = [side for side in seen.open_sides if side not in secret_sides]
        seen.intentions.forget_sides(secret_sides)
        for part in seen._parts:
            part.conceal()
        return seen

    def view_from(self, unit: Unit) -> Self:
        """As whoever plays a unit may see it, with the secrets that are that unit's own."""
        seen = self.view(gm=unit.hidden)
        if seen is not self and (own := seen.get(unit.id, Unit)):
            for field in unit.shown_to_owner:
                setattr(own, field, getattr(unit, field))
        return seen

    def in_sight(self) -> Self:
        """The very units that players can see, and no others, for deciding what they do next.

        It has no ship's written orders. It is far quicker than `view`, but keeps its games' other
        secrets, so it is never shown.
        """
        sealed = self._sealed(_reads_none)
        if not (unseen := {unit.id for unit in self.units if unit.hidden}):
            return sealed
        decisions = [d for d in self.decisions if unseen.isdisjoint({d.unit, *d.about})]
        return sealed.but(units=self.visible(gm=False), decisions=decisions)

    def copied(self) -> Self:
        """A deep copy. The way through JSON is several times faster than `deepcopy`."""
        return self.model_validate_json(self.model_dump_json())
