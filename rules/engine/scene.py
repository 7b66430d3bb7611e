"""Everything that a rule may look at while it carries out one order."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, TypeVar

from rules.basics.dice import Dice
from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.state.campaign import Party
from rules.state.catalogue import Catalogue
from rules.state.encounter import Encounter
from rules.state.fleet.battle import ShipOrders
from rules.state.seats import Seats
from rules.state.unit import Unit

T = TypeVar("T")


@dataclass
class Notes:
    """What carrying out an order turned up, which decides who sees it and what is kept."""

    named: dict[str, list[Unit]] = field(default_factory=dict)
    """The real units that each typed name meant. The caller's own unit is under `""`."""
    acting: list[Unit] = field(default_factory=list)
    launched: list[Unit] = field(default_factory=list)
    """New units, such as a salvo, that are hidden for as long as their carrier is."""
    asides: list[Event] = field(default_factory=list)
    """What happened by the way, to be told after the rest."""
    improvised: str | None = None
    """Set if a type or plain numbers stood in for a unit. It completes `To do it for real, …`."""
    aimed_at_real: bool = False
    forced: list[str] = field(default_factory=list)
    overrode_map: bool = False
    out_of_turn: list[Unit] = field(default_factory=list)
    hidden: bool = False
    """Whether the order was given with `hidden`, so that the table sees nothing of it."""
    called: bool = False
    """Whether the order answers a call."""
    secret_inputs: bool = False
    """Whether an option turned out to mean something hidden."""

    @property
    def in_secret(self) -> bool:
        """Whether the order is hidden, or one of its names means nothing but hidden units."""
        secret = (all(unit.hidden for unit in units) for units in self.named.values() if units)
        return self.hidden or any(secret)

    @property
    def pins(self) -> dict[str, list[int]]:
        return {key: [unit.id for unit in units] for key, units in self.named.items()}


@dataclass
class Scene:
    """A table as one user finds it. The defaults give a GM an empty encounter."""

    dice: Dice
    encounter: Encounter = field(default_factory=Encounter)
    house: House = field(default_factory=House)
    seats: Seats = field(default_factory=lambda: Seats(gms=[0]))
    user: int = 0
    user_name: str = ""
    running: bool = True
    """If false there is no encounter, and `encounter` is a blank that nobody keeps."""
    catalogue: Catalogue = field(default_factory=Catalogue)
    ids: Callable[[], int] = field(default_factory=lambda: count(1).__next__)
    """Positive ids that never repeat. The bot's are random, so no gap betrays a hidden unit."""
    party: Party = field(default_factory=Party)
    modifier: int = 0
    force: bool = False
    asking: bool = False
    """Whether this is only a question about the odds, which anyone may ask of any unit."""
    pins: dict[str, list[int]] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)

    @property
    def gm(self) -> bool:
        return self.running and self.user in self.seats.gms

    @property
    def view(self) -> Encounter:
        return self.encounter.view(gm=self.gm, reads=self._reads)

    def _reads(self, id: int, orders: ShipOrders) -> bool:
        """Only those who held the ship when they were written, whoever has claimed it since."""
        if not orders.a_players:
            return self.gm
        if orders.readers:
            return self.user in orders.readers
        # Release 1.1 kept no names, so its orders stay with the ship.
        return bool((ship := self.encounter.get(id, Unit)) and self.owns(ship))

    def players_of(self, unit: Unit) -> tuple[int, ...]:
        """Whoever has claimed it, and the rest of its crew."""
        if unit.id not in self.seats.claims:
            return ()
        crew = (person.player for person in self.party.aboard(unit))
        return tuple(dict.fromkeys([self.seats.claims[unit.id], *crew]))

    def sides_open_to(self, player: int) -> list[str]:
        """Once they have sat down on a side, its enemies are closed to them."""
        encounter, claims = self.encounter, self.seats.claims
        held = (unit.side for unit in encounter.visible(gm=False) if claims.get(unit.id) == player)
        own = self.seats.sides.get(player) or next(held, None)
        enemies = encounter.enemies_of(own) if own and own in encounter.in_sight().sides else ()
        return [side for side in encounter.open_sides if side not in enemies]

    def confides(self, unit: Unit) -> bool:
        """Whether a unit's secrets are the caller's: it is theirs, or unclaimed and they the GM."""
        return self.owns(unit) if unit.id in self.seats.claims else self.gm

    @property
    def practice(self) -> bool:
        """Whether a stand-in makes this a roll that changes nothing."""
        return bool(self.notes.improvised) and not (self.gm and self.notes.aimed_at_real)

    @property
    def for_real(self) -> str:
        """How to do for real what was only practice."""
        way = self.notes.improvised if self.running else "begin a fight with /encounter start"
        return f"To do it for real, {way}."

    def improvise(self, for_real: str) -> None:
        """Note that something stands in for a unit. The first such advice is the one given."""
        self.notes.improvised = self.notes.improvised or for_real

    def on_behalf_of(self, unit: Unit) -> "Scene":
        """The same encounter, as whoever plays a unit finds it before they give any order."""
        gm = self.seats.gms[0]
        player = gm if unit.hidden else self.seats.claims.get(unit.id, gm)
        unordered: dict[str, Any] = {"modifier": 0, "force": False, "pins": {}, "notes": Notes()}
        unordered["user"] = player
        return Scene(**vars(self) | unordered)

    def for_a_ruling(self) -> "Scene":
        """In which every unit's offers are made to the GM, whoever plays it."""
        return replace(self, seats=Seats(gms=self.seats.gms))

    def for_babcom(self, encounter: Encounter) -> "Scene":
        """For Babcom's own work on that encounter: as the GM, with none of the order's options."""
        gm = self.seats.gms[0]
        return Scene(
            self.dice.retyped(None),
            encounter,
            self.house,
            self.seats,
            user=gm,
            catalogue=self.catalogue,
            ids=self.ids,
            party=self.party,
        )

    def in_sight(self) -> "Scene":
        """The scene in which Babcom chooses its moves. It has no hidden unit to be swayed by."""
        return self.for_babcom(self.encounter.in_sight())

    @contextmanager
    def rolling_for(self, *units: Unit, secret: bool = False) -> Iterator[None]:
        """Around the rolls for units that an order reaches without naming them, as a timer does.

        A hidden one takes none of a public order's typed dice, since the table would miss them.
        """
        dice = self.dice
        if (secret or any(unit.hidden for unit in units)) and not self.notes.in_secret:
            self.dice = dice.retyped(None)
        try:
            yield
        finally:
            self.dice = dice

    def new_id(self, taken: Container[int]) -> int:
        while (id := self.ids()) in taken:
            continue
        return id

    def owns(self, unit: Unit) -> bool:
        """All of a ship's crew do, though only one of them is called for it."""
        if len(unit.crew) > 1 and any(p.player == self.user for p in self.party.aboard(unit)):
            return True
        return self.seats.claims.get(unit.id) == self.user

    def autopilot_plays(self, unit: Unit) -> bool:
        if unit.id in self.seats.claims:
            return self.seats.claims[unit.id] in self.seats.away
        return self.encounter.intentions.is_on_autopilot(unit.side)

    @property
    def automated(self) -> bool:
        """Whether Babcom sees to routine matters unasked. In free play it never does."""
        return bool(self.encounter.turn) and self.house.automation == "on"

    def require_encounter(self) -> None:
        if not self.running:
            raise Refusal("No encounter is running here. Start one with /encounter start.")

    def require_gm(self, to: str) -> None:
        self.require_encounter()
        if not self.gm:
            raise Refusal(f"Only the GM can {to}.")

    def require_control(self, unit: Unit) -> None:
        if unit.real and not (self.gm or self.asking or self.owns(unit)):
            free = unit.id not in self.seats.claims and unit.side in self.encounter.open_sides
            advice = "Take it with /unit claim." if free else "Act with a unit of your own."
            raise Refusal(f"{unit.name} is not yours. {advice}")

    def insist(self, allowed: object, otherwise: str) -> None:
        """Uphold a game rule, unless the GM forces past it."""
        if allowed:
            return
        if not self.force:
            raise Refusal(otherwise, "Add force:True to allow it." if self.gm else "")
        self.notes.forced.append(otherwise)

    def insist_possible(self, chance: object, why_not: str) -> None:
        """A roll that cannot succeed is not rolled, which saves the turn's shot for another.

        Free play has no shot to save. Odds and typed dice are read all the same.
        """
        is_wasted = self.encounter.turn and not (chance or self.asking or self.dice.unused)
        self.insist(not is_wasted, f"{why_not}, so nothing is rolled.")

    def refuse_modifier(self, because: str) -> None:
        """For an order that will make no roll that a modifier could change."""
        if self.modifier:
            raise Refusal(because, "Leave the modifier option out.")

    def allows(self, plan: Callable[[], T]) -> T | None:
        """A plan, if the rules allow it without force. Planning changes nothing."""
        force, self.force = self.force, False
        try:
            return plan()
        except Refusal:
            return None
        finally:
            self.force = force

    def insist_able(self, unit: Unit) -> None:
        if why := unit.unable:
            self.insist(False, f"{unit.name} is {why}.")

    def insist_present(self, unit: Unit) -> None:
        if why := unit.out:
            self.insist(False, f"{unit.name} is {why}. Choose another target.")

    def has_used(self, unit: Unit, what: str) -> int:
        """How often a unit has done something this turn. In free play nothing counts.

        `what` is stored, so it is a key that never changes, and is never shown.
        """
        return unit.used.get(what, 0) if self.encounter.turn else 0

    def use(self, unit: Unit, what: str, times: int = 1) -> None:
        if self.encounter.turn:
            unit.used[what] = unit.used.get(what, 0) + times

    def insist_unused(self, unit: Unit, what: str, done: str) -> None:
        """Allow something once a turn. `done` completes `has already …`: `fired`."""
        self.insist(not self.has_used(unit, what), f"{unit.name} has already {done} this turn.")
