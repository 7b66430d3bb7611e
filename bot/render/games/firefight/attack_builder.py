"""The panel on which a player puts an attack together, a tap at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.render.games.firefight.labels import DROPPING, effect_text
from bot.render.games.firefight.people import standing_text
from bot.render.text import bold, dotted, first_few, name, small
from rules.basics.refusal import count
from rules.engine.batches import Batch
from rules.engine.moves import Offer
from rules.engine.prospects import whole_percent
from rules.games.firefight.attack_builder import AttackDraft, Way
from rules.games.firefight.bursts import Burst
from rules.games.firefight.grenade_landing import GrenadeThrow
from rules.games.firefight.odds import chance_to_drop, chance_to_hit
from rules.state.firefight.characters import Character

OPENERS: dict[Way, str] = {
    "aimed": "Choose each aimed shot…",
    "saturation": "Choose a burst…",
    "grenade": "Choose a grenade and targets…",
}
PROMPTS: dict[Way, str] = {
    "aimed": "Add a shot at",
    "saturation": "Who is shot at",
    "grenade": "Who is near it",
}
_ADVICE: dict[Way, str] = {
    "aimed": "Add a shot at a time. Each extra one makes them all harder.",
    "saturation": "One roll a target. More shots make it easier, and more targets harder.",
    "grenade": "Whoever dodges usually gets clear, but loses an action.",
}
_MOST_LINES = 12


def draft_lines(
    who: Character, draft: AttackDraft, chosen: Sequence[Character], offer: Offer[Any] | None
) -> Iterator[str]:
    yield dotted(bold(who), OPENERS[draft.way].rstrip("…").lower())
    yield small(_ADVICE[draft.way])
    if offer and isinstance(offer.plan, GrenadeThrow):
        yield dotted(f"**{str(draft.kind).capitalize()}**", effect_text(offer.plan))
    elif draft.kind:
        yield f"**{draft.kind.capitalize()}**"
    if draft.way == "grenade":
        near = first_few([*map(name, chosen)], _MOST_LINES)
        yield f"Near it: {near or 'nobody yet'}"
    elif offer and offer.plan:
        yield from _shots(offer.plan[0][0])
    if offer:
        yield small(DROPPING)


def _shots(burst: Burst) -> Iterator[str]:
    yield f"**{count(len(burst.damages), 'shot')}** · {_damage(burst)}"
    victims = burst.victims
    for victim in victims[:_MOST_LINES]:
        shots = len(burst.damages) * sum(t is victim for t in burst.targets) // len(burst.targets)
        yield dotted(
            name(victim) + (f" ×{shots}" if shots > 1 else ""),
            f"hits {whole_percent(chance_to_hit(burst, victim))}",
            not victim.unable and f"drops {whole_percent(chance_to_drop(burst, victim))}",
        )
    if more := len(victims[_MOST_LINES:]):
        yield f"and {more} more"
    if victims[1:]:
        yield f"Someone is hit {whole_percent(chance_to_hit(burst))}"


def _damage(burst: Burst) -> str:
    most, least = max(burst.damages), min(burst.damages)
    return f"{most} damage" if most == least else f"{most} down to {least} damage"


def length_label(plan: Batch[Burst] | None) -> str:
    assert plan, "only a burst that plans well is listed"
    burst = plan[0][0]
    chance = whole_percent(chance_to_hit(burst))
    whom = " someone" if burst.victims[1:] else ""
    return dotted(count(len(burst.damages), "shot"), _damage(burst), f"hits{whom} {chance}")


def target_label(who: Character, target: Character, draft: AttackDraft) -> str:
    if draft.drops(target.id):
        return f"Leave out {target.name}"
    return dotted(target.name, target.side == who.side and "own side", standing_text(target))
