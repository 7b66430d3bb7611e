"""Reactors, sensors, drives and nodes."""

import pytest

from rules.games.carrying_over import keep_side
from rules.games.freespace.capitals import Squadrons, TurnShip
from rules.games.freespace.criticals import (
    BoostSensors,
    ReactorCritical,
    ReactorHit,
    SensorCritical,
)
from rules.games.freespace.hits import TakeHit
from rules.games.freespace.subspace import JumpOut, MarkNode, SubspaceJumped
from rules.games.shared.units import DamageUnits, EditUnits, RepairUnits


@pytest.mark.parametrize(
    ("total", "lost"), [(10, 0), (11, 2), (14, 2), (15, 4), (18, 4), (19, 8), (26, 8), (27, 15)]
)
def test_a_reactor_critical_adds_damage_and_a_meltdown_is_a_shutdown(strike, total, lost):
    strike.do(ReactorHit.order(None, "3", 9), dice=str(total - 9))
    assert list(strike["Lucifer"].power_lost.values()) == [0, 0, lost, 0, 0]
    assert not strike.next().all(ReactorCritical)


def test_a_lone_reactor_melts_down(strike):
    sheet = strike["Lucifer"].sheet
    strike["Lucifer"].sheet = sheet.model_copy(update={"reactors": sheet.reactors[:1]})
    strike.scene.encounter = strike.encounter.copied()
    strike.do(ReactorHit.order(damage=7), dice="20")
    assert "−10 power** and a **meltdown" in strike.text
    assert strike["Lucifer"].power_lost == {"Reactor 1": 10}


def test_only_the_loss_of_every_reactor_destroys_the_ship(strike):
    for number in "1234":
        strike.do(ReactorHit.order(None, number, destroyed=True))
    assert "destroyed already" in strike.refused(ReactorHit.order(None, "1"))
    strike.do(ReactorHit.order(None, "5", 10), dice="20")
    assert (strike["Lucifer"].out, strike["Lucifer"].structure) == (None, 400)
    strike.do(ReactorHit.order(None, "5", 20))
    assert strike["Lucifer"].out == "destroyed"


def test_a_reactor_is_reported_lost_only_once(strike):
    bomb = TakeHit.order("Lucifer", 40, system="Reactor 1")
    strike.do(bomb)
    assert "**destroyed**, −15 power · 4 on to structure" in strike.text
    strike.do(bomb)
    assert "**34 damage** · already destroyed · 34 on to structure" in strike.text


def test_damaged_systems_roll_one_critical_as_the_turn_ends(strike):
    for system in ("sensors", "Reactor 2", "Reactor 2", "drive"):
        strike.do(TakeHit.order("Lucifer", 6 + 3, system=system))
    strike.do(BoostSensors.order(2))
    events = strike.next(dice="14 5")
    assert events.one(SensorCritical).roll.total == 14 + 3 + 2
    assert events.one(ReactorCritical).roll.total == 5 + 6
    assert strike["Lucifer"].sensor_rating == 5
    assert not strike.next().all(SensorCritical | ReactorCritical)
    strike.do(RepairUnits.order("Lucifer", None, "sensors"))
    assert (strike["Lucifer"].sensor_rating, strike["Lucifer"].boxes("drive")) == (7, 47)


@pytest.mark.parametrize(("total", "loss"), [(14, 0), (15, 1), (18, 1), (19, 2), (23, 3), (27, 4)])
def test_sensor_criticals(strike, total, loss):
    strike.do(BoostSensors.order(10), dice=str(total - 10))
    assert strike["Lucifer"].sensor_rating == 7 - loss
    assert not strike.next().all(SensorCritical)


def test_a_sound_drive_rolls_nothing_and_takes_nobody_along(strike):
    assert strike.do(JumpOut.order("Lucifer")).one(SubspaceJumped).face is None
    assert strike["Lucifer"].out
    assert not strike["Lucifer"].lost
    assert not strike["Virgo"].out
    strike.do(Squadrons.order("Lucifer", "Scorpio"))
    assert "Scorpio" in strike.text
    strike.do(JumpOut.order("Lucifer", "this map"))
    assert not strike["Lucifer"].out


def test_a_failed_drive_is_destroyed_and_its_ship_is_not(strike):
    strike.do(DamageUnits.order("Lucifer", 10, "drive"))
    strike.do(JumpOut.order("Lucifer"), dice="20")
    ship = strike["Lucifer"]
    assert (ship.boxes("drive"), ship.structure, ship.out) == (0, 400, None)
    assert "drive is destroyed" in strike.refused(JumpOut.order("Lucifer"))


def test_leaving_the_system_needs_a_nodes_hex(strike):
    assert "needs a jump node" in strike.refused(JumpOut.order("Alpha", "another system"))
    strike.do(MarkNode.order("1510"))
    assert "to:another system" in strike.refused(JumpOut.order("Alpha", hex="1510"))
    assert "Go to hex 1510" in strike.refused(JumpOut.order("Alpha", "another system", "1511"))
    strike.do(JumpOut.order("Alpha", "another system", "1510"))
    assert "out of the system" in strike.refused(JumpOut.order("Alpha", "this map"))
    assert len(keep_side(strike.scene, "Alliance")[0]) == 2
    strike.do(MarkNode.order("1510", remove=True))
    assert "no node" in strike.refused(MarkNode.order("1510", remove=True))


def test_the_turn_limit_needs_both_the_house_rule_and_the_sheet(strike):
    strike.next()
    strike.do(TurnShip.order(2))
    strike.house("super-capitals", "on")
    strike.next()
    assert "at most 1" in strike.refused(TurnShip.order(2))
    strike.do(EditUnits.order("Lucifer", {"super-capital": "false", "destroyer": "false"}))
    strike.do(TurnShip.order(3))
    assert "no destroyer" in strike.refused(Squadrons.order())
