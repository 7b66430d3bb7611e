import pytest

from rules.basics.geometry import Position
from rules.engine.batches import HeldFire
from rules.games.fleet.groups import GroupsLaunched, LaunchGroups, Strafe, Strafed
from rules.games.fleet.point_defence import FlakFired, PointDefence
from rules.games.shared.units import DamageUnits
from tests.support.fight import PLAYER


@pytest.fixture
def raid(ambush):
    ambush.add("Fighter group", "Nial", 2, "Minbari", **{"tech.weapons": 2, "tech.defence": 2})
    ambush.add("Fighter group", "Alpha", side="Earth")
    return ambush


def flak(fight, dice=None, **inputs):
    return fight.do(PointDefence.order(**inputs), dice=dice).one(FlakFired).flak


def test_a_shadow_launches_half_its_class_a_turn_rounded_up(ambush):
    ambush.add("Shadow class 5", "Great")
    assert "launches 3 groups a turn" in ambush.refused(LaunchGroups.order("Great", 4))
    first = ambush.do(LaunchGroups.order("Great")).one(GroupsLaunched)
    assert "0 more" in ambush.refused(LaunchGroups.order("Great"))
    ambush.next()
    second = ambush.do(LaunchGroups.order("Great")).one(GroupsLaunched)
    assert (len(first.groups), len(second.groups), second.aboard) == (3, 2, 0)
    assert (first.groups[0].sheet.tech.weapons, first.groups[0].sheet.speed) == (4, 14)


def test_a_group_belongs_to_its_ships_player_and_a_lost_bay_costs_one(ambush):
    ambush.claim("Agamemnon")
    ambush.do(DamageUnits.order("Agamemnon", None, "fighter bay"))
    assert "3 fighter groups aboard" in ambush.refused(LaunchGroups.order(count=4), PLAYER)
    ambush.do(LaunchGroups.order(count=1, name="Zeta"), PLAYER)
    assert ambush.scene.seats.claims[ambush["Zeta 1"].id] == PLAYER
    assert "0 fighter groups aboard" in ambush.refused(LaunchGroups.order("Hermes"))


def test_six_tech_two_fighters_roll_seven_dice_and_add_two(raid):
    strafed = raid.do(Strafe.order("Lexington", "6", "Nial 1"), dice="6 4 1 1 1 1 5").one(Strafed)
    assert (strafed.strike.dice, raid["Lexington"].damage) == (7, 4 + 2)
    assert "already fired" in raid.refused(Strafe.order("Lexington", "6", "Nial 1"))
    assert 'reaches 6"' in raid.refused(Strafe.order("Lexington", "7", "Nial 2"))
    assert raid.do(Strafe.order("Lexington", "6", "Nial")).one(HeldFire).firer.name == "Nial 1"


def test_an_omegas_six_defences_at_a_shadow_group_roll_four_dice_and_kill_three(ambush):
    ambush.do("/fighters launch ship:Shadow count:1 name:Spitter")
    assert flak(ambush, "6 6 6 4", target="Spitter 1", ship="Agamemnon").dice == 4
    assert ambush["Spitter 1"].losses == 3
    assert "7 − 4 tech = **3 kills**" in ambush.text


def test_a_pdaf_keeps_one_die_at_tech_two_fighters_which_shrug_off_its_best(raid):
    assert flak(raid, "6", target="Nial 1", ship="Lexington", pdaf=1).dice == 1
    assert raid["Nial 1"].fighters == 6
    assert flak(raid, target="Alpha", ship="Shadow", pdaf=1).dice == 3


def test_two_groups_dogfight_at_once(raid):
    events = raid.do(Strafe.order("Alpha", "3", "Nial"), dice="6 6 6 1 1 1 1 " * 2 + "6 6 1 1 1")
    assert [(e.strike.dice, e.in_reply) for e in events.all(Strafed)] == [(7, False), (5, True)]
    assert (raid["Alpha"].out, raid["Nial 1"].fighters) == ("destroyed", 4)
    assert not raid["Nial 2"].used


def test_a_group_that_has_fired_does_not_fire_back(raid):
    raid.do(Strafe.order("Shadow", None, "Alpha"))
    assert not raid.do(Strafe.order("Alpha", None, "Nial 1")).one(Strafed).in_reply


def test_a_group_keeps_one_die_at_a_shadow(raid):
    raid.do(DamageUnits.order("Alpha", 4))
    assert raid.do(Strafe.order("Shadow", None, "Alpha"), dice="6").one(Strafed).strike.dice == 1


def test_each_weapon_fires_once_and_needs_four_shots_left(raid):
    raid["Agamemnon"].used["anti-fighter shot"] = 5
    assert flak(raid, "1 1", target="Nial 1", ship="Agamemnon", pdaf=1, adaf=1).dice == 1
    assert flak(raid, "1 1", target="Nial 1", ship="Agamemnon").weapons == (2, 0)
    assert raid["Agamemnon"].anti_fighter_shots == 3
    assert "0 PDAF and 0 ADAF" in raid.refused(PointDefence.order("Nial 1", ship="Agamemnon"))


def test_only_adaf_fire_at_a_group_that_attacks_another_ship(raid):
    raid.do(Strafe.order("Lexington", None, "Nial 1"), dice="1 1 1 1 1 1 1")
    order = PointDefence.order("Nial 1", ship="Hermes", pdaf=1)
    assert "only their own ship" in raid.refused(order)
    assert flak(raid, "1 1 1", target="Nial 1", ship="Hermes").weapons == (0, 3)
    raid.next()
    assert flak(raid, target="Nial 1", ship="Hermes").weapons == (2, 3)


@pytest.mark.parametrize("friend", [None, "Lexington at 7", "Shadow at 2"])
def test_beyond_six_adaf_need_a_friend_within_six(raid, friend):
    order = PointDefence.order("Nial 1", "10", "Hermes", friend=friend)
    assert "out of range" in raid.refused(order)
    guard = flak(raid, target="Nial 1", range="10", ship="Hermes", friend="Lexington at 6")
    assert guard.weapons == (0, 3)


def test_on_the_map_the_group_must_be_near_the_friend(mapped):
    mapped.add("Fighter group", "Swarm", side="Shadows")
    order = PointDefence.order("Swarm", ship="Hermes", friend="Agamemnon")
    mapped["Swarm"].position = Position(x=0, y=7)
    assert "out of range" in mapped.refused(order)
    mapped["Swarm"].position = Position(x=0, y=6)
    assert mapped.do(order).one(FlakFired).flak.dice == 3


def test_by_default_all_your_groups_that_can_attack_do(raid):
    raid.claim("Agamemnon")
    raid.do(LaunchGroups.order(count=3, name="Zeta"), PLAYER)
    raid.do(Strafe.order("Shadow", group="Zeta 2"), PLAYER)
    wave = raid.do(Strafe.order("Shadow"), PLAYER).all(Strafed)
    assert [each.strike.group.name for each in wave] == ["Zeta 1", "Zeta 3"]
    assert "Add the group option" in raid.refused(Strafe.order("Shadow"))


def test_point_defence_is_by_default_from_the_groups_only_enemy_ship(raid):
    assert flak(raid, target="Alpha").ship.name == "Shadow"
