"""Whom the autopilot's fighters and their ships go for, and who is called when."""

import pytest

from rules.basics.geometry import Position, Range
from rules.games.fighters import autopilot, phases
from rules.games.fighters.autopilot import attacks, has_a_shot, threat
from rules.games.fighters.gunnery import possible_attack
from rules.games.on_the_map import sightings
from rules.map.standing_orders import BREAK_OFF
from rules.state.intentions import StandingOrder
from rules.state.unit import MOVED
from tests.support.goes import goes_at


def put(fight, type, name, x, y, **figures):
    """Its side is the first word of its name."""
    fight.encounter.movement = "vector"
    fight.add(type, name, side=name.split()[0], **figures)
    fight[name].position = Position(x=x, y=y)


def intent(fight, name):
    order = next(autopilot.intents(fight.scene, fight[name]))
    return order.duty, next((u.name for u in fight.encounter.units if u.id == order.unit), None)


@pytest.mark.parametrize(
    ("type", "at_5", "at_2"),
    [("Starfury", 3.2, 71 / 15), ("Deltawing", 4 / 3, 2), ("Nial", 5.4, 7.8)],
)
def test_its_averages_are_the_worked_ones(fight, type, at_5, at_2):
    fight.add(type, "Red", side="Red")
    fight.add("Frazi", "Blue", side="Blue")
    red, blue = fight["Red"], fight["Blue"]
    found = [possible_attack(fight.scene, red, blue, Range(mu, "typed")) for mu in (5, 2)]
    assert [attack.roll.mean for attack in found] == pytest.approx([at_5, at_2])


def test_a_threat_is_the_firepower_that_each_box_keeps_in_the_fight(fight):
    """Any hull counts 0.2 more, an anti-fighter weapon 3, and a ship 0.4 of its whole."""
    fight.add("Starfury", "Fury", damage=3)
    fight.add("Drazi warship", "Hawk")
    assert threat(fight["Fury"]) == pytest.approx((2 * 8 / 6 + 0.2) / (13 - 3))
    assert threat(fight["Hawk"]) == pytest.approx(0.4 * (3 + 2 + 0.2) / 32)


def test_it_fires_first_at_the_nearer_of_two_and_sooner_still_at_the_gms_target(fight):
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Frazi", "Blue 1", 0, 8)
    put(fight, "Frazi", "Blue 2", 0, 3)
    assert [a.target.name for a in attacks(fight.scene, fight["Red"])] == ["Blue 2", "Blue 1"]
    fight.do("/autopilot side:Red mode:off target:Blue 1")
    assert [a.target.name for a in attacks(fight.scene, fight["Red"])] == ["Blue 1", "Blue 2"]


@pytest.mark.parametrize(("mu", "seen"), [(10.4, True), (10.5, False)])
def test_it_sees_a_shot_out_to_the_last_range_that_rounds_to_ten(fight, mu, seen):
    put(fight, "Sentry", "Red", 0, 0)
    put(fight, "Frazi", "Blue", 0, mu)
    scene, red = fight.scene, fight["Red"]
    found = sightings(scene, red, alone=True), [*attacks(scene, red)], has_a_shot(scene, red)
    assert list(map(bool, found)) == [seen] * 3


@pytest.mark.parametrize(("mu", "good"), [(6, True), (7, False)])
def test_a_good_shot_has_no_range_penalty(fight, mu, good):
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Frazi", "Blue", 0, mu)
    assert has_a_shot(fight.scene, fight["Red"], good=True) == good
    assert any(autopilot.firing(fight.scene, fight["Red"], good=True)) == good


@pytest.mark.parametrize("other", [(0, 30), (0, -20)])
def test_it_chases_the_enemy_that_it_will_have_in_its_sights_soonest(fight, other):
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Frazi", "Blue 1", *other)
    put(fight, "Frazi", "Blue 2", 0, 20)
    assert intent(fight, "Red") == ("close", "Blue 2")


def test_a_fighter_with_no_guns_breaks_off_and_is_not_chased(fight):
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Frazi", "Blue 1", 0, 3)
    put(fight, "Frazi", "Blue 2", 0, 90)
    for _ in range(2):
        fight.do("/unit damage unit:Blue 1 system:gun")
    assert intent(fight, "Blue 1") == ("break off", None)
    assert intent(fight, "Red") == ("close", "Blue 2")


def test_a_ship_leaves_enemy_fighters_to_its_own_while_it_has_any(fight):
    put(fight, "Freighter", "Red 1", 0, 0)
    put(fight, "Frazi", "Blue", 0, 20)
    assert intent(fight, "Red 1") == ("close", "Blue")
    put(fight, "Starfury", "Red 2", 0, 5)
    assert intent(fight, "Red 1") == ("hold", None)


@pytest.mark.parametrize(
    ("fighters", "mu", "duty"), [(3, 20, "guard"), (3, 21, "close"), (2, 20, "close")]
)
def test_the_last_of_three_guards_a_ship_that_is_threatened(fight, fighters, mu, duty):
    put(fight, "Freighter", "Red Cross", 0, 0)
    put(fight, "Frazi", "Blue", 0, mu)
    for number in range(1, fighters + 1):
        put(fight, "Starfury", f"Red {number}", number, 0)
    fight.do("/objective side:Red goal:protect unit:Red Cross")
    assert [intent(fight, f"Red {n}")[0] for n in (1, fighters)] == ["close", duty]


def test_a_ship_gives_each_fighter_about_the_shots_that_should_finish_it(fight):
    """A good shot takes 5/3 of a row, so two for four rows, and one for the cripple's last."""
    put(fight, "Freighter", "Red", 0, 0)
    put(fight, "Frazi", "Blue 1", 0, 5, damage=9)
    put(fight, "Frazi", "Blue 2", 0, 5, damage=1)
    put(fight, "Frazi", "Blue 3", 0, 5)
    (offer,) = autopilot.spread(fight.scene, fight["Red"], good=True)
    assert offer.move.targets == "Blue 1, Blue 2, Blue 2, Blue 3"


def test_ships_go_first_unless_a_fighter_has_already_moved(fight):
    def ships():
        first = (phase for phase in phases.phases(fight.scene) if phase.name == "ships")
        return [go.unit.name for phase in first for go in phase.goes]

    put(fight, "Freighter", "Red", 0, 0)
    put(fight, "Frazi", "Blue 1", 0, 40)
    put(fight, "Frazi", "Blue 2", 0, 50)
    fight.next()
    assert ships() == ["Red"]
    fight.do("/move unit:Blue 1 orders:F1")
    fight.do("/move unit:Blue 2 orders:F1")
    assert ships() == []


def test_a_hidden_fighter_does_not_hold_up_the_movement_round(fight):
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Frazi", "Blue", 0, 40, hidden=True)
    fight.next()
    fight.do("/move unit:Red orders:F1")
    assert fight.encounter.flying.round == 2


def test_a_leader_who_comes_back_gives_the_flight_its_place_again(fight):
    """The leader's +5 beats the enemy's 2 points of skill, and a −3 does not."""
    fight.add("Starfury", "Red", 2, "Earth")
    fight.add("Frazi", "Blue", side="Narn", pilot=13)
    fight.do("/flight leader:Red 1 tactics:16")
    fight.next(dice="3 2 3")

    def is_ahead():
        order = [place.unit for place in fight.encounter.flying.places]
        return order.index(fight["Red 2"].id) < order.index(fight["Blue"].id)

    fight.do("/unit damage unit:Red 1 amount:99")
    assert not is_ahead()
    fight.do("/unit repair unit:Red 1")
    assert is_ahead()


@pytest.fixture
def escort(fight):
    """Turn 1, with the autopilot on. Red 3 is the last of three that protect a freighter."""
    put(fight, "Freighter", "Red Cross", 0, 0)
    put(fight, "Frazi", "Blue", 0, 5)
    for number in (1, 2, 3):
        put(fight, "Starfury", f"Red {number}", 0, -3)
    fight.do("/objective side:Red goal:protect unit:Red Cross")
    fight.encounter.turn, fight.encounter.intentions.autopilot = 1, True
    return fight


def test_the_guard_screens_its_ship_from_within_three_mu(escort):
    assert goes_at(escort, phases.SCREEN) == ["Red 3"]
    escort["Red 3"].position = Position(x=0, y=-4)
    assert goes_at(escort, phases.SCREEN) == []
    escort.encounter.intentions.standing[escort["Red 1"].id] = StandingOrder(
        duty="guard", unit=escort["Red Cross"].id
    )
    assert goes_at(escort, phases.SCREEN) == ["Red 1"]


def test_a_tail_is_tried_only_before_anyone_moves_and_by_those_who_have_none(escort):
    escort.encounter.flying.tails[escort["Red 1"].id] = escort["Blue"].id
    assert goes_at(escort, phases.TAIL) == ["Blue", "Red 2", "Red 3"]
    escort["Blue"].used[MOVED] = 1
    assert goes_at(escort, phases.TAIL) == []


def test_a_ship_is_called_to_its_guns_only_with_a_target_in_range(escort):
    assert goes_at(escort, phases.GUNS) == ["Red Cross"]
    assert goes_at(escort, phases.LAUNCH) == []
    escort["Blue"].position = Position(x=0, y=11)
    assert goes_at(escort, phases.GUNS) == []


def test_a_disarmed_fighter_is_offered_the_chance_to_break_off(escort):
    escort["Blue"].failures = {"gun": 2}
    assert goes_at(escort, BREAK_OFF) == ["Blue"]


@pytest.mark.parametrize(("missile", "duty"), [(1, "hold"), (2, "close")])
def test_a_starfury_chases_only_missiles_that_it_can_hit(fight, missile, duty):
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, f"Class {missile} missiles", "Blue", 0, 9)
    assert intent(fight, "Red")[0] == duty
