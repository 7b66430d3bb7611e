"""From the fighter groups' move to damage control."""

import pytest

from rules.engine.turn_order import AutopilotReport
from rules.games.fleet import railguns
from rules.games.fleet.broadside import FireBroadside
from rules.games.fleet.damage_control import PartiesWorked, parties
from rules.games.fleet.defending import SalvoFlak
from rules.games.fleet.energy_mines import MineBlasted, MineLanded
from rules.games.fleet.groups import Strafed, Unopposed
from rules.games.fleet.movement import SidesRolled, roll_when_all_are_in
from rules.games.fleet.point_defence import FlakFired
from rules.games.fleet.volley import VolleyFired
from rules.games.missiles.strikes import SalvoStruck
from rules.state.fleet.battle import Group
from rules.state.missiles import Salvo
from rules.turns.goes import TURN_ORDER
from tests.support.fight import PLAYER, RIVAL, Events


def in_full(events):
    return Events(
        part
        for each in events
        for part in (each.events if isinstance(each, AutopilotReport) else [each])
    )


@pytest.fixture
def raid(line):
    """Three groups of Mars have declared their attack on the Achilles, at a table that types."""
    line.add("Fighter group", "Red", 3, "Mars")
    line.do("/place unit:Red x:-3 y:10")
    line.do("/fighters send group:Red target:Achilles")
    return line


def shares(events):
    return [(each.flak.target.name, *each.flak.weapons) for each in events.all(FlakFired)]


def test_defences_are_spread_evenly_by_default(raid):
    assert shares(raid.do("/defend", PLAYER)) == [("Red 1", 2, 0), ("Red 2", 2, 0), ("Red 3", 0, 2)]
    assert "no PDAF or ADAF left" in raid.refused("/defend", PLAYER)


def test_an_owner_shares_them_out_in_one_answer(raid):
    assert "6 weapons left" in raid.refused("/defend shares:Red 1 x4, Red 2 x3", PLAYER)
    fired = raid.do("/defend shares:Red 3 x5, Red 1", PLAYER)
    assert shares(fired) == [("Red 3", 4, 1), ("Red 1", 0, 1)]


def test_only_adaf_guard_a_friend(raid):
    assert "PDAF guard only" in raid.refused("/defend ship:Juno shares:Red 1 x2")
    assert shares(raid.do("/defend ship:Juno")) == [("Red 1", 0, 1)]


def test_a_fire_too_thin_to_kill_is_gathered_on_fewer(raid):
    raid.do("/refit unit:Red tech:4")
    assert shares(raid.do("/defend", PLAYER)) == [("Red 1", 4, 2)]


def test_defences_fire_unasked_before_the_fighters_land(raid):
    events = in_full(raid.do("/orders orders:-4 ship:Earth, Mars"))
    kinds = [type(event) for event in events if isinstance(event, FlakFired | Strafed)]
    assert kinds == [FlakFired] * 4 + [Strafed] * (len(kinds) - 4)
    assert [each.strike.dice for each in events.all(Strafed)] == [
        group.fighters for group in raid.encounter.fighting(Group)
    ]


def test_an_owner_who_has_asked_is_called_and_the_attack_waits(raid, due):
    raid.do("/habit about:point defence way:call me", PLAYER)
    raid.do("/orders orders:-4 ship:Earth, Mars")
    assert (due(), raid["Achilles"].damage) == (("point defence", ["Achilles"]), 0)
    assert in_full(raid.do("/defend dice:1 1 1 1 1 1", PLAYER)).all(Strafed)


def test_a_typed_attack_lands_at_once_and_says_that_defences_had_yet_to_fire(raid):
    assert raid.do("/fighters attack group:Red 1 target:Achilles").one(Unopposed)
    raid.house("sequence", "strict")
    assert "yet to fire" in raid.refused("/fighters attack group:Red 2 target:Achilles")
    raid.do("/defend dice:1 1 1 1 1 1", PLAYER)
    assert not raid.do("/fighters attack group:Red 2 target:Achilles").all(Unopposed)


def test_with_automation_off_no_group_is_flown(line):
    line.house("automation", "off")
    line.do("/fighters launch", PLAYER)
    for name in ("Achilles", "Juno", "Rebel", "Rogue"):
        line.do(f"/move unit:{name} orders:hold")
    assert {(g.position.y, g.attacking) for g in line.encounter.all(Group)} == {(0, None)}


def test_a_full_thrust_ships_salvo_meets_the_defences_and_then_lands(line):
    line.do("/refit unit:Rebel missiles:1")
    line.do("/orders orders:missiles at Juno", RIVAL)
    assert not line.encounter.all(Salvo)
    events = in_full(line.do("/orders orders:hold ship:Earth, Rogue"))
    shots, struck = events.all(SalvoFlak), events.all(SalvoStruck)
    assert (shots[0].ship.name, len(shots[0].faces)) == ("Achilles", 2)
    left = max(0, 6 - sum(max(0, face - 2) for each in shots for face in each.faces))
    assert [each.strike.blast.missiles for each in struck] == [left] * bool(left)


def test_sides_that_tie_roll_again(line):
    for name in ("Achilles", "Juno", "Rebel", "Rogue"):
        line[name].used["moved"] = 1
    line.scene.dice = line.scene.dice.retyped("4 4 2 5")
    assert roll_when_all_are_in(line.scene) == [SidesRolled((("Mars", (4, 5)), ("Earth", (4, 2))))]


def test_the_sides_take_turns_to_fire_one_ship(line, due):
    first, second = [
        side for side, _ in line.do("/orders orders:hold ship:Earth, Mars").one(SidesRolled).rolls
    ]
    sides = []
    while due()[0] == "ships fire":
        ship = line[due()[1][0]]
        sides.append(ship.side)
        line.do(FireBroadside.order("Mars" if ship.side == "Earth" else "Earth", ship.name))
        assert line.scene.notes.out_of_turn == []
    assert sides == [first, second, first, second]


def test_a_side_may_fire_any_of_its_ships_and_the_other_side_must_wait(line, due):
    line.do("/orders orders:hold ship:Earth, Mars")
    line.house("sequence", "strict")
    own, enemy = ("Juno", "Rogue") if due()[1] == ["Achilles"] else ("Rogue", "Juno")
    assert "out of turn" in line.refused(f"/volley ship:{enemy} target:{own}")
    line.do(f"/volley ship:{own} target:{enemy}")
    assert line[due()[1][0]].side == line[enemy].side


def volleys(events):
    return [(each.volley.target.name, each.volley.dice) for each in events.all(VolleyFired)]


def test_a_broadside_fires_each_arc_at_its_own_target(line):
    line.do("/place unit:Rebel x:0 y:11")
    line.do("/place unit:Rogue x:0 y:-11")
    assert volleys(line.do("/broadside targets:Mars", PLAYER)) == [("Rebel", 32), ("Rogue", 4)]
    assert "nothing left that bears" in line.refused("/broadside targets:Mars", PLAYER)


def test_a_broadside_moves_on_from_a_wreck_to_be_as_far_as_the_firecons_allow(fight):
    fight.add("Omega", "Achilles")
    fight.add("Leipzig", "Wreck", 4, "Mars", damage=11)
    fight.next()
    fired = volleys(fight.do("/broadside ship:Achilles targets:Wreck range:11"))
    assert [name for name, _ in fired] == ["Wreck 1", "Wreck 2", "Wreck 3"]
    assert sum(dice for _, dice in fired) == 32


def test_energy_mines_take_a_firecon_each_and_spare_a_friend_near_the_target(line):
    line.add("Narn cruiser", "Narn", side="Earth")
    line.do("/place unit:Narn x:0 y:10")
    line.do("/place unit:Juno x:-3 y:28")
    plan = FireBroadside(targets="Rebel", ship="Narn").plan(line.scene)
    assert (len(plan.volleys), plan.lobs) == (1, [])
    line.do("/place unit:Juno x:9 y:0")
    assert len(line.do("/broadside ship:Narn targets:Rebel").all(MineLanded)) == 2
    assert line["Narn"].used["firecon"] == 3


def test_energy_mines_that_a_wreck_to_be_does_not_need_go_to_the_next_target(line):
    line.add("Narn cruiser", "Narn", side="Earth")
    line.do("/place unit:Narn x:0 y:20")
    line["Rebel"].damage = 47
    for targets, mined in (("Rebel, Rogue", "Rogue"), ("Rebel", "Rebel")):
        plan = FireBroadside(targets=targets, ship="Narn").plan(line.scene)
        assert {lob.target.name for lob in plan.lobs} == {mined}


def test_a_mine_at_a_ship_that_the_guns_destroyed_catches_only_its_neighbour(line):
    line.add("Narn cruiser", "Narn", side="Earth")
    line.do("/place unit:Narn x:0 y:20")
    line["Rebel"].damage = 47
    events = line.do("/broadside ship:Narn targets:Rebel", dice="6 " * 12)
    assert [each.victim.name for each in events.all(MineBlasted)] == ["Rogue", "Rogue"]


@pytest.mark.parametrize(("type", "number"), [("Leipzig", 1), ("Nelson", 2), ("Omega", 3)])
def test_a_ship_has_parties_by_its_size_class(fight, type, number):
    fight.add(type, "Ship")
    assert parties(fight["Ship"]) == number


def test_parties_take_firecons_then_drives_then_weapons_and_restore_on_a_six(line):
    line["Achilles"].failures = {"A battery 1": 1, "PDAF": 1, "drive": 1, "firecon": 1}
    worked = line.do("/damage-control dice:5 6 1", PLAYER).one(PartiesWorked)
    assert worked.rolls == (("firecon", 5), ("drive", 6), ("A battery 1", 1))
    assert worked.restored == ("drive",)
    assert line["Achilles"].failures == {"A battery 1": 1, "PDAF": 1, "firecon": 1}
    assert "already used" in line.refused("/damage-control", PLAYER)


def test_a_mended_bay_does_not_bring_its_group_back(line):
    line.do("/unit damage unit:Achilles system:fighter bay")
    line.do("/damage-control systems:fighter bay dice:6 6 6", PLAYER)
    assert (line["Achilles"].failures, line["Achilles"].groups_aboard) == ({}, 3)


@pytest.fixture
def patrol(line):
    """One of the Achilles's groups is out, with two fighters lost, in the turn after its launch."""
    line.do("/fighters launch count:1 name:Alpha", PLAYER)
    line.do("/unit damage unit:Alpha 1 amount:2")
    line.next()
    return line


def test_a_group_lands_from_three_inches_and_launches_again_with_its_losses(patrol):
    assert 'within 3"' in patrol.refused("/fighters land", PLAYER)
    patrol.do("/place unit:Alpha 1 x:0 y:1")
    assert "room for 0" in patrol.refused("/fighters land ship:Juno", PLAYER)
    patrol.do("/fighters land", PLAYER)
    assert (patrol["Alpha 1"].lost, patrol["Achilles"].groups_aboard) == (False, 4)
    patrol.next()
    patrol.do("/fighters launch", PLAYER)
    assert sorted(group.fighters for group in patrol.encounter.fighting(Group)) == [4, 6, 6, 6]


def test_a_landed_group_is_lost_with_its_carrier(patrol):
    patrol.do("/place unit:Alpha 1 x:0 y:1")
    patrol.do("/fighters land", PLAYER)
    patrol.do("/unit damage unit:Achilles amount:99")
    assert patrol["Alpha 1"].lost
    assert "Alpha 1" in patrol.text


def test_a_carriers_habit_brings_its_groups_home(patrol):
    patrol.do("/habit about:fighter groups way:land unit:Achilles", PLAYER)
    for _ in range(2):
        patrol.do(
            "/orders orders:hold ship:Earth, Mars"
            if patrol.encounter.turn > 2
            else "/orders orders:-4 ship:Earth, Mars"
        )
        patrol.next()
    assert patrol["Alpha 1"].landed


def test_no_ship_fires_while_a_declared_attack_is_awaited(raid):
    raid.do("/habit about:fighter groups way:call me unit:Red")
    raid.do("/orders orders:hold ship:Earth, Rebel, Rogue")
    ships = [raid["Achilles"], raid["Rebel"]]
    assert TURN_ORDER.sequence(raid.scene).out_of_turn("volley", ships) == ships


@pytest.mark.parametrize(
    ("way", "intercepts"), [("spread evenly", [6]), ("hold fire", [0]), ("call me", [])]
)
def test_railguns_are_intercepted_as_the_ships_point_defence_habit_says(line, way, intercepts):
    line.do("/refit unit:Rebel weapons:heavy railgun F")
    line.do(f"/habit about:point defence way:{way} unit:Achilles")
    line.do("/orders orders:hold ship:Earth, Mars")
    events = in_full(line.do("/volley ship:Rebel target:Achilles weapons:heavy dice:6"))
    assert [len(each.intercepts) for each in events.all(railguns.RailgunsStruck)] == intercepts
