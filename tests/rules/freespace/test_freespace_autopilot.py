"""What the autopilot does with flights and ships. Sums come from the sample sheets."""

import pytest

from rules.engine.phases import Go, has_passed
from rules.games.freespace import autopilot, mounts, phases
from rules.games.freespace.flights import Jink
from rules.games.freespace.ranges import KINDS
from rules.turns.goes import Pass
from tests.support.goes import goes_at
from tests.support.stages import staged


def apart(fight, unit, other, hexes):
    fight[unit].remember(fight[other], hexes)


def name(unit):
    return unit and unit.name


def test_bombers_go_for_ships_and_other_flights_for_bombers(strike):
    strike.add("Dragon", "Aries", side="Shivans")
    apart(strike, "Alpha", "Aries", 1)
    quarries = [name(autopilot.quarry(strike.scene, strike[n])) for n in ("Alpha", "Beta", "Aries")]
    assert quarries == ["Virgo", "Lucifer", "Beta"]


def test_the_gms_target_comes_before_a_bombers_ship(strike):
    strike.do("/autopilot side:Alliance mode:off target:Virgo")
    assert name(autopilot.quarry(strike.scene, strike["Beta"])) == "Virgo"


def test_the_reasons_to_hurt_an_enemy_multiply(strike):
    """A flight counts double, and half as much again with bombs."""
    strike.add("Dragon", "Aries", side="Shivans")
    weights = {
        enemy.name: w for enemy, w in autopilot.priorities(strike.encounter, strike["Alpha"])
    }
    assert weights == {"Lucifer": 1, "Aries": 2, "Virgo": 3}


@pytest.mark.parametrize(
    ("unit", "target", "stops_at"), [("Alpha", "Virgo", 1), ("Beta", "Lucifer", 6)]
)
def test_a_fighter_closes_right_in_and_a_bomber_to_its_launch_range(strike, unit, target, stops_at):
    for hexes, expected in ((stops_at + 1, target), (stops_at, None)):
        apart(strike, unit, target, hexes)
        assert name(autopilot.to_close_on(strike.scene, strike[unit])) == expected


@pytest.mark.parametrize(
    ("hexes", "departs", "closes"), [(30, None, True), (2, None, False), (30, 3, False)]
)
def test_a_ship_closes_only_if_no_gun_bears_and_it_means_to_stay(fight, hexes, departs, closes):
    fight.add("Lucifer", "Red", side="Shivans", departs=departs)
    fight.add("Lucifer", "Blue", side="Rebels")
    apart(fight, "Red", "Blue", hexes)
    assert bool(autopilot.to_close_on(fight.scene, fight["Red"])) == closes


@pytest.mark.parametrize(
    ("hexes", "wanted"), [(11, []), (10, [("Harbinger", True)]), (6, [("Harbinger", True)])]
)
def test_a_bomber_locks_on_as_soon_as_it_is_in_lock_range(strike, hexes, wanted):
    apart(strike, "Beta", "Lucifer", hexes)
    best = autopilot.ordnance(strike.scene, strike["Beta"])[:1]
    assert [(each.missile.name, each.locks) for each in best] == wanted


def test_a_flight_that_is_jinking_does_not_try_to_lock(strike):
    strike.do("/freespace jink unit:Beta levels:1")
    assert autopilot.ordnance(strike.scene, strike["Beta"]) == []


@pytest.mark.parametrize(("hexes", "wanted"), [(11, []), (10, ["Shivan missile"])])
def test_a_missile_that_needs_no_lock_is_launched_from_its_full_range(fight, hexes, wanted):
    fight.add("Dragon", "Red", side="Shivans")
    fight.add("Ursa", "Blue", side="Alliance")
    apart(fight, "Red", "Blue", hexes)
    assert [each.missile.name for each in autopilot.ordnance(fight.scene, fight["Red"])] == wanted


@pytest.mark.parametrize(("turn", "jumps"), [(2, False), (3, True)])
def test_a_ship_jumps_in_the_turn_that_it_departs(strike, turn, jumps):
    strike.encounter.turn = turn
    assert autopilot.means_to_jump(strike.encounter, strike["Lucifer"]) == jumps


def test_a_guns_worth_is_its_usual_damage_past_armour_or_else_a_tenth_of_its_best(strike):
    """Both always hit armour 6. Two d6+8 usually do 12 each, and one d6+2 at best does 8."""
    strike.do("/freespace loadout unit:Beta guns:Prometheus")
    strike.do("/unit edit unit:Beta field:turrets.1.damage value:1d6+2")
    strike.do("/unit edit unit:Beta field:offence value:9")
    beta, lucifer = strike["Beta"], strike["Lucifer"]
    guns, turret, _ = (
        autopilot.of_a_mount(strike.encounter, beta, m, lucifer, 1) for m in mounts.mounts_of(beta)
    )
    assert (guns, turret) == pytest.approx((4 * 2 * (12 - 6), 4 * (8 - 6) / 10))


def test_a_missiles_worth_counts_a_shield_at_half(strike):
    """The worked hit: of 12 at a Hercules, the shield takes 6 and then the nose's armour 3."""
    virgo, alpha = strike["Virgo"], strike["Alpha"]
    chance = (7 + 4) / 20
    value = autopilot.of_a_missile(virgo, virgo.sheet.missiles[0], alpha)
    assert value == pytest.approx(chance * (3 + 6 / 2))


@pytest.mark.parametrize(("from_the_ship", "near"), [(3, True), (4, False)])
def test_a_flight_meets_bombs_if_the_way_by_it_is_two_hexes_longer(strike, from_the_ship, near):
    strike.do("/freespace launch attacker:Beta target:Lucifer missile:B range:5", force=True)
    apart(strike, "Virgo", "Beta", 4)
    apart(strike, "Virgo", "Lucifer", from_the_ship)
    bombers = autopilot.bombers_to_intercept(strike.scene, strike["Virgo"])
    assert [bomber.name for bomber in bombers] == ["Beta"] * near


def test_only_a_flight_that_could_hurt_a_ship_is_called_to_attack_one(strike):
    strike.encounter.turn = 1
    apart(strike, "Alpha", "Lucifer", 1)
    apart(strike, "Beta", "Lucifer", 90)
    assert goes_at(strike, phases.STRIKE) == ["Alpha"]
    phases.STRIKE.passing.consequence(strike.scene, strike["Alpha"])
    assert goes_at(strike, phases.STRIKE) == []


@pytest.mark.parametrize(
    "order", ["/freespace boost unit:Alpha amount:1", Pass.order(unit="Alpha")]
)
def test_a_drained_flight_is_due_to_boost_until_it_has_or_has_passed(strike, order):
    strike.encounter.turn, strike["Alpha"].craft[0].shield_lost = 1, 9
    strike.do("/habit unit:Alpha about:shield boosts way:call me")
    assert goes_at(strike, phases.BOOST_SHIELDS) == ["Alpha"]
    strike.do(order)
    assert goes_at(strike, phases.BOOST_SHIELDS) == []


def test_a_form_asks_how_far_to_jink_only_if_the_buttons_leave_a_level_out(strike):
    def asks(unit):
        return any(offer.missing for offer in Jink.offers(strike.scene, strike[unit]))

    strike.do("/unit edit unit:Alpha field:jink-limit value:3")
    assert (asks("Alpha"), asks("Beta")) == (True, False)
    strike.do("/freespace lock attacker:Alpha target:Virgo")
    assert not asks("Alpha")


def test_the_odds_name_the_mounts_only_if_there_are_several(strike):
    fire = "/freespace fire attacker:Beta target:Virgo range:1 turret:"
    strike.do(f"{fire}Dorsal", odds=True)
    assert "Freespace guns" in strike.text
    strike.do(f"{fire}Dorsal, Ventral", odds=True)
    assert "Dorsal turret, Ventral turret" in strike.text


def suggested(fight, task, unit):
    return [offer and offer.move for offer in task.suggest(fight.scene, Go(fight[unit], task))]


@pytest.mark.parametrize(
    ("task", "unit", "chance"),
    [
        (phases.LAUNCH, "Beta", "launch"),
        (phases.JINK, "Beta", "jink"),
        (phases.BROADSIDE, "Lucifer", "fire"),
        (phases.JUMP, "Lucifer", "jump"),
        (phases.DOGFIGHT, "Virgo", "fire"),
    ],
)
def test_letting_a_go_pass_ends_it(task, unit, chance):
    fight = staged("hangar")
    fight.encounter.turn = 3
    apart(fight, "Virgo", "Alpha", 1)
    assert unit in goes_at(fight, task)
    task.passing.consequence(fight.scene, fight[unit])
    assert has_passed(fight[unit], chance)
    assert unit not in goes_at(fight, task)


def test_a_flight_that_is_locking_on_is_not_asked_to_jink(strike):
    strike.encounter.turn = 1
    strike.do("/freespace lock attacker:Beta target:Lucifer")
    assert goes_at(strike, phases.JINK) == ["Alpha", "Virgo"]


def test_jinking_is_suggested_in_full_and_by_half(strike):
    strike.do("/habit unit:Alpha about:jinking way:always")
    assert [getattr(m, "levels", 0) for m in suggested(strike, phases.JINK, "Alpha")] == [6, 3, 0]
    strike.do("/habit unit:Alpha about:jinking way:never")
    assert [getattr(m, "levels", 0) for m in suggested(strike, phases.JINK, "Alpha")] == [0, 6, 3]


def test_sensors_are_boosted_only_by_what_the_owner_chose(strike):
    def boosts():
        return [getattr(m, "boost", 0) for m in suggested(strike, phases.BOOST_SENSORS, "Lucifer")]

    assert boosts() == [0, 1, 2]
    strike.do("/habit unit:Lucifer about:sensor boosts way:by 3")
    assert boosts() == [3, 0]


def test_each_weapon_takes_the_target_that_it_would_hurt_most(strike):
    """Beams cannot hit a flight. Lasers do better against the nearer of two like flights."""
    strike.add("Ursa", "Gamma", side="Alliance")
    strike.add("Lucifer", "Prize", side="Alliance")
    for other, hexes in (("Alpha", 30), ("Beta", 5), ("Gamma", 1), ("Prize", 20)):
        apart(strike, "Lucifer", other, hexes)
    volleys = autopilot.volleys(strike.scene, strike["Lucifer"], KINDS)
    assert {v.target.name: [m.name for m in v.mounts] for v in volleys} == {
        "Prize": ["Port beam", "Starboard beam"],
        "Gamma": ["Fore lasers", "Aft lasers"],
    }


@pytest.mark.parametrize(("turn", "departs", "weight"), [(3, 3, 1000), (4, 9, 1), (5, 9, 1000)])
def test_an_escort_goes_for_the_objective_in_the_last_turn_that_there_is(
    strike, turn, departs, weight
):
    strike.encounter.turn, strike["Lucifer"].departs = turn, departs
    weights = {
        enemy.name: w for enemy, w in autopilot.priorities(strike.encounter, strike["Alpha"])
    }
    assert weights["Lucifer"] == weight


def test_nothing_defends_against_missiles_that_are_meant_for_another(strike):
    strike.do("/freespace launch attacker:Alpha target:Virgo missile:A")
    waves = [autopilot.aimed_at(strike.encounter, strike[unit]) for unit in ("Virgo", "Lucifer")]
    assert list(map(bool, waves)) == [True, False]
    assert autopilot.bombers_to_intercept(strike.scene, strike["Virgo"]) == []
