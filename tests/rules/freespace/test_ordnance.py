"""Banks, locks, countermeasures and interception. Sums come from the sample sheets."""

import pytest

from rules.games.freespace.defences import CountermeasuresUsed, Intercept, SpendCountermeasures
from rules.games.freespace.flights import ChooseLoadout, Jink
from rules.games.freespace.guns import FireGuns
from rules.games.freespace.impacts import Impact, MissilesLanded, Wasted
from rules.games.freespace.launches import LaunchMissiles
from rules.games.freespace.locks import LockLost, LockOn, StateArc
from rules.games.shared.units import DamageUnits, EditUnits, RemoveUnits
from rules.turns.goes import Decide


@pytest.fixture
def locked(strike):
    strike.house("automation", "off")
    strike.do(LockOn.order("Lucifer", "10", "Beta"))
    strike.next()
    strike.do("/freespace range unit:Alliance target:Shivans range:5")
    return strike


def rounds(flight):
    banks = range(len(flight.sheet.banks))
    return [[flight.rounds(craft, bank) for bank in banks] for craft in flight.craft]


def penalties(flight):
    return [ballistic.interception for ballistic in flight.ballistics]


def needs(events):
    return [arrival.shot.needs for arrival in events.one(MissilesLanded).arrivals]


def test_single_round_banks_launch_together(locked):
    locked.do(LaunchMissiles.order(attacker="Beta", count=2))
    assert rounds(locked["Beta"]) == [[4, 0, 0]] * 4
    assert len(locked["Beta"].ballistics) == 8


def test_larger_banks_do_not_combine_even_for_their_last_rounds(strike):
    for bank in "AB":
        strike.do(ChooseLoadout.order("Alpha", None, bank, "Rockeye", 1))
    pair = LaunchMissiles.order("Virgo", attacker="Alpha", count=2)
    assert "from one bank" in strike.refused(pair)
    strike.do(pair, force=True)
    assert rounds(strike["Alpha"]) == [[0, 0]] * 4
    strike.do(pair, force=True)
    assert rounds(strike["Alpha"]) == [[0, 0]] * 4
    assert len(strike["Alpha"].ballistics) == 16


def test_a_flight_launches_once_a_turn_two_each_at_most_best_stocked_first(strike):
    strike.next()
    assert "at most 2" in strike.refused(LaunchMissiles.order("Virgo", attacker="Alpha", count=3))
    strike.do(LaunchMissiles.order("Virgo", attacker="Alpha", count=2, craft=1))
    assert "already" in strike.refused(LaunchMissiles.order("Virgo", attacker="Alpha"))
    strike.do(FireGuns.order("Lucifer", "1", "Alpha"))
    strike.next(dice="20 20")
    strike.do(LaunchMissiles.order("Virgo", attacker="Alpha", craft=2))
    assert [banks[0] for banks in rounds(strike["Alpha"])] == [2, 3, 3, 4]


def test_a_lock_needs_range_arc_and_a_steady_flight_that_has_not_fired(strike):
    strike.next()
    locking = LockOn.order("Lucifer", "10", "Beta")
    assert "within 10 hexes" in strike.refused(LockOn.order("Lucifer", "11", "Beta"))
    strike.do(StateArc.order(False, "Lucifer", "Beta"))
    assert "arc" in strike.refused(locking)
    strike.do(StateArc.order(True, None, "Beta"))
    strike.do(Jink.order(1, "Beta"))
    assert "jinking" in strike.refused(locking)
    strike.do(Jink.order(0, "Beta"))
    strike.do(locking)
    assert "cannot jink" in strike.refused(Jink.order(1, "Beta"))
    assert "cannot launch" in strike.refused(LaunchMissiles.order("Virgo", None, "Beta", "Fury"))
    strike.do(FireGuns.order("Lucifer", "1", "Alpha"))
    assert "has fired" in strike.refused(LockOn.order("Virgo", "1", "Alpha"))


def test_a_flight_cannot_start_jinking_once_a_turret_has_fired(strike):
    strike.next()
    strike.do(FireGuns.order("Virgo", "1", "Beta", "Dorsal"))
    assert "too late" in strike.refused(Jink.order(1, "Beta"))


def test_a_lock_lasts_while_its_target_stays_in_arc(locked):
    locked.do(FireGuns.order("Virgo", "1", "Beta"))
    locked.do(LaunchMissiles.order("Virgo", None, "Beta", "Fury"))
    locked.next()
    locked.next()
    assert locked["Beta"].lock.held
    assert "needs a lock" in locked.refused(
        LaunchMissiles.order("Virgo", None, "Beta", "Harbinger")
    )
    locked.do(StateArc.order(False, None, "Beta"))
    assert locked.next().one(LockLost).why == "out of arc"
    assert "no lock" in locked.refused(LaunchMissiles.order(attacker="Beta"))


def test_a_lock_is_not_gained_on_a_target_that_leaves_the_arc(strike):
    strike.do(LockOn.order("Lucifer", "10", "Beta"))
    strike.do(StateArc.order(False, None, "Beta"))
    strike.next()
    assert strike["Beta"].lock is None


def test_bombs_land_after_missiles_that_were_launched_later(locked):
    locked.do(LaunchMissiles.order(attacker="Beta"))
    locked.do(LaunchMissiles.order("Alpha", attacker="Virgo"))
    assert [each.missile.name for each in locked.next().all(MissilesLanded)] == [
        "Shivan missile",
        "Harbinger",
    ]
    assert not locked.next().all(MissilesLanded)


def test_a_missile_keeps_the_bonus_only_with_its_craft_flying_and_its_target_in_arc(strike):
    strike.do(LaunchMissiles.order("Lucifer", attacker="Alpha"), modifier=-2)
    strike.do(DamageUnits.order("Alpha", None, "2"))
    assert needs(strike.do(Impact.order())) == [19, 14, 19, 19]
    strike.do(LaunchMissiles.order("Lucifer", attacker="Alpha", facing="port"))
    strike.do(StateArc.order(False, None, "Alpha"))
    assert needs(strike.do(Impact.order(), modifier=-1)) == [18] * 3


def test_bombs_are_wasted_on_a_ship_that_is_destroyed_and_go_with_one_that_is_removed(locked):
    locked.do(LaunchMissiles.order(attacker="Beta"))
    locked.do(DamageUnits.order("Lucifer", 400))
    assert locked.next().one(Wasted).count == 4
    locked.do(LockOn.order("Virgo", None, "Beta"))
    locked.do(LaunchMissiles.order("Virgo", attacker="Alpha"))
    locked.do(RemoveUnits.order("Virgo"))
    assert (locked["Beta"].lock, locked["Alpha"].ballistics) == (None, [])


@pytest.mark.parametrize(("flight", "each"), [("Beta", 3), ("Alpha", 4)])
def test_countermeasures_of_each_generation_spread_over_missiles_and_craft(strike, flight, each):
    strike.do(LaunchMissiles.order(flight, attacker="Virgo"))
    strike.do(SpendCountermeasures.order(3, flight, 1))
    assert not strike.encounter.decisions
    used = strike.do(SpendCountermeasures.order(2, flight)).one(CountermeasuresUsed)
    assert used.craft == (4, 1)
    assert penalties(strike["Virgo"]) == [3 * each, each, each, 0]


def test_no_craft_spends_a_second_in_a_turn_before_all_have_spent_one(strike):
    strike.do(EditUnits.order("Alpha", {"craft.4.countermeasures-used": 3}))
    strike.next()
    used = strike.do(SpendCountermeasures.order(8, "Alpha")).one(CountermeasuresUsed)
    assert used.craft == (1, 2, 3, 4, 1, 2, 3, 1)


def test_the_offer_of_countermeasures_defaults_to_none_and_ends_at_impact(strike):
    strike.house("automation", "off")
    salvo = LaunchMissiles.order("Beta", attacker="Virgo", craft=1)
    strike.do(salvo)
    assert needs(strike.next()) == [9 + 4]
    strike.do(salvo)
    strike.do(Decide.order("Two"))
    assert needs(strike.next()) == [9 + 4 - 6]
    strike.do(salvo)
    strike.do(Impact.order())
    assert not strike.encounter.decisions


def test_interception_takes_a_flights_guns_and_a_ship_may_type_a_rating(locked):
    locked.do(LaunchMissiles.order(attacker="Beta"))
    locked.do(Intercept.order(range="1", unit="Virgo", spread=2))
    assert "already" in locked.refused(FireGuns.order("Beta", "1", "Virgo"))
    locked.do(Intercept.order(unit="Lucifer", rating=3))
    assert "typed rating" in locked.text
    assert "**2 at −8, 1 at −3** to hit" in locked.text
    assert penalties(locked["Beta"]) == [8, 8, 3, 0]
    arrivals = locked.next(dice="11 12 20 19").one(MissilesLanded).arrivals
    assert [each.result for each in arrivals] == ["hit", "intercepted", "miss", "hit"]


def test_an_ordinary_missile_is_intercepted_only_in_its_targets_hex(strike):
    strike.do(LaunchMissiles.order("Lucifer", attacker="Alpha"))
    assert "target's hex" in strike.refused(Intercept.order(range="1", unit="Virgo"))
    strike.do(Intercept.order(range="0", unit="Virgo"))
    assert penalties(strike["Alpha"]) == [4] * 4


def test_a_stand_in_keeps_no_lock_but_the_gm_can_land_its_missiles_on_a_real_unit(strike):
    assert "only practice" in strike.refused(LockOn.order("Lucifer", None, "Hercules Mk2"))
    strike.do(LaunchMissiles.order("Lucifer", None, "Hercules Mk2", "Harpoon", craft=1), dice="1 1")
    assert strike["Lucifer"].structure == 400 - (16 - 6)
