from hypothesis import given
from hypothesis import strategies as st

from rules.basics.rows import boxes_in_next, filled_by_row, finished, split

ROWS = st.lists(st.integers(1, 6), min_size=1, max_size=8)


def boxes(rows):
    """The row of each box, in the order that they fill."""
    return [row for row, length in enumerate(rows) for _ in range(length)]


@given(ROWS, st.integers(0, 50))
def test_rows_fill_in_order(rows, filled):
    full, empty = boxes(rows)[:filled], boxes(rows)[filled:]
    assert filled_by_row(rows, filled) == [full.count(row) for row in range(len(rows))]
    assert finished(rows, filled) == len(rows) - len(set(empty))


@given(ROWS, st.integers(0, 50), st.integers(0, 9))
def test_a_partly_filled_row_counts_as_a_whole_one(rows, filled, count):
    empty = boxes(rows)[filled:]
    struck = sorted(set(empty))[:count]
    assert boxes_in_next(rows, filled, count) == sum(row in struck for row in empty)


@given(st.integers(0, 200), st.integers(1, 8))
def test_spare_boxes_go_in_the_lower_rows(total, count):
    rows = split(total, count)
    assert (len(rows), sum(rows)) == (count, total)
    assert list(rows) == sorted(rows)
    assert rows[-1] - rows[0] <= 1
