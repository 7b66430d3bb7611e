from rules.games.fighters.charts import CHARTS
from rules.state.fighters import range_modifier


def test_the_range_chart_is_the_supplements(fight):
    assert CHARTS["Range"](fight.scene).rows == [
        ("0–3", "+1"),
        ("4–6", "0"),
        ("7", "-1"),
        ("8", "-2"),
        ("9", "-3"),
        ("10", "-4"),
        ("11+", "no fire"),
    ]


def test_the_tactics_chart_is_the_supplements(fight):
    bands = [band for band, _ in CHARTS["Leader's bonus"](fight.scene).rows]
    assert bands == ["0–6", "7–9", "10–11", "12–13", "14–15", "16+"]


def test_each_range_takes_the_modifier_of_its_band():
    assert [range_modifier(n) for n in range(11)] == [1, 1, 1, 1, 0, 0, 0, -1, -2, -3, -4]
