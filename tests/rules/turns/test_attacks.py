"""Every game tells the map who fired at whom, and whether it hit."""

import pytest

from tests.support.stages import staged


@pytest.mark.parametrize(
    ("stage", "line", "miss", "hit"),
    [
        ("fighters", "/dogfight attacker:Alpha 1 target:Tender", "3", "4"),
        ("fighters", "/af-fire ship:Tender targets:Alpha 1", "2", "3"),
        ("fleet", "/volley ship:Hermes target:Scout weapons:B range:20", "3", "4"),
        ("fleet", "/point-defence ship:Hermes target:Spitter 1 pdaf:1", "3", "4"),
        ("fleet", "/fighters attack group:Spitter 1 target:Hermes", "3 " * 6, "4"),
        ("fleet", "/mine mine:Trap 1 target:Hermes", "3 3", "4"),
        ("fleet", "/energy-mine ship:Hermes target:Scout", "6 1", "5 1"),
        ("freespace", "/freespace fire attacker:Alpha target:Virgo range:1", "20 " * 4, "1"),
    ],
)
def test_an_attack_is_a_hit_only_if_it_scores(stage, line, miss, hit):
    for dice, expected in ((miss, False), (hit, True)):
        events = staged(stage).do(line, dice=dice)
        assert [each.hit for event in events for each in event.attacks][:1] == [expected]


@pytest.mark.parametrize(("modifier", "expected"), [(-50, False), (50, True)])
def test_missiles_have_hit_only_if_one_of_them_did(modifier, expected):
    events = staged("freespace").do("/freespace impact", modifier=modifier)
    assert {each.hit for event in events for each in event.attacks} == {expected}
