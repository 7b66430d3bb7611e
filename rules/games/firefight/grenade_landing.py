"""A grenade from the hand to the floor, where it lies until it goes off.

Nothing that the table sees here may depend on the payload, or a dummy would stand out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from rules.basics.geometry import Cell
from rules.basics.refusal import Refusal
from rules.engine.events import Attacked, Audience, Event, Reading, attacked
from rules.engine.scene import Scene
from rules.games.firefight.actions import pay_for_dodge
from rules.games.firefight.grenade_aiming import Aim, lob
from rules.games.firefight.grenade_blasts import can_dodge, go_off, is_judged, would_dodge
from rules.games.firefight.ground import deck_of, people_at
from rules.games.firefight.people import id_of
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import MOST_GRENADES, Grenade, Payload, Stance


@dataclass(frozen=True)
class GrenadeThrow:
    thrower: Character | None
    """None for a grenade that the GM throws from off the board."""
    payload: Payload
    targets: tuple[Character, ...]
    distances: dict[int, float]
    rush: tuple[int, int] | None
    """The ability and difficulty of a rushed prep."""
    hidden: bool
    felling: Callable[[], Fraction]
    """The mean chance that it drops someone whom it catches."""
    aim: Aim | None


class GrenadeLanded(Event):
    routine = True
    thrower: Character | None
    near: tuple[Character, ...]
    grenade: int | None
    """Its id, unless it goes off at once."""
    dropped: bool
    waits: bool = False
    """Whether any person has a choice to make about it."""
    judged: bool = False
    place: str = ""

    @property
    def is_uncounted(self) -> bool:
        """Whether its thrower was never given any."""
        return bool(self.thrower and self.thrower.real and self.thrower.grenades is None)

    @property
    def attacks(self) -> Sequence[Attacked]:
        return [each for who in self.near for each in attacked(self.thrower, who, None)]


class Confided(Reading):
    """What the thrower and the GM know, and the table does not."""

    audience: ClassVar[Audience] = "caller"

    payload: Payload
    unused: tuple[int, ...]


class ConfidedToTheGm(Confided):
    """The autopilot throws in the course of anyone's order, so its caller must not hear."""

    audience: ClassVar[Audience] = "gm"


class HiddenNearby(Event):
    """A hidden character is near it too."""

    character: Character


def land(scene: Scene, throw: GrenadeThrow, *, now: bool, dropped: bool = False) -> list[Event]:
    """On a deck plan it may go astray, and is near everyone in the place where it falls."""
    if throw.aim is None:
        return _fall(scene, throw, None, now=now, dropped=dropped)
    at, lobbed = throw.aim.at, list[Event]()
    if throw.thrower and throw.aim.steps:
        at, *lobbed = lob(scene, throw.thrower, throw.aim)
    is_typed = "enclosed" in throw.payload.model_fields_set
    is_cramped = deck_of(scene.encounter)[at].cramped and not is_typed
    payload = throw.payload.model_copy(update={"enclosed": True} if is_cramped else {})
    throw = replace(throw, payload=payload, targets=tuple(people_at(scene.encounter, at)))
    return [*lobbed, *_fall(scene, throw, at, now=now, dropped=dropped)]


def _fall(
    scene: Scene, throw: GrenadeThrow, at: Cell | None, *, now: bool, dropped: bool
) -> list[Event]:
    """It either goes off at once, or is left lying for those near it to choose."""
    encounter = scene.encounter
    who, near, hidden = throw.thrower, throw.targets, throw.hidden
    place = deck_of(encounter)[at].name if at else ""
    seen = tuple(target for target in near if hidden or target is who or not target.hidden)
    if goes_off_at_once(scene, near, now=now, hidden=hidden):
        stances = [(target, _stance_with_no_wait(scene, throw, target)) for target in near]
        grenade = Grenade(id=0, distances=throw.distances, at=at, payload=throw.payload)
        blast = go_off(scene, grenade, stances, who, hidden=hidden)
        return [GrenadeLanded(who, seen, None, dropped, place=place), *blast]
    judged = is_judged(encounter)
    choosers = (each for each in seen if can_dodge(encounter, each))
    waits = judged or not all(map(scene.autopilot_plays, choosers))
    grenade = Grenade(
        id=scene.ids(),
        thrower=id_of(who),
        near={each.id: "undecided" if can_dodge(encounter, each) else "stay" for each in near},
        distances=throw.distances,
        at=at,
        payload=throw.payload,
    )
    encounter.personal.grenades.append(grenade)
    landed = GrenadeLanded(who, seen, grenade.id, dropped, waits, judged, place)
    # One that waits for nobody goes off in this very reply, and is then no secret.
    secret = [confide(scene, throw.payload)] if waits or scene.dice.unused else []
    return [landed, *secret, *(HiddenNearby(t) for t in near if t not in seen)]


def _stance_with_no_wait(scene: Scene, throw: GrenadeThrow, who: Character) -> Stance:
    """The GM's characters still dodge a player's `now:True`. From the GM it means no dodging."""
    by_a_player = not scene.gm or bool(throw.thrower and scene.owns(throw.thrower))
    the_gms = who.real and who.id not in scene.seats.claims and not scene.practice
    distance = throw.distances.get(who.id)
    if by_a_player and the_gms and would_dodge(scene.encounter, who, distance, throw.thrower):
        pay_for_dodge(scene, who)
        return "dodge"
    return "stay"


def goes_off_at_once(scene: Scene, near: Sequence[Character], *, now: bool, hidden: bool) -> bool:
    return now or hidden or scene.practice or not all(target.real for target in near)


def require_a_chance_to_dodge(
    scene: Scene, near: Sequence[Character], *, now: bool, hidden: bool
) -> None:
    others = {scene.seats.claims.get(who.id, scene.user) for who in near} - {scene.user}
    if now and others and not scene.practice:
        scene.require_gm("deny another player the chance to dodge. Leave the now option out")
    full = len(scene.encounter.personal.grenades) >= MOST_GRENADES
    if full and not goes_off_at_once(scene, near, now=now, hidden=hidden):
        raise Refusal(f"{MOST_GRENADES} grenades are waiting. The GM must /detonate some first.")


def confide(scene: Scene, payload: Payload) -> Confided:
    """Tell the thrower what it is. Unused typed dice go too, since they would show it is live."""
    unused = tuple(scene.dice.unused)
    scene.dice.unused.clear()
    return (ConfidedToTheGm if scene.gm else Confided)(payload, unused)
