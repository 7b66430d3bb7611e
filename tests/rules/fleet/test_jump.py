import pytest

from rules.basics.geometry import Position
from rules.games.fleet.hyperspace import Arrive, EnterHyperspace, Recharge, RechargeDrive
from rules.games.fleet.jump_points import (
    ClosePoint,
    Destabilise,
    OpenPoint,
    PointClosed,
    PointForming,
    PointOpened,
    PointRuined,
    RuinPoint,
)
from rules.games.shared.units import DamageUnits, RemoveUnits
from tests.support.fight import PLAYER, RIVAL

OPEN = OpenPoint.order("Agamemnon")


def hit(fight, name, system):
    return fight.do(DamageUnits.order(name, None, system))


def wait(fight, turns):
    for _ in range(turns):
        fight.next()


def test_a_point_forms_for_two_turns_and_is_open_for_four(ambush):
    ambush.do(OPEN)
    news = []
    while ambush.encounter.turn < 7:
        if ambush.encounter.turn < 3:
            assert "opens on turn 3" in ambush.refused(EnterHyperspace.order("Hermes"))
        assert "already has a jump point" in ambush.refused(OPEN)
        events = ambush.next()
        news += [(ambush.encounter.turn, type(e)) for e in events.all(PointOpened | PointClosed)]
    assert news == [(3, PointOpened), (7, PointClosed)]
    assert "no jump point" in ambush.refused(EnterHyperspace.order("Hermes"))
    assert "not charged" in ambush.refused(OPEN)


def test_ships_leave_by_a_point_and_come_back_by_another(ambush):
    ambush.do(OPEN)
    wait(ambush, 2)
    ambush.do(EnterHyperspace.order("Earth"))
    assert {unit.out for unit in ambush.encounter.units} == {"in hyperspace", None}
    ambush.do(ClosePoint.order())
    ambush.do(OpenPoint.order("Lexington", x="5", y="6"))
    wait(ambush, 2)
    ambush.do(Arrive.order("Hermes", facing=3))
    assert (ambush["Hermes"].out, ambush["Hermes"].position.point) == (None, (5, 6))
    assert "not in hyperspace" in ambush.refused(Arrive.order("Hermes"))


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (OpenPoint.order("Hermes"), "no jump drive"),
        (OpenPoint.order("Shadow"), "needs no jump point"),
        (OpenPoint.order("Agamemnon", range="21"), 'reaches 20"'),
        (OpenPoint.order("Agamemnon", x="3"), "both x and y"),
        (OpenPoint.order(), "Agamemnon or Lexington"),
        (RechargeDrive.order("Agamemnon"), "needs no recharge"),
        (RuinPoint.order(), "no jump point"),
        (Destabilise.order(point="Lexington"), "has no jump point"),
    ],
)
def test_an_order_that_makes_no_sense_says_why(ambush, order, why):
    assert why in ambush.refused(order)


def test_a_side_arrives_with_those_of_it_that_are_away(ambush):
    ambush.add("Omega", "Relief", side="Earth", hidden=True)
    ambush.claim("Hermes")
    ambush.claim("Lexington")
    ambush.do(OPEN)
    wait(ambush, 2)
    ambush.do(EnterHyperspace.order("Hermes"))
    ambush.do(Arrive.order(), PLAYER)
    assert ambush.text.startswith("Hermes **arrives**")
    ambush.do(EnterHyperspace.order("Lexington, Hermes"))
    ambush.do(Arrive.order("Earth"))
    assert ambush.text == "Lexington and Hermes **arrive** by Agamemnon's jump point."
    assert ambush["Relief"].hidden
    ambush.do(Arrive.order("Earth"))
    assert not ambush["Relief"].hidden
    assert "Agamemnon is not in hyperspace" in ambush.refused(Arrive.order("Earth"))


def test_again_means_the_same_ship_whoever_clicks_it(ambush):
    ambush.claim("Agamemnon")
    ambush.claim("Lexington", RIVAL)
    ambush["Agamemnon"].charged = ambush["Lexington"].charged = False
    ambush.encounter.turn = 0
    ambush.do(RechargeDrive.order(), PLAYER, dice="6")
    again = ambush.outcome.again
    assert "Agamemnon is not yours" in ambush.refused(again, RIVAL)
    assert ambush.do(again).one(Recharge).ship.name == "Agamemnon"


def test_a_shadow_in_hyperspace_is_not_the_one_meant(ambush):
    ambush.add("Shadow class 1", "Scout", hyperspace=True)
    ambush.do(OPEN)
    ambush.do(Destabilise.order())
    assert ambush.text.startswith("**Shadow** fires")


def test_each_failure_takes_two_from_the_rating_until_the_drive_is_dead(ambush):
    ambush["Agamemnon"].charged = False
    hit(ambush, "Agamemnon", "jump drive")
    assert ambush.do(RechargeDrive.order(), dice="1").one(Recharge).rating == 1
    assert "no chance" in ambush.text
    hit(ambush, "Agamemnon", "jump drive")
    assert "dead" in ambush.refused(OPEN)
    assert "dead" in ambush.refused(RechargeDrive.order())
    wait(ambush, 1)
    assert not ambush.next().all(Recharge)


def test_the_next_turn_rolls_only_for_a_drive_that_has_not_tried(ambush):
    ambush["Agamemnon"].charged = ambush["Lexington"].charged = False
    ambush.do(RechargeDrive.order("Agamemnon"), dice="3")
    assert "already tried" in ambush.refused(RechargeDrive.order("Agamemnon"))
    assert ambush.next(dice="2").one(Recharge).ship.name == "Lexington"
    assert (ambush["Agamemnon"].charged, ambush["Lexington"].charged) == (False, True)
    ambush.house("roll-under", "or-equal")
    assert ambush.next(dice="3").one(Recharge).success


def test_a_forming_point_is_ruined_by_the_last_firecon(ambush):
    ambush.do(OPEN)
    ruins = [len(hit(ambush, "Agamemnon", "firecon").all(PointRuined)) for _ in range(3)]
    assert ruins == [0, 0, 1]
    ambush["Agamemnon"].charged = True
    assert "working firecon" in ambush.refused(OPEN)


def test_a_forming_point_is_ruined_by_a_threshold_check_on_the_jump_drive(ambush):
    ambush.do(OpenPoint.order("Lexington"))
    # Four mounts, a bay, three anti-fighter weapons, three firecons and the drive come first.
    events = ambush.do(DamageUnits.order("Lexington", 24), dice="1 " * 12 + "6")
    assert events.one(PointRuined).cause == "the jump drive was hit"
    assert not ambush["Lexington"].charged


def test_a_forming_point_dies_with_its_ship_and_an_open_one_does_not(ambush):
    ambush.do(OPEN)
    wait(ambush, 2)
    ambush.do(OpenPoint.order("Lexington"))
    assert "already open" in ambush.refused(RuinPoint.order("Agamemnon"))
    events = ambush.do(DamageUnits.order("Agamemnon, Lexington", 200))
    assert events.one(PointRuined).opener.name == "Lexington"
    ambush.do(EnterHyperspace.order("Hermes"))
    assert ambush["Hermes"].hyperspace


@pytest.mark.parametrize(("ship", "x", "ruins"), [("Agamemnon", 6, 1), ("Shadow", 6.1, 0)])
def test_a_ship_that_passes_within_six_ruins_a_forming_point(mapped, fly, ship, x, ruins):
    assert mapped.do(OPEN).one(PointForming).point.at == (0, 20)
    assert len(fly(ship, (x, 0), (x, 40)).all(PointRuined)) == ruins


def test_neither_fighters_nor_late_ships_ruin_a_point(mapped, fly):
    mapped.add("Fighter group", "Alpha")
    mapped.do(OPEN)
    assert not fly("Alpha", (0, 0), (0, 20)).all(PointRuined)
    mapped.encounter.turn = 3
    assert not fly("Hermes", (0, 0), (0, 17)).all(PointRuined)
    assert '20" from the jump point' in mapped.refused(EnterHyperspace.order("Agamemnon"))
    mapped.do(EnterHyperspace.order("Hermes, Alpha"))
    assert (mapped["Hermes"].position, mapped["Alpha"].out) == (None, "in hyperspace")


def test_a_spot_is_taken_from_the_ships_nose_and_a_crowded_one_is_warned_of(mapped):
    mapped["Agamemnon"].position = Position(x=0, y=0, facing=3)
    forming = mapped.do(OpenPoint.order("Agamemnon", range="5", bearing=9)).one(PointForming)
    assert (forming.point.at, forming.crowded) == ((0, 5), True)
    assert 'reaches 20"' in mapped.refused(OpenPoint.order("Lexington", x="-4", y="19"))


def test_the_destabiliser_reaches_forty_and_fires_once_a_turn(mapped):
    mapped.do(OpenPoint.order("Agamemnon", x="14", y="14"))
    mapped.do(OpenPoint.order("Lexington"))
    assert "Only Shadows" in mapped.refused(Destabilise.order("Hermes", "Agamemnon"))
    assert "Say whose" in mapped.refused(Destabilise.order())
    assert 'reaches 40"' in mapped.refused(Destabilise.order(None, "Agamemnon", "41"))
    mapped.do(Destabilise.order(point="Agamemnon"))
    assert "range 28" in mapped.text
    assert not mapped["Agamemnon"].charged
    assert "already used" in mapped.refused(Destabilise.order())


def test_a_shadow_comes_and_goes_at_will(ambush):
    ambush.do(EnterHyperspace.order("Shadow"))
    assert ambush["Shadow"].out == "in hyperspace"
    ambush.do(Arrive.order("Shadow", x="1", y="2"))
    assert (ambush["Shadow"].out, ambush["Shadow"].position.point) == (None, (1, 2))


def test_only_its_owners_open_a_gate_to_leave_and_anyone_to_arrive(ambush):
    ambush.add("Jump gate", "Gate", side="Centauri")
    ambush.claim("Hermes")
    by_gate = OpenPoint.order(gate="Gate")
    assert "Only Centauri" in ambush.refused(by_gate, PLAYER)
    ambush["Hermes"].hyperspace = True
    ambush.do(by_gate, PLAYER)
    wait(ambush, 2)
    ambush.do(Arrive.order(), PLAYER)
    assert "only Centauri can leave" in ambush.refused(EnterHyperspace.order(), PLAYER)
    wait(ambush, 4)
    ambush.do(by_gate)
    wait(ambush, 2)
    ambush.do(EnterHyperspace.order(), PLAYER)
    assert ambush["Hermes"].hyperspace


def test_a_gate_works_while_any_drive_does(ambush):
    ambush.add("Jump gate", "Gate", side="Earth")
    ambush.do(OpenPoint.order("Hermes", "Gate"))
    for _ in range(3):
        assert not hit(ambush, "Gate", "firecon").all(PointRuined)
    assert not ambush.do(DamageUnits.order("Gate", 60), dice="1").all(PointRuined)
    assert ambush["Gate"].working("jump drive") == 1
    assert hit(ambush, "Gate", "jump drive").all(PointRuined)
    assert "no working jump drive" in ambush.refused(OpenPoint.order("Gate"))


def test_a_hidden_ships_point_is_secret_until_it_arrives(ambush):
    ambush.add("Omega", "Relief", side="Earth", hidden=True)
    ambush.do(OpenPoint.order("Relief"))
    assert ambush.encounter.view(gm=False).fleet.points == []
    assert "no jump point" in ambush.refused(RuinPoint.order(), PLAYER)
    wait(ambush, 1)
    assert ambush.next().one(PointOpened).holds_a_secret
    ambush.do(Arrive.order("Relief"))
    assert ambush.outcome.disclosure.audience == "table"
    assert len(ambush.encounter.view(gm=False).fleet.points) == 1


def test_only_its_owner_closes_a_point_and_it_goes_with_its_ship(ambush):
    ambush.claim("Agamemnon")
    ambush.do(OpenPoint.order(), PLAYER)
    assert "not yours" in ambush.refused(ClosePoint.order(), RIVAL)
    ambush.do(RemoveUnits.order("Agamemnon"))
    assert ambush.encounter.fleet.points == []


@pytest.mark.parametrize(("die", "modifier", "success"), [(3, -1, True), (2, 1, False)])
def test_a_modifier_is_added_to_the_recharge_die(fight, die, modifier, success):
    roll = fight.do(f"/jump recharge rating:3 dice:{die} modifier:{modifier}")
    assert roll.one(Recharge).success == success


def test_a_ship_enters_the_nearer_of_two_open_points(mapped):
    mapped.do("/jump open ship:Agamemnon x:0 y:15")
    mapped.do("/jump open ship:Lexington x:0 y:-10")
    mapped.encounter.turn, mapped["Agamemnon"].position = 3, Position(x=0, y=-5)
    assert '5" from the jump point' in mapped.refused("/jump enter ship:Agamemnon")
