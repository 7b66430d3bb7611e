"""Wounds, Fortune, dying and first aid. Every result says that the table is not the book's."""

from bot.render.post import Post, say, sheet_lines, tell, tell_in_practice
from bot.render.shared.dice import verdict, working
from bot.render.text import bold, dice, dotted, escape, figure, modifiers, name, small
from rules.basics.refusal import count
from rules.engine.decisions import Asked
from rules.games.firefight.aid import Treated
from rules.games.firefight.hits import CarriedOn
from rules.games.firefight.wounds import Dying, FateRuled, Lucky, Suffered
from rules.state.figures import own_fields
from rules.state.firefight.characters import Character
from rules.state.firefight.wounds import Hit, Wound, WoundTable


def wound_name(wound: Wound | None) -> str:
    """`serious wound`, or `graze`. It is plain text."""
    if wound is None:
        return "hit"
    harmless = not (wound.impairment or wound.mortal)
    return wound.name if harmless or "wound" in wound.name.lower() else f"{wound.name} wound"


def whose(table: WoundTable) -> str:
    return "house table" if own_fields(table) == [] else "this server's table"


def fate(event: Suffered) -> str:
    if event.hit.mortal:
        return "**down and dying**"
    if event.fell:
        return f"**{event.fell}**" + f" at impairment {event.impairment}" * (event.fell == "down")
    unchecked = event.hit.wound and event.hit.wound.stun is not None
    return "stays up" if event.check else "already out" if unchecked else ""


def burden(event: Suffered) -> str:
    """Their total impairment, if the wound added to it and left them on their feet."""
    return f"impairment {event.impairment}" if event.hit.impairment and event.up else ""


@tell.register
def _(event: Suffered) -> Post:
    return _suffered(event, "")


@tell_in_practice.register
def _(event: Suffered) -> Post:
    return _suffered(event, "would take a ")


def _suffered(event: Suffered, would: str) -> Post:
    hit, check = event.hit, event.check
    against = check and f"{figure(check.result)} against {check.difficulty}"
    stun = f"stun {dice([check.plus, check.minus])} → {against}: " if check else ""
    wound = escape(wound_name(hit.wound))
    line = dotted(
        f"{name(event.character)}: {would}**{wound}** ({whose(event.table)})",
        stun + fate(event),
        burden(event),
    )
    details = dotted(
        f"{name(event.character)}: {hit.damage} damage, {escape(hit.location)}",
        hit.severity is not None and f"severity {figure(hit.severity or 0)}",
        hit.eased and f"{count(hit.eased, 'step')} lighter",
        check and f"{working(check)}, {verdict(check)}",
    )
    return say(line, details=[details])


def ask_about_fortune(event: Asked) -> str:
    who = event.unit
    assert isinstance(who, Character)
    hit = next((who.hits[place] for place in who.awaiting("check")), None)
    wound = escape(wound_name(hit.wound if hit else None))
    return (
        f"{bold(who)} faces a **{wound}** (house rule). "
        f"Spend Fortune to make it one step lighter? They have {who.fortune}."
    )


def ask_whether_they_live(event: Asked) -> str:
    return f"{bold(event.unit)}'s time with a mortal wound is up (house rule). GM: do they live?"


@tell.register
def _(event: Lucky) -> Post:
    return say(f"{bold(event.character)} spends Fortune · {event.fortune} left")


@tell.register
def _(event: Dying) -> Post:
    return say(f"{bold(event.character)} is **dying**: {count(event.minutes, 'minute')} for `/aid`")


@tell.register
def _(event: FateRuled) -> Post:
    who = event.character
    return say(f"{bold(who)} {'is **dead**' if who.dead else '**lives**, and is still down'}.")


@tell.register
def _(event: CarriedOn) -> Post:
    return say(f"{bold(event.character)} carries on.")


def cure(event: Treated) -> str:
    plan = event.treatment
    was = escape(wound_name(plan.before.wound))
    if not event.task.success:
        return f"the {was} is no better"
    up = event.was and not event.now and f"{name(plan.patient)} is **back up**"
    still = event.now and f"still {event.now}"
    return dotted(f"the {was} is now a **{escape(wound_name(plan.after.wound))}**", up, still)


@tell.register
def _(event: Treated) -> Post:
    plan, task = event.treatment, event.task
    patient = "themselves" if plan.patient is plan.medic else name(plan.patient)
    return say(
        f"{bold(plan.medic)} gives aid to **{patient}** ({whose(plan.table)})",
        f"{working(task)} against {plan.difficulty}",
        f"{verdict(task)}: {cure(event)}",
        small("typed ability") if plan.typed else None,
    )


@tell_in_practice.register
def _(event: Treated) -> Post:
    task = event.task
    return say(f"**First aid** against {task.difficulty}", working(task), verdict(task))


def hit_note(hit: Hit) -> str:
    """`chest 14`, or `chest 14 serious`."""
    return f"{escape(hit.location)} {hit.damage}{f' {escape(hit.wound.name)}' if hit.wound else ''}"


@sheet_lines.register
def _(table: WoundTable) -> list[str]:
    causes = "head", "chest", "abdomen", "limb", "critical"
    shifts = {cause: getattr(table, cause) for cause in causes}
    bands = [
        dotted(
            f"{bold(band.name)} from {band.least}",
            "down and dying" if band.mortal else f"impairment {band.impairment}",
            band.stun is not None and f"stun check {band.stun}",
            band.aid is not None and f"aid {band.aid}",
        )
        for band in table.bands
    ]
    return [dotted("Severity is damage", modifiers(shifts)), *bands]
