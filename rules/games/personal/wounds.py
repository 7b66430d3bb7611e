"""What a hit does to someone, by a wound table that stands in for the core book's [house]."""

from collections.abc import Iterable, Sequence

from rules.basics.refusal import Refusal
from rules.basics.tasks import Task, roll_task
from rules.engine.damage import credit
from rules.engine.decisions import Question, ask, waiting, withdraw
from rules.engine.events import Event, Reading
from rules.engine.scene import Scene
from rules.games.personal.severity import EYES, body_of, table_of
from rules.state.encounter import Decision
from rules.state.personal import Character
from rules.state.wounds import Hit, WoundTable, fells, impairment_of

SPEND, BEAR, LIVES, DIES = "fortune", "bear", "lives", "dies"


class Suffered(Reading):
    """A hit has become a wound."""

    routine = True
    character: Character
    hit: Hit
    table: WoundTable
    check: Task | None
    impairment: int
    """That of all their wounds so far."""
    fell: str | None
    """Set if this one took them out of the fight: `down` or `unconscious`."""
    up: bool
    """Whether they could still act just after it, whatever has happened to them since."""


class Lucky(Event):
    routine = True
    character: Character
    fortune: int


class Dying(Event):
    character: Character
    minutes: int


class FateRuled(Event):
    character: Character


def inflict(
    scene: Scene,
    victim: Character,
    hit: Hit,
    by: Character | None = None,
    *,
    critical: bool = False,
    bare: bool = False,
) -> None:
    """Record a hit. `suffer` must follow, once every location has been rolled."""
    body = body_of(scene, victim)
    hit = hit.but(severity=body.severity(hit.damage, hit.location, critical=critical, bare=bare))
    if scene.house.wounds == "table":
        hit = graded(body.table, hit).but(awaits="check")
    elif scene.encounter.turn and not victim.unable and _matters(graded(body.table, hit)):
        hit = hit.but(awaits="ruling")
    victim.wound(hit)
    blame(victim, len(victim.hits) - 1, by if hit.awaits else None)
    credit(victim, by, hit.damage, killed=False)


def blame(victim: Character, place: int, by: Character | None) -> None:
    """A wound may wait long on Fortune or on the GM, so it is remembered who dealt it."""
    victim.assailants.pop(place, None)
    if by and by.real:
        victim.assailants[place] = by.id


def _matters(hit: Hit) -> bool:
    return bool(hit.wound and (hit.impairment or hit.mortal or hit.wound.stun is not None))


def graded(table: WoundTable, hit: Hit) -> Hit:
    """With the wound that its severity now makes."""
    wound = table.wound(hit.damage if hit.severity is None else hit.severity, hit.eased)
    if not wound.mortal:
        return hit.but(wound=wound, minutes=0)
    return hit.but(wound=wound, minutes=hit.minutes if hit.mortal else table.minutes)


def eased(table: WoundTable, hit: Hit) -> Hit:
    return graded(table, hit.but(eased=min(len(table.bands), hit.eased + 1)))


def suffer(scene: Scene, victims: Iterable[Character]) -> list[Event]:
    """Each new wound takes effect in turn, until one of them waits on Fortune."""
    events: list[Event] = []
    for who in {id(victim): victim for victim in victims}.values():
        if any(decision.unit == who.id for decision in waiting(scene, SEVERE, MORTAL)):
            continue
        for place in who.awaiting("check"):
            wound = who.hits[place].wound
            if wound and (wound.grave or wound.mortal) and who.fortune and not scene.practice:
                events.append(ask(scene, MORTAL if wound.mortal else SEVERE, who, [SPEND, BEAR]))
                break
            with scene.rolling_for(who):
                events.append(_take_effect(scene, who, place))
    return [event for event in events if not _is_only_tears(event)]


def _is_only_tears(event: Event) -> bool:
    """Tear gas's point of damage is not worth a line for everyone in the cloud."""
    return isinstance(event, Suffered) and event.hit.location == EYES and not _matters(event.hit)


def _take_effect(scene: Scene, who: Character, place: int) -> Suffered:
    """The stun check is Endurance less the impairment of the other wounds that they bear."""
    earlier = [hit for hit in who.hits if hit.awaits != "check"]
    hit = who.hits[place] = who.hits[place].but(awaits=None)
    was, endurance, check = who.unable, who.sheet.endurance, None
    if _matters(hit) and fells([*earlier, hit], endurance):
        who.down = True
    elif hit.wound and hit.wound.stun is not None and not (who.down or who.unconscious):
        score = endurance - impairment_of(earlier)
        check = roll_task(scene.dice, score, hit.wound.stun, scene.house)
        who.unconscious = not check.success
    assailant = who.assailants.pop(place, None)
    if who.unable and not was:
        who.killer = assailant
    fell = who.unable if who.unable != was else None
    impairment = impairment_of([*earlier, hit])
    return Suffered(who, hit, table_of(scene), check, impairment, fell, up=not who.unable)


def credit_the_fall(who: Character) -> None:
    """When the GM rules that someone's wounds fell them, it goes to whoever hurt them most."""
    who.killer = max(who.harm, key=who.harm.__getitem__, default=None)


def _require_fortune(scene: Scene, decision: Decision, choice: str) -> None:
    who = scene.encounter.get(decision.unit, Character)
    if who and choice == SPEND and not who.fortune:
        raise Refusal(f"{who.name} has no Fortune left. Take the wound.")


def _answer_fortune(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    """One Fortune makes the wound one step lighter, before its check."""
    who, events = scene.encounter.get(decision.unit, Character), list[Event]()
    if who is None or not (places := who.awaiting("check")):
        return []
    if choice == SPEND and who.fortune:
        who.fortune -= 1
        who.hits[places[0]] = eased(table_of(scene), who.hits[places[0]])
        events.append(Lucky(who, who.fortune))
    return [*events, _take_effect(scene, who, places[0]), *suffer(scene, [who])]


def bleed(scene: Scene, minutes: int) -> Sequence[Event]:
    """When a mortal wound's minutes run out, the GM is asked once whether they live."""
    events: list[Event] = []
    for who in scene.encounter.all(Character):
        if left := who.minutes_to_live:
            if left > minutes:
                who.hits = [hit.but(minutes=max(0, hit.minutes - minutes)) for hit in who.hits]
                events.append(Dying(who, left - minutes))
            else:
                who.hits = [hit.but(minutes=0) for hit in who.hits]
                events.append(ask(scene, FATE, who, [DIES, LIVES]))
    return events


def _require_gm(scene: Scene, _decision: Decision, _choice: str) -> None:
    scene.require_gm("say whether a character lives")


def _answer_fate(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    who = scene.encounter.get(decision.unit, Character)
    if who is None:
        return []
    who.dead = choice == DIES
    return [FateRuled(who)]


def drop_idle_questions(scene: Scene, _events: Sequence[Event]) -> Sequence[Event]:
    """Nobody is asked about a wound that has been healed meanwhile."""
    for decision in waiting(scene, SEVERE, MORTAL, FATE) if scene.encounter.decisions else ():
        who = scene.encounter.get(decision.unit, Character)
        at_deaths_door = who and not who.dead and any(hit.mortal for hit in who.hits)
        if not (at_deaths_door if decision.kind == FATE.kind else who and who.awaiting("check")):
            withdraw(scene, [decision])
    return []


_FORTUNE = {SPEND: "Spend Fortune", BEAR: "Take the wound"}
SEVERE: Question = Question("severe wound", _FORTUNE, _answer_fortune, _require_fortune)
MORTAL: Question = Question(
    "mortal wound", _FORTUNE, _answer_fortune, _require_fortune, prefers=SPEND
)
FATE: Question = Question(
    "dying", {DIES: "Dies", LIVES: "Lives"}, _answer_fate, _require_gm, for_the_gm=True
)
