"""What the autopilot does with a fleet."""

import pytest

from rules.analysis.simulation import hand_over, play_turn, prepare, simulate
from rules.basics.geometry import Point, closest_approach
from rules.games.fleet.autopilot.choices import broadsides, groups_to_launch
from rules.games.fleet.autopilot.destinations import ranked_courses
from rules.games.fleet.autopilot.retreat import wants_out
from rules.games.fleet.estimates import MINE_MEAN, mean_of
from rules.games.fleet.volley import FireVolley, volley_damage
from rules.state.fleet.battle import Group, Mine
from tests.support.fleet_mirror import fleet_match, line_up


def test_it_beats_random_play():
    assert [fleet_match("vector", seed) for seed in range(2)] == ["Auto"] * 2


@pytest.mark.parametrize("reading", ["per-volley", "per-weapon", "per-die"])
@pytest.mark.parametrize("pair", [("Omega", "Minbari cruiser"), ("White Star", "Saratoga")])
def test_its_averages_are_those_of_the_exact_odds(fight, reading, pair):
    fight.house("tech-damage", reading)
    volley, _ = FireVolley(ship=pair[0], target=pair[1], range="11").plan(fight.scene)
    mean = mean_of(tuple(gun.dice for gun in volley.guns), volley.scoring)
    assert mean == pytest.approx(float(volley_damage(volley).mean()))


def test_an_energy_mines_average():
    dice = [
        3 if far == drift else max(0, 3 - far // 2) for far in range(1, 7) for drift in range(1, 7)
    ]
    assert pytest.approx(3.5 * sum(dice) / 36) == MINE_MEAN


def test_it_turns_to_bring_its_guns_round_and_closes(fight):
    line_up(fight, ["Nelson"], apart=-40)
    fight.do("/unit edit unit:Random 1 field:thrust value:0")
    fight.do("/place unit:Random 1 x:0 y:-40 speed:0")
    hand_over(fight.encounter)
    for _ in range(10):
        play_turn(fight.scene)
    assert fight["Random 1"].damage
    assert fight.encounter.map.distance(fight["Auto 1"], fight["Random 1"]) < 24


def test_it_keeps_out_of_reach_of_an_enemy_that_it_outranges(fight):
    line_up(fight, ["Nelson"], apart=60)
    fight.do("/unit edit unit:Random 1 field:thrust value:0")
    fight.do("/place unit:Random 1 x:0 y:60 speed:0")
    fight.do("/refit unit:Auto 1 weapons:2 AA F")
    hand_over(fight.encounter)
    for _ in range(8):
        play_turn(fight.scene)
    assert (fight["Auto 1"].damage, fight["Random 1"].out) == (0, "destroyed")


def test_it_fires_first_at_the_ship_that_is_already_hurt(line):
    line.do("/unit damage unit:Rogue amount:15")
    assert next(broadsides(line.scene, line["Achilles"])).move.targets == "Rogue"


@pytest.mark.parametrize("movement", ["none", "vector"])
def test_a_beaten_side_opens_a_point_and_leaves_by_it(fight, movement):
    line_up(fight, ["Iriquois"], movement)
    fight.do("/unit edit unit:Random 1 field:rows value:99 99")
    fight["Random 1"].failures = dict.fromkeys(fight["Random 1"].sheet.mounts, 9)
    fight["Random 1"].failures |= {"firecon": 9, "drive": 9}
    fight.add("Omega", "Far", side="Random", helm="vector", thrust=0, firecons=0, bays=0)
    if movement != "none":
        fight.do("/place unit:Random x:90 y:90 speed:0")
    fight["Auto 1"].damage = 12
    hand_over(fight.encounter)
    verdicts = [play_turn(fight.scene) for _ in range(3)]
    assert (fight["Auto 1"].hyperspace, verdicts[-1].winners) == (True, ("Random",))


def test_a_beaten_shadow_leaves_at_will(ambush):
    ambush["Shadow"].damage = 200
    hand_over(ambush.encounter)
    play_turn(ambush.scene)
    assert ambush["Shadow"].hyperspace


def test_with_no_map_a_ship_cannot_break_off_from_a_faster_one(ambush):
    ambush.do("/standing orders:break off unit:Hermes, Shadow")
    ambush.do("/unit edit unit:Earth field:bays value:0")
    ambush.next()
    assert (ambush["Hermes"].fate, ambush["Shadow"].fate) == (None, "escaped")


def test_the_one_off_autopilot_takes_only_what_is_due_of_a_fleet(line, due):
    line.do("/autopilot side:Mars")
    assert due() == ("orders", ["Achilles", "Juno", "Rebel"])
    assert "waiting on Achilles, Juno and Rebel" in line.refused("/autopilot side:Mars")


def test_a_simulation_plays_on_the_map_unless_it_is_given_a_range(line):
    assert prepare(line.scene, 1).assumed == {}
    line.do("/unit remove unit:Achilles, Rebel")
    line.do("/unit edit unit:Juno, Rogue field:bays value:0")
    assert simulate(prepare(line.scene, 1, "60"), 1, seed=1).wins == {None: 1}
    assert None not in simulate(prepare(line.scene, 2, "10"), 2, seed=1).wins


@pytest.mark.parametrize(("mode", "fate"), [("on", "escaped"), ("off", None)])
def test_its_groups_flee_once_their_last_ship_is_gone(line, mode, fate):
    line.do("/fighters launch ship:Rogue name:Red")
    line.do(f"/autopilot side:Mars mode:{mode}")
    line.do("/unit damage unit:Rogue amount:99")
    line.next()
    assert line["Red 1"].out is None
    line.do("/unit damage unit:Rebel amount:99")
    line.next()
    assert (line["Red 1"].out, line["Red 1"].lost) == (fate, False)


def test_only_the_ship_that_an_objective_names_runs_and_keeps_its_groups_in(fight):
    fight.add("Omega", "Red", 2, "Earth")
    fight.add("Omega", "Blue", side="Mars")
    fight.do("/objective side:Earth goal:escape unit:Red 1")
    fight.next()
    ships = fight["Red 1"], fight["Red 2"]
    assert [wants_out(fight.encounter, ship) for ship in ships] == [True, False]
    assert [groups_to_launch(fight.scene, ship) > 0 for ship in ships] == [False, True]


@pytest.mark.parametrize("allied", [True, False])
def test_an_ally_is_spared_by_mines_and_guarded_by_adaf(fight, allied):
    fight.encounter.movement = "vector"
    for type, name, side, y in (
        ("Omega", "Red", "Earth", 4),
        ("Omega", "Green", "Narn", 0),
        ("Mine", "Trap", "Earth", 2),
        ("Fighter group", "Swarm", "Mars", -5),
    ):
        fight.add(type, name, side=side)
        fight.do(f"/place unit:{name} x:0 y:{y}")
    fight.do("/objective side:Earth goal:defeat" + " allies:Narn" * allied)
    guard = "/point-defence target:Swarm ship:Red friend:Green"
    assert fight.do(guard) if allied else "out of range" in fight.refused(guard)
    fight.do("/move unit:Green orders:+2")
    assert fight["Trap"].spent != allied


@pytest.mark.parametrize(("x", "mines"), [(3, [(0, 0)]), (4, [])])
def test_it_lays_a_mine_where_an_enemy_is_about_to_pass_within_three(fight, x, mines):
    line_up(fight, ["Nelson"])
    fight.do(f"/place unit:Random 1 x:{x} y:8 facing:6 speed:12")
    fight.do("/autopilot side:Auto mode:on")
    fight.next()
    assert [mine.position.point for mine in fight.encounter.all(Mine)] == mines


def test_it_steers_round_a_mine_that_it_can_see(fight):
    def gap():
        course = ranked_courses(fight.scene, fight["Auto 1"])[0]
        return closest_approach(course.path, Point(0, 12))

    line_up(fight, ["Nelson"], apart=90)
    fight.do("/lay-mine ship:Random 1 x:0 y:12 hidden:True")
    assert gap() <= 3
    fight.do("/lay-mine ship:Random 1 x:0 y:12")
    assert gap() > 3


def test_groups_launched_as_a_point_opens_fight_before_they_come_home(ambush):
    ambush.do("/orders orders:Agamemnon: launch 2, jump point; Lexington: hold; Shadow: hold")
    assert [bool(group.attacking) for group in ambush.encounter.all(Group)] == [True, True]
