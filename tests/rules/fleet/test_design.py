import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.refusal import Refusal
from rules.games.fleet.design import Blueprint, design, read_fits
from rules.state.catalogue import Catalogue, Library
from rules.state.fleet.weapons import Tech


def designed(catalogue=None, **figures):
    return design(catalogue or Catalogue(), Blueprint(**figures))


@pytest.mark.parametrize(
    ("mass", "rows", "firecons", "points"),
    [
        (18, (4, 5), 1, 36 + 18),
        (19, (3, 3, 3), 2, 38 + 38),
        (36, (6, 6, 6), 2, 72 + 72),
        (38, (4, 5, 5, 5), 3, 76 + 152),
        (100, (12, 12, 13, 13), 3, 200 + 400),
        (102, (12, 13, 13, 13), 3, 204 + 816),
    ],
)
def test_mass_sets_the_rows_the_firecons_and_the_price_of_a_drive(mass, rows, firecons, points):
    sheet = designed(mass=mass, thrust=4).sheet
    assert (sheet.rows, sheet.firecons, sheet.points) == (rows, firecons, points)


@pytest.mark.parametrize(
    ("figures", "mass", "points"),
    [
        ({"weapons": "A PFS"}, 3, 13),
        ({"weapons": "1x3 B F"}, 4, 15),
        ({"weapons": "1x4 C FPSA"}, 2.5, 24),
        ({"weapons": "AA 1F 1A"}, 10, 30),
        ({"weapons": "railgun 2 FP, energy mine"}, 7, 17),
        ({"pdaf": 2, "adaf": 1}, 5, 16),
        ({"groups": 2, "firecons": 4}, 15, 50),
        ({"telepaths": "10 3"}, 0, 109),
        ({"jump": 2}, 5, 27),
    ],
)
def test_each_system_has_its_mass_and_price(figures, mass, points):
    ship = designed(mass=40, thrust=0, **figures)
    assert (ship.used, ship.points) == (mass, 80 + points)


def test_the_highest_of_mixed_levels_sets_space_and_price():
    ship = designed(mass=40, thrust=4, armour=2, tech=Tech(weapons=2, defence=4, drive=3))
    assert (ship.blueprint.space, ship.points) == (28, (80 + 160 + 40) * 3)
    assert (ship.sheet.armour, ship.sheet.full_thrust) == ((5, 5), 4 - 2 + 1)


def test_every_broken_rule_is_named():
    weapons = "1x3 A F, 1x2 AA FP, energy mine A, energy mine"
    ship = designed(mass=10, thrust=1, armour=2, weapons=weapons, telepaths="13")
    wanted = [
        "23.5 space",
        "thrust 2",
        "at most 2",
        "in a turret",
        "1 arc",
        "fore",
        "firecon",
        "13",
    ]
    assert ship.sheet is None
    assert [word in fault for word, fault in zip(wanted, ship.faults, strict=True)] == [True] * 8


@pytest.mark.parametrize(
    ("typed", "mounts"),
    [
        ("2×2 A (PFS)", [("A battery", 2, "PFS")] * 2),
        ("a a; 2x aa", [("A battery", 1, "A"), *[("megabattery", 1, "F")] * 2]),
        ("1x2 b battery p/f/s", [("B battery", 2, "PFS")]),
        ("class 3 railgun 2F", [("heavy railgun", 1, "F")] * 2),
    ],
)
def test_weapons_are_read_as_people_write_them(typed, mounts):
    assert [(f.weapon.name, f.guns, f.arcs) for f in read_fits(Catalogue(), typed)] == mounts


@pytest.mark.parametrize(("typed", "why"), [("2 lasers", "a list like"), ("41 C", "at most 40")])
def test_a_list_of_weapons_that_cannot_be_used_says_why(typed, why):
    with pytest.raises(Refusal, match=why):
        read_fits(Catalogue(), typed)


def test_a_homebrew_weapon_is_copied_into_the_ship():
    ion = {"kind": "ship-weapon", "name": "Ion", "bands": [5], "band": 9, "mass": 4, "points": 7}
    ship = designed(Catalogue(lambda: [Library(types=[ion])]), mass=20, thrust=0, weapons="ion")
    weapon = ship.sheet.mounts["Ion 1"].weapon
    assert (ship.points, weapon.reach, weapon.at(9)) == (47, 9, 5)


@given(
    st.integers(4, 500),
    st.integers(0, 8),
    st.lists(st.sampled_from([*"ABCFPSx×(),/09 ", "AA", "2x2 ", "railgun", "mine"])).map("".join),
)
def test_any_design_is_priced_or_refused(mass, armour, weapons):
    try:
        ship = designed(mass=mass, thrust=4, armour=armour, weapons=weapons)
    except Refusal:
        return
    assert ship.points > 2 * mass
    assert ship.faults or (ship.used <= mass / 2 and sum(ship.sheet.rows) == mass // 2)
