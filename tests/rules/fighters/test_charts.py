from rules.games.fighters.charts import CHARTS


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
