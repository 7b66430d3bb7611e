"""The labels of a character's offers. Anyone may read a label, so none names a grenade's kind."""

from collections.abc import Sequence

from bot.render.leading.offers import heading, menu_label, odds, particulars, worded
from bot.render.personal.people import cover_text, pouch_text, roll_call, standing_text
from bot.render.personal.wounds import wound_name
from bot.render.post import left_this_turn, panel_lines
from bot.render.text import dotted, escape, small, tally
from rules.engine.batches import Batch
from rules.engine.scene import Scene
from rules.games.personal.actions import has_acted, has_dodged
from rules.games.personal.aid import Aid, Treatment, worst_untreated
from rules.games.personal.bursts import Burst
from rules.games.personal.conditions import ChangeCondition
from rules.games.personal.cover import TakeCover
from rules.games.personal.dodging import Dodge
from rules.games.personal.gunfire import Fire
from rules.games.personal.landing import Throw
from rules.games.personal.melee import Blow, Strike
from rules.games.personal.numbers import COVER
from rules.games.personal.odds import chance_to_drop, chance_to_hit
from rules.games.personal.people import foes
from rules.games.personal.rulings import RuleOnHits
from rules.games.personal.throwing import ThrowGrenade
from rules.state.encounter import Encounter
from rules.state.grenades import GrenadeKind
from rules.state.personal import Character
from rules.state.wounds import Wound

DROPPING = "Dropped is down or unconscious (house table)."
MOST_FOES = 12
_NO_DROP: dict[GrenadeKind, str] = {"dummy": "a bluff", "tear gas": "may blind"}


@worded.register
def _(move: Fire, plan: Batch[Burst]) -> str:
    burst = plan[0][0]
    shots = len(burst.damages)
    how = f"Burst of {shots}" if move.mode == "saturation" else f"{shots} shots"
    at = roll_call(target.name for target in victims_of(burst))
    return f"{how if shots > 1 else 'Fire'} at {at} · {odds(float(chance_to_hit(burst)))}"


@particulars.register
def _(_move: Fire, plan: Batch[Burst]) -> Sequence[str]:
    burst = plan[0][0]
    drops = [odds(float(chance_to_drop(burst, victim))) for victim in victims_of(burst)]
    alike = len(drops) > 1 and len(set(drops)) == 1
    return (f"drops {drops[0]} each" if alike else f"drops {', '.join(drops)}",)


def victims_of(burst: Burst) -> list[Character]:
    return [*{target.id: target for target in burst.targets if target}.values()]


@worded.register
def _(move: Strike, blow: Blow) -> str:
    return f"Strike {move.target} · {odds(float(blow.chance_to_hit))}"


@particulars.register
def _(_move: Strike, blow: Blow) -> Sequence[str]:
    return (f"drops {odds(float(blow.chance_to_drop))}",)


@menu_label.register
def _(move: ThrowGrenade, throw: Throw) -> str:
    """Only the thrower's own panel shows this."""
    at = roll_call(target.name for target in throw.targets)
    return dotted(f"{move.type.capitalize()} at {at}", effect_text(throw))


def effect_text(throw: Throw) -> str:
    if throw.payload.kind in _NO_DROP:
        return _NO_DROP[throw.payload.kind]
    drop = throw.felling()
    return f"drops {odds(float(drop))} if caught" if drop else "drops nobody"


@heading.register
def _(_move: ThrowGrenade) -> str:
    return "Grenades"


@worded.register
def _(move: Dodge, _plan: object) -> str:
    return "Dodge" if move.choice == "dodge" else "Stay put"


@worded.register
def _(move: TakeCover, _plan: object) -> str:
    return "Leave cover" if move.level in (None, "none") else f"Take {cover_text(move.level)}"


@particulars.register
def _(move: TakeCover, _plan: object) -> Sequence[str]:
    return (f"shots at you then need {COVER[move.level or 'none']}",)


@worded.register
def _(move: Aid, plan: Treatment | None) -> str:
    return dotted(f"Aid {move.target}", plan and odds(float(plan.chance)))


@particulars.register
def _(_move: Aid, plan: Treatment | None) -> Sequence[str]:
    return (wound_name(plan.before.wound),) if plan else ()


@worded.register
def _(move: ChangeCondition, _plan: object) -> str:
    return f"Leave the {move.cloud}" if move.cloud else move.change.capitalize()


@worded.register
def _(move: RuleOnHits, plan: tuple[Character, list[Wound]]) -> str:
    wounds = tally(map(wound_name, plan[1]))
    return f"{move.unit}: {f'{wounds} (house table)' if move.by_the_table else 'Carry on'}"


@left_this_turn.register
def _(who: Character, _scene: Scene) -> Sequence[object]:
    spent = "no action, after a dodge" if has_dodged(who) else "no action"
    action = spent if who.unable or has_acted(who) else "1 action"
    return action, who.grenades is not None and pouch_text(who.grenades)


@panel_lines.register
def _(who: Character, view: Encounter) -> list[str]:
    """What a choice of target rests on, since the board is out of sight on a phone."""
    if who.unable:
        return _way_back(who)
    sheet, enemies = who.sheet, foes(view, who)
    figures = dotted(
        f"Ability {sheet.ability}",
        f"Endurance {sheet.endurance}",
        sheet.armour and f"armour {sheet.armour}",
        sheet.medical is not None and f"Medical {sheet.medical}",
    )
    if not enemies:
        return [small(figures)]
    legend = [] if has_acted(who) else [small(f"Odds are to hit, then to drop. {DROPPING}")]
    return [small(figures), "**Enemies**", *_enemy_lines(enemies), *legend]


def _way_back(who: Character) -> list[str]:
    if who.unable not in ("down", "unconscious"):
        return []
    helps = "A friend's first aid may" if worst_untreated(who) else "Only the GM can"
    return [small(f"{helps} get them back up.")]


def _enemy_lines(enemies: Sequence[Character]) -> list[str]:
    alike: dict[str, list[str]] = {}
    for enemy in enemies[:MOST_FOES]:
        alike.setdefault(standing_text(enemy), []).append(enemy.name)
    lines = [f"{escape(roll_call(names))}: {standing}" for standing, names in alike.items()]
    more = len(enemies[MOST_FOES:])
    return [*lines, f"and {more} more"] if more else lines
