"""`/pc`: making, showing and editing player characters."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, ClassVar

from rules.basics.model import Score, build
from rules.basics.names import fold
from rules.basics.refusal import Query, Refusal, listing, quote
from rules.campaign import finding, seats
from rules.campaign.finding import PARTY, PersonName
from rules.campaign.sheet_reader import LONGEST_SHEET, read_sheet
from rules.campaign.sheets import (
    misspellings,
    rewritten,
    with_changes,
    with_entries,
    without,
    written_out,
)
from rules.engine.events import Event
from rules.engine.inputs import Member, Text, Unlisted, long_text
from rules.engine.moves import Move, ReadOnlyMove
from rules.engine.orders import LASTING, LOOK, CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed, one_of
from rules.state.belongings import spelled
from rules.state.campaign import MOST_EACH, MOST_PEOPLE, Person
from rules.state.unit import Unit

EXAMPLE = "Coordination 6, Insight 5, Charm 4\nPiloting 3 (Fighter)\nDiplomacy 3 Charm\nFortune 3"
SheetText = Annotated[str, long_text(LONGEST_SHEET, EXAMPLE)]
_NEW = ("name", "race", "sheet")
Race = Annotated[str, one_of("Human", "Centauri", "Minbari", "Narn")]


class Created(Event):
    person: Person


class Changed(Event):
    before: Person
    after: Person


class SheetShown(Event):
    logged: ClassVar[bool] = False

    person: Person
    unit: Unit | None
    away: bool
    editable: bool


class PartyListed(Event):
    people: tuple[Person, ...]
    active: frozenset[int]


@contextmanager
def keeping_the_text(*asks: str) -> Iterator[None]:
    """A refusal comes with a form that holds what was typed, so that it need not be typed again."""
    try:
        yield
    except Refusal as refusal:
        raise Query(str(refusal), asks, title="Put it right") from None


def _question_spelling(before: Person, after: Person, *asks: str) -> None:
    """Any name is allowed, so it is asked about once, and then taken as it is."""
    if doubts := misspellings(before.abilities, after.abilities):
        meant = listing((f"{usual} for {quote(typed)}" for typed, usual in doubts.items()), "and")
        advice = "Nothing was saved. Put it right, or submit the form as it is to keep yours."
        raise Query(
            f"Did you mean {meant}? {advice}", asks, {"as_typed": True}, title="Put it right"
        )


class Create(Move[Person], verb="pc create", flags=LASTING):
    """Make a player character. Without a sheet, it opens a form."""

    name: Text
    """What they are called"""
    race: Race | None = None
    """By default Human"""
    sheet: SheetText | None = None
    """Like: Coordination 6, Piloting 3 (Fighter), Notice = 9, Fortune 3"""
    player: Member | None = None
    """GM: whose character it is. By default yours"""
    as_typed: Unlisted[bool] = False
    """Whether its spelling has been questioned already"""

    def plan(self, scene: Scene) -> Person:
        player = self.player or Member(id=scene.user, name=scene.user_name)
        if player.id != scene.user:
            finding.require_gm(scene, "make a character for someone else")
        if len(scene.party.people) >= MOST_PEOPLE:
            raise Refusal(
                f"A campaign holds at most {MOST_PEOPLE} characters.",
                "The GM can erase one with /pc retire erase:True.",
            )
        _require_room(scene, player.id)
        fields = {"id": scene.new_id(scene.party.everyone), "name": self.name} | self.given("race")
        owner = {"player": player.id, "player_name": player.name, "chosen": _next_choice(scene)}
        if self.sheet is None:
            _require_free(scene, build(Person, fields | owner))
            raise Query("Paste or type the sheet.", _NEW, title="New character", at_once=True)
        with keeping_the_text(*_NEW):
            blank = build(Person, fields | owner)
            person = _require_free(scene, with_sheet(scene, blank, self.sheet, self.race))
        if not self.as_typed:
            _question_spelling(blank, person, *_NEW)
        return person

    def resolve(self, scene: Scene, person: Person) -> Sequence[Event]:
        scene.notes.secret_inputs |= bool(person.belongings.grenades)
        return [Created(scene.party.put(person))]


def with_sheet(
    scene: Scene, person: Person, text: str, race: str | None, *, whole: bool = False
) -> Person:
    """A sheet may give the full name of someone who goes by a part of it."""
    written = read_sheet(text, person.name)
    name = written.facts.pop("name", person.name)
    if fold(name) not in fold(person.name) and fold(person.name) not in fold(name):
        raise Refusal(f"That sheet is for {name}, and not {person.name}. Nothing was saved.")
    if race and fold(written.facts.get("race", race)) != fold(race):
        raise Refusal(f"The race is given as both {race} and {written.facts['race']}. Give one.")
    return rewritten(person, written, scene.catalogue, whole=whole)


def whole_sheet_form(person: Person) -> Query:
    form = {"sheet": written_out(person), "opened": person.model_dump(mode="json")}
    warning = "This is the whole sheet: what you delete is removed."
    return Query(warning, ("sheet",), form, title=person.name, at_once=True)


def _next_choice(scene: Scene) -> int:
    return min(10**6, 1 + max((p.chosen for p in scene.party.people.values()), default=0))


def _require_room(scene: Scene, player: int) -> None:
    if sum(person.player == player for person in scene.party.living) >= MOST_EACH:
        raise Refusal(f"A player has at most {MOST_EACH} characters. /pc retire makes room.")


def _require_free(scene: Scene, person: Person) -> Person:
    taken = [fold(other.name) for other in scene.party.people.values() if other.id != person.id]
    if fold(person.name) == PARTY:
        raise Refusal("That name means the whole party. Choose another.")
    if fold(person.name) in taken:
        raise Refusal(f"There is already a character called {person.name}. Choose another name.")
    return person


def _entries(scene: Scene, _typed: Typed) -> Iterable[str]:
    for person in sorted(scene.party.living, key=lambda person: person.player != scene.user):
        yield from (skill.name for skill in person.abilities.skills)
        yield from person.abilities.attributes


class Edit(Move[Changed], verb="pc edit", flags=LASTING):
    """Change a character. With nothing else given, it opens their sheet in a form."""

    name: PersonName | None = None
    """Which character. By default your own"""
    sheet: SheetText | None = None
    """Entries to add or change, like: Piloting 4, Notice 2 Perception"""
    remove: Annotated[str, Suggest(_entries)] | None = None
    """A skill, an attribute, a note or some gear to take off the sheet"""
    fortune: Score | None = None
    """The Fortune that they have now"""
    rename: Text | None = None
    """A new name"""
    race: Race | None = None
    """A new race"""
    active: bool = False
    """Play this one from now on. It also brings one back from retirement"""
    player: Member | None = None
    """GM: hand them to another player"""
    opened: Unlisted[Person | None] = None
    """The character as a form showed their whole sheet. Only what was changed in it is applied"""
    as_typed: Unlisted[bool] = False
    """Whether its spelling has been questioned already"""

    def plan(self, scene: Scene) -> Changed:
        person = before = self._who(scene)
        finding.require_control(scene, person)
        options = self.given("sheet", "remove", "fortune", "rename", "race", "player")
        if not (self.active or options):
            raise whole_sheet_form(person)
        if self.sheet is not None:
            person = self._rewritten(scene, person, self.sheet)
        if self.remove is not None:
            person = self._without(person, self.remove)
        fields = self.given("fortune", "race") | {"name": self.rename or person.name}
        if self.fortune and not person.full_fortune:
            fields["full_fortune"] = self.fortune
        fields |= self._owner(scene, person)
        person = _require_free(scene, build(Person, dict(person) | fields))
        if person == before:
            now = f"{person.name} has {person.fortune} of {person.full_fortune} Fortune"
            is_spent = person.fortune < person.full_fortune
            advice = f"{now}, and the fortune option sets that." if is_spent else ""
            raise Refusal("That changes nothing.", advice)
        return Changed(before, person)

    def _without(self, person: Person, typed: str) -> Person:
        held = person.belongings
        notes = {key: text for key, text in held.notes.items() if fold(key) != fold(typed)}
        gear = {name: n for name, n in held.gear.items() if name != spelled(typed, held.gear)}
        if (notes, gear) != (held.notes, held.gear):
            return person.but(belongings=held.but(notes=notes, gear=gear))
        kept = without(person.abilities, typed)
        if self.sheet and with_entries(kept, read_sheet(self.sheet, person.name)) != kept:
            raise Refusal(f"That both gives and removes {quote(typed)}. Do one of them.")
        return person.but(abilities=kept)

    def _who(self, scene: Scene) -> Person:
        if self.opened is None:
            return finding.one(scene, self.name)
        if self.opened.id not in scene.party.people:
            raise Refusal(f"{self.opened.name} is no longer in this campaign.")
        return scene.party.people[self.opened.id]

    def _rewritten(self, scene: Scene, before: Person, sheet: str) -> Person:
        with keeping_the_text("sheet"):
            if self.opened is None:
                person = with_sheet(scene, before, sheet, self.race)
            else:
                sent = with_sheet(scene, self.opened, sheet, self.race, whole=True)
                person = with_changes(before, self.opened, sent)
        if not self.as_typed:
            _question_spelling(before, person, "sheet")
        return person

    def _owner(self, scene: Scene, person: Person) -> dict[str, object]:
        fields: dict[str, object] = {}
        if self.player and self.player.id != person.player:
            finding.require_gm(scene, "hand a character to another player")
            seats.require_here(scene, [person])
            _require_room(scene, self.player.id)
            fields = {"player": self.player.id, "player_name": self.player.name}
        if self.active and person.fate:
            if person.fate != "retired":
                finding.require_gm(scene, f"bring back someone who is {person.fate}")
            _require_room(scene, person.player)
        if self.active and person not in scene.party.active:
            fields |= {"fate": None, "chosen": _next_choice(scene)}
        return fields

    def resolve(self, scene: Scene, change: Changed) -> Sequence[Event]:
        person = scene.party.put(change.after)
        has_grenades = change.before.belongings.grenades or person.belongings.grenades
        scene.notes.secret_inputs |= bool((self.sheet or self.remove) and has_grenades)
        if (unit := seats.unit_of(scene, person)) and person.player != change.before.player:
            scene.seats.claims[unit.id] = person.player
            scene.seats.names[person.player] = person.player_name
        return [change, *seats.apply_sheets(scene)]


class Show(ReadOnlyMove, verb="pc show", flags=CommandFlags("caller", lasting=True)):
    """Show a character's sheet, privately."""

    name: PersonName | None = None
    """Which character. By default your own"""

    def plan(self, scene: Scene) -> Sequence[Event]:
        person = finding.one(scene, self.name)
        unit = seats.unit_of(scene, person)
        seen = None if unit is None or unit.hidden else unit
        editable = scene.party.gm or person.player == scene.user
        shown = person if editable else person.as_others_see()
        return [SheetShown(shown, seen, person.id in scene.party.away, editable)]


class List(ReadOnlyMove, verb="pc list", flags=LOOK):
    """See the party, and how each of them stands."""

    def plan(self, scene: Scene) -> Sequence[Event]:
        finding.require_party(scene)
        active = frozenset(person.id for person in scene.party.active)
        return [PartyListed(tuple(scene.party.people.values()), active)]
