"""What the games' own state lets go of when a unit or a side leaves, and what it keeps."""

from rules.state.fighters import Flying
from rules.state.fleet.battle import Fleet, ShipOrders
from rules.state.intentions import Intentions


def test_a_tail_or_a_screen_ends_when_either_of_its_two_units_goes():
    pairs = {1: 2, 3: 4, 5: 6}
    flying = Flying(tails=pairs, screens=pairs, answers=pairs)
    flying.forget({1, 4})
    assert flying.tails == flying.screens == flying.answers == {5: 6}


def test_the_other_ships_keep_their_orders_and_their_places():
    orders = {1: ShipOrders(), 2: ShipOrders(faster=2, missiles_at=1)}
    fleet = Fleet(initiative={1: 0, 2: 1}, orders=orders)
    fleet.forget({1})
    assert (fleet.initiative, fleet.orders) == ({2: 1}, {2: ShipOrders(faster=2)})


def test_the_other_sides_keep_their_autopilot_and_their_targets():
    intentions = Intentions(sides={"Earth": True, "Mars": False}, targets={"Earth": 1, "Mars": 2})
    intentions.forget_sides({"Earth"})
    assert (intentions.sides, intentions.targets) == ({"Mars": False}, {"Mars": 2})
