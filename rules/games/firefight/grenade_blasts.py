"""A grenade goes off. Everyone in its radius is affected, with no roll to hit."""

from collections.abc import Sequence
from dataclasses import replace

from rules.basics.refusal import Refusal
from rules.engine.events import Event, Reading
from rules.engine.inputs import Inputs, Unlisted
from rules.engine.moves import Move
from rules.engine.orders import DICE, MODIFIER
from rules.engine.scene import Scene
from rules.games.firefight import gas
from rules.games.firefight.cover import shelter_of, take
from rules.games.firefight.gas import Endured, check_forced_on, endure, immunity
from rules.games.firefight.grenade_aiming import dive, follow_people, ways_out
from rules.games.firefight.ground import cell_of
from rules.games.firefight.hits import locate
from rules.games.firefight.numbers import GRENADES
from rules.games.firefight.people import id_of
from rules.games.firefight.wounds import EYES, inflict, suffer
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Grenade, Payload, Rounds, Stance
from rules.state.firefight.wounds import Hit

MOST_PELLETS = 20
DUMMY = Payload(kind="dummy")


class WentOff(Reading):
    routine = reveals = True
    payload: Payload


class GotClear(Reading):
    routine = True
    character: Character
    beyond: float | None
    """Their distance, if it was outside the radius. Otherwise they dodged."""


class GrenadeBlasted(Reading):
    routine = True
    character: Character
    immunity: str | None = None
    hit: Hit | None = None
    burning: bool = False
    check: Endured | None = None
    cornered: bool = False
    """Whether they dodged, and had no room to get clear."""


def damage_of(payload: Payload) -> int:
    kind = GRENADES[payload.kind]
    return kind.damage + kind.enclosed * payload.enclosed


def harmless(payload: Payload) -> bool:
    return payload.kind == "dummy" or (GRENADES[payload.kind].gas and payload.weather)


def refuse_idle_rulings(order: Inputs, payload: Payload) -> None:
    """`/grenade` and `/detonate` take the same rulings, and each suits only some grenades."""
    kind = GRENADES[payload.kind]
    if not kind.gas:
        order.refuse_unused("rounds", "weather", because="That grenade makes no gas.")
    elif payload.weather:
        order.refuse_unused("rounds", because="In that weather the gas does not last at all.")
    if not kind.enclosed:
        order.refuse_unused("enclosed", because="Only concussion is worse in an enclosed space.")


def calls_for_checks(payload: Payload) -> bool:
    return GRENADES[payload.kind].failure is not None and not harmless(payload)


def outside(payload: Payload, distance: float | None) -> bool:
    return distance is not None and distance > GRENADES[payload.kind].radius


def is_judged(encounter: Encounter) -> bool:
    """Whether a grenade waits for the GM. With the autopilot on, it waits only for dodges."""
    return not (encounter.turn and encounter.autopilot_sides)


def can_dodge(encounter: Encounter, who: Character) -> bool:
    """On a deck plan they need somewhere to go."""
    return not who.unable and bool(not cell_of(encounter, who) or ways_out(encounter, who))


def would_dodge(
    encounter: Encounter, who: Character, distance: float | None, thrower: Character | None
) -> bool:
    """The autopilot's choice. It assumes the worst grenade, unless the thrower has bluffed."""
    if cell_of(encounter, who):
        return can_dodge(encounter, who) and not (thrower and thrower.has_bluffed)
    reaches = distance is None or distance <= max(kind.radius for kind in GRENADES.values())
    return reaches and not who.unable and (not who.cornered or shelter_of(encounter, who) != "none")


def go_off(
    scene: Scene,
    grenade: Grenade,
    near: Sequence[tuple[Character, Stance]],
    thrower: Character | None,
    *,
    hidden: bool = False,
) -> list[Event]:
    """A dodge works unless the GM or a deck plan says otherwise. The undecided stay put [house]."""
    payload, distances = grenade.payload or DUMMY, grenade.distances
    dodgers = [who for who, stance in near if stance == "dodge" and not who.unable]
    got_clear: dict[int, bool] = {}
    dodges: list[Event] = []
    for who in dodgers:
        got_clear[who.id], dodge = _dodge(scene, who, grenade)
        dodges += dodge
    # A dive on a deck plan is told before the blast, and taking cover with no plan after it.
    before, after = (dodges, []) if grenade.at else ([], dodges)
    events: list[Event] = [WentOff(payload), *before]
    if thrower and grenade.at and payload.kind == "dummy" and not hidden:
        thrower.has_bluffed = True
    if harmless(payload):
        return [*events, *after]
    caught = []
    for who, _ in near:
        if outside(payload, distances.get(who.id)):
            events.append(GotClear(who, distances[who.id]))
        elif not got_clear.get(who.id):
            caught.append(who)
        elif not grenade.at:
            events.append(GotClear(who, None))
    for who in caught:
        with scene.rolling_for(who):
            cornered = who.id in got_clear and not grenade.at
            events.append(replace(_blast(scene, payload, who, thrower), cornered=cornered))
    events += suffer(scene, caught)
    if GRENADES[payload.kind].gas:
        events.append(gas.release(scene, payload, caught, thrower, hidden=hidden, at=grenade.at))
    return [*events, *after]


def _dodge(scene: Scene, who: Character, grenade: Grenade) -> tuple[bool, list[Event]]:
    """Whether it gets them clear, and the events of their dive or of their taking cover."""
    payload = grenade.payload or DUMMY
    if grenade.at:
        return dive(scene, who, grenade.dives.get(who.id), payload)
    best = shelter_of(scene.encounter, who)
    covers: list[Event] = [take(scene.encounter, who, best)] if best != who.cover else []
    # Someone who is cornered has only their cover, and that keeps out no gas [house].
    is_sheltered = who.cover != "none" and not GRENADES[payload.kind].gas
    return not who.cornered or is_sheltered, covers


def _blast(
    scene: Scene, payload: Payload, who: Character, thrower: Character | None
) -> GrenadeBlasted:
    if why := immunity(who, payload):
        return GrenadeBlasted(who, why)
    kind = GRENADES[payload.kind]
    planned = check_forced_on(who, payload)
    hit = None
    if damage := damage_of(payload):
        hit = Hit(damage=damage, location=EYES) if kind.gas else locate(scene.dice, [damage])[0]
        inflict(scene, who, hit.but(burn=kind.burns), thrower)
    who.burning = min(MOST_PELLETS, who.burning + kind.burns)
    by = id_of(thrower)
    who.ignited_by = by if kind.burns else who.ignited_by
    check = endure(scene, planned, by) if planned else None
    return GrenadeBlasted(who, None, hit, kind.burns, check)


def near(scene: Scene, grenade: Grenade) -> list[tuple[Character, Stance]]:
    found = [(scene.encounter.get(id, Character), stance) for id, stance in grenade.near.items()]
    return [(who, stance) for who, stance in found if who]


def lying(scene: Scene, id: int | None) -> list[Grenade]:
    """The grenade that a button names, or else all that have yet to go off, oldest first."""
    scene.require_encounter()
    found = [grenade for grenade in scene.encounter.personal.grenades if id in (None, grenade.id)]
    if not found:
        raise Refusal("It is too late for that grenade." if id else "No grenade has landed.")
    return found


class Detonate(
    Move[tuple[Grenade, Payload]], verb="detonate", extras=DICE | MODIFIER, label="Set it off"
):
    """GM: set off the grenade that landed first."""

    rounds: Rounds | None = None
    """How long gas lasts. By default d5 rounds"""
    enclosed: bool | None = None
    """A very enclosed space, where concussion does 2 more damage"""
    weather: bool | None = None
    """Heavy rain or high wind, which makes gas useless"""
    grenade: Unlisted[int | None] = None

    def plan(self, scene: Scene) -> tuple[Grenade, Payload]:
        scene.require_gm("set a grenade off")
        grenade = lying(scene, self.grenade)[0]
        rulings = self.given("rounds", "enclosed", "weather")
        payload = (grenade.payload or DUMMY).but(**rulings)
        refuse_idle_rulings(self, payload)
        if not calls_for_checks(payload):
            scene.refuse_modifier("That grenade calls for no checks.")
        return grenade, payload

    def resolve(self, scene: Scene, plan: tuple[Grenade, Payload]) -> Sequence[Event]:
        grenade, payload = plan
        grenade.payload = payload
        return _set_off(scene, grenade)


def set_off_all(scene: Scene) -> Sequence[Event]:
    waiting = list(scene.encounter.personal.grenades)
    return [event for grenade in waiting for event in _set_off(scene, grenade)]


def _set_off(scene: Scene, grenade: Grenade) -> list[Event]:
    follow_people(scene, ())  # A dive from the last grenade may have cleared this one too.
    scene.encounter.personal.grenades.remove(grenade)
    thrower = scene.encounter.get(grenade.thrower, Character)
    return go_off(scene, grenade, near(scene, grenade), thrower)
