"""What a hit does to someone, by a wound table that stands in for the core book's [house]."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.basics.task_checks import TaskRoll, roll_task
from rules.engine.chances import chance_to_pass
from rules.engine.damage import credit
from rules.engine.decisions import Question, ask, waiting, withdraw
from rules.engine.events import Event, Reading
from rules.engine.scene import Scene
from rules.games.firefight.numbers import LOCATIONS
from rules.state.encounter import Decision
from rules.state.firefight.characters import Character
from rules.state.firefight.wounds import Hit, WoundTable, fells, impairment_of

HAND, EYES, BURNS = "firing hand", "eyes", "burns"
_LIMBS = {"right arm", "left arm", "legs", HAND}
_ARMOURED = {"chest", "abdomen"}
SPEND, BEAR, LIVES, DIES = "fortune", "bear", "lives", "dies"


# How severe a hit is, and the chance that some hits drop their victim [house].


def table_of(scene: Scene) -> WoundTable:
    """A server's own comes after the built-in one, and so replaces it."""
    return scene.catalogue.all(WoundTable)[-1]


class Body(NamedTuple):
    """All that decides what a hit does to someone."""

    endurance: int
    impairment: int
    toughness: int
    armour: int
    table: WoundTable
    house: House

    def severity(
        self, damage: int, location: str, *, critical: bool = False, bare: bool = False
    ) -> int:
        """Bare hands never wound mortally."""
        table = self.table
        trunk = {"head": table.head, "chest": table.chest, "abdomen": table.abdomen}
        shift = table.limb if location in _LIMBS else trunk.get(location, 0)
        guard = self.toughness + self.armour * (location in _ARMOURED)
        severity = damage + shift + table.critical * critical - guard
        return min([severity, *(band.least - 1 for band in table.bands if band.mortal and bare)])


def body_of(scene: Scene, who: Character, table: WoundTable | None = None) -> Body:
    sheet, table = who.sheet, table or table_of(scene)
    return Body(sheet.endurance, who.impairment, sheet.toughness, sheet.armour, table, scene.house)


class RollsHits(NamedTuple):
    """What one roll lands: no hit, one, or two in different places."""

    damages: tuple[int, ...] = ()
    critical: bool = False
    bare: bool = False
    last: bool = False
    """Whether it blows the weapon up, so that no roll follows it."""


Roll = tuple[tuple[RollsHits, int], ...]
"""The impacts that a roll can have, each with the number of ways to it."""
Standing = dict[int, Fraction]
"""The chance that someone is still up, by the impairment that they then have."""


class Toll(NamedTuple):
    drop: Fraction
    """The chance that they end down or unconscious, if they spend no Fortune."""
    impairment: Fraction
    """The mean impairment that is added, counting 0 for each outcome that drops them."""


def roll_of(impacts: Iterable[RollsHits]) -> Roll:
    return tuple(Counter(impacts).items())


@lru_cache(maxsize=4096)
def toll(body: Body, rolls: tuple[Roll, ...]) -> Toll:
    """What these rolls, one after another, are likely to do to someone."""
    exposed = {body.impairment: Fraction(1)}
    spared: list[tuple[int, Fraction]] = []  # Still up after a roll that ended the burst.
    for roll in rolls:
        following: list[tuple[int, Fraction]] = []
        ways = sum(n for _, n in roll)
        for impairment, reached in exposed.items():
            for impact, n in roll:
                after = _struck(body._replace(impairment=impairment), impact).items()
                share = reached * n / ways
                (spared if impact.last else following).extend((i, share * p) for i, p in after)
        exposed = _summed(following)
    up = [*spared, *exposed.items()]
    gained = sum((chance * (total - body.impairment) for total, chance in up), Fraction(0))
    return Toll(1 - sum((chance for _, chance in up), Fraction(0)), gained)


@lru_cache(maxsize=4096)
def _struck(body: Body, impact: RollsHits) -> Standing:
    places, ends = list(permutations(LOCATIONS, len(impact.damages))), []
    for locations in places:
        standing = [(body.impairment, Fraction(1, len(places)))]
        for damage, location in zip(impact.damages, locations, strict=True):
            severity = body.severity(damage, location, critical=impact.critical, bare=impact.bare)
            standing = list(_still_standing(body, standing, severity))
        ends += standing
    return _summed(ends)


def _still_standing(
    body: Body, standing: Iterable[tuple[int, Fraction]], severity: int
) -> Iterator[tuple[int, Fraction]]:
    wound = body.table.wound(severity)
    for earlier, chance in standing:
        total = earlier + wound.impairment
        if not (wound.mortal or (wound.impairment and total >= body.endurance)):
            yield total, chance * chance_to_pass(body.endurance - earlier, wound.stun, body.house)


def _summed(chances: Iterable[tuple[int, Fraction]]) -> Standing:
    summed: Standing = {}
    for impairment, chance in chances:
        summed[impairment] = summed.get(impairment, 0) + chance
    return summed


def drop_chances(who: Character, drop: Fraction) -> dict[str, Fraction]:
    """As `/odds` words it. Whoever is out of the fight already cannot be dropped."""
    if who.unable:
        return {}
    return {f"to drop (house table{', before Fortune' if who.fortune else ''})": drop}


class Suffered(Reading):
    """A hit has become a wound."""

    routine = True
    character: Character
    hit: Hit
    table: WoundTable
    check: TaskRoll | None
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
    """The hit, with the wound that its severity now makes."""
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
        is_dying = who and not who.dead and any(hit.mortal for hit in who.hits)
        if not (is_dying if decision.kind == FATE.kind else who and who.awaiting("check")):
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
