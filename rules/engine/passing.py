"""Letting a go pass, which each game words and follows up in its own way."""

from collections.abc import Iterable

from rules.engine import lookup
from rules.engine.moves import Move, Variant
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.state.unit import Unit


def has_passed(unit: Unit, chance: str) -> bool:
    """Whether it has let this chance go by in this turn."""
    return f"passed {chance}" in unit.used


def note_pass(scene: Scene, unit: Unit, chance: str) -> None:
    scene.use(unit, f"passed {chance}")


class PassGo(Move[Unit]):
    """A unit that is due does nothing. A game's own marks `unit` with the kinds that it is for."""

    unit: str

    @classmethod
    def variants(cls, _scene: Scene, _unit: Unit) -> Iterable[Variant]:
        """It is offered only with a go that it would end."""
        return []

    def plan(self, scene: Scene) -> Unit:
        actor = self._input(Actor)
        assert actor is not None
        _, kinds = actor
        return lookup.actor(scene, self.unit, *kinds, option="unit")
