"""Player characters: their sheets, what changes on them, and where they sit."""

from collections.abc import Iterator

from bot.render.post import Button, Post, say, tell
from bot.render.shared.dice import roll_against
from bot.render.text import bold, dotted, escape, joined, name, signed, small, tally
from rules.basics.names import fold
from rules.basics.refusal import count
from rules.campaign.abilities import PILOTING, RANGED, at_skill, family, rolled_with
from rules.campaign.characters import Changed, Created, Edit, PartyListed, SheetShown
from rules.campaign.fates import BailedOut, Found, GetOut, LeftTheParty, Missing, Rested, SettleFate
from rules.campaign.npcs import EditNpc
from rules.campaign.seats import Namesake
from rules.campaign.taking_seats import (
    LaunchParty,
    LeftOut,
    PartyLaunched,
    Seated,
    SkillsGiven,
    Vessel,
)
from rules.campaign.trading import Buy, ForSale, Given
from rules.state.belongings import Belongings, amounts_text, plural
from rules.state.campaign import Person
from rules.state.fighters import Fighter
from rules.state.firefight.characters import Character
from rules.state.firefight.wounds import Hit
from rules.state.unit import Abilities, Skill, Unit


def _title(person: Person) -> str:
    return bold(person.name)


def _fortune(person: Person) -> str:
    has_any = person.fortune or person.full_fortune
    return f"Fortune {person.fortune} of {person.full_fortune}" if has_any else "no Fortune"


def _wound(hit: Hit) -> str:
    how = escape(hit.wound.name.lower()) if hit.wound else f"{hit.damage} damage"
    return f"{escape(hit.location)} ({how})"


def _health(person: Person) -> str:
    wounds = count(len(person.hits), "wound") if person.hits else not person.down and "unhurt"
    impaired = person.impairment and f"{signed(-person.impairment)} to checks"
    return dotted(wounds, impaired, person.down and "down")


def standing(person: Person) -> str:
    """`**Ivanova** (Susan) · Fortune 2 of 3 · 1 wound`."""
    who = _title(person) + ("" if person.npc else f" ({escape(person.player_name)})")
    if person.fate:
        return dotted(who, person.fate)
    return dotted(who, _fortune(person), _health(person))


def _skill(sheet: Abilities, skill: Skill) -> str:
    found = at_skill(sheet, skill)
    level = "" if skill.level is None else f" {skill.level}"
    specialties = f" ({escape(', '.join(skill.specialties))})" if skill.specialties else ""
    entry, attribute = f"{escape(skill.name)}{level}{specialties}", escape(rolled_with(skill))
    if not found.parts:
        return dotted(entry, f"needs a score in {attribute}" if attribute else "no attribute yet")
    return dotted(f"{entry} → **{found.total}**", skill.total is None and f"with {attribute}")


def ability_lines(sheet: Abilities) -> list[str]:
    attributes = dotted(*(f"{escape(n)} {score}" for n, score in sheet.attributes.items()))
    unpaired = not all(at_skill(sheet, skill).parts for skill in sheet.skills)
    lines = [
        attributes and f"**Attributes:** {attributes}",
        "**Skills**" if sheet.skills else "",
        *(_skill(sheet, skill) for skill in sheet.skills),
        small("A skill with no total asks for its attribute at its first check.") * unpaired,
    ]
    return [*filter(None, lines)]


def _sheet(person: Person) -> list[str]:
    rating = person.telepath and f"telepath P{person.telepath}"
    weapon = person.weapon and escape(person.weapon.name)
    whose = "NPC" if person.npc else f"played by {escape(person.player_name)}"
    return [
        dotted(_title(person), escape(person.race), whose, person.fate),
        dotted(_fortune(person), _health(person), rating, weapon),
        *([f"Wounds: {tally(map(_wound, person.hits))}"] if person.hits else []),
        *ability_lines(person.abilities),
        *_belongings(person.belongings),
    ]


def _belongings(held: Belongings) -> list[str]:
    notes = dotted(*(f"**{escape(key)}:** {escape(text)}" for key, text in held.notes.items()))
    counters = dotted(held.credits and f"Credits {held.credits:,}", held.xp and f"XP {held.xp:,}")
    gear = held.gear and f"**Gear:** {escape(amounts_text(held.gear))}"
    return [line for line in (notes, counters, gear) if isinstance(line, str) and line]


def _in_public(person: Person) -> Person:
    """All that is said of an NPC is private."""
    return person if person.npc else person.as_others_see()


@tell.register
def _(event: Created) -> Post:
    advice = "Between fights, `/play` rolls their checks and edits this sheet."
    if event.person.npc:
        advice = "`/check unit:` rolls for them, and `/npc join` brings them into a fight."
    return say(*_sheet(_in_public(event.person)), small(advice))


def _seat(unit: Unit) -> str:
    if isinstance(unit, Character):
        return "on foot"
    if isinstance(unit, Fighter):
        return escape(unit.sheet.name)
    return f"{'aboard' if isinstance(unit, Vessel) else 'flying with'} {name(unit)}"


@tell.register
def _(event: SheetShown) -> Post:
    unit, edit = event.unit, (EditNpc if event.person.npc else Edit).order(name=event.person.name)
    seat = unit and f"In this fight: {dotted(_seat(unit), unit.out)}."
    where = "In another running encounter." if event.away else seat
    buttons = [Button("Edit…", edit, once=False)] if event.editable else []
    return say(*_sheet(event.person), small(where) if where else None, buttons=buttons)


@tell.register
def _(event: PartyListed) -> Post:
    people = sorted(event.people, key=lambda p: (bool(p.fate), p.id not in event.active))
    lines = []
    for person in people:
        is_idle = not (person.fate or person.id in event.active)
        lines.append(dotted(standing(person), is_idle and "not active"))
    return say(*lines)


def _figures(skill: Skill) -> str:
    """`3 (Fighter) with Wits`."""
    parts = (
        skill.level is not None and str(skill.level),
        skill.specialties and f"({', '.join(skill.specialties)})",
        skill.attribute and f"with {skill.attribute}",
        skill.total is not None and f"= {skill.total}",
    )
    return joined(" ", parts)


def _entries(person: Person, *, shows_credits: bool) -> dict[str, str]:
    """Each thing on a sheet, as it is shown when it changes."""
    sheet, held = person.abilities, _in_public(person).belongings
    facts = {
        "name": person.name,
        "race": person.race,
        "played by": person.player_name,
        "Fortune": f"{person.fortune} of {person.full_fortune}",
        "telepath": person.telepath and f"P{person.telepath}",
        "weapon": person.weapon and person.weapon.name,
        "credits": shows_credits and held.credits,
        "XP": held.xp,
        "gear": amounts_text(held.gear),
        "wounds": person.npc and len(person.hits),
        **{f"note on {key}": text for key, text in person.belongings.notes.items()},
    }
    skills = {skill.name: _figures(skill) for skill in sheet.skills}
    entries = {label: fact for label, fact in facts.items() if fact} | sheet.attributes | skills
    return {label: str(entry) for label, entry in entries.items()}


def _differences(before: Person, after: Person) -> Iterator[str]:
    """Credits that a grenade keeps from the table are said only to have changed."""
    is_open = all(_in_public(each).belongings == each.belongings for each in (before, after))
    old, new = (_entries(each, shows_credits=is_open) for each in (before, after))
    if not is_open and before.belongings.credits != after.belongings.credits:
        yield "credits changed"
    if before.belongings.gear != after.belongings.gear and old.get("gear") == new.get("gear"):
        yield "gear changed"
    for entry in old | new:
        if entry not in new:
            yield f"{escape(entry)} removed"
        elif old.get(entry) != new[entry]:
            was = f"{escape(old[entry])} → " if entry in old else ""
            yield f"{escape(entry)} {was}{bold(new[entry])}"
    if before.chosen != after.chosen:
        yield "back in the party" if before.fate else "now the active character"


@tell.register
def _(event: Changed) -> Post:
    return say(dotted(_title(event.after), *_differences(event.before, event.after)))


@tell.register
def _(event: Rested) -> Post:
    before, after = event.before, event.after
    healed = len(before.hits) - len(after.hits)
    regained = after.fortune > before.fortune and f"Fortune {before.fortune} → **{after.fortune}**"
    mended = healed and f"{count(healed, 'wound')} healed"
    fortune = regained or _fortune(after)
    return say(dotted(f"{_title(after)} rests", fortune, mended, _health(after)))


@tell.register
def _(event: LeftTheParty) -> Post:
    news = {"retired": "retires", "dead": "is **dead**", "erased": "is erased"}[event.fate]
    advice = event.fate == "retired" and small("`/pc edit active:True` brings them back.")
    return say(f"{_title(event.person)} {news}.", advice or None)


@tell.register
def _(_event: PartyLaunched) -> Post:
    return say()


def _source(person: Person, skill: str, *, is_given: bool) -> str:
    """Where a seat's figure came from, if that was not the skill which counts for it."""
    has_it = any(family(each.name) == skill for each in person.abilities.skills)
    if is_given:
        return "" if has_it else f" (bare Coordination, for want of {skill})"
    return f" (a stock figure, for want of {'Coordination' if has_it else skill})"


@tell.register
def _(event: Seated) -> Post:
    person, unit = event.person, event.unit
    who = f"{_title(person)} ({escape(person.player_name)})"
    given = next(seat.given for seat in unit.crew if seat.person == person.id)
    if isinstance(unit, Fighter):
        source = _source(person, PILOTING, is_given="pilot" in given)
        did = dotted(f"flies {escape(event.was)}", f"pilot {unit.sheet.pilot}{source}")
    elif isinstance(unit, Character):
        instead = not unit.crew[0].made and fold(event.was) != fold(person.name)
        did = f"takes the place of {escape(event.was)}" if instead else f"joins {escape(unit.side)}"
        source = _source(person, RANGED, is_given="ability" in given)
        did = dotted(did, f"ranged {unit.skills['ranged']}{source}")
    else:
        did = dotted(f"is {_seat(unit)}", "telepath" in given and f"telepath P{person.telepath}")
    hurt = (person.hits or person.down) and _health(person)
    return say(dotted(f"{who} {did}", f"Fortune {person.fortune}", hurt))


@tell.register
def _(event: LeftOut) -> Post:
    why = {
        "away": "is in another running encounter.",
        "down": "is down, and is left out. The GM's `/pc rest` puts them back on their feet.",
        "captured": "is captured, and is left out. The GM's `/pc fate` frees them.",
        "no craft": "has no craft. The GM can `/pc launch` one.",
    }[event.why]
    buttons = [launch_button()] if event.why == "no craft" else []
    return say(f"{_title(event.person)} {why}", buttons=buttons)


def launch_button() -> Button:
    return Button("Launch the party…", LaunchParty.order(craft=""), asks=("craft", "names"))


def fate_button(missing: Person) -> Button:
    order = SettleFate.order_from({"name": missing.name})
    return Button(f"{missing.name}'s fate…", order, asks=("fate",))


@tell.register
def _(event: Missing) -> Post:
    state = event.person.fate or "dying"
    question = "GM: what became of them? `/pc fate` says so too."
    news = f"{_title(event.person)} is **{state}**. {question}"
    return say(news, buttons=[fate_button(event.person)])


@tell.register
def _(event: BailedOut) -> Post:
    who, task = event.person, event.task
    if task is None:
        return say(f"{_title(who)} spends Fortune, and **gets out** · {_fortune(who)}")
    outcome = "**gets out**" if task.success else "does not get out"
    may_spend = who.fortune and not task.success
    spend = [Button(f"{who.name}: spend Fortune", GetOut.order(person=who.id))] if may_spend else []
    return say(dotted(f"{_title(who)} {outcome}", roll_against(task)), buttons=spend)


@tell.register
def _(event: Given) -> Post:
    changes = (f"{signed(n)} {escape(plural(what, n))}" for what, n in event.amounts.items())
    if event.bought:
        return say(f"{_title(event.person)} buys: {escape(amounts_text(event.amounts))}.")
    return say(dotted(_title(event.person), *changes))


@tell.register
def _(event: ForSale) -> Post:
    """Only the first to ask about a grenade learns its kind, or all could tell what was bought."""
    what = f"{bold(event.item)} · {event.credits:,} credits"
    what = "one **grenade**, to the first who asks" if event.is_secret else what
    order = Buy.order(item=event.item, credits=event.credits)
    return say(f"For sale: {what}", buttons=[Button("Buy", order, "primary", once=event.is_secret)])


@tell.register
def _(event: Found) -> Post:
    return say(f"{_title(event.person)} is **{event.fate}**.")


@tell.register
def _(event: Namesake) -> Post:
    return say(f"The other {escape(event.was)} is now {bold(event.unit)}, to tell them apart.")


@tell.register
def _(event: SkillsGiven) -> Post:
    return say(bold(event.unit), *ability_lines(event.unit.abilities or Abilities()))
