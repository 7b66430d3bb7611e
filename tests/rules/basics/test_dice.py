from collections import Counter
from random import Random

import pytest

from rules.basics.dice import Dice
from rules.basics.refusal import Refusal


def typed(text):
    return Dice(Random(1)).retyped(text)


@pytest.mark.parametrize("text", ["6 4 2", "6,4,2", "6, 4, 2", '"6 4 2"', "“6 4 2”", '6 "4" 2'])
def test_typed_dice_take_spaces_commas_and_quotes(text):
    assert typed(text).many(3) == (6, 4, 2)


def test_typed_dice_come_first_and_the_source_rolls_the_rest():
    dice = typed("6 4")
    faces = dice.many(5)
    assert faces == (6, 4, *Dice(Random(1)).many(3))
    assert (dice.typed, dice.rolled) == ([6, 4], list(faces))


def test_dice_that_were_not_needed_are_kept_to_be_named():
    dice = typed("6 4 2")
    dice.roll()
    assert list(dice.unused) == [4, 2]


@pytest.mark.parametrize("text", ["six", "2.5", "6 0", "6 -1", "٣", "9" * 400, "1 " * 201])
def test_what_no_die_shows_is_refused_before_any_roll(text):
    with pytest.raises(Refusal):
        typed(text)


def test_a_face_is_judged_by_the_die_that_takes_it():
    dice = typed("7 7")
    assert dice.roll(8) == 7
    with pytest.raises(Refusal, match="Typed die 2 is 7, but a d6 shows 1 to 6"):
        dice.roll()


def test_rolled_faces_are_evenly_spread():
    spread = Counter(Dice(Random(1)).many(6000))
    assert sorted(spread) == [1, 2, 3, 4, 5, 6]
    assert all(880 < times < 1120 for times in spread.values())
