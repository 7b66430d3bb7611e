"""A mirror match: the autopilot against a side that makes random legal moves and shots."""

from random import Random

from rules.basics.helm_steps import HelmStep
from rules.games.fighters.dogfight import Dogfight
from rules.map.moving import MoveUnits
from rules.map.placing import PlaceUnits, SetMovement
from rules.turns.goes import TURN_ORDER
from tests.support.fight import Fight
from tests.support.fleet_mirror import against_the_autopilot


def at_random(scene, go, source):
    """It never passes up a shot."""
    fighter = go.unit
    if go.task.key == "move":
        helm, steps = scene.encounter.map.helm(fighter), []
        for _ in range(3):
            step = HelmStep(source.choice(helm.letters), source.randint(1, 3))
            steps += [] if helm.fault([*steps, step]) else [step]
        return next(MoveUnits.offer_of(scene, fighter, orders=" ".join(map(str, steps)) or "hold"))
    attacks = list(Dogfight.offers(scene, fighter)) if go.task.key == "fire" else []
    return source.choice(attacks) if attacks else TURN_ORDER.own_choice(scene, go)


def mirror_match(movement, seed):
    """Four Starfuries a side. Returns the winner, or None."""
    fight = Fight(seed)
    fight.do(SetMovement.order(movement))
    for side, x, y, facing in (("Auto", "0", "0", 12), ("Random", "9", "20", 6)):
        fight.add("Starfury", side, 4, side)
        if movement != "none":
            fight.do(PlaceUnits.order(side, x, y, facing))
    return against_the_autopilot(fight, at_random, Random(-seed))
