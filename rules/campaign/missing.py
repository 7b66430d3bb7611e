"""Characters who did not get out of a craft that was lost. The GM says what became of them."""

from collections.abc import Sequence
from typing import Literal

from rules.basics.refusal import Refusal
from rules.campaign import finding
from rules.campaign.finding import PersonName
from rules.engine.events import Event
from rules.engine.moves import Move
from rules.engine.orders import LASTING
from rules.engine.scene import Scene
from rules.state.fighter import Fighter
from rules.state.party import Person
from rules.state.personal import Character
from rules.state.unit import Unit

Ruling = Literal["rescued", "captured", "dead"]


class Missing(Event):
    person: Person


class Found(Event):
    person: Person
    fate: Ruling


def note_the_missing(scene: Scene) -> Sequence[Event]:
    """It happens once for each loss, and is taken back if the GM repairs the craft."""
    events, party = [], scene.party
    for unit in scene.encounter.units if party.people else ():
        for seat in unit.crew:
            person, trapped = party.people.get(seat.person), _went_down_with(scene, unit)
            if person and trapped and not (seat.lost or person.fate):
                events.append(Missing(party.put(person.but(fate="missing"))))
            elif person and seat.lost and not trapped and person.fate == "missing":
                party.put(person.but(fate=None))
            seat.lost = trapped
    return events


def _went_down_with(scene: Scene, unit: Unit) -> bool:
    if isinstance(unit, Fighter):
        may_yet_eject = any(decision.unit == unit.id for decision in scene.encounter.decisions)
        return unit.lost and not (unit.ejected or may_yet_eject)
    return not isinstance(unit, Character) and unit.lost and unit.out in ("destroyed", "captured")


class SettleFate(Move[Person], verb="pc fate", manner=LASTING):
    """GM: say what became of a character who is missing or captured."""

    name: PersonName
    """Which character"""
    fate: Ruling
    """One who is rescued is back in the party"""

    def plan(self, scene: Scene) -> Person:
        finding.require_gm(scene, "say what became of a character")
        person = finding.one(scene, self.name)
        if person.fate not in ("missing", "captured") or person.fate == self.fate:
            raise Refusal(f"{person.name} is {person.fate or 'in the party'} already.")
        return person

    def resolve(self, scene: Scene, person: Person) -> Sequence[Event]:
        fate = None if self.fate == "rescued" else self.fate
        return [Found(scene.party.put(person.but(fate=fate)), self.fate)]
