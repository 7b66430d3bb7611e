"""Clouds of gas, which check everyone in them each round until they clear."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.basics.names import pick
from rules.basics.refusal import Refusal, listing
from rules.engine.events import Event, Reading
from rules.engine.scene import Scene
from rules.games.personal.numbers import BLASTS
from rules.games.personal.stun import Endured, check_forced_on, endure
from rules.state.grenades import MOST_CLOUDS, Cloud, Payload
from rules.state.personal import Character


class _OfCloud(Event):
    cloud: Cloud

    @property
    def holds_a_secret(self) -> bool:
        return self.cloud.hidden or super().holds_a_secret


class GasSpread(_OfCloud, Reading):
    routine = True
    rounds: int


class GasLingered(_OfCloud):
    rounds: int
    """Those left, counting this one."""


class GasBreathed(_OfCloud):
    check: Endured


class GasCleared(_OfCloud):
    pass


class GasCrossed(_OfCloud):
    routine = True
    character: Character
    entered: bool


def release(
    scene: Scene,
    payload: Payload,
    inside: Iterable[Character],
    thrower: Character | None,
    *,
    hidden: bool,
) -> Event:
    """It lasts as long as the GM chose, or else d5 rounds [house], and this is the first."""
    rounds = payload.rounds or scene.dice.roll(BLASTS.longest_gas)
    ids = [character.id for character in inside if character.real]
    by, state = thrower.id if thrower and thrower.real else None, scene.encounter
    cloud = Cloud(payload=payload, rounds=rounds, inside=ids, hidden=hidden, thrower=by)
    state.personal.clouds = [*state.personal.clouds, cloud][-MOST_CLOUDS:]
    return GasSpread(cloud, rounds)


def linger(scene: Scene) -> Sequence[Event]:
    events: list[Event] = []
    for cloud in list(scene.encounter.personal.clouds):
        if cloud.rounds == 1:
            events.append(clear(scene, cloud))
            continue
        cloud.rounds -= 1
        events.append(GasLingered(cloud, cloud.rounds))
        for id in cloud.inside:
            who = scene.encounter.get(id, Character)
            if who and (ordeal := check_forced_on(who, cloud.payload)):
                with scene.rolling_for(who, secret=cloud.hidden):
                    events.append(GasBreathed(cloud, endure(scene, ordeal, cloud.thrower)))
    return events


def outlast(scene: Scene, _minutes: int) -> Sequence[Event]:
    """A minute is longer than any gas lasts, so those in it make all their checks now [house]."""
    events: list[Event] = []
    while scene.encounter.personal.clouds:
        events += linger(scene)
    return events


def clear(scene: Scene, cloud: Cloud) -> GasCleared:
    state = scene.encounter.personal
    state.clouds = [other for other in state.clouds if other is not cloud]
    return GasCleared(cloud)


def labelled(clouds: Iterable[Cloud]) -> dict[str, Cloud]:
    """`stun gas`, `stun gas 2`. Hidden ones come last, so that no number betrays them."""
    seen, labels = Counter[str](), {}
    for cloud in sorted(clouds, key=lambda cloud: cloud.hidden):
        kind = cloud.payload.kind
        seen[kind] += 1
        labels[kind if seen[kind] == 1 else f"{kind} {seen[kind]}"] = cloud
    return labels


def clouds_named(scene: Scene, typed: str | None) -> dict[str, Cloud]:
    """The cloud of that label, or with none, every cloud that the caller knows of."""
    known = labelled(c for c in scene.encounter.personal.clouds if scene.gm or not c.hidden)
    if not known:
        raise Refusal("There is no gas here.")
    if typed is None:
        return known
    label = pick(typed, known, "cloud")
    return {label: known[label]}


def to_cross(scene: Scene, who: Character, typed: str | None, *, entering: bool) -> list[Cloud]:
    """The clouds that someone would enter or leave. They enter one at a time."""
    clouds = clouds_named(scene, typed)
    if entering and len(clouds) > 1:
        raise Refusal(f"Add the cloud option: {listing(clouds)}.")
    return [cloud for cloud in clouds.values() if (who.id in cloud.inside) != entering]


def cross(who: Character, cloud: Cloud) -> GasCrossed:
    entered = who.id not in cloud.inside
    others = [id for id in cloud.inside if id != who.id]
    cloud.inside = [*others, who.id] if entered else others
    return GasCrossed(cloud, who, entered)
