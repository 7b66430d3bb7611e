import pytest

from rules.basics.house import EFFECTS, House, values
from rules.basics.refusal import Refusal

DEFAULT_FIRST = {
    "typed-dice": "anyone gm",
    "task-dice": "difference lower-die",
    "critical-margin": "6 5 7 8 9 10 11 12",
    "fire-arc": "60 90",
    "af-range": "on off",
    "leader-range": "off on",
    "missile-damage": "per-missile per-group fighter-table",
    "missile-life": "table three-turns",
    "grenade-prep": "off on",
    "ppg-carry-over": "off on",
    "roll-under": "strict or-equal",
    "tech-damage": "per-volley per-weapon per-die",
    "super-capitals": "off on",
}


@pytest.mark.parametrize("rule", DEFAULT_FIRST)
def test_each_rule_has_its_default_and_takes_each_of_its_values(rule):
    options = DEFAULT_FIRST[rule].split()
    assert EFFECTS[rule]
    assert House().setting(rule) == options[0]
    assert sorted(values(rule)) == sorted(options)
    for value in options:
        stored = House().changed(rule, value.upper()).model_dump_json()
        assert House.model_validate_json(stored).setting(rule) == value


@pytest.mark.parametrize("value", ["1", "4", "13"])
def test_a_margin_outside_its_range_is_refused(value):
    with pytest.raises(Refusal, match="Try 5, 6"):
        House().changed("critical-margin", value)
