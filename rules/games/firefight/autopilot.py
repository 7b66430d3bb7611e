"""What a character would sensibly do. Nothing here may read what a landed grenade is."""

from itertools import chain

from rules.engine.moves import Offers
from rules.engine.phases import PASS, Choices
from rules.engine.scene import Scene
from rules.engine.targets import WANTED, wanted_by
from rules.games.firefight import bursts, destinations
from rules.games.firefight.aid import Aid
from rules.games.firefight.conditions import ChangeCondition
from rules.games.firefight.cover import TakeCover, shelter_of
from rules.games.firefight.grenade_throwing import (
    PrepGrenade,
    ThrowGrenade,
    at_hand,
    clusters,
    listed,
    should_throw,
)
from rules.games.firefight.ground import cell_of
from rules.games.firefight.gunfire import Fire
from rules.games.firefight.melee import Strike
from rules.games.firefight.odds import chance_to_fell
from rules.games.firefight.people import Reload, duty_of, foes, threat
from rules.games.firefight.rounds import Surrender
from rules.map.standing_orders import GiveStandingOrder
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import GrenadeKind, Payload
from rules.state.intentions import StandingOrder

_GOOD_AID = 0.5
"""The chance of getting someone back up that is worth a round."""
_CROWD = 3
"""How many it takes to tempt someone whose grenades are not counted."""


def acting(scene: Scene, who: Character) -> Choices:
    """The best first, ending with a pass. Surrender is never suggested to a player's character."""
    enemies = foes(scene.encounter, who)
    if who.id not in scene.seats.claims and is_beaten(scene.encounter, who, enemies):
        yield from Surrender.offer_of(scene, who)
    if here := cell_of(scene.encounter, who):
        if duty_of(scene.encounter, who) != "break off":
            yield from _tending(scene, who)
        yield from destinations.offers(scene, who, here)
    else:
        yield from _with_no_deck_plan(scene, who, enemies)
    yield PASS


def _with_no_deck_plan(scene: Scene, who: Character, enemies: list[Character]) -> Choices:
    encounter, best = scene.encounter, shelter_of(scene.encounter, who)
    if duty_of(encounter, who) == "break off":
        if who.id in encounter.intentions.standing:
            yield PASS
            return
        yield from GiveStandingOrder.offer(scene, who, StandingOrder(duty="break off"))
    if best != who.cover and any(enemy.sheet.weapon for enemy in enemies):
        yield from TakeCover.offer_of(scene, who, level=best)
    yield from _throwing(scene, who, enemies)
    yield from _tending(scene, who)
    yield from _attacking(scene, who, enemies)


def _tending(scene: Scene, who: Character) -> Offers:
    yield from _aiding(scene, who)
    if who.shots_left == 0:
        yield from Reload.offer_of(scene, who)


def is_beaten(encounter: Encounter, who: Character, enemies: list[Character]) -> bool:
    """The last of a side gives up when wounded and outnumbered."""
    hostile = encounter.enemies_of(who.side)
    friends = [c for c in encounter.all(Character) if c.can_fight and c.side not in hostile]
    wounded = who.impairment or any(hit.wound is None for hit in who.hits)
    return bool(wounded) and len(friends) == 1 and len(enemies) > 1


def _attacking(scene: Scene, who: Character, enemies: list[Character]) -> Offers:
    """The best fire at each enemy in turn, and a blow only for someone who cannot shoot."""
    wanted = wanted_by(scene.encounter, who)

    def target_value(enemy: Character) -> float:
        return threat(enemy) * (WANTED if enemy.id == wanted else 1)

    alive = duty_of(scene.encounter, who) == "alive"
    useful = [c for c in bursts.choices(scene, who, () if alive else enemies) if c.worth > 0]
    useful.sort(key=lambda choice: choice.worth * target_value(choice.target), reverse=True)
    aimed_at = set[int]()
    for target, mode, shots, *_ in useful:
        if target.id not in aimed_at:
            aimed_at.add(target.id)
            yield from Fire.offer_of(scene, who, target=target.name, mode=mode, shots=shots)
    if not useful and not who.drain:
        for enemy in sorted(enemies, key=target_value, reverse=True):
            blows = Strike.offer_of(scene, who, target=enemy.name, damage=0 if alive else None)
            yield from (blow for blow in blows if not blow.missing)


def _throwing(scene: Scene, who: Character, enemies: list[Character]) -> Offers:
    """At a group, which must dodge or suffer. Unlimited grenades are kept for a crowd in cover."""
    if not should_throw(scene.encounter, who):
        return
    counted = who.grenades != "unlimited"
    fresh = [e for e in enemies if not e.actions_owed and (counted or e.cover != "none")]
    group = max(clusters(scene.encounter, fresh), key=len, default=[])
    if len(group) >= (2 if counted else _CROWD):
        kind = _grenade_for(scene, who, group)
        throws = ThrowGrenade.offer_of(scene, who, type=kind, targets=listed(group))
        readying = counted and (who.grenade != "stowed" or not who.sheet.weapon)
        yield from chain(throws, PrepGrenade.offer_of(scene, who) if readying else ())


def _grenade_for(scene: Scene, who: Character, group: list[Character]) -> GrenadeKind:
    """A dummy does as well as any against those who have room to dodge."""
    kinds = at_hand(who)
    if "dummy" in kinds and not any(each.cornered for each in group):
        return "dummy"

    def worth(kind: GrenadeKind) -> tuple[float, bool]:
        felled = sum(chance_to_fell(scene, Payload(kind=kind), each) for each in group)
        return float(felled), kind != "dummy"

    return max(kinds, key=worth)


def _aiding(scene: Scene, who: Character) -> Offers:
    for offer in Aid.offers(scene, who) if who.sheet.medical is not None else ():
        plan = offer.plan
        fallen = plan and plan.patient.lost and not plan.patient.surrendered
        if plan and fallen and plan.leaves_standing and plan.chance >= _GOOD_AID:
            yield offer


def looking_after(scene: Scene, who: Character) -> Offers:
    """The free actions: putting out a burn, flushing the eyes and stepping out of gas."""
    for offer in ChangeCondition.offers(scene, who):
        assert isinstance(offer.move, ChangeCondition)
        if not (who.cornered and offer.move.change == "leave gas"):
            yield offer
