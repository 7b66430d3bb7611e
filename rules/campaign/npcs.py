"""`/npc`: the GM's own people. Each is the same kind of record as a player's character."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.model import build
from rules.basics.names import choose, fold
from rules.basics.refusal import Query, Refusal
from rules.campaign import seats
from rules.campaign.characters import (
    Changed,
    Created,
    PartyListed,
    Race,
    SheetShown,
    SheetText,
    keeping_the_text,
    whole_sheet_form,
    with_sheet,
)
from rules.campaign.fates import LeftTheParty, rested
from rules.campaign.sheets import with_changes
from rules.engine.events import Event
from rules.engine.inputs import Side, Text, Unlisted
from rules.engine.moves import Move, ReadOnlyMove
from rules.engine.orders import LOOK, CommandFlags
from rules.engine.scene import Scene
from rules.engine.spawning import give_places, spawn
from rules.engine.suggestions import Suggest, Typed
from rules.state.campaign import MOST_NPCS, Person
from rules.state.catalogue import UnitsWanted
from rules.state.fighters import FighterSheet
from rules.state.firefight.characters import CharacterSheet
from rules.state.unit import Sheet

_PRIVATE = CommandFlags("caller", lasting=True)


def _names(scene: Scene, _typed: Typed) -> Iterable[str]:
    return [npc.name for npc in scene.party.known_npcs]


NpcName = Annotated[str, Suggest(_names, whole=True)]


def _require_keeper(scene: Scene) -> None:
    if not scene.party.keeps_npcs:
        raise Refusal(
            "Only a GM of the campaign has NPCs.",
            "/campaign start makes you one, and /campaign show says who is.",
        )


def _all(scene: Scene) -> list[Person]:
    _require_keeper(scene)
    if not (npcs := scene.party.known_npcs):
        raise Refusal("There are no NPCs yet. Make one with /npc create.")
    return npcs


def _find(scene: Scene, name: str) -> Person:
    return choose(name, {npc.name: npc for npc in _all(scene)}, "NPC")


def _require_free(scene: Scene, npc: Person) -> Person:
    others = (each for each in scene.party.everyone.values() if each.id != npc.id)
    if any(fold(each.name) == fold(npc.name) for each in others):
        raise Refusal(f"There is already someone called {npc.name}. Choose another name.")
    return npc


class CreateNpc(Move[Person], verb="npc create", flags=_PRIVATE):
    """GM: keep someone of your own in the campaign, in secret."""

    name: Text
    """What they are called"""
    sheet: SheetText | None = None
    """Like: Charm 5, Intimidation 3 Charm, Rank: Ambassador"""
    race: Race | None = None
    """By default Human"""

    def plan(self, scene: Scene) -> Person:
        _require_keeper(scene)
        if len(scene.party.npcs) >= MOST_NPCS:
            raise Refusal(f"A campaign keeps {MOST_NPCS} NPCs at most. /npc remove makes room.")
        fields = {"id": scene.new_id(scene.party.everyone), "name": self.name, "npc": True}
        keeper = {"player": scene.user, "player_name": scene.user_name}
        npc = _require_free(scene, build(Person, fields | keeper | self.given("race")))
        with keeping_the_text("sheet"):
            return with_sheet(scene, npc, self.sheet, self.race) if self.sheet else npc

    def resolve(self, scene: Scene, npc: Person) -> Sequence[Event]:
        return [Created(scene.party.put(npc))]


class EditNpc(Move[Changed], verb="npc edit", flags=_PRIVATE):
    """GM: change an NPC. With nothing else given, it opens their sheet in a form."""

    name: NpcName
    """Which one"""
    sheet: SheetText | None = None
    """Entries to add or change, like: Charm 6, Credits 200"""
    rename: Text | None = None
    """A new name"""
    rest: bool = False
    """Heal their wounds and restore their Fortune, even if they were dead"""
    opened: Unlisted[Person | None] = None
    """As a form showed their whole sheet"""

    def plan(self, scene: Scene) -> Changed:
        npc = before = _find(scene, self.name)
        if not (self.rest or self.given("sheet", "rename")):
            raise whole_sheet_form(npc)
        with keeping_the_text("sheet"):
            if self.sheet:
                opened = self.opened or npc
                sent = with_sheet(scene, opened, self.sheet, None, whole=bool(self.opened))
                npc = with_changes(npc, opened, sent)
        npc = rested(npc).but(fate=None) if self.rest else npc
        npc = _require_free(scene, build(Person, dict(npc) | {"name": self.rename or npc.name}))
        if npc == before:
            raise Refusal("That changes nothing.")
        return Changed(before, npc)

    def resolve(self, scene: Scene, change: Changed) -> Sequence[Event]:
        scene.party.put(change.after)
        return [change, *seats.apply_sheets(scene)]


class ShowNpc(ReadOnlyMove, verb="npc show", flags=_PRIVATE):
    """GM: show an NPC's sheet."""

    name: NpcName
    """Which one"""

    def plan(self, scene: Scene) -> Sequence[Event]:
        npc = _find(scene, self.name)
        unit = seats.unit_of(scene, npc)
        return [SheetShown(npc, unit, npc.id in scene.party.away, editable=True)]


class ListNpcs(ReadOnlyMove, verb="npc list", flags=LOOK):
    """GM: see your NPCs, and how each of them stands."""

    def plan(self, scene: Scene) -> Sequence[Event]:
        return [PartyListed(tuple(_all(scene)), frozenset(scene.party.npcs))]


class RemoveNpc(Move[Person], verb="npc remove", flags=_PRIVATE):
    """GM: erase an NPC for good. Any unit of theirs fights on as an extra."""

    name: NpcName
    """Which one"""
    answer: Unlisted[str | None] = None

    def plan(self, scene: Scene) -> Person:
        npc = _find(scene, self.name)
        seats.require_here(scene, [npc])
        if self.answer is None:
            raise Query(f"Erase {npc.name}? It cannot be undone.", ("answer",), choices=("Erase",))
        return npc

    def resolve(self, scene: Scene, npc: Person) -> Sequence[Event]:
        del scene.party.npcs[npc.id]
        seats.keep_only(scene, scene.party.everyone)
        return [LeftTheParty(npc, "erased")]


def _fighters(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (sheet.name for sheet in scene.catalogue.all(FighterSheet))


class BringNpc(Move[tuple[Person, UnitsWanted]], verb="npc join"):
    """GM: bring an NPC into this fight, with their skills and their wounds."""

    name: NpcName
    """Which one"""
    side: Side
    """Whose they are"""
    craft: Annotated[str, Suggest(_fighters)] | None = None
    """The type of fighter that they fly. By default they are on foot"""
    hidden: bool = False
    """Keep them from the players until they fire or are revealed"""

    def plan(self, scene: Scene) -> tuple[Person, UnitsWanted]:
        scene.require_gm("add units")
        npc = _find(scene, self.name)
        seats.require_here(scene, [npc])
        if why := "in this fight already" if seats.unit_of(scene, npc) else seats.why_unable(npc):
            raise Refusal(f"{npc.name} is {why}.")
        sheet: Sheet
        if self.craft:
            sheet = scene.catalogue.sheet(self.craft, FighterSheet)
        else:
            sheet = scene.catalogue.sheet("Person", CharacterSheet)
        fields = {"type": sheet.name, "name": npc.name} | self.given("side", "hidden")
        return npc, build(UnitsWanted, fields)

    def resolve(self, scene: Scene, plan: tuple[Person, UnitsWanted]) -> Sequence[Event]:
        npc, wanted = plan
        added = spawn(scene, wanted)
        give_places(scene.encounter, added.added)
        seats.sit(scene, npc, added.added[0], made=True)
        return [added]
