import pytest

from rules.engine.batches import HeldFire
from rules.games.firefight.bursts import BurstFired
from rules.games.firefight.charts import CHARTS
from rules.games.firefight.gunfire import Fire
from rules.games.firefight.hits import Explode, Exploded
from rules.games.firefight.people import Arm, Reload
from rules.games.shared.units import DamageUnits, EditUnits, RepairUnits
from tests.support.fight import PLAYER, RIVAL


def hits(character):
    return [(hit.damage, hit.location) for hit in character.hits]


@pytest.fixture
def duel(fight, person):
    fight.house("wounds", "record")
    person("Zack", ability=11)
    person("Mark", count=3)
    fight.claim("Zack")
    return fight


def shoot(fight, target="Mark 1", dice=None, **options):
    return fight.do(Fire.order(target, **options), PLAYER, dice=dice)


def test_aimed_shots_are_offered_at_two_and_at_three_different_enemies(fight):
    fight.do("/character add name:Zack side:Law")
    fight.do("/character add name:Mark count:4 side:Gang")
    offered = [offer.move for offer in Fire.offers(fight.scene, fight["Zack"])]
    spreads = [(len({*m.target.split(", ")}), m.shots) for m in offered if "," in m.target]
    assert spreads == [(2, 2), (3, 3)]
    fight.do("/cover unit:Mark available:full level:full")
    assert not any("," in offer.move.target for offer in Fire.offers(fight.scene, fight["Zack"]))


def test_the_chart_of_weapons_is_the_supplements(fight):
    rows = {tuple(row[1:]) for row in CHARTS["Personal weapons"](fight.scene).rows}
    assert rows == {("+0", 14, 1, "-", "?"), ("+1", 14, 5, 50, 800), ("-3", 14, 10, 200, 950)}


def test_carry_over_follows_the_supplements_seven_rounds(duel):
    duel.house("ppg-carry-over", "on")
    fired, losses = [], []
    for _ in range(3):
        duel.next()
        fired.append(shoot(duel, shots=3).one(BurstFired).burst.damages)
    for _ in range(4):
        duel.next()
        losses.append(duel["Zack"].drain)
    assert fired == [(14, 12, 10), (12, 10, 8), (10, 8, 6)]
    assert (losses, duel.encounter.turn) == ([6, 4, 2, 0], 7)


def test_without_carry_over_every_round_starts_afresh(duel):
    for _ in range(3):
        duel.next()
        assert shoot(duel, shots=3).one(BurstFired).burst.damages == (10, 10, 10)


def test_under_carry_over_dice_pick_two_different_shots(duel):
    duel.house("ppg-carry-over", "on")
    shoot(duel, mode="saturation", shots=3, dice="3 3  3 3 1  4 6")
    assert hits(duel["Mark 1"]) == [(10, "right arm"), (14, "legs")]


def test_a_heavy_ppg_loses_damage_only_beyond_its_rate(duel):
    duel.do(Arm.order("Zack", "Tromo"))
    assert shoot(duel, mode="saturation", shots=12).one(BurstFired).burst.damages == (10,) * 12
    duel.house("ppg-carry-over", "on")
    burst = shoot(duel, mode="saturation", shots=12).one(BurstFired).burst
    assert (burst.damages, burst.score) == ((14,) * 10 + (12, 10), 11 - 3 + 22)


@pytest.mark.parametrize(
    ("difficulty", "shots", "expected"), [("14", 2, 0), ("8", 2, 1), ("7", 2, 2), ("2", 1, 1)]
)
def test_saturation_hits_twice_only_on_a_critical_with_two_shots(duel, difficulty, shots, expected):
    shoot(duel, mode="saturation", shots=shots, difficulty=difficulty, dice="3 3")
    assert len(duel["Mark 1"].hits) == expected


def test_a_shared_burst_is_a_roll_at_each_target(duel):
    fired = shoot(duel, "Mark 1, Mark 2", mode="saturation", dice="4 3  1 6  2").one(BurstFired)
    assert (fired.burst.score, fired.burst.damages) == (11 + 2 - 2, (8,) * 4)
    assert (hits(duel["Mark 1"]), hits(duel["Mark 2"])) == ([(8, "chest")], [])


def test_aimed_shots_go_round_the_targets_with_locations_rolled_last(duel):
    shoot(duel, "Mark 1, Mark 2", shots=3, dice="4 4  1 2  5 1  1 3")
    assert hits(duel["Mark 1"]) == [(10, "head"), (10, "abdomen")]
    assert hits(duel["Mark 2"]) == []
    assert duel["Mark 1"].harm == {duel["Zack"].id: 20}


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"target": "Mark 1", "shots": 8}, "Fire at most 7"),
        ({"target": "Mark", "shots": 2}, "3 targets need 3 shots"),
        ({"target": "Mark", "mode": "saturation", "shots": 4}, "Fire 3 or 6"),
        ({"target": "Mark 1, Mark 1", "mode": "saturation"}, "each target once"),
        ({"target": "Zack"}, "is the shooter"),
        ({"weapon": "bazooka"}, "Try Auricon EF-7"),
        ({"weapon": "Magnum", "converter": True}, "only a PPG"),
        ({"shooter": "Mark 1"}, "not yours"),
    ],
)
def test_an_impossible_burst_is_refused_and_costs_nothing(duel, options, advice):
    duel.next()
    assert advice in duel.refused(Fire.order(**options), PLAYER)
    assert shoot(duel).one(BurstFired)


def test_a_forced_burst_does_no_less_than_no_damage(duel):
    forced = duel.do(Fire.order("Mark 1", "saturation", 9, "Zack"), force=True)
    assert set(forced.one(BurstFired).burst.damages) == {0}


def test_a_cap_runs_out_and_is_reloaded(duel):
    duel.do(Arm.order("Zack", "RF16"))
    assert "fully loaded" in duel.refused(Reload.order(), PLAYER)
    for _ in range(6):
        shoot(duel, mode="saturation", shots=8)
    assert "only 2 shots left" in duel.refused(Fire.order(shots=3), PLAYER)
    shoot(duel, shots=2)
    assert "is empty" in duel.refused(Fire.order(), PLAYER)
    assert "not yours" in duel.refused(Reload.order("Zack"), RIVAL)
    duel.do(Reload.order(), PLAYER)
    assert duel["Zack"].shots_left == 50


def test_a_borrowed_weapon_and_a_typed_ability_are_marked(duel):
    duel.do(Arm.order("Zack", "RF16"))
    shoot(duel, shooter="Zack", weapon="Magnum", ability=15)
    assert "typed ability, not 11 · not the weapon on their sheet" in duel.text
    shoot(duel, weapon="rf16")
    assert duel["Zack"].shots_left == 49


def test_a_converter_blows_up_on_a_setback_and_ends_the_burst(duel):
    duel.do(EditUnits.order("Zack", {"weapon.damage": "15", "converter": "true"}))
    events = shoot(duel, shots=3, dice="1 6  1 1  2")
    assert len(events.one(BurstFired).shots) == 2
    assert hits(duel["Mark 1"]) == [(11, "chest")]
    assert hits(duel["Zack"]) == [(8, "firing hand")]
    assert "has no weapon" in duel.refused(Fire.order(), PLAYER)


def test_a_setback_without_a_converter_spares_the_weapon(duel):
    assert shoot(duel, dice="1 1").all(Exploded) == []


def test_the_gm_can_raise_an_explosions_damage(duel):
    duel.do(Explode.order("Zack", 12))
    assert hits(duel["Zack"]) == [(12, "firing hand")]


def test_the_blinded_can_saturate_but_not_aim(duel):
    duel["Zack"].blinded = True
    assert "cannot see to aim" in duel.refused(Fire.order("Mark 1"), PLAYER)
    assert len(shoot(duel, mode="saturation").one(BurstFired).burst.damages) == 2


def test_a_squad_takes_a_target_each_and_the_unable_hold(duel, person):
    person("Lou")
    duel["Mark 2"].unconscious = True
    events = duel.do(Fire.order("Zack, Lou", shooter="Mark"), dice="3 3 3 3 1 6")
    assert (hits(duel["Zack"]), hits(duel["Lou"])) == ([(14, "head")], [(14, "legs")])
    assert events.one(HeldFire).why == "Mark 2 is unconscious."


def test_plain_numbers_hurt_a_real_target_only_for_the_gm(duel):
    duel.do(Fire.order("Mark 1", ability=20), PLAYER)
    assert hits(duel["Mark 1"]) == []
    duel.do(Fire.order("Mark 1", ability=20), dice="3 3 2")
    assert hits(duel["Mark 1"]) == [(14, "chest")]


def test_the_gm_records_and_heals_hits(duel):
    duel.do(DamageUnits.order("Zack", 9, "legs"))
    duel.do(DamageUnits.order("Zack", 5), dice="1")
    duel.do(DamageUnits.order("Zack", 4, "chest"))
    duel.do(RepairUnits.order("Zack", 6))
    assert hits(duel["Zack"]) == [(9, "legs"), (3, "head")]
    duel.do(RepairUnits.order("Zack", None, "legs"))
    assert hits(duel["Zack"]) == [(3, "head")]
    duel["Zack"].unconscious = True
    duel.do(RepairUnits.order("Zack"))
    assert (hits(duel["Zack"]), duel["Zack"].unable) == ([], None)
