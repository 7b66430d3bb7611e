"""A firefight's goes as the autopilot reports them: a short line for each, in their order."""

from bot.render.leading.briefs import Deed, step
from bot.render.personal.grenades import DILEMMA, lands
from bot.render.personal.people import cover_text
from bot.render.personal.wounds import burden, cure, fate, whose, wound_name
from bot.render.post import tell
from bot.render.text import dotted, escape, name, names, small
from rules.engine.events import Event
from rules.engine.phases import Passed
from rules.games.personal.aid import Treated
from rules.games.personal.blasts import Blasted, Escaped, WentOff
from rules.games.personal.bursts import BurstFired
from rules.games.personal.conditions import ConditionChanged
from rules.games.personal.cover import TookCover
from rules.games.personal.dodging import Chose
from rules.games.personal.gas import GasCrossed, GasSpread
from rules.games.personal.hits import Exploded
from rules.games.personal.landing import Landed
from rules.games.personal.melee import Swung
from rules.games.personal.people import Reloaded
from rules.games.personal.readying import Readied
from rules.games.personal.rounds import Acted, Surrendered
from rules.games.personal.wounds import Lucky, Suffered


def _first_line(event: Event) -> str:
    return tell(event).lines[0]


for _brief_already in (
    *(Acted, Surrendered, Reloaded, Readied, ConditionChanged, Exploded, Lucky),
    *(WentOff, GasSpread, GasCrossed),
):
    step.register(_brief_already, _first_line)


@step.register
def _(event: BurstFired) -> str:
    burst, hits = event.burst, [hit for shot in event.shots for hit in shot.hits]
    targets = {target.id: target for target in burst.targets if target}.values()
    struck = ", ".join(f"{hit.damage} to the {hit.location}" for hit in hits)
    return f"{name(burst.shooter)} → {names(targets)}: {f'**{struck}**' if hits else 'miss'}"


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
def _(event: Landed) -> str:
    return lands(event) + (f" {DILEMMA}" if event.waits else "")


@step.register
def _(event: Chose) -> Deed:
    words = ("dodges", "dodge") if event.choice == "dodge" else ("stays put", "stay put")
    return Deed(event.characters, *words)


@step.register
def _(event: Escaped) -> Deed:
    return Deed([event.character], "is clear of it", "are clear of it")


@step.register
def _(event: Blasted) -> str:
    """The dice of its check are behind Details."""
    check = event.check
    effects = dotted(
        event.immunity and "unaffected",
        event.hit and f"**{event.hit.damage} to the {event.hit.location}**",
        event.burning and "**burning**",
        check and ("resists it" if check.task.success else f"**{check.ordeal.failure}**"),
    )
    caught = " cannot get clear" if event.cornered else ""
    return f"{name(event.character)}{caught}: {effects or 'no worse than before'}"


@step.register
def _(event: Passed) -> str | None:
    return _first_line(event) if event.unit.on_foot else None
