"""What a deck plan makes of a firefight: who is where, who is in reach, and how hard a shot is.

With no plan, or for anyone who is not on it, everyone is in sight and in reach [house].
"""

from collections.abc import Iterable
from typing import get_args

from rules.basics.geometry import Cell
from rules.engine.scene import Scene
from rules.games.firefight.numbers import COVER, DECKS
from rules.state.deck import Deck
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character, Cover
from rules.state.firefight.equipment import Firearm
from rules.state.unit import Unit

LEVELS: tuple[Cover, ...] = get_args(Cover)
_FIRED_ON = "fired on from "


def cell_of(encounter: Encounter, who: Unit | None) -> Cell | None:
    deck = encounter.map.deck
    return deck.nearest(who.position.point) if deck and who and who.position else None


def deck_of(encounter: Encounter) -> Deck:
    """For a rule that has found someone on the plan."""
    assert encounter.map.deck is not None
    return encounter.map.deck


def people_at(encounter: Encounter, cell: Cell) -> list[Character]:
    """Those who have not left the fight, though they may be unconscious or hidden."""
    return [who for who in encounter.fighting(Character) if cell_of(encounter, who) == cell]


def insist_in_sight(scene: Scene, who: Character, other: Character) -> None:
    here, there = (cell_of(scene.encounter, each) for each in (who, other))
    if here and there and (obstacle := deck_of(scene.encounter).obstacle(here, there)):
        scene.insist(False, f"{who.name} cannot see {other.name}: {obstacle} is in the way.")


def insist_together(scene: Scene, who: Character, other: Character) -> None:
    here, there = (cell_of(scene.encounter, each) for each in (who, other))
    if here and there and here != there:
        where = deck_of(scene.encounter)[there].name
        scene.insist(False, f"{other.name} is at {where}, and {who.name} must be there too.")


def cover_against(encounter: Encounter, target: Character, here: Cell | None) -> Cover:
    """It is no use within one place, and one level worse in a crossfire."""
    if here is None or (there := cell_of(encounter, target)) is None:
        return target.cover
    if here == there:
        return "none"
    crossfire = any(key.startswith(_FIRED_ON) and key != _mark(here) for key in target.used)
    return LEVELS[max(0, LEVELS.index(target.cover) - crossfire)]


def difficulty_of(gun: Firearm, cover: Cover, here: Cell | None, there: Cell | None) -> int:
    beyond = max(0, here.steps_to(there) - DECKS.reach[gun.size]) if here and there else 0
    return COVER[cover] + DECKS.beyond_reach * beyond


def hindrances(
    encounter: Encounter, gun: Firearm, here: Cell | None, targets: Iterable[Character | None]
) -> tuple[str, ...]:
    """What goes into the difficulty of shots at these targets."""
    found = list[str]()
    for target in filter(None, targets):
        cover, there = cover_against(encounter, target, here), cell_of(encounter, target)
        reasons = {
            "cover": cover != "none",
            "range": difficulty_of(gun, cover, here, there) > COVER[cover],
            "eased by a crossfire": cover != target.cover and here != there,
        }
        found += [reason for reason, so in reasons.items() if so]
    return tuple(dict.fromkeys(found))


def note_fire(scene: Scene, who: Character, target: Character) -> None:
    here = cell_of(scene.encounter, who)
    if here and target.position and not scene.notes.hidden and _mark(here) not in target.used:
        scene.use(target, _mark(here))


def _mark(cell: Cell) -> str:
    return f"{_FIRED_ON}{cell.column} {cell.row}"
