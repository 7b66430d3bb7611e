"""Deck plans: laying one out, steps and runs, doors, and where a grenade lands."""

from collections.abc import Iterable

from bot.render.games.firefight.people import cover_text
from bot.render.post import Post, say, tell
from bot.render.shared.dice import roll_against, verdict, working
from bot.render.text import bold, dotted, escape, name, small
from bot.render.turns.autopilot import Deed, step
from bot.render.turns.labels import worded
from rules.basics.refusal import count
from rules.games.firefight.grenade_aiming import DiveRolled, Lobbed
from rules.games.firefight.walking import DeckLaid, DoorForced, DoorMoved, Walked, WorkDoor
from rules.state.encounter import Encounter
from rules.state.unit import Unit


@tell.register
def _(event: DeckLaid) -> Post:
    return say(
        f"**Deck plan** · {count(len(event.deck.places), 'place')}",
        small("Moving on one is our house rule. `/place` puts people where you want them."),
    )


def _verbs(event: Walked) -> tuple[str, str]:
    """For one person, and for several."""
    if not event.path[1:]:
        return "takes cover at", "take cover at"
    verb = "dive" if event.dived else "run" if event.ran else "move"
    return f"{verb}s to", f"{verb} to"


@tell.register
def _(event: Walked) -> Post:
    deed = f"{bold(event.unit)} {_verbs(event)[0]} {bold(event.place)}"
    cover = event.cover != "none" and cover_text(event.cover)
    return say(dotted(deed, cover, event.stopped and "stopped by an enemy"))


@tell.register
def _(event: DoorMoved) -> Post:
    place = escape(event.place)
    if event.by is None:
        return say(f"The doors of **{place}** are {event.door}.")
    return say(f"{bold(event.by)} {'opens' if event.door == 'open' else 'shuts'} **{place}**.")


@tell.register
def _(event: DoorForced) -> Post:
    task, deed = event.task, "forces" if event.task.success else "fails to force"
    roll = dotted(f"{working(task)} against {task.difficulty}", verdict(task))
    return say(f"{bold(event.by)} {deed} the door of {bold(event.place)}", roll)


@tell.register
def _(event: Lobbed) -> Post:
    aims = f"{name(event.thrower)} aims at {escape(event.aimed_at)}"
    is_on_target = event.lands_at == event.aimed_at
    lands = "on target" if is_on_target else f"lands at {bold(event.lands_at)}"
    return say(dotted(aims, roll_against(event.task), lands))


@tell.register
def _(event: DiveRolled) -> Post:
    deed = "is quick enough" if event.task.success else "is **too slow** to dive"
    return say(dotted(f"{name(event.character)} {deed}", roll_against(event.task)))


@step.register
def _(event: Walked) -> Deed:
    one, several = (f"{verb} {escape(event.place)}" for verb in _verbs(event))
    return Deed([event.unit], one, several)


@worded.register
def _(move: WorkDoor, _plan: object) -> str:
    return f"{'Open' if move.state == 'open' else 'Shut'} {move.place}"


def place_remarks(unit: Unit, view: Encounter) -> Iterable[str]:
    if unit.position and (place := view.map.name_of(unit.position.point)):
        yield f"at {escape(place)}"
