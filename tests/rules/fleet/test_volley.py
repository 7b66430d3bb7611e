import pytest

from rules.basics.geometry import Position
from rules.engine.damage import Damaged
from rules.games.fleet.volley import FireVolley, VolleyFired
from rules.games.on_the_map import zones
from rules.games.shared.units import DamageUnits
from tests.support.fight import PLAYER


@pytest.fixture
def duel(fight):
    fight.add("Omega", "Agamemnon")
    fight.add("Omega", "Pollux", side="Clark")
    fight.add("Shadow class 5", "Shadow")
    return fight


def planned(fight, *inputs, **options):
    return fight.do(FireVolley.order(*inputs), **options).one(VolleyFired).volley


@pytest.mark.parametrize(
    ("range", "arc", "dice"),
    [
        ("11", "fore", 32),
        ("11", "port", 20),
        ("11", "3", 20),
        ("11", "aft", 20),
        ("12", None, 32),
        ("12.1", "f", 20),
        ("24", "fore", 19),
        ("36", "fore", 7),
        ("54", "fore", 2),
    ],
)
def test_every_weapon_that_bears_rolls_its_dice_for_the_range(duel, range, arc, dice):
    assert planned(duel, "Agamemnon", "Pollux", range, arc).dice == dice


def test_a_shadow_takes_two_dice_from_each_weapon_until_it_is_held(duel):
    free = planned(duel, "Agamemnon", "Shadow", "11")
    duel["Shadow"].held = 1
    held = planned(duel, "Agamemnon", "Shadow", "11")
    assert (free.dice, free.scoring.per_volley) == (6, -4)
    assert (held.dice, held.scoring.per_volley) == (32, -4)


def test_a_shadow_adds_dice_and_reach_but_not_beyond_its_last_band(duel):
    assert planned(duel, "Shadow", "Omega", "26").dice == 5 * 6
    assert planned(duel, "Shadow", "Omega", "62").dice == 5 * 4
    assert 'out of range beyond 62"' in duel.refused(FireVolley.order("Shadow", "Omega", "63"))


@pytest.mark.parametrize(
    ("reading", "damage"), [("per-volley", 5), ("per-weapon", 7), ("per-die", 7)]
)
def test_a_tech_bonus_goes_where_the_house_rule_says(duel, reading, damage):
    duel.house("tech-damage", reading)
    duel.add("Saratoga", "Valerius", **{"tech.weapons": 1})
    # Four B batteries score 2, 1, 0 and 1. With +1 a face they score 3, 2, 1 and 1.
    shot = duel.do(FireVolley.order("Valerius", "Pollux", "5", None, "B"), dice="6 3 5 1 3 2 4 1")
    assert shot.one(Damaged).boxes == damage


@pytest.mark.parametrize(
    ("reading", "damage"), [("per-volley", 20), ("per-weapon", 8), ("per-die", 0)]
)
def test_a_held_shadow_keeps_its_damage_reduction(duel, reading, damage):
    duel.house("tech-damage", reading)
    duel["Shadow"].held = 2
    duel.do(FireVolley.order("Agamemnon", "Shadow", "11", None, "A"), dice="6 " * 12)
    assert duel["Shadow"].damage == damage


def test_a_bonus_needs_a_point_scored(duel):
    duel.do(FireVolley.order("Shadow", "Pollux", "5", None, "AA 1"), dice="1 2 3 1 2 3")
    assert duel["Pollux"].damage == 0
    assert "miss" in duel.text


def test_armour_fills_first_and_thresholds_follow_the_sheet(duel):
    duel.add("Leipzig", "Frigate")
    dice = "6 6 6 6  4 1 1 1 1 1 6 5"
    hit = duel.do(FireVolley.order("Agamemnon", "Frigate", "5", None, "AA"), dice=dice).one(Damaged)
    assert (hit.boxes, hit.rows, hit.check.number) == (8, 1, 4)
    assert hit.check.failed == ("C battery 1", "firecon", "drive")
    assert duel["Frigate"].thrust == 2


def test_each_firecon_takes_one_target_and_each_turret_fires_once(duel):
    duel.add("Saratoga", "Foe", count=4, side="Clark")
    duel.next()
    for target, turret in (("Foe 1", "B 1"), ("Foe 2", "B 2"), ("Foe 3", "B battery 3")):
        assert planned(duel, "Agamemnon", target, "5", None, turret).dice == 4
    assert "Too many targets" in duel.refused(FireVolley.order("Agamemnon", "Foe 4"))
    assert "already fired" in duel.refused(
        FireVolley.order("Agamemnon", "Foe 1", None, None, "B 2")
    )
    assert planned(duel, "Agamemnon", "Foe 1", "5").dice == 20
    duel.next()
    assert planned(duel, "Agamemnon", "Foe 4", "5").dice == 32


def test_splitting_a_volley_earns_no_second_bonus(duel):
    duel.next()
    first, second = (planned(duel, "Shadow", "Pollux", "60", None, f"AA {n}") for n in (1, 2))
    assert (first.scoring.per_volley, second.scoring.per_volley) == (4, 0)


@pytest.mark.parametrize(
    ("inputs", "why"),
    [
        (("Agamemnon", "Agamemnon"), "itself"),
        (("Agamemnon", "Pollux, Shadow"), "Too many targets"),
        (("Agamemnon", "Fighter group"), "/point-defence"),
        (("Agamemnon", "Pollux", "5", "aft", "A"), "A battery 1 or A battery 2: nothing bears aft"),
        (("Agamemnon", "Pollux", "5", "up"), "no arc called"),
        (("Agamemnon", "Pollux", "5", None, "laser"), "no weapon called"),
        (("Leipzig", "Shadow"), "no dice"),
        (("Omega", "Shadow", None, None, None, None, True), "not held"),
        (("Omega", "Omega", None, None, None, None, True), "Only a Shadow"),
        (("Freighter", "Pollux"), "no batteries"),
    ],
)
def test_a_volley_that_cannot_be_fired_says_why(duel, inputs, why):
    assert why in duel.refused(FireVolley.order(*inputs))


def test_lost_weapons_and_firecons_do_not_fire(duel):
    duel.do(DamageUnits.order("Agamemnon", None, "A battery 1"))
    assert planned(duel, "Agamemnon", "Pollux", "11").dice == 26
    duel["Agamemnon"].failures["firecon"] = 3
    assert "no working firecon" in duel.refused(FireVolley.order("Agamemnon", "Pollux"))


def test_a_ship_that_loses_its_last_firecon_cannot_go_on_firing(duel):
    duel.next()
    duel.do(FireVolley.order("Agamemnon", "Pollux", weapons="A"))
    duel["Agamemnon"].failures["firecon"] = 3
    assert "no working firecon" in duel.refused(FireVolley.order("Agamemnon", "Pollux"))


def test_a_forced_second_volley_fires_only_what_bears(duel):
    duel.next()
    duel.do(FireVolley.order("Agamemnon", "Shadow", "11", "port"))
    duel["Agamemnon"].used |= dict.fromkeys(duel["Agamemnon"].sheet.mounts, 1)
    assert planned(duel, "Agamemnon", "Pollux", "11", "port", force=True).dice == 20


@pytest.mark.parametrize(
    ("x", "y", "arc", "dice"),
    [(0, 11, "port", 20), (11, 0, "fore", 32), (-20, 0, "aft", 11), (5, 5, "fore and port", 32)],
)
def test_the_map_gives_the_range_and_the_arc(duel, x, y, arc, dice):
    duel["Agamemnon"].position = Position(x=0, y=0, facing=3)
    duel["Pollux"].position = Position(x=x, y=y)
    plan = planned(duel, "Agamemnon", "Pollux")
    assert (str(plan.arc), plan.dice, plan.range.source) == (arc, dice, "map")


def test_a_typed_range_keeps_the_maps_arc_and_a_typed_arc_its_range(duel):
    duel["Agamemnon"].position = Position(x=0, y=0)
    duel["Pollux"].position = Position(x=-30, y=0)
    assert planned(duel, "Agamemnon", "Pollux", "11").dice == 20
    assert planned(duel, "Agamemnon", "Pollux", None, "fore").dice == 7
    assert duel.scene.notes.overrode_map


def test_a_shadows_battery_kills_fighters_with_its_damage_bonus(duel):
    duel.add("Fighter group", "Alpha")
    duel.do(FireVolley.order("Shadow", "Alpha", "5", None, "AA 1"), dice="1 4 1 1 1 1")
    assert duel["Alpha"].losses == 1 + 4


def test_a_player_cannot_choose_the_enemys_interceptors(duel):
    duel.claim("Agamemnon")
    order = FireVolley.order("Agamemnon", "Pollux", intercept=0)
    assert "owner decides" in duel.refused(order, PLAYER)


def test_better_weapons_draw_a_ships_range_bands_farther_out(mapped):
    def edges():
        arcs = zones(mapped.encounter, mapped.scene.house, mapped["Hermes"])
        return [band[0] for band in next(arc for arc in arcs if "dice" in arc).bands]

    plain = edges()
    mapped.do("/refit unit:Hermes tech-weapons:2")
    assert edges() == [edge + 4 for edge in plain]
