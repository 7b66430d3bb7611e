"""The map, offers, odds and simulation."""

import time
from functools import partial
from random import Random
from statistics import median

from bot.app.jobs.simulator import tallies
from bot.app.jobs.workers import Workers
from bot.render.pictures.canvas import INK
from bot.render.pictures.control_sheet import control_sheet
from bot.render.pictures.map import map_post
from bot.render.pictures.replay import replay
from bot.store.past_turns import MOST_TURNS
from rules.analysis.simulation import prepare
from rules.basics.dice import Dice
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.firefight.gunfire import Fire
from rules.games.fleet.volley import FireVolley
from rules.games.shared.checks import Check
from rules.map.placing import PlaceUnits, SetMovement
from rules.rulebook import REFEREE
from rules.turns.autopilot import FlyAutopilot
from rules.turns.calls import call_of
from rules.turns.goes import TURN_ORDER
from tests.support.fight import Fight
from tools.benchmark.figures import Figure, milliseconds

USUAL_ODDS = {
    "a dogfight": Dogfight.order("Nial", "2", "Starfury"),
    "four anti-fighter shots": AntiFighterFire.order("Starfury", "5", "Freighter", 4),
    "a check": Check.order(9, "Tricky"),
    "a three-shot burst": Fire.order(None, "saturation", 3, None, "EF-7", 11),
    "an Omega's volley": FireVolley.order("Omega", "Saratoga", "11"),
}
LARGEST_ODDS = {
    "a class 20 Shadow's volley": FireVolley.order("Shadow class 20", "Omega", "11"),
    "twelve Nials at one target": Dogfight.order("Red 1", "2", "Blue"),
}


def melee(movement="vector"):
    fight = Fight()
    fight.do(SetMovement.order(movement))
    for type, side, y, facing in (("Starfury", "Red", "0", 12), ("Nial", "Blue", "4", 6)):
        fight.add(type, side, 12, side)
        for number in range(12):
            fight.do(PlaceUnits.order(f"{side} {number + 1}", str(number), y, facing, "6"))
    return fight


def melee_turns():
    """The players' view as each turn ends, when the autopilot flies 24 fighters by impulses."""
    fight, turns = melee("impulse"), []
    for side in "Red", "Blue":
        fight.do(FlyAutopilot.order(side=side, mode="on"))
    while not TURN_ORDER.due(fight.scene).verdict and len(turns) < MOST_TURNS:
        fight.next()
        turns.append(fight.encounter.copied())
    return turns


def tap_in_a_melee(movement):
    """The median of a player's moves in the first turn of five fights, with the call after each."""
    times = []
    for seed in range(5):
        fight = melee(movement)
        fight.scene.dice = Dice(Random(seed))
        fight.do("/terrain add kind:asteroid x:5 y:9")
        fight.do("/unit edit unit:Red, Blue field:rows value:40 40")
        fight.claim("Red 6")
        fight.encounter.intentions.autopilot = True
        fight.next()
        call = call_of(fight.scene)
        while call.lines:
            began, line = time.perf_counter(), call.lines[0]
            fight.scene.user = line.owner
            outcome = REFEREE.carry_out(fight.scene, line.offers[0].order.but(go=line.key))
            call = call_of(fight.scene, outcome.due)
            times += [1000 * (time.perf_counter() - began)] * (line.go.task.key == "move")
    return median(times)


async def seconds_to_simulate(workers, trial):
    began = time.perf_counter()
    async for _ in tallies(workers, trial, 1000):
        pass
    return time.perf_counter() - began


async def measure(_folder):
    fight = melee()
    (map,) = map_post(fight.encounter, fight.scene.house).files
    yield Figure("Drawing the map of a 24-fighter melee", milliseconds(map.draw), "ms", 50)
    turns = melee_turns()
    for what, shown, most, size in (
        ("its busiest turn", turns[:1], 1, 2),
        ("the fight", turns, 5, 8),
    ):
        draw = replay(shown).draw
        yield Figure(f"Drawing the replay of {what}", milliseconds(draw, 3) / 1000, "s", most)
        yield Figure("The size of that replay", len(draw().content) / 1e6, "MB", size)
    for movement in "impulse", "vector":
        yield Figure(
            f"A tap that sets off 23 autopilots, and the next destinations: {movement}",
            tap_in_a_melee(movement),
            "ms",
            100,
        )
    for type in "Starfury", "Omega", "Shadow class 20":
        ships = Fight()
        ships.add(type, "Shown")
        drawing = milliseconds(control_sheet(ships["Shown"], INK).draw)
        yield Figure(f"Drawing a control sheet: {type}", drawing, "ms", 50)
    fight.next()
    listing = milliseconds(partial(REFEREE.offers, fight.scene, fight["Red 6"]), 200)
    yield Figure("Listing a fighter's offers in that melee", listing, "ms", 5)
    for cases, most in ((USUAL_ODDS, 50), (LARGEST_ODDS, 1000)):
        for what, order in cases.items():
            ask = partial(fight.do, order.but(odds=True))
            yield Figure(f"Odds of {what}, with their chart", milliseconds(ask, 5), "ms", most)
    rescue, workers = Fight(), Workers(2)
    rescue.start("freighter-rescue")
    for when in ("starting its workers", "after that"):
        took = await seconds_to_simulate(workers, prepare(rescue.scene, 1000))
        yield Figure(f"1,000 runs of the freighter rescue, {when}", took, "s", 8)
    workers.close()
