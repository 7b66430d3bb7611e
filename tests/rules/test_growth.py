"""Ten times as much takes about ten times the work, where a quadratic would take a hundred."""

import json
from functools import partial

import pytest

from rules.engine.game import Defaulted
from rules.files.export import read_encounter
from rules.files.homebrew import read_homebrew
from rules.files.upload import Upload
from rules.games import CLOCK
from rules.games.fleet.volley import FireVolley
from rules.state.catalogue import Catalogue, Library
from rules.state.encounter import Decision
from tests.support.fight import Fight
from tests.support.work import growth, lines_run

REFIT = {f"weapons.{n}.guns": 2 for n in range(1, 21)}


def with_homebrew(**entries):
    fight = Fight()
    fight.scene.catalogue = Catalogue(lambda: [Library(**entries)])
    return fight


def upload(**fields):
    return Upload.of("file.json", json.dumps(fields).encode())


def starting(*units):
    return partial(with_homebrew(scenarios=[{"name": "big", "units": units}]).start, "big")


def test_a_scenarios_figures_are_worked_out_once_for_all_of_a_line():
    def refitted(count):
        return starting({"type": "Shadow class 20", "count": count, "figures": REFIT})

    assert growth(refitted, 25) < 3


def test_many_figures_cost_little_more_than_one():
    one = starting({"type": "Shadow class 20", "figures": {"weapons.1.guns": 2}})
    one()
    assert lines_run(starting({"type": "Shadow class 20", "figures": REFIT})) < 2 * lines_run(one)


@pytest.mark.parametrize(
    "units",
    [
        lambda n: [{"type": "Starfury", "count": n}],
        lambda n: [{"type": "Starfury"}] * n,
        lambda n: [{"type": "Frazi", "name": f"P{i}", "side": f"S{i}"} for i in range(n)],
    ],
    ids=["one line", "numbered lines", "named lines"],
)
def test_checking_a_scenario_grows_with_its_units(units):
    def checking(size):
        return partial(read_homebrew, upload(scenarios=[{"name": "big", "units": units(size)}]))

    assert growth(checking, 25) < 11


def test_checking_homebrew_grows_with_its_entries():
    def checking(size):
        ship = {"kind": "ship", "rows": [1]}
        types = [ship | {"name": f"T{n}", "aliases": [f"U{n}"]} for n in range(size)]
        plans = [{"name": f"S{n}", "units": [{"type": "U0"}]} for n in range(size)]
        return partial(read_homebrew, upload(types=types, scenarios=plans))

    assert growth(checking, 25) < 11


def hulk_with_decisions(size):
    fight = Fight()
    fight.add("Omega", "Hulk")
    asked = {"kind": "railguns", "unit": fight["Hulk"].id, "choices": ["hold"]}
    fight.encounter.decisions = [Decision(id=n + 1, **asked) for n in range(size)]
    return fight


def test_the_next_turn_grows_with_the_decisions_that_wait():
    def advancing(size):
        return partial(CLOCK.advance, hulk_with_decisions(size).scene)

    assert growth(advancing, 250, times=4) < 4.5


def test_the_next_turn_takes_every_default_however_many_wait():
    fight = hulk_with_decisions(600)
    assert (len(fight.next().all(Defaulted)), fight.encounter.decisions) == (600, [])


def test_checking_an_export_grows_with_its_decisions():
    def checking(size):
        encounter = hulk_with_decisions(size).encounter.model_dump(mode="json")
        for decision in encounter["decisions"]:
            decision["choices"] = [f"intercept {decision['id']}"]
        file = upload(format="babcom-encounter", version=2, encounter=encounter)
        return partial(read_encounter, file)

    assert growth(checking, 10) < 11


def volley_odds(mounts):
    mount = {"type": "big", "guns": 4, "figures": {"bands": [10], "band": 50}}
    ship = {"kind": "ship", "name": "Beam", "rows": [50], "weapons": [mount] * mounts}
    order = FireVolley.order("Beam", "Omega", "5")
    return partial(with_homebrew(types=[ship]).do, order, odds=True)


def test_the_odds_of_a_volley_grow_with_its_guns():
    assert growth(volley_odds, 2) < 11


def test_the_odds_of_1600_dice_are_exact():
    """A die scores 0, 0, 0, 1, 1 or 2."""
    (odds,) = volley_odds(40)()
    spread = odds.spread
    assert 3 * spread.mean() == 2 * 1600
    assert 2**1600 * spread.probability(0) == 6**1600 * spread.probability(3200) == 1
