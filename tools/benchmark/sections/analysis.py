"""The map, offers, odds and simulation."""

import time
from functools import partial

from bot.app.jobs.simulator import tallies
from bot.app.jobs.workers import Workers
from bot.render.pictures.canvas import INK
from bot.render.pictures.control_sheet import control_sheet
from bot.render.pictures.map import picture
from rules.analysis.simulation import prepare
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.firefight.gunfire import Fire
from rules.games.fleet.volley import FireVolley
from rules.games.shared.checks import Check
from rules.map.placing import PlaceUnits, SetMovement
from rules.rulebook import REFEREE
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


def melee():
    fight = Fight()
    fight.do(SetMovement.order("vector"))
    for type, side, y, facing in (("Starfury", "Red", "0", 12), ("Nial", "Blue", "4", 6)):
        fight.add(type, side, 12, side)
        for number in range(12):
            fight.do(PlaceUnits.order(f"{side} {number + 1}", str(number), y, facing, "6"))
    return fight


async def seconds_to_simulate(workers, trial):
    began = time.perf_counter()
    async for _ in tallies(workers, 1, trial, 1000):
        pass
    return time.perf_counter() - began


async def measure(_folder):
    fight = melee()
    drawing = milliseconds(partial(picture, fight.encounter, fight.scene.house))
    yield Figure("Drawing the map of a 24-fighter melee", drawing, "ms", 50)
    for type in "Starfury", "Omega", "Shadow class 20":
        ships = Fight()
        ships.add(type, "Shown")
        drawing = milliseconds(partial(control_sheet, ships["Shown"], INK))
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
