"""Moving, arcs and lines of fire on the hex map."""

import math
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from rules.basics.hexes import Hex
from rules.engine.events import Moved
from rules.games.freespace import destinations
from rules.games.freespace.guns import GunsFired
from rules.games.freespace.hex_moves import MovementOrder, helm_of, most_jinking
from rules.games.freespace.impacts import inbound, plan_arrival
from rules.games.freespace.locks import LockGained, LockLost
from rules.map.terrain import Collided
from rules.rulebook import REFEREE
from rules.turns.calls import call_of
from tests.support.fight import PLAYER, Fight


def table(type="Hercules", speed=6, seed=1, **others):
    """Alpha is at 0, 0 and heads 12. Each other is a type and the options of its `/place`."""
    fight = Fight(seed)
    fight.house("automation", "off")
    fight.do("/encounter movement movement:hex")
    for name, (kind, where) in {"Alpha": (type, f"x:0 y:0 speed:{speed}"), **others}.items():
        fight.add(kind, name, side="Red" if name in ("Alpha", "Beta") else "Blue")
        fight.do(f"/place unit:{name} {where}")
    fight.claim("Alpha")
    return fight


def place_of(fight, name="Alpha"):
    place = fight[name].position
    return (*Hex.holding(place.point).coordinates, place.facing, place.speed)


@pytest.mark.parametrize(("to", "hexes"), [((1, 0), 1), ((1, 1), 2), ((0, 3), 3), ((-1, -1), 1)])
def test_range_is_counted_in_hexes(to, hexes):
    assert Hex.at(0, 0).range_to(Hex.at(*to)) == hexes
    assert Hex.holding(Hex.at(*to).point).coordinates == to


@pytest.mark.parametrize(
    ("type", "speed", "orders", "thrust", "jinks", "delay"),
    [
        ("Hercules", 6, "right, 2, right, 2, left", 6, 4, 0),
        ("Hercules", 7, "right, 2, right, 2, left", 9, 1, 0),
        ("Hercules", 2, "hold", 0, 2, 0),
        ("Ursa", 6, "6, right", 3, 2, 2),
        ("Lucifer", 4, "4, right", 6, None, 6),
        ("Lucifer", 4, "slide left", 1, None, 0),
    ],
)
def test_what_a_move_costs(type, speed, orders, thrust, jinks, delay):
    fight = table(type, speed)
    fight.next()
    fight.do(f"/move orders:{orders}", PLAYER)
    unit = fight["Alpha"]
    assert (unit.course.thrust, unit.course.delay) == (thrust, delay)
    if jinks is not None:
        assert most_jinking(unit) == jinks
        assert f"can jink {jinks} at most" in fight.refused(
            f"/freespace jink levels:{jinks + 1}", PLAYER
        )


@pytest.mark.parametrize("heading", range(6))
def test_the_hex_ahead_is_up_from_a_units_own_seat(heading):
    start = Hex.at(3, -2)
    assert start.step(heading).step(heading + 1).seen_from(start, heading) == Hex(0, 1).step(1)


def test_orders_are_read_in_words():
    fight = table(speed=4)
    moved = fight.do("/move orders:faster 2, 3, right, slide left, 2", PLAYER).one(Moved)
    assert (moved.steps, place_of(fight)) == ("faster 2, 3, right, slide left, 2", (2, 5, 2, 6))


@pytest.mark.parametrize(
    ("type", "orders", "cause"),
    [
        ("Hercules", "7", "exactly 6 hexes"),
        ("Hercules", "slide left, slide right", "Two slides"),
        ("Hercules", "right 6", "takes 12 thrust"),
        ("Hercules", "2, faster 1", "comes first"),
        ("Hercules", "slower 7", "only 6"),
        ("Hercules", "back 1", "backward"),
        ("Hercules", "loop", "cannot read"),
        ("Ursa", "right, 1, right", "1 more hex before"),
    ],
)
def test_an_illegal_move_is_refused(type, orders, cause):
    assert cause in table(type).refused(f"/move orders:{orders}", PLAYER)


def test_turn_delay_carries_into_the_next_turn_and_an_unmoved_unit_holds_its_course():
    fight = table("Lucifer", 4)
    fight.next()
    fight.do("/move orders:4, right", PLAYER)
    fight.next()
    fight.next()
    assert place_of(fight) == (4, 6, 2, 4)
    assert "1 more hex before" in fight.refused("/move orders:1, right", PLAYER)
    assert fight.do("/move orders:2, right", PLAYER)


def test_a_super_capital_turns_one_side_a_turn():
    fight = table("Lucifer", 0)
    fight.house("super-capitals", "on")
    assert "super-capital" in fight.refused("/move orders:right 2", PLAYER)


@pytest.mark.parametrize(
    ("where", "range", "side"),
    [
        ("x:0 y:3", 3, "aft"),
        ("x:0 y:3 facing:6", 3, "fore"),
        ("x:0 y:3 facing:2", 3, "starboard"),
        ("x:1 y:1 facing:10", 2, "port"),
        ("x:0 y:0 facing:4", 0, "fore"),
    ],
)
def test_the_map_gives_the_range_and_the_side_struck(where, range, side):
    fight = table("Ursa", Virgo=("Nephilim", where))
    burst = fight.do("/freespace fire target:Virgo", PLAYER).one(GunsFired).burst
    assert (burst.range.length, burst.facing) == (range, side)


def test_in_one_hex_a_shot_comes_from_the_hex_that_the_firer_left():
    fight = table(speed=3, Virgo=("Nephilim", "x:0 y:3"))
    fight.do("/move orders:hold", PLAYER)
    assert fight.do("/freespace fire target:Virgo", PLAYER).one(GunsFired).burst.facing == "aft"


def test_forward_guns_need_the_arc_and_turrets_do_not():
    fight = table("Ursa", Virgo=("Nephilim", "x:0 y:3"))
    fight.do("/place unit:Alpha x:0 y:0 facing:6")
    assert "out of Alpha's arc" in fight.refused("/freespace fire target:Virgo", PLAYER)
    assert len(fight.do("/freespace fire target:Virgo turret:all", PLAYER).all(GunsFired)) == 2


@pytest.mark.parametrize(("orders", "kept"), [("hold", True), ("right 2", False)])
def test_a_lock_and_a_missiles_bonus_need_the_target_in_arc(orders, kept):
    fight = table(speed=1, Lucifer=("Lucifer", "x:0 y:8"))
    fight.next()
    fight.do("/freespace lock target:Lucifer", PLAYER)
    fight.do(f"/move orders:{orders}", PLAYER)
    assert fight.next().one(LockGained if kept else LockLost)
    fight = table(speed=1, Lucifer=("Lucifer", "x:0 y:8"))
    fight.next()
    fight.do("/freespace launch target:Lucifer", PLAYER)
    fight.do(f"/move orders:{orders}", PLAYER)
    assert plan_arrival(inbound(fight.encounter.units)[0]).modifiers["offensive bonus"] == 5 * kept


@pytest.mark.parametrize(("column", "near"), [(1, True), (2, False)])
def test_a_bomb_is_intercepted_within_one_hex_of_its_line(column, near):
    fight = table("Ursa", Lucifer=("Lucifer", "x:0 y:6"), Virgo=("Nephilim", f"x:{column} y:3"))
    fight.next()
    fight.do("/freespace launch attacker:Alpha target:Lucifer missile:Harbinger force:True")
    fight.do("/move orders:right", PLAYER)
    offers = [offer.move.verb for offer in REFEREE.offers(fight.scene, fight["Virgo"])]
    assert ("freespace intercept" in offers) == near


def test_a_node_is_a_hex_that_must_be_reached():
    fight, jump = table(speed=2), "/freespace jump to:another system"
    assert "column and row" in fight.refused("/freespace node hex:far away")
    fight.do("/freespace node hex:0, 2")
    assert "Go to hex 0 2" in fight.refused(jump, PLAYER)
    fight.do("/move orders:hold", PLAYER)
    fight.do(jump, PLAYER)
    assert fight["Alpha"].jumped == "beyond"


def test_an_asteroid_fills_its_hexes():
    fight = table(Virgo=("Nephilim", "x:0 y:5"))
    fight.do("/terrain add kind:asteroid x:0 y:3 radius:1")
    assert "in the way" in fight.refused("/freespace fire target:Virgo", PLAYER)
    assert "in the way" in fight.refused("/move orders:slower 1", PLAYER)
    assert fight.do("/move orders:hold", PLAYER).one(Collided)
    assert place_of(fight)[2:] == (12, 0)


def test_the_lowest_initiative_moves_first_and_ones_own_table_is_off_the_panel():
    fight = table(Aries=("Dragon", "x:0 y:30"), Lucifer=("Lucifer", "x:9 y:30"))
    order = fight.next(dice="10 1 20").one(MovementOrder).places
    assert [(unit.name, total) for unit, total in order] == [
        ("Lucifer", 20),
        ("Aries", 21),
        ("Alpha", 26),
    ]
    assert fight.awaited == ["Lucifer", "Aries"]
    verbs = {offer.move.verb for offer in REFEREE.offers(fight.scene, fight["Alpha"])}
    assert not verbs & {"freespace range", "freespace close", "freespace arc"}


def test_a_bombers_best_destination_keeps_its_lock():
    fight = table("Ursa", 3, Lucifer=("Lucifer", "x:3 y:7"))
    fight.next()
    fight.do("/freespace lock target:Lucifer missile:Harbinger", PLAYER)
    fight.do("/move unit:Lucifer orders:hold")
    assert "lock holds" in call_of(fight.scene).lines[0].offers[0].prospect.gain


def counted(sheet, speed, delay, orders):
    """The thrust and the hexes of some orders, by the rules alone."""
    thrust, hexes, last = 0, 0, ""
    for part in orders.replace("hold", "0").split(", "):
        word, _, number = part.rpartition(" ") if part[-1].isdigit() else (part, "", "1")
        if word in ("faster", "slower"):
            speed += int(number) * (1 if word == "faster" else -1)
            thrust += int(number) * sheet.speed_change
        for _ in range(int(number) if word in ("left", "right") else 0):
            assert delay <= 0
            thrust += max(1, math.ceil(speed * Fraction(sheet.turn_cost)))
            delay = math.ceil(speed * Fraction(sheet.turn_delay))
        if word.startswith("slide"):
            assert (number, last) != ("1", "slide")
            thrust += math.ceil(speed / 5) if sheet.kind == "freespace-ship" else 1
        if not word or word.startswith("slide"):
            hexes, delay, last = hexes + int(number), delay - int(number), word[:5]
    return thrust, hexes, speed


@pytest.mark.parametrize("seed", range(12))
def test_each_offered_destination_agrees_with_a_separate_count(seed):
    source = Random(seed)
    type, speed = ["Hercules", "Ursa", "Dragon", "Lucifer"][seed % 4], source.randint(0, 9)
    enemy = f"x:{source.randint(-6, 6)} y:{source.randint(-6, 6)} facing:{source.randint(1, 6) * 2}"
    fight = table(type, speed, Virgo=("Nephilim", enemy))
    fight.next()
    unit = fight["Alpha"]
    unit.course.delay = delay = source.randint(0, 2)
    offers = [*destinations.offers(fight.scene, unit)]
    assert offers
    for offer in offers:
        thrust, hexes, now = counted(unit.sheet, speed, delay, offer.move.orders)
        assert thrust == offer.plan[0].move.thrust <= unit.sheet.thrust
        assert hexes == now == len(offer.prospect.path) - 1
        assert all(math.isclose(math.dist(*leg), 1) for leg in pairwise(offer.prospect.path))


def test_initiative_is_rolled_once_even_if_shields_recharge_first():
    fight = table(Virgo=("Dragon", "x:0 y:9"))
    fight.do("/freespace hit target:Alpha damage:5")
    assert len(fight.next().all(MovementOrder)) == 1


@pytest.mark.parametrize(("type", "speed"), [*product(["Hercules", "Ursa", "Lucifer"], range(9))])
def test_the_forms_example_is_a_legal_move(type, speed):
    fight = table(type, speed)
    example = helm_of(fight.scene, fight["Alpha"]).allowance.partition("Like ")[2]
    assert fight.do(f"/move orders:{example}", PLAYER).one(Moved)


def test_a_preview_warns_of_a_collision():
    fight = table(Virgo=("Dragon", "x:0 y:60"))
    fight.do("/terrain add kind:asteroid x:0 y:4 radius:1")
    (shown,) = fight.do("/move orders:hold", PLAYER, preview=True)
    assert shown.prospect.risk == "hits the asteroid, for 1d6 damage"


def test_far_from_the_enemy_one_tap_flies_on_until_contact():
    fight = table(Virgo=("Dragon", "x:0 y:60 facing:6"))
    fight.house("automation", "on")
    fight.do("/autopilot side:Blue mode:on")
    fight.next()
    fight.do(call_of(fight.scene).lines[0].offers[0].order, PLAYER)
    while not fight.awaited:
        fight.next()
    assert fight.encounter.turn > 2
    assert 10 < fight.encounter.map.distance(fight["Alpha"], fight["Virgo"]) < 35


def test_a_jump_across_the_map_goes_to_the_hex_that_is_named():
    fight = table()
    assert "column and a row" in fight.refused("/freespace jump to:this map", PLAYER)
    fight.do("/freespace jump to:this map hex:5, 7", PLAYER)
    assert place_of(fight) == (5, 7, 12, 6)


def test_a_secret_timer_does_not_move_the_roll_for_initiative(fight):
    fight.start("fighter-sweep", "hex")
    fight.add("Thug", "Ghost", side="Shivans", hidden=True)
    fight.next()
    fight.do("/grenade type:stun gas targets:Ghost rounds:4 hidden:True")
    fight.do("/freespace hit target:Alpha damage:4")
    fight.next()
    assert fight.text.index("recharges shields") < fight.text.index("Initiative")
