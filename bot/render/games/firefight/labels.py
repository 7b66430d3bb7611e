"""The labels of a character's offers, and a firefight's lines in the autopilot's short report."""

from collections.abc import Sequence

from bot.render.games.firefight.deck import place_remarks
from bot.render.games.firefight.grenades import DILEMMA, lands
from bot.render.games.firefight.people import cover_text, pouch_text, standing_text
from bot.render.games.firefight.wounds import burden, cure, fate, whose, wound_name
from bot.render.post import left_this_turn, panel_lines, tell
from bot.render.text import dotted, escape, joined, name, names, roll_call, small, tally
from bot.render.turns.autopilot import Deed, step
from bot.render.turns.labels import heading, menu_label, particulars, worded
from rules.engine.batches import Batch
from rules.engine.events import Event
from rules.engine.phases import Passed
from rules.engine.prospects import whole_percent
from rules.engine.scene import Scene
from rules.games.firefight.actions import has_acted, has_dodged
from rules.games.firefight.aid import Aid, Treated, Treatment, worst_untreated
from rules.games.firefight.bursts import Burst, BurstFired
from rules.games.firefight.conditions import ChangeCondition, ConditionChanged
from rules.games.firefight.cover import TakeCover, TookCover
from rules.games.firefight.gas import GasCrossed, GasSpread
from rules.games.firefight.grenade_aiming import DiveRolled, Lobbed
from rules.games.firefight.grenade_blasts import GotClear, GrenadeBlasted, WentOff
from rules.games.firefight.grenade_dodging import BEHIND_COVER, Chose, Dodge
from rules.games.firefight.grenade_landing import GrenadeLanded, GrenadeThrow
from rules.games.firefight.grenade_throwing import Readied, ThrowGrenade
from rules.games.firefight.gunfire import Fire
from rules.games.firefight.hits import Exploded, RuleOnHits
from rules.games.firefight.melee import Blow, Strike, Swung
from rules.games.firefight.numbers import COVER
from rules.games.firefight.odds import chance_to_drop, chance_to_hit
from rules.games.firefight.people import Reloaded, foes
from rules.games.firefight.rounds import Acted, Surrendered
from rules.games.firefight.walking import DoorForced, DoorMoved
from rules.games.firefight.wounds import Lucky, Suffered
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import GrenadeKind
from rules.state.firefight.wounds import Wound

DROPPING = "Dropped is down or unconscious (house table)."
MOST_FOES = 12
_NO_DROP: dict[GrenadeKind, str] = {"dummy": "a bluff", "tear gas": "may blind"}


# The labels of a character's offers. Anyone may read a label, so none names a grenade's kind.


@worded.register
def _(move: Fire, plan: Batch[Burst]) -> str:
    burst = plan[0][0]
    shots = len(burst.damages)
    how = f"Burst of {shots}" if move.mode == "saturation" else f"{shots} shots"
    at = roll_call(target.name for target in burst.victims)
    return f"{how if shots > 1 else 'Fire'} at {at} · {whole_percent(chance_to_hit(burst))}"


@particulars.register
def _(_move: Fire, plan: Batch[Burst]) -> Sequence[str]:
    burst = plan[0][0]
    drops = [whole_percent(chance_to_drop(burst, victim)) for victim in burst.victims]
    alike = len(drops) > 1 and len(set(drops)) == 1
    return (f"drops {drops[0]} each" if alike else f"drops {', '.join(drops)}",)


@worded.register
def _(move: Strike, blow: Blow) -> str:
    return f"Strike {move.target} · {whole_percent(blow.chance_to_hit)}"


@particulars.register
def _(_move: Strike, blow: Blow) -> Sequence[str]:
    return (f"drops {whole_percent(blow.chance_to_drop)}",)


@menu_label.register
def _(move: ThrowGrenade, throw: GrenadeThrow) -> str:
    """Only the thrower's own panel shows this."""
    at = roll_call(target.name for target in throw.targets)
    return dotted(f"{move.type.capitalize()} at {at}", effect_text(throw))


def effect_text(throw: GrenadeThrow) -> str:
    if throw.payload.kind in _NO_DROP:
        return _NO_DROP[throw.payload.kind]
    drop = throw.felling()
    return f"drops {whole_percent(drop)} if caught" if drop else "drops nobody"


@heading.register
def _(_move: ThrowGrenade) -> str:
    return "Grenades"


@worded.register
def _(move: Dodge, _plan: object) -> str:
    if move.choice != "dodge":
        return "Stay put"
    if move.to == BEHIND_COVER:
        return "Get behind cover · no help against gas"
    return f"Dive to {move.to}" if move.to else "Dodge"


@worded.register
def _(move: TakeCover, _plan: object) -> str:
    return "Leave cover" if move.level in (None, "none") else f"Take {cover_text(move.level)}"


@particulars.register
def _(move: TakeCover, _plan: object) -> Sequence[str]:
    return (f"shots at you then need {COVER[move.level or 'none']}",)


@worded.register
def _(move: Aid, plan: Treatment | None) -> str:
    return dotted(f"Aid {move.target}", plan and whole_percent(plan.chance))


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
    """Their own figures and how each enemy stands, since a phone shows no board beside a panel."""
    if who.unable:
        return _how_to_get_up(who)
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
    return [small(figures), "**Enemies**", *_enemy_lines(view, enemies), *legend]


def _how_to_get_up(who: Character) -> list[str]:
    if who.unable not in ("down", "unconscious"):
        return []
    helps = "A friend's first aid may" if worst_untreated(who) else "Only the GM can"
    return [small(f"{helps} get them back up.")]


def _enemy_lines(view: Encounter, enemies: Sequence[Character]) -> list[str]:
    alike: dict[str, list[str]] = {}
    for enemy in enemies[:MOST_FOES]:
        standing = joined(", ", [*place_remarks(enemy, view), standing_text(enemy)])
        alike.setdefault(standing, []).append(enemy.name)
    lines = [f"{escape(roll_call(names))}: {standing}" for standing, names in alike.items()]
    more = len(enemies[MOST_FOES:])
    return [*lines, f"and {more} more"] if more else lines


def _first_line(event: Event) -> str:
    return tell(event).lines[0]


for _brief_already in (
    *(Acted, Surrendered, Reloaded, Readied, ConditionChanged, Exploded, Lucky),
    *(WentOff, GasSpread, GasCrossed, DoorMoved, DoorForced, Lobbed, DiveRolled),
):
    step.register(_brief_already, _first_line)


@step.register
def _(event: BurstFired) -> str:
    burst, hits = event.burst, [hit for shot in event.shots for hit in shot.hits]
    struck = ", ".join(f"{hit.damage} to the {hit.location}" for hit in hits)
    return f"{name(burst.shooter)} → {names(burst.victims)}: {f'**{struck}**' if hits else 'miss'}"


@step.register
def _(event: Swung) -> str:
    blow, hit = event.blow, event.hit
    result = f"**{hit.damage} to the {hit.location}**" if hit else "miss"
    return f"{name(blow.attacker)} strikes at {name(blow.target)}: {result}"


@step.register
def _(event: Suffered) -> str:
    wound = f"{name(event.character)}: {escape(wound_name(event.hit.wound))} ({whose(event.table)})"
    line = dotted(wound, fate(event), burden(event))
    return line if event.fell else small(line)


@step.register
def _(event: TookCover) -> Deed:
    cover = cover_text(event.cover)
    return Deed([event.character], f"takes {cover}", f"take {cover}")


@step.register
def _(event: Treated) -> str:
    plan = event.treatment
    return f"{name(plan.medic)} aids {name(plan.patient)}: {cure(event)} ({whose(plan.table)})"


@step.register
def _(event: GrenadeLanded) -> str:
    return lands(event) + (f" {DILEMMA}" if event.waits else "")


@step.register
def _(event: Chose) -> Deed:
    words = ("dodges", "dodge") if event.choice == "dodge" else ("stays put", "stay put")
    return Deed(event.characters, *words)


@step.register
def _(event: GotClear) -> Deed:
    return Deed([event.character], "is clear of it", "are clear of it")


@step.register
def _(event: GrenadeBlasted) -> str:
    """The dice of its check are behind Details."""
    check = event.check
    effects = dotted(
        event.immunity and "unaffected",
        event.hit and f"**{event.hit.damage} to the {event.hit.location}**",
        event.burning and "**burning**",
        check and ("resists it" if check.task.success else f"**{check.plan.failure}**"),
    )
    caught = " cannot get clear" if event.cornered else ""
    return f"{name(event.character)}{caught}: {effects or 'no worse than before'}"


@step.register
def _(event: Passed) -> str | None:
    return _first_line(event) if event.unit.on_foot else None
