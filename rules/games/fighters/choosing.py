"""`/activate`: a place in the order chooses who goes next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.basics.refusal import Refusal, listing
from rules.engine import lookup
from rules.engine.decisions import waiting, withdraw
from rules.engine.events import Event
from rules.engine.moves import Move, Variant
from rules.engine.phases import Passed
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.games.fighters import tailing
from rules.games.fighters.activation import (
    Activated,
    able_to_act,
    fires_in_order,
    in_order,
    is_firing_round,
    place_of,
    take_activation,
    yet_to_act,
)
from rules.state.fighter import Fighter
from rules.state.flying import Place
from rules.state.ship import Ship
from rules.state.unit import Unit


@dataclass(frozen=True)
class Choice:
    place: Place
    chooser: Fighter
    chosen: Fighter | Ship


Choosing = tuple[Fighter | None, Choice | None]
"""An active fighter that is passed over, and the choice, if anyone is then left to choose."""


def _yet_to_act(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (fighter.name for fighter in yet_to_act(scene.view))


class Activate(Move[Choosing], verb="activate", label="Make {unit} go next"):
    """Use your place in the order to choose who goes next.

    Choosing again while a fighter is still active passes it over, but costs it no move.
    """

    unit: Annotated[str, Suggest(_yet_to_act)] | None = None
    """Any fighter that has yet to act, even an enemy. By default your own"""

    @classmethod
    def variants(cls, scene: Scene, unit: Unit) -> Iterable[Variant]:
        encounter = scene.encounter
        if not isinstance(unit, Fighter) or encounter.flying.active or fires_in_order(encounter):
            return []
        left = able_to_act(scene) if encounter.turn else []
        chooser, _ = next(in_order(encounter, left), (None, False))
        return [{"unit": other.name} for other in left if chooser is unit and other is not unit]

    def plan(self, scene: Scene) -> Choosing:
        scene.require_encounter()
        encounter = scene.encounter
        passed = encounter.get(encounter.flying.active, Fighter)
        if passed and not (scene.gm or scene.owns(passed)):
            raise Refusal(f"{passed.name} is active, and has yet to move or fire.")
        left = [fighter for fighter in able_to_act(scene) if fighter is not passed]
        return passed, None if passed and not left else self._choice(scene, left)

    def _choice(self, scene: Scene, left: list[Fighter]) -> Choice:
        encounter = scene.encounter
        chooser, _ = next(in_order(encounter, left if encounter.turn else []), (None, False))
        place = place_of(encounter, chooser) if chooser else None
        if place is None or chooser is None:
            raise Refusal("Nobody has a choice to make. /next starts a turn and rolls initiative.")
        if not (scene.gm or scene.owns(chooser)):
            raise Refusal(f"The choice is {chooser.name}'s. You can still move and fire your own.")
        kinds: tuple[type[Fighter | Ship], ...] = Fighter, Ship
        chosen = lookup.find(scene, self.unit, *kinds) if self.unit else chooser
        if isinstance(chosen, Ship):
            if not fires_in_order(encounter):
                raise Refusal("A ship needs no activation. It fires with /af-fire at any time.")
        elif chosen not in left:
            others = listing((fighter.name for fighter in left), most=6)
            raise Refusal(
                f"{chosen.name} has no activation left in this round, or no shot. Choose {others}."
            )
        return Choice(place, chooser, chosen)

    def resolve(self, scene: Scene, plan: Choosing) -> Sequence[Event]:
        encounter, (passed, choice) = scene.encounter, plan
        events = [Passed(passed, "waits"), *take_activation(scene, passed)] if passed else []
        if choice is None:
            return events
        withdraw(scene, waiting(scene, tailing.STEAL))
        chooser, chosen = choice.chooser, choice.chosen
        firing, left = is_firing_round(encounter), yet_to_act(encounter)
        if isinstance(chosen, Fighter):
            encounter.flying.active, choice.place.taken = chosen.id, True
        offers = tailing.offer_interruptions(scene, chooser, chosen, left, firing=firing)
        return [*events, Activated(chooser, chosen, firing), *offers]
