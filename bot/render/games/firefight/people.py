"""A character's sheet, status and conditions, and what equipment costs."""

from collections.abc import Iterator, Sequence

from bot.render.games.firefight.wounds import hit_note
from bot.render.post import Button, Post, say, sheet_lines, status, tell, unit_lines
from bot.render.shared.phrases import origins
from bot.render.text import bold, dotted, escape, signed, small, tally
from rules.basics.refusal import count
from rules.campaign.trading import Sell
from rules.games.firefight.actions import has_acted, has_dodged
from rules.games.firefight.conditions import Burned, Change, ConditionChanged, Rinsed
from rules.games.firefight.cover import shelter_of
from rules.games.firefight.hits import Wounded
from rules.games.firefight.numbers import BLASTS, PRICES, Span
from rules.games.firefight.people import Armed, Packed, Reloaded
from rules.games.firefight.prices import CapsCompared, Fit, Priced
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character, CharacterSheet, Cover
from rules.state.firefight.equipment import Firearm
from rules.state.firefight.wounds import Hit
from rules.state.unit import FIRED

HITS_ON_BOARD = 3
_CHANGES: dict[Change, str] = {
    "wake": "wakes",
    "flush eyes": f"flushes their eyes, and will see in {BLASTS.flush_minutes} minutes",
    "smother": "is no longer burning",
    "seal suit": "is in a sealed suit",
    "open suit": "is no longer in a sealed suit",
    "knock out": "is **unconscious**",
    "blind": "is **blinded**",
    "restore sight": "can see again",
    "ignite": "is **burning**",
    "down": "is **down**, and out of the fight",
    "back up": "is back in the fight",
    "escape": "has **escaped**",
    "dead": "is **dead**",
}
_FITS: dict[Fit, str] = {
    "same": "**can swap caps**: race of manufacture, shots and damage all match",
    "slugs": "**cannot swap caps**: a slug thrower has none",
    "damage": "**cannot swap caps**: their damage differs",
    "shots": "**cannot swap caps**: they hold different numbers of shots",
    "maker": "**cannot swap caps**: different races make them",
    "league": "**may or may not swap caps**, at the GM's call: both are from League races",
    "unknown": "**may or may not swap caps**, at the GM's call: their shots are not both known",
}


def hit_text(hit: Hit) -> str:
    return f"**{hit.damage} damage**, {escape(hit.location)}"


def weapon_name(weapon: Firearm) -> str:
    """The shortest, for a line on a phone."""
    return escape(min(weapon.names, key=len))


def cover_text(cover: Cover) -> str:
    return "no cover" if cover == "none" else f"{cover} cover"


def standing_text(who: Character) -> str:
    """How someone looks as a target."""
    cover = "in the open" if who.cover == "none" else cover_text(who.cover)
    is_cornered = who.cornered and not who.position
    marks = {"wounded": who.impairment, "blinded": who.blinded, "cornered": is_cornered}
    return who.unable or ", ".join([cover, *(mark for mark, so in marks.items() if so)])


def pouch_text(grenades: Sequence[str] | None) -> str:
    return f"grenades: {_pouch(grenades) or 'none'}"


def _pouch(grenades: Sequence[str] | None) -> str:
    return grenades if isinstance(grenades, str) else tally(grenades or ())


def _hits(hits: Sequence[Hit]) -> str:
    return ", ".join(map(hit_note, hits)) + (" (house)" if any(hit.wound for hit in hits) else "")


def _weapon(unit: Character) -> str:
    weapon = unit.sheet.weapon
    if weapon is None:
        return "unarmed"
    left = f" {unit.shots_left}/{weapon.ammunition}" if weapon.ammunition else ""
    return weapon_name(weapon) + left + (f" at {signed(-unit.drain)} damage" if unit.drain else "")


def _round(unit: Character) -> str:
    spent = "fired" if FIRED in unit.used else "dodged" if has_dodged(unit) else "acted"
    return dotted(has_acted(unit) and spent, unit.actions_owed and "loses the next action")


@status.register
def _(unit: Character, _view: Encounter) -> str:
    flushing = f", flushing for {unit.flushing} min" if unit.flushing else ""
    latest = ("…, " if len(unit.hits) > HITS_ON_BOARD else "") + _hits(unit.hits[-HITS_ON_BOARD:])
    return dotted(
        f"({_weapon(unit)})",
        unit.unable and f"**{unit.unable}{' and dying' if unit.minutes_to_live else ''}**",
        not unit.unable and unit.cover != "none" and cover_text(unit.cover),
        unit.blinded and f"**blinded**{flushing}",
        unit.burning and "**burning**",
        unit.hits and f"{count(len(unit.hits), 'hit')}: {latest}",
        not unit.out and unit.impairment and f"impairment {unit.impairment}",
        unit.sealed and "sealed suit",
        unit.grenade != "stowed" and f"grenade {unit.grenade}",
        not unit.unable and _round(unit),
    )


@unit_lines.register
def _(unit: Character, view: Encounter) -> list[str]:
    kit = dotted(
        f"Carries any grenades {'on a bandoleer' if unit.bandoleer else 'in a pack'}",
        _pouch(unit.grenades),
        unit.converter and "up-rated cap converter",
    )
    shelter, minutes = shelter_of(view, unit), unit.minutes_to_live
    ground = dotted(
        unit.place is not None and f"Initiative place {unit.place}",
        shelter != unit.cover and f"can take {cover_text(shelter)}",
        unit.cornered and "no room to leave a blast",
        minutes and f"{count(minutes, 'minute')} for first aid",
    )
    hits = f"All hits: {_hits(unit.hits)}" if len(unit.hits) > HITS_ON_BOARD else ""
    return [hits, ground, kit]


@sheet_lines.register
def _(sheet: CharacterSheet) -> list[str]:
    body = dotted(
        escape(sheet.race),
        f"ranged ability {sheet.ability}",
        f"Endurance {sheet.endurance}",
        not sheet.breathes_oxygen and "does not breathe oxygen",
        not sheet.exposed_eyes and "no exposed eyes",
    )
    trained = {"Unarmed": sheet.unarmed, "Melee": sheet.melee, "Medical": sheet.medical}
    rest = dotted(
        f"Initiative {sheet.initiative}",
        f"Strength {sheet.strength}",
        sheet.toughness and f"Toughness {sheet.toughness}",
        sheet.armour and f"armour {sheet.armour}",
        *(f"{skill} {score}" for skill, score in trained.items() if score is not None),
        sheet.melee_damage and f"melee weapon +{sheet.melee_damage}",
    )
    if sheet.weapon is None:
        return [body, rest]
    weapon = sheet.weapon
    return [body, rest, dotted(escape(weapon.name), *sheet_lines(weapon), origins(weapon))]


@sheet_lines.register
def _(sheet: Firearm) -> list[str]:
    return [
        dotted(
            f"{'PPG' if sheet.ppg else 'Slug thrower'} ({sheet.size}, {escape(sheet.maker)} make)",
            f"{signed(sheet.to_hit)} to hit",
            f"damage {sheet.damage}",
            f"{count(sheet.rate, 'shot')} a round",
            f"holds {sheet.ammunition}" if sheet.ammunition else "shots not counted",
        )
    ]


@tell.register
def _(event: Armed) -> Post:
    who, weapon = event.character, event.character.sheet.weapon
    carries = f"carries the {escape(weapon.name)}" if weapon else "is unarmed"
    return say(dotted(f"{bold(who)} {carries}", who.converter and "up-rated cap converter"))


@tell.register
def _(event: Packed) -> Post:
    return say(dotted(bold(event.character), pouch_text(event.character.grenades)))


@tell.register
def _(event: Reloaded) -> Post:
    return say(dotted(f"{bold(event.character)} reloads", _weapon(event.character)))


@tell.register
def _(event: Wounded) -> Post:
    return say(f"{bold(event.character)} takes {hit_text(event.hit)}")


@tell.register
def _(event: ConditionChanged) -> Post:
    return say(f"{bold(event.character)} {_CHANGES[event.change]}.")


@tell.register
def _(event: Burned) -> Post:
    time = count(event.minutes, "minute")
    return say(f"{bold(event.character)} burns for {time}: **{event.damage} more damage**")


@tell.register
def _(event: Rinsed) -> Post:
    if event.minutes_left:
        return say(f"{bold(event.character)} will see in {count(event.minutes_left, 'minute')}.")
    return say(f"{bold(event.character)} {_CHANGES['restore sight']}.")


def _span(span: Span) -> str:
    return " to ".join(dict.fromkeys(f"{round(end, 2):,.12g}" for end in span))


def _cost(event: Priced) -> str:
    ware, listed = event.ware, event.listed
    if ware is None:
        return "price unknown, so it is the GM's to set"
    if listed is None:
        base = f"{_span(ware.credits)} + " if any(ware.credits) else ""
        return f"**{base}{_span(ware.per_shot)} credits a shot**"
    shots = f" for {count(event.shots or 0, 'shot')}" if any(ware.per_shot) else ""
    return f"**{_span(listed)} credits**{shots}"


@tell.register
def _(event: Priced) -> Post:
    item, ware = escape(event.item[0].upper() + event.item[1:]), event.ware
    if not event.main:
        return say(f"{item}: {_cost(event)}")
    black = event.black_market and f"Black market {_span(event.black_market)}"
    price = event.discount and event.discounted
    cut = price and f"{event.discount}% off: {_span(price)}"
    return say(
        dotted(f"**{item}**", _cost(event)),
        dotted(black, cut),
        small("Add the shots option for a total.") if ware and not event.listed else None,
        small(PRICES.laws[ware.law]) if ware else None,
        buttons=[*_selling(event)] if event.may_sell else [],
    )


def _selling(event: Priced) -> Iterator[Button]:
    """At the top of its price, less any discount, or at a price of the GM's own."""
    if event.discounted:
        order = Sell.order(item=event.item, credits=round(event.discounted[1]))
        yield Button("Sell it", order, "primary")
    yield Button("Sell it for…", Sell.order_from({"item": event.item}), asks=("credits",))


@tell.register
def _(event: CapsCompared) -> Post:
    one, other = (escape(weapon.name) for weapon in event.weapons)
    return say(f"The {one} and the {other} {_FITS[event.fit]}.")
