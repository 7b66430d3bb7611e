"""What the autopilot thinks an enemy is worth, and how it shares out guns and groups."""

import pytest

from rules.games.fleet.autopilot.choices import sorties
from rules.games.fleet.broadside import FireBroadside
from rules.games.fleet.estimates import target_value
from tests.support.fight import PLAYER


def place(fight, name, x, y):
    fight[name].position = fight[name].position.model_copy(update={"x": x, "y": y})


def shares(fight, targets):
    plan = FireBroadside(ship="Red", targets=targets).plan(fight.scene)
    return {s.aim.target.name: (len(s.mounts), len(s.launchers)) for s in plan.shares}


def first_choice(fight, group):
    move = next(sorties(fight.scene, fight[group])).move
    return getattr(move, "target", move.verb)


@pytest.fixture
def gunline(fight):
    """Red has eight C batteries, each of which does 2/3 of a point at the assumed range."""
    fight.add("Freighter", "Red", side="Earth", firecons=3)
    fight.add("Nelson", "Blue", 2, "Mars")
    fight.do(f"/refit unit:Red weapons:{', '.join(['C F'] * 8)}")
    return fight


def test_an_enemy_is_worth_its_dice_for_each_box_and_far_more_if_wanted(gunline):
    """A Nelson has 8 dice and 22 boxes, and any hull counts as one die more."""
    red, blue = gunline["Red"], gunline["Blue 1"]
    assert target_value(gunline.encounter, red, blue) == pytest.approx(9 / 22)
    gunline.do("/autopilot side:Earth mode:off target:Blue 1")
    assert target_value(gunline.encounter, red, blue) == pytest.approx(1000 * 9 / 22)


@pytest.mark.parametrize(("boxes", "guns"), [(1, 4), (2, 6)])
def test_a_broadside_gives_a_cripple_a_margin_and_the_next_target_the_rest(gunline, boxes, guns):
    """The margin is 30% and one point more."""
    gunline["Blue 1"].damage = 22 - boxes
    assert shares(gunline, "Blue 1, Blue 2") == {"Blue 1": (guns, 0), "Blue 2": (8 - guns, 0)}


def test_with_one_firecon_the_cripple_gets_it_all(gunline):
    gunline["Blue 1"].damage, gunline["Red"].failures = 21, {"firecon": 2}
    assert shares(gunline, "Blue 1, Blue 2") == {"Blue 1": (8, 0)}


@pytest.mark.parametrize(("inches", "mines"), [(7, 0), (8, 2), (24, 2), (25, 0)])
def test_energy_mines_are_thrown_from_a_safe_range_with_a_firecon_each(gunline, inches, mines):
    gunline.do("/refit unit:Red weapons:A F, 3 energy mine")
    assert shares(gunline, f"Blue 1 at {inches}")["Blue 1"][1] == mines


def test_more_fire_at_one_target_takes_no_more_firecons(gunline):
    gunline.encounter.turn, gunline["Red"].failures = 1, {"firecon": 1}
    for gun, target in enumerate(["Blue 1", "Blue 1", "Blue 2"], 1):
        gunline.do(f"/volley ship:Red target:{target} weapons:C battery {gun}")
    assert gunline["Red"].engaged == [gunline["Blue 1"].id, gunline["Blue 2"].id]


@pytest.fixture
def wings(line):
    """Achilles has launched four groups, Red, and Rebel one, Blue."""
    line.do("/fighters launch ship:Achilles name:Red")
    line.do("/fighters launch ship:Rebel name:Blue")
    return line


def test_a_group_goes_for_the_enemy_that_it_can_reach(wings):
    place(wings, "Rogue", 10, 10)
    assert first_choice(wings, "Red 1") == "Rogue"


@pytest.mark.parametrize(("inches", "target"), [(12, "Blue 1"), (13, "Achilles")])
def test_a_group_on_guard_goes_only_for_groups_that_come_near(wings, inches, target):
    wings.do("/habit unit:Achilles about:fighter groups way:guard")
    place(wings, "Blue 1", 0, inches)
    assert first_choice(wings, "Red 1") == target


def test_a_group_that_is_told_to_land_does_so_or_flies_to_its_carrier(wings):
    wings.do("/habit unit:Achilles about:fighter groups way:land")
    place(wings, "Red 1", 0, -3)
    place(wings, "Red 2", 0, -4)
    assert [first_choice(wings, f"Red {n}") for n in (1, 2)] == ["fighters land", "Achilles"]


def test_groups_fan_out_on_both_sides_four_inches_from_their_target(wings):
    place(wings, "Rebel", 0, 10)
    for number in (1, 2, 3):
        place(wings, f"Red {number}", 0, 0)
    wings.do("/fighters send group:Red 1, Red 2, Red 3 target:Rebel")
    spots = sorted(wings[f"Red {number}"].position.point for number in (1, 2, 3))
    assert [(round(x, 1), round(y, 1)) for x, y in spots] == [(-2.6, 6.9), (0, 6), (2.6, 6.9)]


@pytest.mark.parametrize(("inches", "attacks"), [(18, True), (19, False)])
def test_a_group_flies_twelve_inches_and_attacks_from_six(wings, inches, attacks):
    place(wings, "Rebel", 0, inches)
    place(wings, "Red 1", 0, 0)
    wings.do("/fighters send group:Red 1 target:Rebel")
    assert wings["Red 1"].position.point == pytest.approx((0, 12))
    assert bool(wings["Red 1"].attacking) == attacks


def test_a_group_lands_only_on_its_own_side_and_only_in_place_of_its_move(wings):
    place(wings, "Red 1", 0, 29)
    assert "not of Red 1's side" in wings.refused("/fighters land group:Red 1 ship:Rebel")
    wings.do("/fighters send group:Red 2 target:Achilles")
    assert "has flown this turn" in wings.refused("/fighters land group:Red 2")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/fighters attack target:Blue 1", "launch a group first"),
        ("/energy-mine target:Blue 1", "name a target, and fire from your own"),
    ],
)
def test_an_attack_with_nothing_to_make_it_is_practice_and_says_why(gunline, line, advice):
    gunline.do(line, PLAYER)
    assert gunline.outcome.practice
    assert advice in gunline.scene.for_real


def test_a_launcher_or_a_telepath_counts_as_six_dice(gunline):
    gunline.do("/refit unit:Blue 1 telepaths:9 missiles:1")
    assert target_value(gunline.encounter, gunline["Red"], gunline["Blue 1"]) == pytest.approx(
        21 / 22
    )


def test_a_firecon_that_has_been_used_takes_no_new_target(gunline):
    gunline.encounter.turn, gunline["Red"].failures = 1, {"firecon": 1}
    gunline.add("Nelson", "Blue 3", side="Mars", damage=21)
    gunline.do("/volley ship:Red target:Blue 1 weapons:C battery 1")
    assert shares(gunline, "Blue 3, Blue 2") == {"Blue 3": (7, 0)}
    gunline.do("/broadside ship:Red targets:Blue 3, Blue 2")
    assert "Blue 2 is passed over" in gunline.text
    assert "Too many targets" in gunline.refused("/broadside ship:Red targets:Blue 2")


def test_groups_do_not_all_go_for_one_cripple(wings):
    for name, x in (("Rebel", -2), ("Rogue", 2)):
        place(wings, name, x, 10)
    wings["Rebel"].damage, wings["Rogue"].damage = 45, 42
    assert first_choice(wings, "Red 2") == "Rebel"
    wings.do("/fighters send group:Red 1 target:Rebel")
    assert first_choice(wings, "Red 2") == "Rogue"


def test_a_group_prefers_a_ship_in_reach_to_a_riper_one_a_turn_farther_off(wings):
    place(wings, "Red 1", 0, 0)
    place(wings, "Rebel", 0, 18)
    place(wings, "Rogue", 0, 19)
    wings["Rogue"].damage = 24
    assert first_choice(wings, "Red 1") == "Rebel"
