"""Adding and arming characters, and finding the one who acts."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from rules.basics.model import Score, build
from rules.basics.names import fold
from rules.basics.refusal import Refusal, listing, quote
from rules.engine import lookup
from rules.engine.batches import pass_over
from rules.engine.events import Audience, Event
from rules.engine.inputs import Side, Text, between
from rules.engine.moves import Move
from rules.engine.orders import FORCE, HIDDEN
from rules.engine.scene import Scene
from rules.engine.spawning import spawn
from rules.engine.suggestions import Actor, Enemy, Names, Suggest, Typed, one_of
from rules.engine.targets import enemies_in_sight
from rules.games.firefight.actions import RELOADED, insist_free, spend
from rules.games.firefight.numbers import RACES
from rules.state.catalogue import UnitsWanted
from rules.state.encounter import MOST_UNITS, Encounter
from rules.state.figures import edited
from rules.state.firefight.characters import Character, CharacterSheet, Cover
from rules.state.firefight.equipment import Firearm
from rules.state.intentions import Duty

UNARMED = "none"


def _weapons(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (weapon.name for weapon in scene.catalogue.all(Firearm))


Weapon = Annotated[str, Suggest(_weapons)]
WeaponOrNone = Annotated[str, Suggest(lambda *at: [*_weapons(*at), UNARMED])]
Race = Annotated[str, one_of(*RACES.major, *RACES.league, *RACES.shielded_eyes)]
Actors = Annotated[str, Actor(Character, groups=True)]
Targets = Annotated[str, Enemy(Character, groups=True, types=True)]


class Armed(Event):
    character: Character


class Packed(Event):
    """The table must not learn who carries a dummy."""

    audience: ClassVar[Audience] = "gm"

    character: Character


class Reloaded(Event):
    routine = True
    character: Character


class AddCharacters(Move[tuple[UnitsWanted, CharacterSheet]], verb="character add"):
    """GM: add a character or a squad."""

    name: Text
    """Guard, with a count of 4, makes Guard 1 to Guard 4"""
    ability: Score | None = None
    """Coordination + Combat: Ranged + 2 for a specialty. By default 9"""
    endurance: Score | None = None
    """For stun checks. By default 5"""
    weapon: WeaponOrNone | None = None
    """What they carry, or none. By default an EF-7"""
    race: Race | None = None
    """By default Human"""
    count: Annotated[int, between(1, MOST_UNITS)] = 1
    """How many"""
    side: Side | None = None
    """Whose they are. The first side added is open to players"""
    fortune: Score | None = None
    """Fortune points"""
    sealed: bool | None = None
    """Whether they wear a sealed suit, which keeps gas out"""
    bandoleer: bool | None = None
    """False if their grenades are in a pack, and take a round to fetch"""
    hidden: bool = False
    """Keep them from the players until they fire or are revealed"""
    armour: Score | None = None
    """It covers the chest and abdomen. A jacket is 4"""
    initiative: Score | None = None
    """Added to a d6 for their place in the round. By default 5"""
    strength: Score | None = None
    """The damage of a blow. By default 5"""
    medical: Score | None = None
    """Their ability at first aid"""
    cover: Cover | None = None
    """The cover that they start in"""
    grenades: Text | None = None
    """What they carry, like 2 stun gas, 1 dummy, or unlimited. By default none"""

    def plan(self, scene: Scene) -> tuple[UnitsWanted, CharacterSheet]:
        scene.require_gm("add characters")
        sheet = _person(scene)
        if self.weapon is not None:
            sheet = sheet.but(weapon=_weapon_or_none(scene, self.weapon))
        figures = self.given("ability", "endurance", "race", "fortune", "sealed", "bandoleer")
        figures |= self.given("armour", "initiative", "strength", "medical", "cover", "grenades")
        scene.notes.secret_inputs |= self.grenades is not None
        wanted = self.given("name", "count", "side", "hidden")
        return build(UnitsWanted, wanted | {"type": sheet.name, "figures": figures}), sheet

    def resolve(self, scene: Scene, plan: tuple[UnitsWanted, CharacterSheet]) -> Sequence[Event]:
        return [spawn(scene, *plan)]


class Arm(Move[list[Character]], verb="character arm", extras=HIDDEN):
    """GM: give characters another weapon or grenades, or fit a cap converter."""

    unit: Annotated[str, Names(Character, own=True, groups=True)]
    """Characters or groups"""
    weapon: WeaponOrNone | None = None
    """What they carry now, fully loaded, or none"""
    converter: bool | None = None
    """Whether it has an up-rated cap converter, which explodes on a Setback"""
    grenades: Text | None = None
    """What they carry now, like 2 stun gas, 1 dummy, or none, or unlimited"""

    def plan(self, scene: Scene) -> list[Character]:
        scene.require_gm("hand out weapons")
        if not self.given("weapon", "converter", "grenades"):
            raise Refusal("Give a weapon or grenades, or say whether it has a converter.")
        scene.notes.secret_inputs |= self.grenades is not None
        return lookup.find_all(scene, self.unit, Character)

    def resolve(self, scene: Scene, characters: list[Character]) -> Sequence[Event]:
        events: list[Event] = []
        for character in characters:
            if self.weapon is not None:
                character.arm(_weapon_or_none(scene, self.weapon))
            if self.converter:
                require_ppg(character.sheet.weapon)
            if self.given("weapon", "converter"):
                character.converter = bool(self.converter)
                events.append(Armed(character))
            if self.grenades is not None:
                packed = edited(character, {"grenades": self.grenades})
                assert isinstance(packed, Character)
                character.grenades = packed.grenades
                events.append(Packed(character))
        return events


class Reload(Move[list[Character]], verb="reload", extras=HIDDEN | FORCE):
    """Put a fresh cap or magazine in a weapon."""

    unit: Actors | None = None
    """Characters or groups. By default your own character"""

    def plan(self, scene: Scene) -> list[Character]:
        characters = lookup.actors(scene, self.unit, Character, option="unit")
        low = [character for character in characters if character.spent]
        if not low:
            counted = characters[0].shots_left is not None
            why = "is fully loaded" if counted else "has no weapon whose shots are counted"
            raise Refusal(f"{characters[0].name} {why}, so there is nothing to reload.")
        for character in low:
            insist_free(scene, character)
        scene.notes.acting = list(low)
        pass_over(scene, characters, low, "there is nothing to reload")
        return low

    def resolve(self, scene: Scene, characters: list[Character]) -> Sequence[Event]:
        for character in characters:
            spend(scene, character, RELOADED)
            character.spent = 0
        return [Reloaded(character) for character in characters]


def firearm(scene: Scene, typed: str) -> Firearm:
    found = scene.catalogue.search(typed, Firearm)
    if found is None:
        known = listing(weapon.name for weapon in scene.catalogue.all(Firearm))
        raise Refusal(f"There is no weapon called {quote(typed)}. Try {known}.")
    return found


def require_ppg(weapon: Firearm | None) -> None:
    if not (weapon and weapon.ppg):
        what = f"the {weapon.name}" if weapon else "an empty hand"
        raise Refusal(f"A cap converter fits only a PPG, and not {what}.")


def _weapon_or_none(scene: Scene, typed: str) -> Firearm | None:
    return None if fold(typed) == UNARMED else firearm(scene, typed)


def _person(scene: Scene) -> CharacterSheet:
    return scene.catalogue.sheet("Person", CharacterSheet)


def somebody(scene: Scene, called: str, option: str) -> Character:
    """An ordinary person, who stands in for a roll from plain numbers."""
    sheet = _person(scene).but(name=called)
    for_real = f"name a character of your own in the {option} option"
    return lookup.stand_in(scene, sheet, Character, for_real)


def has_a_character(scene: Scene) -> bool:
    """Whether the caller plays one in this fight."""
    return any(map(scene.owns, scene.encounter.all(Character)))


def id_of(who: Character | None) -> int | None:
    """The id to store for whoever did something. A stand-in has none."""
    return who.id if who and who.real else None


def is_plain(scene: Scene, score: int | None) -> bool:
    """Whether a roll that names nobody is from plain numbers, and not the caller's character's."""
    seen = scene.encounter.visible(gm=scene.gm)
    return score is not None or not any(isinstance(unit, Character) for unit in seen)


def acting(scene: Scene, typed: str | None, ability: int | None, *, option: str) -> Character:
    if typed is None and is_plain(scene, ability):
        return somebody(scene, option.capitalize(), option)
    return lookup.actor(scene, typed, Character, option=option)


def foes(encounter: Encounter, who: Character) -> list[Character]:
    """The enemies that they can see, and that are still in the fight."""
    return [enemy for enemy in enemies_in_sight(encounter, who, Character) if enemy.can_fight]


def threat(enemy: Character) -> float:
    """A rough score of how dangerous an enemy is, for ranking targets."""
    gun = enemy.sheet.weapon
    score = max(1, enemy.sheet.ability - enemy.impairment)
    return score * (gun.damage + min(gun.rate, 5) if gun else enemy.sheet.strength + 1)


def duty_of(encounter: Encounter, who: Character) -> Duty | None:
    """By their standing order, or else by their side's objective."""
    order = encounter.intentions.standing.get(who.id)
    return order.duty if order else "break off" if encounter.must_escape(who) else None
