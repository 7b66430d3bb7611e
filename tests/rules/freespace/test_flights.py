"""Guns, shields, dropouts and loadouts. Sums come from the sample sheets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.games.carrying_over import keep_side
from rules.games.freespace.flights import BoostShields, ChooseLoadout, DropoutRolled, Jink
from rules.games.freespace.guns import FireGuns, GunsFired
from rules.games.freespace.hits import CraftStruck, TakeHit, WeaponDamage, soak
from rules.games.shared.units import DamageUnits, EditUnits, RepairUnits
from rules.state.catalogue import Catalogue
from rules.state.freespace.sheets import FlightSheet

HERCULES = Catalogue().sheet("Hercules Mk2", FlightSheet)


def gauges(flight):
    return [(flight.shield(craft), flight.structure(craft)) for craft in flight.craft]


@given(st.integers(0, 24), st.integers(0, 60), st.booleans())
def test_a_blow_meets_the_shield_then_armour_then_structure(shield, damage, non_breaching):
    left, absorbed = damage, 0
    while left and absorbed < shield and (non_breaching or absorbed < 6):
        left, absorbed = left - 1, absorbed + 1
    expected = absorbed, min(left, 2), max(0, left - 2)
    assert soak(HERCULES, shield, "port", WeaponDamage(damage, non_breaching)) == expected


def test_the_roll_counts_defence_bonus_fire_control_range_and_both_jinks(strike):
    strike.do(EditUnits.order("Alpha", {"loadouts.1.guns.1.at-fighters": 3}))
    strike.do(Jink.order(1, "Alpha"))
    strike.do(Jink.order(2, "Virgo"))
    events = strike.do(
        FireGuns.order("Virgo", "2", "Alpha", None, "port"), modifier=-1, dice="10 11 20 20"
    )
    assert events.one(GunsFired).burst.shot.needs == 10 + 5 + 3 - 4 - 1 - 2 - 1
    assert len(events.all(CraftStruck)) == 1


def test_linked_guns_strike_one_craft_and_each_meets_the_breach_value(strike):
    strike.do(FireGuns.order("Alpha", "1", "Virgo"), dice="1 20 20 20 1 6 3")
    assert gauges(strike["Alpha"]) == [(24, 14), (24, 14), (12, 14 - 1 - 6), (24, 14)]
    assert strike["Alpha"].harm == {strike["Virgo"].id: 7}


def test_mixed_guns_share_the_worst_roll_and_keep_their_own_traits(strike):
    strike.do(ChooseLoadout.order("Alpha", "Circe"))
    strike.do(EditUnits.order("Alpha", {"loadouts.3.guns.2.range-penalty": "2.5"}))
    events = strike.do(FireGuns.order("Virgo", "1", "Alpha"), dice="11 12 20 20 6 6 6 1")
    assert events.one(CraftStruck).soaks == ((18, 0, 0), (9, 2, 0))


def test_each_mount_fires_once_a_turn_at_a_target_of_its_own(strike):
    strike.next()
    strike.do(FireGuns.order("Virgo", "1", "Beta", "Dorsal"))
    strike.do(FireGuns.order("Lucifer", "1", "Beta", "Ventral"))
    strike.do(FireGuns.order("Virgo", "1", "Beta"))
    assert "already" in strike.refused(FireGuns.order("Lucifer", "1", "Beta", "Dorsal"))
    assert "already" in strike.refused(FireGuns.order("Lucifer", "1", "Beta"))
    assert "too late" in strike.refused(Jink.order(1, "Beta"))


def test_only_surviving_craft_are_hit_or_fire(strike):
    strike.do(DamageUnits.order("Alpha", None, "craft 2"))
    assert strike.do(TakeHit.order("Alpha", 1), dice="2").one(CraftStruck).craft == 3
    assert "d3" in strike.refused(TakeHit.order("Alpha", 1), dice="4")
    assert len(strike.do(FireGuns.order("Lucifer", "1", "Alpha")).one(GunsFired).faces) == 3


def test_a_craft_damaged_this_turn_drops_out_if_a_d10_exceeds_its_structure(strike):
    for craft in "12":
        strike.do(DamageUnits.order("Alpha", 8, craft))
    strike.do(TakeHit.order("Alpha", 6), dice="3")
    assert [roll.craft for roll in strike.next(dice="6 7").all(DropoutRolled)] == [1, 2]
    assert list(strike["Alpha"].flying) == [1, 3, 4]
    assert not strike.next().all(DropoutRolled)


def test_shields_recharge_up_to_full_and_jinking_ends_with_the_turn(strike):
    strike.house("automation", "off")
    strike.do(TakeHit.order("Alpha", 6), dice="1")
    strike.do(TakeHit.order("Alpha", 1), dice="2")
    strike.do(Jink.order(6, "Alpha"))
    strike.next()
    assert [shield for shield, _ in gauges(strike["Alpha"])] == [20, 24, 24, 24]
    assert strike["Alpha"].jinking == 0
    assert "2 at most" in strike.refused(BoostShields.order(3, "Alpha"))
    assert "no boost" in strike.refused(BoostShields.order(None, "Beta"))
    strike.do(BoostShields.order(1, "Alpha"))
    assert gauges(strike["Alpha"])[0] == (21, 14)
    assert "already" in strike.refused(BoostShields.order(1, "Alpha"))


def test_a_loadout_and_its_missiles_set_the_cost(strike):
    strike.do(ChooseLoadout.order("Alpha", "Prometheus", "B", "Rockeye", 1))
    assert strike["Alpha"].sheet.cost == 85 + 4 * 3 + 3
    strike.do(ChooseLoadout.order("Alpha", None, "A", "none"))
    assert strike["Alpha"].sheet.cost == 85 + 3
    assert "room for 2" in strike.refused(ChooseLoadout.order("Beta", None, "A", "Tsunami", 3))
    strike.next()
    assert "before the first turn" in strike.refused(ChooseLoadout.order("Alpha", "Subach"))


def test_a_kept_flight_regains_shields_and_dropouts_but_not_structure(strike):
    strike.do(TakeHit.order("Alpha", 20, "port"), dice="1")
    strike.do(DamageUnits.order("Alpha", None, "2"))
    strike.next(dice="10")
    alpha, _ = keep_side(strike.scene, "Alliance")[0]
    assert gauges(alpha) == [(24, 2), (24, 0), (24, 14), (24, 14)]
    assert list(alpha.flying) == [1, 3, 4]


@pytest.mark.parametrize(
    ("amount", "part", "structure"),
    [(None, None, [14, 14]), (2, None, [11, 11]), (2, "1", [13, 9]), (None, "craft 2", [11, 14])],
)
def test_repairs(strike, amount, part, structure):
    strike.do(DamageUnits.order("Alpha", 3, "1"))
    strike.do(DamageUnits.order("Alpha", 5, "2"))
    strike.do(RepairUnits.order("Alpha", amount, part))
    assert [left for _, left in gauges(strike["Alpha"])[:2]] == structure


def test_a_flight_is_destroyed_with_its_last_craft(strike):
    for craft in "123":
        strike.do(DamageUnits.order("Alpha", None, craft))
    strike.do(DamageUnits.order("Alpha", 13))
    events = strike.do(FireGuns.order("Alpha", "1", "Virgo"), dice="1 1 1 1")
    assert events.one(CraftStruck).out == "destroyed"
    assert strike["Alpha"].killer == strike["Virgo"].id


def test_the_last_craft_to_drop_out_takes_its_flight_out_of_the_fight(strike):
    for craft in "123":
        strike.do(DamageUnits.order("Alpha", None, craft))
    assert "Choose another" in strike.refused(DamageUnits.order("Alpha", 10, "3"))
    strike.do(DamageUnits.order("Alpha", 10, "4"))
    strike.next(dice="5")
    assert "**Alpha** is **out of the fight**" in strike.text
