"""A salvo flies at its target, unless its owner says otherwise."""

import pytest

from rules.games.missiles.salvos import Flew
from rules.games.missiles.strikes import is_about_to_strike


@pytest.fixture
def flight(fight):
    """The platform at 0, 66 has launched a class 3 salvo, of speed 30, at the Sunhawk."""
    fight.start("missile-run", "vector")
    fight.next()
    fight.do("/missile launch ship:Platform target:Sunhawk")
    return fight


def spot(fight):
    return tuple(round(figure) for figure in fight["Salvo 1"].position.point)


def test_it_can_be_flown_to_a_spot_instead_and_then_turns_for_its_target(flight):
    assert spot(flight) == (0, 36)
    flight.do("/missile steer salvo:Salvo 1 x:20 y:66")
    assert (spot(flight), flight["Salvo 1"].flown) == ((20, 66), 20)
    flight.next()
    assert (flight["Salvo 1"].flown, spot(flight)[1] < 40) == (50, True)


def test_once_anything_has_moved_it_answers_from_the_next_turn(flight):
    flight.do("/move unit:Sunhawk orders:F1")
    flight.do("/missile steer salvo:Salvo 1 x:30 y:36")
    assert (spot(flight), "next turn" in flight.text) == ((0, 36), True)
    flight.next()
    assert spot(flight) == (30, 36)


def test_it_can_be_given_another_target(flight):
    flight.do("/missile steer salvo:Salvo 1 target:Warbird")
    assert (flight["Salvo 1"].target, spot(flight)[0] < 0) == (flight["Warbird"].id, True)


def test_held_back_it_waits_and_does_not_attack_but_still_burns_out(flight):
    flight.next()
    assert is_about_to_strike(flight.scene, flight["Salvo 1"])
    flight.do("/missile steer salvo:Salvo 1 hold:True")
    assert (spot(flight), is_about_to_strike(flight.scene, flight["Salvo 1"])) == ((0, 36), False)
    flight.next()
    flight.next()
    assert "burnt out" in flight.text


@pytest.mark.parametrize(
    ("options", "why"),
    [("", "Give a target"), (" x:1", "both x and y"), (" target:Nobody", "no ship")],
)
def test_steering_that_says_too_little_is_refused(flight, options, why):
    assert why in flight.refused(f"/missile steer salvo:Salvo 1{options}")


def test_a_player_steers_only_their_own(flight):
    assert "not yours" in flight.refused("/missile steer salvo:Salvo 1 hold:True", by=1)


def test_a_ship_that_manoeuvres_is_told_where_the_salvo_now_stands(flight):
    assert flight.do("/move unit:Sunhawk orders:F1").one(Flew).target.name == "Sunhawk"
    assert not flight.do("/move unit:Warbird orders:F1").all(Flew)
