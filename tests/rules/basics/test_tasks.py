from collections import Counter
from itertools import product
from random import Random

import pytest

from rules.basics.dice import Dice
from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.basics.task_checks import degree, read_difficulty, read_task, roll_contest

PAIRS = list(product(range(1, 7), repeat=2))
LOWER_DIE = House().changed("task-dice", "lower-die")


def test_difficulties_are_read_by_name_prefix_or_number():
    low, high = ["trivial", "Easy", "basic", "AVERAGE", "tricky"], ["diff", "very", "next", "mir"]
    assert [*map(read_difficulty, [*low, *high, "13"])] == [2, 3, 5, 7, 9, 11, 15, 17, 25, 13]


def test_an_ambiguous_difficulty_gets_its_candidates():
    with pytest.raises(Refusal, match="Trivial or Tricky"):
        read_difficulty("tri")


def test_ability_5_meets_difficulty_5_in_21_of_36():
    assert sum(read_task(*pair, 5, 5, House()).success for pair in PAIRS) == 21


@pytest.mark.parametrize("house", [House(), LOWER_DIE])
def test_only_double_one_is_a_setback_and_double_six_a_benefit(house):
    tasks = {pair: read_task(*pair, 9, 9, house) for pair in PAIRS}
    assert [pair for pair, task in tasks.items() if task.setback] == [(1, 1)]
    assert [pair for pair, task in tasks.items() if task.benefit] == [(6, 6)]
    assert {tasks[face, face].result for face in range(1, 7)} == {9}


def test_the_lower_die_keeps_its_sign_and_the_odds():
    assert [read_task(*pair, 0, None, LOWER_DIE).result for pair in [(2, 5), (5, 2)]] == [2, -2]
    spread = Counter(read_task(*pair, 0, None, LOWER_DIE).result for pair in PAIRS)
    assert spread == Counter(plus - minus for plus, minus in PAIRS)


@pytest.mark.parametrize(("critical", "significant"), [(5, 1), (6, 2), (12, 8)])
def test_significant_stretches_to_meet_critical(critical, significant):
    expected = ["marginal"] * 2 + ["normal"] * 2 + ["significant"] * significant + ["critical"] * 2
    for sign in (1, -1):
        assert [degree(sign * margin, critical) for margin in range(critical + 2)] == expected


@pytest.mark.parametrize(("attacker", "won"), [(8, False), (9, False), (10, True)])
def test_a_tie_goes_to_the_defender(attacker, won):
    assert roll_contest(Dice(Random(1), [4, 3, 2, 1]), attacker, 9, House()).won == won
