"""Volleys, railguns, mines and telepaths' attacks."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.render.post import Post, say, tell, tell_in_practice
from bot.render.shared.phrases import point_text, range_text
from bot.render.text import (
    bold,
    dice,
    dotted,
    escape,
    figure,
    modifiers,
    name,
    pairing,
    signed,
    small,
)
from rules.basics.refusal import count
from rules.engine.decisions import Asked
from rules.games.fleet.energy_mines import MineBlasted, MineLanded, Unmeasured
from rules.games.fleet.fire import DamageRoll, FightersLost, Scoring, Target, damage_text
from rules.games.fleet.mines import Laid, Sprung
from rules.games.fleet.railguns import RailgunsStruck, stops
from rules.games.fleet.telepaths import BrokeFree, Probed
from rules.games.fleet.volley import Gun, VolleyFired

MOST_FACES_SHOWN = 8


def pool(faces: Sequence[int], tech_dice: int = 0, each: str = "") -> str:
    """`3 dice 🎲 4, 1, 6`. A large roll shows how many of the high faces came up."""
    size = count(len(faces), "die", "dice")
    if tech_dice:
        size += f" (tech {signed(tech_dice)}{each})"
    if len(faces) <= MOST_FACES_SHOWN:
        return f"{size} {dice(faces)}"
    shown = Counter(faces)
    high = {6: ("six", "sixes"), 5: ("five", "fives"), 4: ("four", "fours")}
    return f"{size} 🎲 {', '.join(count(shown[face], *words) for face, words in high.items())}"


def tech_note(scoring: Scoring) -> str:
    """Tech that is applied before the dice are added up."""
    if scoring.per_die or scoring.per_weapon:
        return f"tech {signed(scoring.tech)} {'a die' if scoring.per_die else 'damage a weapon'}"
    return ""


def result(roll: DamageRoll, scored: int, scoring: Scoring, target: Target | None) -> str:
    """`7 − 4 tech = **3 damage**`."""
    if not scored:
        return f"**miss**, {damage_text(0, target)}"
    shift = scoring.per_volley
    sums = f"{scored} {signed(shift)[0]} {abs(shift)} tech = " if shift else ""
    whole = scoring.volley(scored)
    if (landed := roll.capped(whole, target)) < whole:
        return f"{sums}{whole} scored: **{damage_text(landed, target)}**, all that were left"
    return f"{sums}**{damage_text(whole, target)}**"


def beam_line(
    roll: DamageRoll,
    faces: Sequence[int],
    tech_dice: int,
    scored: int,
    scoring: Scoring,
    target: Target | None,
) -> str:
    rolled = dotted(pool(faces, tech_dice), tech_note(scoring))
    return f"{rolled} → {result(roll, scored, scoring, target)}"


@tell.register
def _(event: VolleyFired) -> Post:
    plan, scoring = event.volley, event.volley.scoring
    arc = f"{plan.arc}{' assumed' if plan.arc.assumed else ''}"
    title = dotted(pairing(plan.ship, plan.target), range_text(plan.range), arc)
    beams = [face for gun, faces in event.rolls if not gun.needs for face in faces]
    slugs = [(gun.needs, faces[0]) for gun, faces in event.rolls if gun.needs]
    lines = []
    if beams:
        if event.hits:
            outcome = f"{event.beams} so far"
        else:
            outcome = result(event, event.beams, scoring, plan.target)
        roll = dotted(pool(beams, plan.tech_dice, " a weapon"), tech_note(scoring))
        lines.append(f"{roll} → {outcome}")
    if slugs:
        needs = "/".join(dict.fromkeys(f"{face}+" for face, _ in slugs))
        hits = count(len(event.hits), "hit") if event.hits else "miss"
        lines.append(f"Railguns on {needs} {dice(face for _, face in slugs)} → **{hits}**")
    return say(title, *lines, details=[title, *_by_mount(event)])


def _by_mount(event: VolleyFired) -> list[str]:
    plan = event.volley

    def outcome(gun: Gun, faces: tuple[int, ...]) -> object:
        if gun.needs:
            return "hit" if plan.hits(gun, faces[0]) else "miss"
        return plan.scoring.weapons([faces])

    closer = plan.ship.sheet.tech.range
    lines = ["A battery's die scores 1 on 4 or 5, and 2 on a 6."]
    if closer:
        lines.append(f'Tech makes the range count as {closer}" less.')
    for mount, rolls in groupby(event.rolls, key=lambda roll: roll[0].mount):
        guns = (f"{dice(faces)} → {outcome(gun, faces)}" for gun, faces in rolls)
        lines.append(f"{mount}: {dotted(*guns)}")
    return lines


def ask_to_intercept(asked: Asked) -> str:
    ship, figures = asked.unit, asked.decision.figures
    hits = count(sum(figure.startswith("hit ") for figure in figures), "railgun hit")
    how = "Each PDAF or ADAF that tries stops one on a 6, and cannot fire again this turn."
    return f"{bold(ship)}: **intercept** {hits}? {how}"


@tell.register
def _(event: RailgunsStruck) -> Post:
    incoming = event.incoming
    stopped = min(len(incoming.hits), sum(map(stops, event.intercepts)))
    defence = f"{name(incoming.target)} intercepts {dice(event.intercepts)} → **{stopped} stopped**"
    parts = dotted(
        event.faces and f"Doubling on 4+ {dice(event.faces)}",
        incoming.beams and f"{incoming.beams} from batteries",
        tech_note(incoming.scoring),
    )
    outcome = result(event, event.scored, incoming.scoring, incoming.target)
    return say(defence if event.intercepts else None, f"{parts} → {outcome}" if parts else outcome)


@tell.register
def _(event: FightersLost) -> Post:
    left = f"{event.left} left" if event.left else "**destroyed**"
    return say(dotted(f"{name(event.group)} loses {count(event.killed, 'fighter')}", left))


@tell.register
def _(event: Laid) -> Post:
    where = event.at and f"at {point_text(event.at.point)}"
    return say(dotted(f"{bold(event.ship)} lays {bold(event.mine)}", where))


@tell.register
def _(event: Sprung) -> Post:
    return _sprung(event, "used up")


@tell_in_practice.register
def _(event: Sprung) -> Post:
    return _sprung(event, None)


def _sprung(event: Sprung, fate: str | None) -> Post:
    return say(
        dotted(pairing(event.mine, event.target), fate),
        beam_line(event, event.faces, 0, event.scored, event.scoring, event.target),
    )


@tell.register
def _(event: MineLanded) -> Post:
    lob, scatter = event.lob, event.scatter
    who = " → ".join(name(unit) for unit in (lob.blast.firer, lob.target) if unit)
    lands = f"lands **{scatter.inches}\" off at {scatter.clock} o'clock**"
    return say(
        dotted("**Energy mine**", who, lob.range and range_text(lob.range)),
        f"🎲 range {scatter.range}, drift {scatter.drift} → "
        + (lands if scatter.inches else "doubles: **direct hit**"),
    )


@tell.register
def _(event: MineBlasted) -> Post:
    who = bold(event.victim) if event.victim else "**Target**"
    if event.gap:
        who += f' {figure(event.gap)}" away'
    if not event.faces:
        return say(dotted(who, "clear of the blast, 0 damage"))
    roll = dotted(who, f"{len(event.faces)}d6 {dice(event.faces)}", tech_note(event.scoring))
    return say(f"{roll} → {result(event, event.scored, event.scoring, event.victim)}")


@tell.register
def _(event: Unmeasured) -> Post:
    span = f'{figure(event.nearest)}" to {figure(event.farthest)}"'
    return say(f"{bold(event.victim)} has no bearing, so it may be {span} from the blast.")


def ask_for_distance(asked: Asked) -> str:
    return f"**GM:** how many inches? With no answer, {escape(asked.default)}."


def needs(rating: int, highest: int) -> str:
    return f"under {rating}" if highest < rating else f"{rating} or less"


def _attempt(event: Probed) -> Post:
    """The title and the roll to hit. The caller adds the line for a hold."""
    probe = event.probe
    who = " → ".join(name(ship) for ship in (probe.ship, probe.target) if ship)
    title = dotted(f"**Telepath {probe.rating}**", who, range_text(probe.range))
    total, goal = probe.total(event.faces), needs(probe.rating, probe.highest)
    verdict = f"{goal}: **hit**" if event.effect else f"not {goal}: **miss**"
    roll = f"{dotted(dice(event.faces), modifiers(probe.modifiers))} → {total}, {verdict}"
    if event.effect and not event.turns:
        return say(title, roll, f"{dice([event.effect])} → **no effect**: a hold needs 4+")
    return say(title, roll)


@tell.register
def _(event: Probed) -> Post:
    post = _attempt(event)
    if event.effect and event.turns:
        hold = f"{dice([event.effect])} holds, {dice([event.turns])} → "
        means = small("From now it cannot move or fire, and has no dice defence.")
        held = [f"{hold}**held for {count(event.turns, 'turn')}**", means]
        post.lines += [f"{hold}**already held** for at least as long"] if event.outlasted else held
    return post


@tell_in_practice.register
def _(event: Probed) -> Post:
    post = _attempt(event)
    if event.effect and event.turns:
        hold = f"a real one **would hold** for {count(event.turns, 'turn')}"
        post.lines.append(f"{dice([event.effect, event.turns])} → {hold}")
    return post


@tell.register
def _(event: BrokeFree) -> Post:
    return say(f"{bold(event.ship)} **breaks free** of the telepath.")
