"""Secret orders, and the move that they all make at once."""

from random import Random

import pytest

from bot.render.post import tell
from rules.games.fleet.autopilot.choices import suggested_orders
from rules.games.fleet.movement import AllMove, Thwarted
from rules.games.fleet.orders import Preview, WriteOrders
from rules.games.fleet.volley import FiredEarly
from rules.state.fleet.battle import Group, PointOrder
from rules.turns.goes import TURN_ORDER
from rules.turns.next_turn import DoMine
from tests.support.fight import GM, PLAYER, RIVAL


def place(fight, name):
    at = fight[name].position
    return round(at.x, 1), round(at.y, 1), at.facing, at.speed


def told(fight, kind):
    return [who for event, who in fight.outcome.disclosure.told if isinstance(event, kind)]


def test_nobody_moves_until_the_last_orders_are_in(line, due):
    line.do("/orders orders:faster 2, launch 2", PLAYER)
    line.do("/orders orders:Juno: hold; Rogue: slower 4")
    assert (due(), place(line, "Achilles")) == (("orders", ["Rebel"]), (0, 0, 12, 4))
    assert not line.encounter.all(Group)
    assert line.do("/orders orders:S2", RIVAL).one(AllMove)
    assert [place(line, name) for name in ("Achilles", "Juno", "Rebel", "Rogue")] == [
        (0, 6, 12, 6),
        (4, 4, 12, 4),
        (-2.7, 27.3, 8, 4),
        (4, 30, 6, 0),
    ]
    assert (len(line.encounter.all(Group)), line.encounter.fleet.orders) == (2, {})


def test_the_writer_alone_is_shown_where_the_ship_will_end(line):
    shown = line.do("/orders orders:+2 S1", PLAYER).one(Preview)
    assert (told(line, Preview), line.outcome.disclosure.secret_inputs) == (["caller"], True)
    assert (round(shown.end.x, 1), round(shown.end.y, 1), shown.end.facing) == (1.5, 5.6, 1)
    assert "faster 2, right 1" in line.text


def test_orders_can_be_written_again_and_nothing_public_changes(line):
    line.do("/orders orders:+2", PLAYER)
    before = line.encounter.view(gm=True).model_dump()
    line.do("/orders orders:P2, launch, jump point", PLAYER)
    assert line.encounter.view(gm=True).model_dump() == before
    (orders,) = line.encounter.fleet.orders.values()
    assert (orders.faster, orders.starboard, orders.groups) == (0, -2, 4)


def test_each_reads_only_their_own_and_the_gm_only_unclaimed_ships(line):
    line.do("/orders orders:+1", PLAYER)
    line.do("/orders orders:+2 ship:Juno")

    def read_by(user):
        line.scene.user = user
        return [*line.scene.view.fleet.orders]

    assert [read_by(user) for user in (PLAYER, GM, RIVAL)] == [
        [line["Achilles"].id],
        [line["Juno"].id],
        [],
    ]
    assert line.encounter.in_sight().fleet.orders == {}
    line.scene.seats.claims.clear()
    assert read_by(GM) == [line["Juno"].id]


def test_a_gm_who_hands_a_players_go_to_the_autopilot_is_not_shown_its_orders(line):
    waiting = TURN_ORDER.due(line.scene)
    line.do(DoMine.order(goes=[waiting.key(waiting.awaited[0])], flown=True))
    assert (told(line, Preview), len(line.encounter.fleet.orders)) == ([], 1)


def test_the_autopilots_orders_are_shown_to_nobody(line):
    line.do("/autopilot side:Mars mode:on")
    assert (told(line, Preview), [*line.encounter.fleet.orders]) == ([], [line["Rogue"].id])


def test_the_autopilot_writes_the_same_whatever_the_enemy_has_written(line):
    written = set()
    for orders in ("+4", "-4", "S2, launch", "P2, jump point"):
        line.do(f"/orders orders:{orders}", PLAYER)
        written.add(suggested_orders(line.scene, line["Rogue"]))
    assert len(written) == 1


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ("+5", "cannot make that move"),
        ("S3", "only 2 thrust may turn"),
        ("faster 9", "takes 9 thrust, and it has 4"),
        ("ramming speed", "Say faster 2 or slower 2"),
        ("-4, -1", "cannot make that move"),
        ("warp nine", "Orders can also say launch"),
        ("launch, launch 2", "Keep one"),
        ("launch 5", "can launch 4 fighter groups"),
        ("jump point at 21", 'reaches 20"'),
        ("jump point bearing 13", "clock point"),
        ("missiles at Rebel", "no missile launchers"),
        ("Rebel: hold", "not yours"),
        ("Achilles: +1; Achilles: +2", "two sets"),
        ("Achilles:", "given no orders"),
    ],
)
def test_orders_that_cannot_be_carried_out_say_why(line, orders, why):
    assert why in line.refused(WriteOrders.order(orders), PLAYER)
    assert line.encounter.fleet.orders == {}


def test_a_point_opens_from_where_the_move_ends(line):
    line.do("/orders orders:faster 2 and open a jump point at 15 bearing 3", PLAYER)
    assert line.encounter.fleet.orders[line["Achilles"].id].point == PointOrder(range=15, bearing=3)
    line.do("/orders orders:hold ship:Juno, Rebel, Rogue")
    assert [point.at for point in line.encounter.fleet.points] == [(15, 6)]


def test_the_turns_end_carries_out_what_was_written_and_the_rest_hold_their_course(line):
    line.do("/orders orders:+2, launch 1", PLAYER)
    line.next()
    assert (place(line, "Achilles"), place(line, "Rebel")) == ((0, 6, 12, 6), (0, 26, 6, 4))
    assert (len(line.encounter.all(Group)), line.encounter.fleet.orders) == (1, {})


def test_a_typed_move_is_made_at_once_and_the_ship_is_not_waited_for(line, due):
    line.do("/move orders:+1", PLAYER)
    assert (place(line, "Achilles")[1], due()[1]) == (5, ["Juno", "Rebel", "Rogue"])
    assert "already moved" in line.refused("/orders orders:+1", PLAYER)
    assert line.do("/volley target:Rebel", PLAYER).one(FiredEarly)
    line.do("/orders orders:hold ship:Juno, Rebel, Rogue")
    assert place(line, "Achilles")[1] == 5
    assert not line.do("/volley ship:Juno target:Rebel").all(FiredEarly)


def test_orders_that_damage_has_made_impossible_miscarry(line):
    line.do("/orders orders:+4", PLAYER)
    line.do("/unit damage unit:Achilles system:drive")
    assert line.do("/orders orders:hold ship:Juno, Rebel, Rogue").one(Thwarted)
    assert place(line, "Achilles") == (0, 4, 12, 4)


def test_removing_the_last_awaited_ship_sets_the_rest_moving_in_public(line):
    line.do("/orders orders:hold ship:Earth, Rebel")
    line.do("/unit hide unit:Rogue")
    assert (told(line, AllMove), place(line, "Juno")[1]) == (["table"], 4)


def test_a_hidden_ship_is_not_awaited_and_its_orders_stay_with_the_gm(line, due):
    line.do("/unit hide unit:Rogue")
    line.do("/orders orders:+2 ship:Rogue")
    assert "table" not in {who for _, who in line.outcome.disclosure.told}
    assert due()[1] == ["Achilles", "Juno", "Rebel"]
    line.do("/orders orders:hold ship:Earth, Rebel")
    public = [tell(event).text for event, who in line.outcome.disclosure.told if who == "table"]
    assert (place(line, "Rogue")[1], "Rogue" in "".join(public)) == (24, False)


def test_a_standing_order_writes_a_ships_orders(line, due):
    line.do("/standing orders:run for x:-40 y:0", PLAYER)
    assert due()[1] == ["Juno", "Rebel", "Rogue"]
    assert line.encounter.fleet.orders[line["Achilles"].id].starboard == -2


def test_with_no_map_only_a_ship_with_something_to_launch_is_waited_for(fight, due):
    fight.add("Omega", "Achilles", side="Earth")
    fight.add("Nelson", "Rebel", side="Mars")
    fight.next()
    assert due() == ("orders", ["Achilles"])
    assert "no map" in fight.refused("/orders orders:+1 ship:Achilles")
    fight.do("/orders orders:jump point ship:Achilles")
    assert (due()[0], len(fight.encounter.fleet.points)) == ("ships fire", 1)


def test_a_ship_whose_move_passes_through_an_open_point_may_enter(line, due):
    line.do("/jump open ship:Achilles x:0 y:20")
    line.encounter.turn = 3
    line.do("/place unit:Achilles x:0 y:14 speed:12")
    line.do("/orders orders:hold ship:Earth, Mars")
    assert (place(line, "Achilles")[1], due()) == (26, ("jump points", ["Achilles"]))
    assert "from the jump point" in line.refused("/jump enter ship:Juno")
    line.do("/jump enter", PLAYER)
    assert line["Achilles"].hyperspace


@pytest.mark.parametrize("seed", range(8))
def test_every_course_that_the_autopilot_tries_is_legal_and_ends_where_the_helm_says(fight, seed):
    source = Random(seed)
    fight.add(
        source.choice(["Omega", "White Star", "Shadow class 2", "Centauri destroyer"]), "Ship"
    )
    fight.do(
        f"/place unit:Ship x:3 y:1 facing:{source.randint(1, 12)} speed:{source.randint(0, 9)}"
    )
    ship = fight["Ship"]
    helm = fight.encounter.map.helm(ship)
    for course in fight.encounter.map.destinations(ship):
        steps = course.steps
        assert helm.fault(steps) is None
        assert helm.fly(ship.position, steps).end.point.distance(course.end) == 0


def test_a_ship_keeps_its_orders_when_its_jump_point_ends(line):
    line.do("/jump open", PLAYER)
    line.do("/orders orders:faster 2", PLAYER)
    line.do("/jump close", PLAYER)
    line.do("/orders orders:Juno: hold; Rogue: hold")
    line.do("/orders orders:hold", RIVAL)
    assert place(line, "Achilles") == (0, 6, 12, 6)
