"""Standing orders, habits, objectives and verdicts."""

from collections.abc import Iterator, Sequence

from bot.render.post import Post, say, tell
from bot.render.text import bold, dotted, escape, figure, joined, name, small
from rules.basics.refusal import count, listing
from rules.engine.endings import Verdict
from rules.engine.objectives import ObjectiveSet
from rules.engine.phases import ASK, AT_WILL, FIRING, HabitFormed
from rules.engine.scene import Scene
from rules.map.standing_orders import CLEAR, Escaped, Instructed, StoodDown
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.freespace.ships import Warship
from rules.state.hull import Hull
from rules.state.intentions import Objective, StandingOrder
from rules.state.unit import Unit
from rules.state.whereabouts import whereabouts
from rules.turns.habits import habits_of
from rules.turns.next_turn import PlayedOn

_DOING = {
    "close": "closing on",
    "behind": "getting behind",
    "guard": "guarding",
    "run": "running for",
    "break off": "breaking off",
    "hold": "holding its course",
}
_ON_FOOT = _DOING | {
    "close": "advancing on",
    "break off": "fleeing",
    "hold": "holding this place",
    "alive": "taking them alive",
}


def doing(unit: Unit, order: StandingOrder, about: Unit | None) -> str:
    """`closing on Raider 2`."""
    whom = name(about) if about else escape(order.place or "")
    whom = whom or ", ".join(map(figure, order.point or ()))
    return f"{(_ON_FOOT if unit.on_foot else _DOING)[order.duty]} {whom}".strip()


def standing_remarks(unit: Unit, view: Encounter) -> Iterator[str]:
    if order := view.intentions.standing.get(unit.id):
        yield doing(unit, order, view.get(order.unit, Unit))
    if FIRING.given(view, unit) == AT_WILL and not unit.out:
        yield "fires at will"


@tell.register
def _(event: Instructed) -> Post:
    if event.order is None:
        return say(f"{bold(event.unit)} has no standing order now.")
    return say(f"{bold(event.unit)} is {doing(event.unit, event.order, event.about)}.")


def habit_lines(scene: Scene, unit: Unit) -> Iterator[str]:
    """`Jinking: when threatened`. With automation off, only a way that was chosen is followed."""
    encounter, usual = scene.encounter, scene.house.automation == "on"
    for habit in habits_of(unit):
        is_followed = usual or habit.given(encounter, unit)
        way = habit.labels[habit.chosen(encounter, unit)] if is_followed else "nothing"
        yield f"{habit.key.capitalize()}: **{way}**"


@tell.register
def _(event: HabitFormed) -> Post:
    unit, habit = event.unit, event.habit
    if habit is FIRING:
        return say(
            f"{bold(unit)} {'asks before it fires' if event.way == ASK else 'fires at will'}."
        )
    if event.way == ASK:
        return say(f"{bold(unit)} asks about {habit.key} from now on.")
    return say(f"{bold(unit)} sees to {habit.key} unasked: {habit.ways[event.way]}.")


@tell.register
def _(event: StoodDown) -> Post:
    return say(small(f"{name(event.unit)} {event.why}, which ends its standing order."))


@tell.register
def _(event: Escaped) -> Post:
    return say(f"{bold(event.unit)} has **escaped**.")


def objective_text(objective: Objective, unit: Unit | None) -> str:
    """`Earth must protect Freighter for 6 turns`."""
    who = name(unit) if unit else ""
    # A Freespace ship's systems take damage too, and a reactor can be shut down yet not lost.
    harm, wreck = (
        ("structure damage", "destroy") if isinstance(unit, Warship) else ("damage", "knock out")
    )
    damage = objective.damage and f"{objective.damage} {harm}"
    turns = objective.turns and count(objective.turns, "turn")
    vital = _vital(objective, unit)
    kept = [damage and f"under {damage}", vital and f"from losing {vital}"]
    dealt = [damage and f"deal {who} {damage}", vital and f"{wreck} {vital} on {who}"]
    unharmed = [damage and f" with under {damage}", vital and f" without losing {vital}"]
    end = "take down" if isinstance(unit, Character) else "destroy"
    deed = {
        "defeat": "defeat the enemy",
        "protect": f"keep {who} {joined(' and ', kept)}" if any(kept) else f"protect {who}",
        "destroy": joined(" or ", dealt) or f"{end} {who}",
        "escape": f"get {who} away{joined(' and', unharmed)}" if who else "escape",
        "hold": "hold out",
    }[objective.goal]
    limit = f" {'within' if objective.goal == 'destroy' else 'for'} {turns}" if turns else ""
    allies = objective.allies and f"allied with {escape(listing(objective.allies, 'and'))}"
    return dotted(f"{bold(objective.side)} must {deed}{limit}", allies)


def _vital(objective: Objective, unit: Unit | None) -> str:
    """`2 reactors`, `any reactor` or `the drive`."""
    system = escape(objective.system or "")
    lost = unit.systems_lost.get(objective.system or "") if unit else None
    one = "the" if lost and lost.fitted == 1 else "any"
    return system and (count(objective.count, system) if objective.count > 1 else f"{one} {system}")


def objective_lines(view: Encounter) -> list[str]:
    aims = [*view.objectives.values(), *filter(view.is_secret, view.intentions.objectives)]
    lines = []
    for aim in (aim for aim in aims if aim.side in view.sides):
        unit = view.get(aim.unit, Unit)
        turn = aim.turns and 0 < view.turn <= aim.turns and f"turn {view.turn} of {aim.turns}"
        lines.append(objective_text(aim, unit))
        if so_far := joined(", ", [turn, _harm_done(aim, unit), _lead(view, aim, unit)]):
            lines[-1] += f" · so far {so_far}"
    return lines


def _lead(view: Encounter, objective: Objective, unit: Unit | None) -> str:
    """How far a craft that must escape is from being clear."""
    if not (objective.goal == "escape" and isinstance(unit, Hull) and view.turn) or unit.out:
        return ""
    where = whereabouts(view, unit)
    return f"{where.range:.0f} of {CLEAR} MU clear" if where else ""


def _harm_done(objective: Objective, unit: Unit | None) -> str:
    """Against what would cripple the unit: `66 of 150 structure, 0 of 2 reactors`."""
    if unit is None:
        return ""
    harm = "structure" if isinstance(unit, Warship) else "damage"
    enough = objective.damage or (isinstance(unit, Hull) and sum(unit.sheet.track))
    is_told = objective.damage or (enough and objective.goal != "escape" and unit.damage_taken)
    damage = is_told and f"{unit.damage_taken or 0} of {enough} {harm}"
    lost = unit.systems_lost.get(objective.system or "")
    systems = lost and f"{lost.gone} of {count(objective.count, escape(objective.system or ''))}"
    return joined(", ", [damage, systems])


@tell.register
def _(event: ObjectiveSet) -> Post:
    return say(objective_text(event.objective, event.unit))


def verdict_text(verdict: Verdict) -> str:
    """`**Earth wins**: no enemy is left able to fight.`"""
    unit, winners = verdict.unit, verdict.winners
    who = name(unit) if unit else ""
    how = {
        "last standing": "no enemy is left able to fight",
        "stalemate": "no side is left able to fight",
        "destroyed": f"{who} is {unit and unit.unable}",
        "crippled": f"{who} is crippled",
        "protected": f"{who} has come through",
        "escaped": f"{who} has escaped" if unit else "its survivors have escaped",
        "held": "it has held out",
    }[verdict.reason]
    sides = escape(listing(winners, "and", 4)) or "Nobody"
    return joined(" ", [f"**{sides} {wins(winners)}**: {how}.", _final_figures(verdict)])


def _final_figures(verdict: Verdict) -> str:
    """`Turn 5 is over: 66 of 150 structure, 0 of 2 reactors.`"""
    objective, reason = verdict.objective, verdict.reason
    if objective is None or reason == "destroyed":
        return ""
    when = reason in ("protected", "held") and f"Turn {objective.turns} is over"
    harm = _harm_done(objective, verdict.unit)
    figures = joined(": ", [when or (harm and "In all"), harm])
    return figures and f"{figures}."


def wins(sides: Sequence[str]) -> str:
    """Earth wins, but Raiders win."""
    return "win" if sides[1:] or any(side.endswith("s") for side in sides) else "wins"


@tell.register
def _(_event: PlayedOn) -> Post:
    return say("The GM plays on.")
