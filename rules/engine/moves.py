"""A move: one thing that can be done in a game, declared once."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, Self, TypeVar

from rules.basics.names import fold
from rules.basics.refusal import Incomplete, Query, Refusal
from rules.engine.events import Event
from rules.engine.inputs import Inputs
from rules.engine.orders import Order
from rules.engine.prospects import Prospect
from rules.engine.scene import Notes, Scene
from rules.engine.suggestions import Actor, Enemy, Names
from rules.state.unit import Unit

Plan = TypeVar("Plan")
Variant = dict[str, Any]
"""Some of a move's inputs, by their names."""


class Move(Inputs, Generic[Plan]):
    """Its inputs, the rules that allow it, what it does, and its chances."""

    def __class_getitem__(cls, _plan: object) -> type[Self]:
        """The plan's type is for the type checker. pydantic would build a model for each."""
        return cls

    @abstractmethod
    def plan(self, scene: Scene) -> Plan:
        """Look the names up, uphold the rules and gather the modifiers. It changes nothing."""

    @abstractmethod
    def resolve(self, scene: Scene, plan: Plan, /) -> Sequence[Event]:
        """Roll the dice and change the encounter."""

    def odds(self, scene: Scene, plan: Plan, /) -> Sequence[Event]:  # noqa: ARG002
        """The exact chances of a plan. A move that defines this gets a twin in `/odds`."""
        raise Refusal(f"/{self.verb} has no odds.")

    def preview(self, _scene: Scene, _plan: Plan, /) -> Prospect | None:
        """Where it would lead. A move that defines this shows it before a form's answer is kept."""
        return None

    @classmethod
    def has_odds(cls) -> bool:
        return cls.odds is not Move.odds

    @classmethod
    def variants(cls, _scene: Scene, _unit: Any, /) -> Iterable[Variant]:  # noqa: ANN401
        """The ways in which a unit might make it, apart from the choice of an enemy.

        The unit is of a kind that the `Actor` input names. With no such input, it is any unit.
        """
        return [{}] if cls._input(Actor) else []

    @classmethod
    def forms(cls, _scene: Scene, _unit: Any, /) -> Iterable[tuple[Variant, str]]:  # noqa: ANN401
        """Further ways, each with the inputs that a form asks for, between spaces.

        These cannot be planned before they are filled in, so list only those that could work.
        """
        return []

    @classmethod
    def offers(
        cls, scene: Scene, unit: Unit, among: Iterable[Unit] | None = None, **given: object
    ) -> Iterator["Offer[Plan]"]:
        """What a unit could do with this move now: each variant, at each enemy, that plans well.

        `among` chooses the enemies and their order, and `given` fills in further inputs.
        """
        if not cls.is_for(unit):
            return
        actor, own = cls._input(Actor), scene.on_behalf_of(unit)
        named = {actor[0]: unit.name} if actor else {}
        for variant in cls.variants(own, unit):
            for aim in cls._aims(scene, unit, variant, among):
                offer = cls(**named | variant | aim | given)._offer(own, unit)
                if offer and (offer.plan is None or offer.move.is_sensible(own, offer.plan)):
                    yield offer
        for variant, asks in cls.forms(own, unit):
            yield cls.form_of(scene, unit, asks, **variant | given)

    def is_sensible(self, _scene: Scene, _plan: Plan, /) -> bool:
        """Whether to offer it. A typed command may do what is legal but pointless."""
        return True

    @classmethod
    def form_of(cls, scene: Scene, unit: Unit, asks: str, /, **given: object) -> "Offer[Plan]":
        """An offer with these inputs, and a form that asks for more."""
        actor = cls._input(Actor)
        inputs: Variant = ({actor[0]: unit.name} if actor else {}) | given
        about = [other for other in scene.encounter.units if other.name in inputs.values()]
        notes = Notes({fold(other.name): [other] for other in about})
        return Offer(cls.model_construct(**inputs), notes, None, asks)

    @classmethod
    def is_for(cls, unit: Unit) -> bool:
        """Whether units of its kind make this move."""
        actor = cls._input(Actor)
        return actor is None or isinstance(unit, actor[1])

    @classmethod
    def offer_of(cls, scene: Scene, unit: Unit, /, **inputs: object) -> Iterator["Offer[Plan]"]:
        """The one offer that has these inputs, if it plans well."""
        actor = cls._input(Actor)
        named: Variant = {actor[0]: unit.name} if actor else {}
        if offer := cls(**named | inputs)._offer(scene.on_behalf_of(unit), unit):
            yield offer

    @classmethod
    def _aims(
        cls, scene: Scene, unit: Unit, variant: Variant, among: Iterable[Unit] | None
    ) -> Iterable[Variant]:
        target = cls._input(Enemy)
        if target is None or target[0] in variant:
            return [{}]
        (name, kinds), enemies = target, scene.encounter.enemies_of(unit.side)
        return (
            {name: other.name}
            for other in (scene.encounter.units if among is None else among)
            if other.side in enemies and isinstance(other, kinds) and not other.hidden
        )

    def _offer(self, scene: Scene, unit: Unit) -> "Offer[Plan] | None":
        notes = scene.notes = Notes()
        try:
            offer = Offer(self, notes, self.plan(scene))
        except Incomplete as incomplete:
            offer = Offer(self, notes, None, incomplete.missing)
        except Query as query:
            offer = Offer(self, notes, None, " ".join(query.asks))
        except Refusal:
            return None
        # A default, such as a salvo's own target, may have led to a unit that is a secret.
        named = (other for units in notes.named.values() for other in units)
        return None if any(other.hidden and other is not unit for other in named) else offer

    @classmethod
    @cache
    def _input(cls, role: type[Names]) -> tuple[str, tuple[type[Unit], ...]] | None:
        """The name of the input that has a role, and the kinds of unit that it names."""
        marks = [(option.name, option.suggest) for option in cls.options()]
        return next(((name, mark.kinds) for name, mark in marks if isinstance(mark, role)), None)


class ReadOnlyMove(Move[Sequence[Event]]):
    """A move that only looks, so that its plan is its answer."""

    def resolve(self, _scene: Scene, answer: Sequence[Event], /) -> Sequence[Event]:
        return answer


@dataclass(frozen=True)
class Offer(Generic[Plan]):
    """Something that a unit could do now. If nothing is `missing`, its order will be accepted."""

    move: Move[Plan]
    notes: Notes
    plan: Plan | None
    missing: str | None = None
    """The inputs that only its player can give, such as a path or a range, between spaces."""
    prospect: Prospect | None = None
    """Set if it is a destination."""
    then: Move[Any] | None = None
    """What follows in the same tap, if the rules still allow it."""

    @property
    def order(self) -> Order:
        then = self.then and (self.then.verb, dict(self.then))
        previews = self.missing and type(self.move).preview is not Move.preview
        order = self.move.order_from(dict(self.move))
        return order.but(pins=self.notes.pins, then=then, preview=bool(previews))

    def leading_to(
        self, prospect: Prospect, then: Move[Any] | None = None, target: Unit | None = None
    ) -> Self:
        """As a destination. `target` is whom the move that follows names."""
        aim = {fold(target.name): [target]} if then and target else {}
        return replace(self, notes=Notes(self.notes.named | aim), prospect=prospect, then=then)

    def resolve(self, scene: Scene) -> Sequence[Event]:
        """Make the move. Nothing may have changed since it was offered."""
        assert self.plan is not None, "an offer with a missing input has no plan"
        return self.move.resolve(scene, self.plan)


Offers = Iterator[Offer[Any]]
