"""The one action that a character has in a round, and the dodge that can take it [house]."""

from collections.abc import Sequence

from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.state.firefight.characters import Character
from rules.state.unit import FIRED

THROWN, READIED, STRUCK = "thrown a grenade", "readied a grenade", "struck"
RELOADED, COVERED, AIDED, OTHER = "reloaded", "took cover", "gave aid", "acted"
DEEDS = frozenset({FIRED, THROWN, READIED, STRUCK, RELOADED, COVERED, AIDED, OTHER})
"""The ways to spend a round, by their stored keys."""
DODGED, REGAINED = "dodged", "thought better of a dodge"
"""Counts in `Unit.used` never go down, so taking a dodge back has a count of its own."""
MOST_OWED = 20


def has_dodged(who: Character) -> bool:
    """Whether a dodge has taken this round's action."""
    return who.used.get(DODGED, 0) > who.used.get(REGAINED, 0)


def has_acted(who: Character) -> bool:
    return has_dodged(who) or not DEEDS.isdisjoint(who.used)


def is_free(who: Character) -> bool:
    return not (who.unable or has_dodged(who))


def insist_free(scene: Scene, who: Character) -> None:
    """Refuse someone who is unable or has dodged. Any other second action is just out of turn."""
    scene.insist_able(who)
    scene.insist(not has_dodged(who), f"{who.name} has lost this round's action to a dodge.")


def spend(scene: Scene, who: Character, deed: str) -> None:
    """Use up their action. Play has then moved on, so the GM is no longer asked about old hits."""
    scene.use(who, deed)
    if scene.house.wounds == "record" and not who.hidden:
        drop_open_rulings(scene)


def drop_open_rulings(scene: Scene) -> Sequence[Event]:
    for who in scene.encounter.all(Character):
        if who.awaiting("ruling"):
            who.hits = [h.but(awaits=None) if h.awaits == "ruling" else h for h in who.hits]
    return []


def pay_for_dodge(scene: Scene, who: Character) -> None:
    """It costs this round's action, or the next if that is spent."""
    if has_acted(who):
        who.actions_owed = min(MOST_OWED, who.actions_owed + 1)
    else:
        scene.use(who, DODGED)


def refund_dodge(scene: Scene, who: Character) -> None:
    if who.actions_owed:
        who.actions_owed -= 1
    elif has_dodged(who):
        scene.use(who, REGAINED)
