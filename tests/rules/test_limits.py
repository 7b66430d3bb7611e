"""Each stated limit can be reached, and cannot be passed."""

import pytest

from rules.basics import dice
from rules.basics.refusal import Refusal
from rules.games.freespace.moving import GiveRange
from rules.map.placing import ShowMap
from tests.support.stages import staged


def names(count, pattern):
    return ", ".join(pattern.format(chr(97 + n // 26) + chr(97 + n % 26)) for n in range(count))


def sheet(text):
    return f"/pc create name:Vir sheet:{text}"


@pytest.mark.parametrize(
    ("most", "line"),
    [
        (200, lambda n: f"/roll expression:d6 {'x' * (n - 3)}"),
        (200, lambda n: f"/roll expression:d6 dice:{'1 ' * n}"),
        (1000, lambda n: f"/roll expression:{n}d6"),
        (1000, lambda n: f"/roll expression:d{n}"),
        (20, lambda n: f"/roll expression:{n}#d6"),
        (10, lambda n: f"/roll expression:{'(' * n}d6{')' * n}"),
        (6, lambda n: f"/roll expression:d6+{'9' * n}"),
        (32, lambda n: f"/unit add type:Nial name:{'x' * n}"),
        (32, lambda n: sheet(f"{'x' * n} 3")),
        (60, lambda n: sheet(names(n, "Zz{} = 3"))),
        (5, lambda n: sheet(f"Piloting 3 ({names(n, 'Zz{}')})")),
        (30, lambda n: f"/fire weapon:Coleman ability:9 mode:saturation shots:{n}"),
        (10, lambda n: f"/dogfight attacker:Starfury range:{n}.49"),
        (10, lambda n: f"/af-fire targets:Nial range:{n}.49"),
        (106, lambda n: f"/missile launch ship:Drazi target:Freighter range:{n}"),
        (40, lambda n: f"/telepath rating:10 range:{n}"),
        (54, lambda n: f"/volley ship:Omega target:Nelson range:{n}"),
        (6, lambda n: f"/fighters attack target:Nelson range:{n}"),
    ],
)
def test_a_limit_that_needs_no_units(fight, most, line):
    fight.refused(line(most + 1))
    fight.do(line(most))


@pytest.mark.parametrize(
    ("stage", "most", "line"),
    [
        ("fighters", 3, "/screen unit:Alpha 3 range:{}"),
        ("fighters", 10, "/tail unit:Alpha 1 target:Raider 1 range:{}"),
        ("fighters", 4, "/af-fire ship:Freighter targets:Raider 1 shots:{}"),
        ("fleet", 24, "/energy-mine ship:Hermes target:Scout range:{}"),
        ("fleet", 3, "/mine mine:Trap 1 target:Hermes range:{}"),
        ("fleet", 3, "/jump enter ship:Hermes point:Lexington range:{}"),
        ("fleet", 40, "/jump destabilise point:Lexington range:{}"),
        ("fleet", 4, "/fighters launch ship:Agamemnon count:{}"),
        ("fleet", 6, "/point-defence ship:Agamemnon target:Spitter 1 range:{}"),
        ("fleet", 4, "/point-defence ship:Agamemnon target:Spitter 1 pdaf:{}"),
        ("fleet", 2, "/point-defence ship:Agamemnon target:Spitter 1 adaf:{}"),
        ("fleet", 6, "/volley ship:Hermes target:Agamemnon range:2 intercept:{}"),
        ("map", 20, "/jump open ship:Agamemnon range:{}"),
        ("missiles", 2, "/missile launch ship:Sunhawk target:Platform range:20 salvos:{}"),
        ("freespace", 10, "/freespace lock attacker:Beta target:Lucifer range:{}"),
        ("freespace", 10, "/freespace launch attacker:Alpha target:Virgo missile:A range:{}"),
        ("freespace", 2, "/freespace launch attacker:Alpha target:Virgo missile:A count:{}"),
        ("freespace", 6, "/freespace jink unit:Alpha levels:{}"),
        ("freespace", 3, "/freespace boost unit:Alpha amount:{}"),
    ],
)
def test_a_limit_in_a_fight(stage, most, line):
    fight = staged(stage)
    fight.refused(line.format(most + 1))
    fight.do(line.format(most))


def test_a_sum_of_dice_has_up_to_200_characters():
    longest = "10" + "+1" * 99
    assert dice.parse(longest).most == 109
    with pytest.raises(Refusal):
        dice.parse(f"1{longest}")


def test_a_map_has_a_radius_of_at_least_one():
    fight = staged("map")
    assert "at least 1" in fight.refused("/map around:Hermes radius:0.9")
    assert fight.scene.allows(lambda: ShowMap(around="Hermes", radius="1").plan(fight.scene))


def test_one_order_gives_up_to_a_thousand_ranges(fight):
    fight.add("Dragon", "Red", 40, "Shivans")
    fight.add("Dragon", "Blue", 25, "Rebels")
    move = GiveRange(unit="Red", target="Blue", range="5")
    assert len(move.plan(fight.scene)) == 1000
    fight.add("Dragon", "Red 41", side="Shivans")
    assert "over 1,000" in fight.refused("/freespace range unit:Shivans target:Blue range:5")
