"""The house ships, the printed sheets, and what a fleet costs."""

import pytest

from rules.games.fleet.design import Blueprint, design, design_price, fleet_total
from rules.games.fleet.volley import VolleyFired
from rules.state.catalogue import Catalogue, Library
from rules.state.fleet.ships import ShipSheet
from rules.state.fleet.weapons import Tech

ONE, TWO, WHITE_STAR = Tech.all(1), Tech.all(2), Tech(weapons=2, defence=4, drive=4)
# Hull, drive, armour, jump drive, weapons and fittings, and then tech's multiple.
NAVIES = {
    "Minbari cruiser": (
        {"mass": 80, "thrust": 4, "tech": TWO, "jump": 5, "groups": 3, "pdaf": 3},
        "2 AA F, 2x2 A PFS, 1x2 B PSA",
        (160 + 320 + 400 / 3 + 30 + 52 + 18 + 60 + 9) * 2,
    ),
    "Centauri destroyer": (
        {"mass": 32, "thrust": 6, "tech": ONE, "jump": 3, "pdaf": 1},
        "1x2 A F, 2x2 B PFS",
        (64 + 96 + 32 + 14 + 36 + 3) * 1.5,
    ),
    "Centauri cruiser": (
        {
            "mass": 60,
            "thrust": 5,
            "armour": 1,
            "tech": ONE,
            "jump": 4,
            "groups": 1,
            "pdaf": 2,
            "adaf": 1,
        },
        "3x2 A PFS, 1x2 B PSA",
        (120 + 300 + 30 + 80 + 78 + 18 + 20 + 16) * 1.5,
    ),
    "Centauri dreadnought": (
        {
            "mass": 100,
            "thrust": 4,
            "armour": 1,
            "tech": ONE,
            "jump": 4,
            "groups": 2,
            "pdaf": 4,
            "adaf": 1,
            "firecons": 4,
        },
        "2x2 A FPA, 2x2 A FSA, 3 heavy railgun F",
        (200 + 400 + 50 + 400 / 3 + 104 + 21 + 40 + 22 + 10) * 1.5,
    ),
    "Narn cruiser": (
        {"mass": 64, "thrust": 5, "armour": 2, "jump": 3, "groups": 1, "pdaf": 3},
        "AA F, 1x2 B PFS, 2 energy mine",
        128 + 320 + 64 + 64 + 15 + 18 + 20 + 20 + 9,
    ),
    "Narn dreadnought": (
        {"mass": 100, "thrust": 5, "armour": 2, "jump": 3, "groups": 1, "pdaf": 3, "firecons": 5},
        "2 AA F, 1x2 A PFS, 3 energy mine",
        200 + 500 + 100 + 100 + 30 + 26 + 30 + 20 + 9 + 20,
    ),
    "White Star": (
        {"mass": 28, "thrust": 6, "tech": WHITE_STAR, "jump": 6, "pdaf": 3},
        "AA F, 2x2 B PFS",
        (56 + 84 + 56 + 15 + 36 + 9) * 3,
    ),
}


def sheet(name):
    return Catalogue().sheet(name, ShipSheet)


@pytest.mark.parametrize("name", NAVIES)
def test_each_house_ship_is_what_the_design_rules_build(name):
    figures, weapons, price = NAVIES[name]
    designed, stock = design(Catalogue(), Blueprint(weapons=weapons, **figures)), sheet(name)
    wording = {"name", "side", "note", "outline", "house", "core", "weapons"}
    assert designed.faults == ()
    assert designed.sheet.model_dump(exclude=wording) == stock.model_dump(exclude=wording)
    fitted = [[(m.names, m.guns, m.arcs) for m in s.weapons] for s in (designed.sheet, stock)]
    assert fitted[0] == fitted[1]
    assert 0 <= stock.points - price < 1
    assert design_price(stock) == stock.points
    assert {"rows", "weapons", "points"} <= set(stock.house)


def test_fleet_totals_use_the_design_price_and_a_sheet_keeps_its_printed_one(fight):
    saratoga = 128 + 384 + 64 + 64 + 36 + 30 + 20 + 6 + 10
    leipzig = 32 + 20 + 8 + 20 + 10 + 3 + 10
    fight.add("Saratoga", "Lexington")
    fight.add("Leipzig", "Hermes")
    fight.add("Shadow class 5", "Shadow")
    fight.do("/fighters launch ship:Lexington")
    assert fleet_total(fight.encounter.units) == saratoga + leipzig + 1500
    assert f"**Earth** · {saratoga + leipzig} points" in fight.board()
    fight.do("/unit show unit:Hermes")
    assert f"157 points · {leipzig} by the design rules" in fight.text


@pytest.mark.parametrize(
    ("refit", "points"),
    [
        ("tech:2", 1484),
        ("telepaths:10", 742 + 100),
        ("tech:1 weapons:energy mine", (742 + 10) * 1.5),
        ("missiles:1 3", 742 + 2 * 60),
    ],
)
def test_a_refit_changes_the_price_as_the_design_rules_would(fight, refit, points):
    fight.add("Saratoga", "Lexington")
    fight.do(f"/refit unit:Lexington {refit}")
    assert fight["Lexington"].sheet.points == points
    assert f"{points:,.0f} points" in fight.text


def test_undoing_a_refit_by_another_gives_the_price_back(fight):
    fight.add("Saratoga", "Lexington")
    fight.do("/refit unit:Lexington tech:2 telepaths:10")
    fight.do("/refit unit:Lexington tech:0 telepaths:none")
    assert fight["Lexington"].sheet.points == 742


def test_any_ship_can_be_given_launchers(fight):
    built = design(Catalogue(), Blueprint(mass=30, thrust=4, missiles="1 3"))
    assert ([tube.missile for tube in built.sheet.launchers], built.used) == ([1, 3], 12)
    fight.add("Freighter", "Trader")
    assert "1, 2 or 3" in fight.refused("/refit unit:Trader missiles:4")
    fight.do("/refit unit:Trader missiles:2")
    assert "launcher 1: class 2" in fight.text


@pytest.mark.parametrize(
    ("name", "rows"), [("Sun-Tsu", (4, 4, 5, 5)), ("Nelson", (4, 5, 5, 5)), ("Leipzig", (4, 4, 5))]
)
def test_as_printed_takes_the_printed_rows(fight, name, rows):
    fight.house("ship-sheets", "as-printed")
    fight.add(name, "Ship")
    assert fight["Ship"].sheet.rows == rows != sheet(name).rows
    assert [mount.arcs for mount in fight["Ship"].sheet.weapons][-2:] == ["FA", "FA"]


def test_as_printed_an_omega_fires_both_megabatteries_ahead_even_as_a_type(fight):
    fight.house("ship-sheets", "as-printed")
    fired = fight.do("/volley ship:Omega target:Saratoga range:11").one(VolleyFired)
    assert fired.volley.dice == 32 + 4


def test_as_printed_leaves_homebrew_of_the_same_name_alone(fight):
    own = sheet("Nelson").model_copy(update={"rows": (9, 9)})
    fight.scene.catalogue = Catalogue(lambda: [Library(types=(own,))])
    fight.house("ship-sheets", "as-printed")
    fight.add("Nelson", "Ship")
    assert fight["Ship"].sheet.rows == (9, 9)
