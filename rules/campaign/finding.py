"""From typed names to the party's characters."""

from collections.abc import Iterable
from typing import Annotated

from rules.basics.names import fold, matches
from rules.basics.refusal import Refusal, listing, quote
from rules.basics.typed import bare_names
from rules.campaign import seats
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.state.campaign import Person

PARTY = "party"
_EVERYONE = {PARTY, "theparty", "all", "everyone"}


def names(scene: Scene, _typed: Typed) -> Iterable[str]:
    people = scene.party.people.values()
    return [p.name for p in sorted(people, key=lambda p: (bool(p.fate), p.player != scene.user))]


def names_or_party(scene: Scene, _typed: Typed) -> Iterable[str]:
    return [PARTY, *(person.name for person in scene.party.living)] if scene.party.living else []


PersonName = Annotated[str, Suggest(names)]
PeopleNames = Annotated[str, Suggest(names_or_party, many=True)]


def own(scene: Scene, user: int | None = None) -> Person | None:
    """The character that someone is playing: one of theirs in this fight, or the active one."""
    user = scene.user if user is None else user
    active, here = scene.party.active_of(user), seats.seated(scene)
    sitting = [p for p in scene.party.living if p.player == user and p.id in here]
    return active if active in sitting or not sitting else sitting[0]


def everyone(scene: Scene) -> list[Person]:
    return [own(scene, person.player) or person for person in scene.party.active]


def named(scene: Scene, typed: str) -> list[Person]:
    """Those whom a whole name means: a character's, a player's, or the party's."""
    people, wanted = scene.party.people.values(), fold(typed).removeprefix("@")
    playing = everyone(scene)
    return (
        [person for person in people if fold(person.name) == wanted]
        or [p for p in playing if wanted in (fold(p.player_name), f"<@{p.player}>")]
        or (playing if wanted in _EVERYONE else [])
    )


def search(scene: Scene, typed: str) -> list[Person]:
    """As `named`, but the start of a name, or of any word in it, is enough."""
    if found := named(scene, typed):
        return found
    found = matches(typed, scene.party.living, lambda person: [person.name, *person.name.split()])
    if len(found) > 1:
        raise Refusal(f"{quote(typed)} could be {listing(p.name for p in found)}. Name one.")
    return found


def some(scene: Scene, typed: str | None) -> list[Person]:
    """By default the whole party."""
    require_party(scene)
    found = [p for name in bare_names(typed or PARTY) for p in _known(scene, name)]
    return list({person.id: person for person in found}.values())


def one(scene: Scene, typed: str | None) -> Person:
    """By default the caller's own."""
    require_party(scene)
    found = _known(scene, typed) if typed else [*filter(None, [own(scene)])]
    if len(found) != 1:
        known = listing(person.name for person in found or scene.party.people.values())
        mine = "" if typed else "You have no character here. "
        raise Refusal(f"{mine}Name one of them: {known}.", mine and "/pc create makes your own.")
    return found[0]


def npc_called(scene: Scene, typed: str | None) -> Person | None:
    """For the GM who keeps it. A player may have chosen the same name, not knowing of it."""
    npcs = scene.party.known_npcs
    npc = next((each for each in npcs if fold(each.name) == fold(typed or "")), None)
    if npc and any(fold(each.name) == fold(npc.name) for each in scene.party.people.values()):
        raise Refusal(
            f"{npc.name} is the name of both a player's character and your NPC.",
            "Rename yours with /npc edit.",
        )
    return npc


def _known(scene: Scene, typed: str) -> list[Person]:
    if found := search(scene, typed):
        return found
    if npc := npc_called(scene, typed):
        raise Refusal(f"{npc.name} is an NPC, and the table would see this. Use /npc edit.")
    known = listing(person.name for person in scene.party.people.values())
    raise Refusal(f"There is no character called {quote(typed)} in play. Try {known}.")


def require_party(scene: Scene) -> None:
    if not scene.party.people:
        raise Refusal("There are no player characters here yet. Make one with /pc create.")


def require_gm(scene: Scene, to: str) -> None:
    if not scene.party.gm:
        raise Refusal(f"Only the GM can {to}.", "/campaign show says who that is.")


def require_control(scene: Scene, person: Person) -> None:
    if not (person.player == scene.user or scene.party.gm or scene.asking):
        raise Refusal(f"{person.name} is {person.player_name}'s character, and not yours.")
