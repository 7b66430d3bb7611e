"""Salvos on the map, and the secrets that they must keep."""

import pytest

from rules.engine.batches import HeldFire
from rules.games.missiles.salvos import Flew, LaunchSalvos
from rules.games.missiles.strikes import SalvoStruck, StrikeHome
from rules.games.shared.hiding import HideUnits
from rules.map.moving import MoveUnits
from rules.map.placing import PlaceUnits, SetMovement
from rules.state.missiles import Salvo
from tests.support.fight import PLAYER


@pytest.fixture
def run(fight):
    """The platform is at 0, 66. The Sunhawk drifts 2 MU toward it each turn, from 0, 0."""
    fight.start("missile-run", "vector")
    fight.do("/place unit:Sunhawk x:0 y:0 speed:2")
    fight.next()
    return fight


def test_a_ship_at_rest_also_launches_from_before_its_move(run):
    run.do(PlaceUnits.order("Sunhawk", "0", "0", speed="0"))
    run.next()
    run.do(MoveUnits.order("Sunhawk", "L4"))
    run.do(LaunchSalvos.order("Sunhawk", "Platform"))
    assert run["Salvo 1"].position.point == pytest.approx((0, 50))


def test_a_ship_that_moves_hears_whether_it_has_dodged(run):
    run.do(PlaceUnits.order("Sunhawk", "0", "40"))
    assert run.do(LaunchSalvos.order("Platform", "Sunhawk")).one(Flew).to_go == 0
    # The salvo stops 3 MU ahead, so backing 4 puts it 1 beyond its 6.
    assert run.do(MoveUnits.order("Sunhawk", "B4")).one(Flew).to_go == pytest.approx(1)
    assert not run.do(MoveUnits.order("Warbird", "hold")).all(Flew)


def test_a_salvo_can_strike_a_full_thrust_ship_that_only_coasts(run):
    run.add("Omega", "Runner")
    run.do(PlaceUnits.order("Runner", "0", "55", 6, "12"))
    run.do(LaunchSalvos.order("Platform", "Runner"))
    assert run["Salvo 1"].position.point == pytest.approx((0, 55 - 12 + 3))
    assert run.do(StrikeHome.order("Salvo 1")).one(SalvoStruck)


def test_a_salvo_keeps_its_distance_when_the_map_is_put_away(run):
    run.do(LaunchSalvos.order("Platform", "Sunhawk"))
    run.do(SetMovement.order("none"))
    assert f"{64 - 30 - 6} to go" in run.refused(StrikeHome.order("Salvo 1"))


def test_a_salvo_at_a_hidden_ship_is_hidden_and_leaves_no_gap_in_the_numbers(run):
    run.do(PlaceUnits.order("Sunhawk", "0", "40"))
    run.do(HideUnits.order("Sunhawk"))
    run.do(LaunchSalvos.order("Platform", "Sunhawk"))
    run.do(StrikeHome.order("Platform salvo 1"))
    assert run.outcome.disclosure.audience == "gm"
    run.do(LaunchSalvos.order("Platform", "Warbird"))
    assert [salvo.name for salvo in run.encounter.view(gm=False).all(Salvo)] == ["Salvo 1"]


def test_a_salvo_in_plain_sight_does_not_point_the_way_to_a_ship_that_hides(run):
    run.do(LaunchSalvos.order("Platform", "Sunhawk"))
    before = run["Salvo 1"].position
    run.do(HideUnits.order("Sunhawk"))
    assert not run.next().one(Flew).holds_a_secret
    assert run["Salvo 1"].position == before


def test_of_several_salvos_those_not_there_or_not_needed_are_not_spent(run):
    run.do(LaunchSalvos.order("Platform", "Warbird"))
    run.do(PlaceUnits.order("Sunhawk", "0", "40"))
    run.do(LaunchSalvos.order("Platform", "Sunhawk", salvos=2))
    # Eighteen dice of 2 are more than the Sunhawk's 32 boxes.
    struck = run.do(StrikeHome.order("Salvo"), dice="2 " * 18)
    assert [held.firer.name for held in struck.all(HeldFire)] == ["Salvo 3", "Salvo 1"]
    assert [salvo.missiles for salvo in run.encounter.all(Salvo)] == [6, 0, 6]


def test_a_captains_salvos_do_not_get_in_the_way_of_moving_the_ship(run):
    run.claim("Sunhawk")
    run.do(LaunchSalvos.order("Sunhawk", "Platform"), by=PLAYER)
    run.do(MoveUnits.order(orders="F2"), by=PLAYER)
    assert run["Sunhawk"].position.point == pytest.approx((0, 4))
