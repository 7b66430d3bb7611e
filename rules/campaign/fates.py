"""What becomes of characters between fights: rest, retirement, death, and going missing."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.basics.refusal import Refusal
from rules.basics.task_checks import DIFFICULTIES, TaskRoll, roll_task
from rules.campaign import finding, seats
from rules.campaign.abilities import PILOTING, best_of
from rules.campaign.finding import PeopleNames, PersonName
from rules.campaign.seats import is_felled
from rules.engine.events import Event
from rules.engine.inputs import between
from rules.engine.moves import Move
from rules.engine.orders import LASTING
from rules.engine.scene import Scene
from rules.state.campaign import Person
from rules.state.fighters import Fighter
from rules.state.firefight.characters import MOST_HITS, Character
from rules.state.unit import Unit

Ruling = Literal["rescued", "captured", "dead"]


class Rested(Event):
    before: Person
    after: Person


class LeftTheParty(Event):
    person: Person
    fate: Literal["retired", "dead", "erased"]


class Rest(Move[list[Person]], verb="pc rest", flags=LASTING):
    """GM: heal the party's wounds and restore its Fortune."""

    names: PeopleNames | None = None
    """Who rests. By default every living character"""
    fortune: Annotated[int, between(0, 99)] | None = None
    """The points that each regains, up to their full Fortune. By default all"""
    wounds: Annotated[int, between(0, MOST_HITS)] | None = None
    """How many of each one's wounds heal, the lightest first. By default all"""

    def plan(self, scene: Scene) -> list[Person]:
        finding.require_gm(scene, "call a rest")
        people = finding.some(scene, self.names)
        if self.names is None:
            people = [p for p in scene.party.living if p.id not in scene.party.away] or people
        seats.require_here(scene, people)
        if gone := next((person for person in people if person.fate), None):
            raise Refusal(f"{gone.name} is {gone.fate}. /pc edit active:True brings them back.")
        if self.fortune and not any(person.full_fortune for person in people):
            raise Refusal(
                "Fortune comes back only up to a character's full Fortune, which is 0.",
                "Raise that with /pc edit, like sheet:Fortune 3.",
            )
        return people

    def resolve(self, scene: Scene, people: list[Person]) -> Sequence[Event]:
        events = [
            Rested(person, scene.party.put(rested(person, self.fortune, self.wounds)))
            for person in people
        ]
        seats.apply_sheets(scene)
        for person in people if self.wounds != 0 else ():
            if isinstance(unit := seats.unit_of(scene, person), Character):
                unit.unconscious = False
                unit.review_kill()
        return events


def rested(person: Person, regains: int | None = None, wounds: int | None = None) -> Person:
    """Someone who is down gets up, unless the wounds that are left would fell them."""
    regained = person.full_fortune if regains is None else regains
    fortune = max(person.fortune, min(person.full_fortune, person.fortune + regained))
    hits = [*person.hits]
    for hit in sorted(hits, key=lambda h: (h.mortal, h.impairment, h.damage))[:wounds]:
        hits.remove(hit)
    person = person.but(fortune=fortune, hits=tuple(hits))
    return person.but(down=person.down and (wounds == 0 or is_felled(person)))


class Retire(Move[Person], verb="pc retire", flags=LASTING):
    """Take a character out of the party. Their sheet is kept."""

    name: PersonName | None = None
    """Which character. By default your own"""
    dead: bool = False
    """GM: they have died"""
    erase: bool = False
    """Erase for good one who is already retired or dead"""

    def plan(self, scene: Scene) -> Person:
        person = finding.one(scene, self.name)
        finding.require_control(scene, person)
        seats.require_here(scene, [person])
        if self.dead:
            finding.require_gm(scene, "declare a character dead")
        if self.erase:
            self.refuse_unused("dead", because="Nothing is recorded of one who is erased.")
            if not person.fate:
                raise Refusal(f"{person.name} is in the party. Retire them before you erase them.")
        elif person.fate == "dead" or (person.fate and not self.dead):
            raise Refusal(f"{person.name} is {person.fate} already.")
        if seats.unit_of(scene, person) and not (scene.gm or scene.party.gm):
            raise Refusal(f"{person.name} is in this fight. Ask the GM, or wait until it ends.")
        return person

    def resolve(self, scene: Scene, person: Person) -> Sequence[Event]:
        """The dead lie where they fell."""
        if not (self.dead and isinstance(seats.unit_of(scene, person), Character)):
            seats.leave(scene, person)
        if self.erase:
            return [LeftTheParty(scene.party.people.pop(person.id), "erased")]
        fate: Literal["retired", "dead"] = "dead" if self.dead else "retired"
        scene.party.put(person.but(fate=fate))
        seats.apply_sheets(scene)
        return [LeftTheParty(person, fate)]


# Characters who did not get out of a craft that was lost. The GM says what became of them.


class Missing(Event):
    """A character is missing or dying, and the GM must say what became of them."""

    person: Person


class BailedOut(Event):
    person: Person
    task: TaskRoll | None
    """None if Fortune guaranteed it."""


class Found(Event):
    person: Person
    fate: Ruling


def note_the_missing(scene: Scene) -> Sequence[Event]:
    """It happens once for each loss, and is taken back if the GM repairs the craft."""
    events, party = list[Event](), scene.party
    for unit in scene.encounter.units if party.people else ():
        for seat in unit.crew:
            person, trapped = party.people.get(seat.person), _went_down_with(scene, unit)
            if person and trapped and not (seat.lost or person.fate):
                events += _bail_out(scene, person, unit)
            elif person and seat.lost and not trapped and person.fate == "missing":
                party.put(person.but(fate=None))
            seat.lost = trapped
    return events


def _bail_out(scene: Scene, person: Person, unit: Unit) -> list[Event]:
    """Each of a crew makes the check that a pilot does [house]. A pilot has had theirs."""
    events: list[Event] = []
    if not isinstance(unit, Fighter) and unit.out == "destroyed":
        score = best_of(person.abilities, PILOTING, bool).total - person.impairment
        with scene.rolling_for(unit):
            task = roll_task(scene.dice, score, DIFFICULTIES["Difficult"], scene.house)
        events.append(BailedOut(person, task))
        if task.success:
            return events
    return [*events, Missing(scene.party.put(person.but(fate="missing")))]


class GetOut(Move[Person], verb="get out", command=False):
    """A point of Fortune turns a failed check to leave a lost ship into a success."""

    person: int

    def plan(self, scene: Scene) -> Person:
        person = scene.party.people.get(self.person)
        if person is None or person.fate != "missing":
            raise Refusal("Their fate has been settled already.")
        finding.require_control(scene, person)
        if not person.fortune:
            raise Refusal(f"{person.name} has no Fortune left.")
        return person

    def resolve(self, scene: Scene, person: Person) -> Sequence[Event]:
        return [BailedOut(scene.party.put(person.but(fate=None, fortune=person.fortune - 1)), None)]


def is_dying(person: Person) -> bool:
    return not person.fate and any(hit.mortal and hit.minutes for hit in person.hits)


def _went_down_with(scene: Scene, unit: Unit) -> bool:
    if isinstance(unit, Fighter):
        may_yet_eject = any(decision.unit == unit.id for decision in scene.encounter.decisions)
        return unit.lost and not (unit.ejected or may_yet_eject)
    return not isinstance(unit, Character) and unit.lost and unit.out in ("destroyed", "captured")


class SettleFate(Move[Person], verb="pc fate", flags=LASTING):
    """GM: say what became of a character who is missing, captured or dying."""

    name: PersonName
    """Which character"""
    fate: Ruling
    """One who is rescued is back in the party"""

    def plan(self, scene: Scene) -> Person:
        finding.require_gm(scene, "say what became of a character")
        person = finding.one(scene, self.name)
        is_unsettled = person.fate in ("missing", "captured") or is_dying(person)
        if not is_unsettled or person.fate == self.fate:
            raise Refusal(f"{person.name} is {person.fate or 'in the party'} already.")
        return person

    def resolve(self, scene: Scene, person: Person) -> Sequence[Event]:
        fate = None if self.fate == "rescued" else self.fate
        hits = tuple(hit.but(minutes=0) for hit in person.hits)  # Whoever has them stops the dying.
        found = scene.party.put(person.but(fate=fate, hits=hits))
        return [Found(found, self.fate), *seats.apply_sheets(scene)]
