"""`/pc give`, and selling to the party: credits, experience and gear."""

from collections.abc import Sequence
from typing import Annotated

from rules.basics.refusal import Query, Refusal, quote
from rules.campaign import finding, seats
from rules.campaign.finding import PeopleNames
from rules.engine.events import Event
from rules.engine.inputs import Text, between
from rules.engine.moves import Move
from rules.engine.orders import LASTING
from rules.engine.scene import Scene
from rules.state.belongings import CREDITS, MOST_COUNTED, masked, read_amounts, spelled
from rules.state.campaign import Person
from rules.state.firefight.equipment import Firearm

Price = Annotated[int, between(0, MOST_COUNTED)]
_YES = "Buy it"


class Given(Event):
    person: Person
    amounts: dict[str, int]
    """As the table may know them. Below 0 they were taken."""
    bought: bool = False


class ForSale(Event):
    item: str
    credits: int

    @property
    def is_secret(self) -> bool:
        return self.item not in masked({self.item: 1})


def _with(person: Person, amounts: dict[str, int]) -> Person:
    return person.but(belongings=person.belongings.plus(amounts, person.name))


class Give(Move[list[Person]], verb="pc give", flags=LASTING):
    """GM: give or take credits, experience or gear."""

    names: PeopleNames
    """Who gets it. Characters, or party"""
    what: Text
    """For each of them, like 500 credits, 3 XP, 2 stun gas, -1 medkit"""

    def plan(self, scene: Scene) -> list[Person]:
        finding.require_gm(scene, "give or take things")
        if not (amounts := read_amounts(self.what)):
            raise Refusal("Say what to give, like 500 credits, or -1 medkit.")
        return [_with(person, amounts) for person in finding.some(scene, self.names)]

    def resolve(self, scene: Scene, people: list[Person]) -> Sequence[Event]:
        amounts = read_amounts(self.what)
        scene.notes.secret_inputs |= masked(amounts) != amounts
        events = [Given(scene.party.put(person), masked(amounts)) for person in people]
        return [*events, *seats.apply_sheets(scene)]


class Sell(Move[None], verb="sell", flags=LASTING, command=False):
    """Put something on sale to the party."""

    item: Text
    credits: Price
    """What each one costs"""

    def plan(self, scene: Scene) -> None:
        finding.require_gm(scene, "sell things")
        finding.require_party(scene)

    def resolve(self, _scene: Scene, _plan: None) -> Sequence[Event]:
        return [ForSale(spelled(self.item), self.credits)]


class Buy(Move[Person], verb="buy", flags=LASTING, command=False):
    """It asks first, in private, which is also where a grenade's kind and price are told."""

    item: Text
    credits: Price
    answer: str | None = None

    def plan(self, scene: Scene) -> Person:
        buyer = finding.one(scene, None)
        bought = _with(buyer, {CREDITS: -self.credits, self.item: 1})
        if self.answer != _YES:
            has = f"{buyer.name} has {buyer.belongings.credits:,}"
            question = f"Buy {quote(self.item)} for {self.credits:,} credits? {has}."
            raise Query(question, ("answer",), choices=(_YES,))
        gun = next((g for g in scene.catalogue.all(Firearm) if g.name == self.item), None)
        return bought.but(weapon=buyer.weapon or gun)

    def resolve(self, scene: Scene, buyer: Person) -> Sequence[Event]:
        bought = Given(scene.party.put(buyer), masked({self.item: 1}), bought=True)
        return [bought, *seats.apply_sheets(scene)]
