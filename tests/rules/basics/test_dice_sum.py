from random import Random

import pytest

from rules.basics.dice import Dice, parse
from rules.basics.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "stored", "faces", "total"),
    [
        ("8", "8", [], 8),
        ("2d6+3", "2d6+3", [1, 6], 10),
        ('"2D6  – 1"', "2D6 – 1", [1, 6], 6),
        ("+d6", "+d6", [4], 4),
        ("-3 + d4 + d12 #", "-3 + d4 + d12", [4, 12], 13),
        ("2d6kl2+1d4k", "2d6kl2+1d4k", [1, 6, 2], 9),
    ],
)
def test_a_sum_keeps_its_spelling_and_rolls_from_left_to_right(typed, stored, faces, total):
    dice, found = Dice(Random(1), faces), parse(typed)
    assert (found.formula, found.roll(dice), dice.rolled) == (stored, total, faces)


@pytest.mark.parametrize(
    "typed", ["", "d6!", "2d6*2", "(d6)", "d6+-1", "2d6kh1", "d6 fire", "0d6", "d0", "2#d6", "4dF"]
)
def test_anything_but_a_flat_sum_is_refused(typed):
    with pytest.raises(Refusal, match="like 2d6"):
        parse(typed)
