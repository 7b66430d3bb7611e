from collections import Counter
from itertools import product

from hypothesis import given
from hypothesis import strategies as st
from icepool import Die

from rules.engine.chances import total

FACES = st.lists(st.integers(-2, 7), min_size=1, max_size=4)


@given(st.lists(st.tuples(FACES, st.integers(1, 2)), max_size=3))
def test_a_total_is_a_count_of_every_way_that_the_dice_can_fall(pools):
    dice = [faces for faces, number in pools for _ in range(number)]
    assert dict(total(map(Die, dice)).items()) == Counter(map(sum, product(*dice)))
