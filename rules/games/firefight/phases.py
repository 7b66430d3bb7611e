"""Who is due in a firefight: those near a grenade, and then everyone in their places."""

from collections.abc import Iterator

from rules.engine.moves import Offers
from rules.engine.phases import AT_WILL, FIRING, MOST_SUGGESTED, Choices, Go, Phase, Task, no_offers
from rules.engine.scene import Scene
from rules.games.firefight import autopilot
from rules.games.firefight.actions import has_acted
from rules.games.firefight.grenade_blasts import Detonate, is_judged, near, would_dodge
from rules.games.firefight.grenade_dodging import Dodge, ways_to_dodge
from rules.games.firefight.hits import RuleOnHits
from rules.games.firefight.people import foes
from rules.games.firefight.rounds import WAIT
from rules.state.firefight.characters import Character, in_order


def phases(scene: Scene) -> Iterator[Phase]:
    encounter, people = scene.encounter, in_order(scene.encounter.all(Character))
    unruled = (who for who in people if who.awaiting("ruling") and not who.unable)
    yield Phase("wounds", (Go(who, RULE, for_the_gm=True) for who in unruled), ordered=False)
    if grenades := encounter.personal.grenades:
        count = len(grenades)
        name = f"{count} grenades have landed" if count > 1 else "a grenade has landed"
        stances = [(who, stance) for each in grenades for who, stance in near(scene, each)]
        undecided = {who.id for who, stance in stances if stance == "undecided" and not who.unable}
        yield Phase(name, (Go(c, DODGE) for c in people if c.id in undecided), ordered=False)
        thrower = encounter.get(grenades[0].thrower, Character)
        unit = thrower or next((who for who, _ in stances), people[0])
        yield Phase(name, [Go(unit, SET_OFF, unasked=not is_judged(encounter), for_the_gm=True)])
    able = [who for who in people if not who.unable]
    clouds = (cloud for cloud in encounter.personal.clouds if not (cloud.hidden or cloud.at))
    gassed = {id for cloud in clouds for id in cloud.inside}
    ailing = (who for who in able if who.burning or who.blinded or who.id in gassed)
    yield Phase("", (Go(who, RECOVER, optional=True) for who in ailing), ordered=False)
    yield Phase("firefight", _actions(scene, able))


def _actions(scene: Scene, able: list[Character]) -> Iterator[Go]:
    """Nobody waits for someone who has no enemy to face, though they may act."""
    sides = {who.side for who in able}
    opposed = {side for side in sides if sides & scene.encounter.enemies_of(side)}
    for who in able:
        if has_acted(who):
            continue
        if who.side in opposed or who.id in scene.encounter.intentions.standing:
            yield Go(who, ACT, unasked=_follows_orders(scene, who))
        else:
            yield Go(who, IDLE, optional=True)


def _follows_orders(scene: Scene, who: Character) -> bool:
    """A standing order is followed unasked until there is someone to shoot at."""
    encounter = scene.encounter
    if (order := encounter.intentions.standing.get(who.id)) is None:
        return False
    if order.secret or order.duty == "break off" or FIRING.given(encounter, who) == AT_WILL:
        return True
    sights = (encounter.map.sight(who, enemy) for enemy in foes(encounter, who))
    return all(sight and sight.obstacle for sight in sights)


def _acting(scene: Scene, go: Go) -> Choices:
    return autopilot.acting(scene, go.unit_as(Character))


def _recovering(scene: Scene, go: Go) -> Offers:
    return autopilot.looking_after(scene, go.unit_as(Character))


def _dodging(scene: Scene, go: Go) -> Offers:
    who, lying = go.unit_as(Character), scene.encounter.personal.grenades
    grenade = next(each for each in lying if each.near.get(who.id) == "undecided")
    thrower = scene.encounter.get(grenade.thrower, Character)
    ways = [("dodge", to) for to in ways_to_dodge(scene.encounter, who)[: MOST_SUGGESTED - 1]]
    dodges = would_dodge(scene.encounter, who, grenade.distances.get(who.id), thrower)
    stay = ("stay", None)
    for choice, to in [ways[0], stay, *ways[1:]] if dodges else [stay, *ways]:
        yield from Dodge.offer_of(scene, who, choice=choice, to=to, grenade=grenade.id)


def _setting_off(scene: Scene, go: Go) -> Offers:
    first = scene.encounter.personal.grenades[0]
    return Detonate.offer_of(scene.for_a_ruling(), go.unit, grenade=first.id)


def _ruling(scene: Scene, go: Go) -> Offers:
    for by_the_table in (True, False):
        yield from RuleOnHits.offer_of(scene.for_a_ruling(), go.unit, by_the_table=by_the_table)


_ACTIONS = "fire", "strike", "grenade", "prep", "reload", "cover", "aid", "move", "door", "act"
ACT = Task("act", _acting, verbs=_ACTIONS, kind=Character, passing=WAIT)
IDLE = Task("act", no_offers, verbs=_ACTIONS, kind=Character)
DODGE = Task("dodge", _dodging)
SET_OFF = Task("set it off", _setting_off, names_its_unit=False)
RULE = Task("rule on a hit", _ruling)
RECOVER = Task("recover", _recovering)
