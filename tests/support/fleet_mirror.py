"""An even fleet battle: the autopilot against a side that takes each go at random."""

from random import Random

from rules.games import CLOCK
from rules.games.fleet.broadside import FireBroadside
from rules.games.fleet.orders import WriteOrders
from rules.games.fleet.sorties import SendGroups
from rules.turns.goes import TURN_ORDER
from tests.support.fight import Fight

FLEET = "Omega", "Saratoga", "Narn cruiser"
MOST_TURNS = 40


def line_up(fight, types, movement="vector", apart=50, sides=("Auto", "Random")):
    fight.do(f"/encounter movement movement:{movement}")
    for side, y, facing in zip(sides, (0, apart), (12, 6), strict=True):
        for place, type in enumerate(types):
            fight.add(type, f"{side} {place + 1}", 1, side)
            if movement != "none":
                x = 8 * place
                fight.do(f"/place unit:{side} {place + 1} x:{x} y:{y} facing:{facing} speed:6")


def at_random(scene, go, source):
    """Any legal orders, and any target. It never passes up a shot."""
    unit, key = go.unit, go.task.key
    if key == "write orders":
        moves = list(scene.encounter.map.destinations(unit))
        steps = source.choice(moves).steps if moves else []
        launch = ["launch"] * bool(unit.groups_aboard and source.random() < 0.5)
        text = " ".join([*map(str, steps), *launch]) or "hold"
        return next(WriteOrders.offer_of(scene, unit, orders=text))
    move = {"fire": FireBroadside, "fly": SendGroups}.get(key)
    offers = list(move.offers(scene, unit)) if move else []
    return source.choice(offers) if offers else TURN_ORDER.own_choice(scene, go)


def fleet_match(movement, seed):
    """Returns the winner, or None."""
    fight, source = Fight(seed), Random(-seed)
    line_up(fight, FLEET, movement, sides=("Auto", "Random")[:: (-1) ** seed])
    for unit in fight.encounter.units:
        if unit.side == "Random" and unit.sheet.bays:
            fight.do(f"/habit about:fighter groups way:call me unit:{unit.name}")
    return against_the_autopilot(fight, at_random, source)


def against_the_autopilot(fight, choose, source):
    """It plays the side Auto, and `choose` gives an offer for every other go."""
    fight.do("/autopilot side:Auto mode:on")
    scene = fight.scene
    for _ in range(MOST_TURNS):
        CLOCK.advance(scene)
        TURN_ORDER.run(scene)
        while (due := TURN_ORDER.due(scene)).awaited:
            TURN_ORDER.take(scene, choose(scene, due.awaited[0], source))
            TURN_ORDER.run(scene)
        if due.verdict:
            return next(iter(due.verdict.winners), None)
    return None
