"""Helm orders in words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.helms import FullThrustHelm, Helm
from rules.basics.refusal import Refusal
from rules.map.moving import MoveUnits
from rules.map.placing import SetMovement
from tests.rules.map.test_traces import put

FIGHTER, SHIP = Helm(12, "", "FBPS", 2), Helm(12, "", "FBPSLR", 1)
FULL_THRUST = FullThrustHelm(12, "", "FBPS", 1)


def read(helm, orders):
    return " ".join(map(str, helm.read(orders)))


@pytest.mark.parametrize(
    ("helm", "words", "letters"),
    [
        (FIGHTER, "forward 6, left", "F6 P1"),
        (FIGHTER, "ahead 4, turn right twice, 2", "F4 S2 F2"),
        (FIGHTER, "Forward6 left 2 forward 1.", "F6 P2 F1"),
        (FIGHTER, "turn to port and then fly three MU", "P1 F3"),
        (FIGHTER, "6 ahead; starboard once; back 2", "F6 S1 B2"),
        (FIGHTER, "turn 2 left, go straight ahead by 1", "P2 F1"),
        (FIGHTER, "left 120°, 60 degrees to the right, right 180", "P2 S1 S3"),
        (FIGHTER, "two points to port", "P1"),
        (FIGHTER, "F4, left, L2", "F4 P1 L2"),
        (FIGHTER, "hold course", ""),
        (SHIP, "left 120 deg, right 30, right 2 points", "P4 S1 S2"),
        (SHIP, "slide left 2, push 1 to starboard, left 2", "L2 R1 P2"),
        (FULL_THRUST, "faster 2, right", "F2 S1"),
        (FULL_THRUST, "slow down by 3 and turn to port 60 degrees", "B3 P2"),
        (FULL_THRUST, "2 faster", "F2"),
    ],
)
def test_words_mean_steps(helm, words, letters):
    assert read(helm, words) == letters


@pytest.mark.parametrize("helm", [FIGHTER, SHIP, FULL_THRUST])
@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("L2 r2", "L2 R2"),
        ("l", "L1"),
        ("f 4,p;s", "F4 P1 S1"),
        ("fps", "F1 P1 S1"),
        ("+2 −1 -", "F2 B1 B1"),
        ("P60", "P60"),
        ("0", ""),
        ("None", ""),
    ],
)
def test_letters_mean_the_same_to_every_helm(helm, typed, letters):
    assert read(helm, typed) == letters


@pytest.mark.parametrize(
    ("helm", "words", "advice"),
    [
        (FIGHTER, "2 left", "Say turn left 2 to turn"),
        (SHIP, "right 3 MU", "slide left 2"),
        (FIGHTER, "left 90 degrees", "Say 60 or 120 degrees"),
        (FIGHTER, "left 1 point", "cannot turn 30°"),
        (SHIP, "right 45", "Say 30 or 60 degrees"),
        (FIGHTER, "ahead, left", "like forward 2"),
        (SHIP, "slide left", "like slide left 2"),
        (FIGHTER, "faster 2", "Say forward 2"),
        (FULL_THRUST, "forward 6", "Say faster 6"),
        (FULL_THRUST, "6", "Say faster 6"),
        (FULL_THRUST, "slow down to 4", "like slower 2"),
        (FIGHTER, "F4,5", "whole numbers"),
        (FIGHTER, "forward 2.5", "whole numbers"),
        (FIGHTER, "forward 4 5", "cannot read"),
        (FIGHTER, "turn 2", "cannot read"),
        (FIGHTER, "turn left to 3", "cannot read"),
        (FIGHTER, "left -1", "cannot read"),
        (FIGHTER, "forward 4, fire", "cannot read"),
        (FIGHTER, "and then", "cannot read"),
        (FIGHTER, "left " * 31, "at most 30 steps"),
    ],
)
def test_what_is_unclear_is_refused_with_the_way_to_say_it(helm, words, advice):
    with pytest.raises(Refusal, match=advice):
        helm.read(words)


WORDS = "forward back left right turn slide faster twice degrees ° points mu to , 0 2 60 99999 f p"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=6), st.sampled_from([SHIP, FULL_THRUST]))
def test_any_words_give_steps_that_letters_could_or_a_refusal(words, helm):
    try:
        steps = helm.read(" ".join(words))
    except Refusal:
        return
    assert helm.read(" ".join(map(str, steps)) or "hold") == steps


def test_one_order_turns_a_fighter_and_a_ship_through_the_same_angle(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Freighter", "Mule", 5, 0)
    fight.do(MoveUnits.order("Red, Mule", "right 60 degrees"))
    assert (fight["Red"].position.facing, fight["Mule"].position.facing) == (2, 2)
