from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.dice import Dice
from rules.basics.expression import parse
from rules.basics.refusal import Refusal


def total(text, faces):
    return sum(term.value for term in parse(text).roll(Dice(Random(1), faces)))


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("3d6+2", [1, 2, 3], 8),
        ("D20", [17], 17),
        ("d%", [100], 100),
        ("4d6kh3", [1, 6, 4, 4], 14),
        ("2d20kl1", [15, 3], 3),
        ("2d20k", [15, 3], 15),
        ("d6 - d6 + 9", [4, 2], 11),
        ("-d4", [3], -3),
        ("2d6 − 1", [1, 1], 1),
        ("2d6 –1", [1, 1], 1),
        ('"2d6"', [2, 3], 5),
    ],
)
def test_a_roll_adds_and_subtracts_what_it_keeps(text, faces, expected):
    assert total(text, faces) == expected


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("d20+1 to dodge", "to dodge"),
        ("d6 # 2 guards", "2 guards"),
        ("d6 - the door", "- the door"),
    ],
)
def test_what_follows_the_dice_is_a_comment(text, comment):
    assert parse(text).comment == comment


@pytest.mark.parametrize(
    "text",
    ["2d6*2", "2d6 * 2", "2d6 x2", "2d6 ÷ 2", "4d6 kh3", "d6 d8", "d6+", "(d6)", "d6!", "go"],
)
def test_arithmetic_that_is_not_understood_is_never_taken_for_a_comment(text):
    with pytest.raises(Refusal, match="like 3d6"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1001d6", "1,000 dice"),
        ("600d6+401d6", "1,000 dice"),
        ("9" * 190 + "d6", "1,000 dice"),
        ("d1001", "1,000 sides"),
        ("d0", "1,000 sides"),
        ("0d6", "at least one"),
        ("2d6kh3", "all of them"),
        ("d6+1234567", "6 digits"),
        ("d6 " + "x" * 198, "200 characters"),
    ],
)
def test_a_roll_beyond_a_limit_names_it(text, limit):
    with pytest.raises(Refusal, match=limit):
        parse(text)


@given(st.lists(st.integers(1, 6), min_size=1, max_size=9), st.data())
def test_the_highest_kept_and_the_lowest_rest_make_the_whole(faces, data):
    keep, count = data.draw(st.integers(1, len(faces))), len(faces)
    assert total(f"{count}d6kh{keep}", faces) == sum(sorted(faces)[-keep:])
    assert total(f"{count}d6kl{keep}", faces) == sum(sorted(faces)[:keep])
