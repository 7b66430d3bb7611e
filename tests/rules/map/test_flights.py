"""Moving as a flight, and the order of activations when things do not go by the book."""

import re
from random import Random

import pytest

from rules.basics.refusal import Refusal
from rules.engine.events import Moved
from rules.games.fighters import activation
from rules.games.fighters.activation import Activate
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import Fired
from rules.games.fighters.initiative import Initiative
from rules.games.fleet.orders import WriteOrders
from rules.games.on_the_map import InSights
from rules.games.shared.hiding import HideUnits, RevealUnits
from rules.games.shared.units import DamageUnits, RepairUnits
from rules.map.moving import MoveUnits, Stayed
from rules.map.placing import PlaceUnits, SetMovement
from rules.state.fighters import Fighter
from rules.turns.autopilot import FlyAutopilot
from rules.turns.calls import call_of
from rules.turns.goes import Pass
from tests.support.fight import Fight


def face_off(fight, movement, *, turn=True):
    """Alpha 1 and 2, and Raider 1 and 2, nose to nose at 9 MU and in that order of initiative."""
    fight.do(SetMovement.order(movement))
    fight.add("Starfury", "Alpha", 2)
    fight.add("Raider", "Raider", 2)
    fight.do(PlaceUnits.order("Alpha", "0", "0"))
    fight.do(PlaceUnits.order("Raider", "3", "9", 6))
    if turn:
        fight.next(dice="6 5 4 3")


def names(events, kind):
    return [event.unit.name for event in events.all(kind)]


def yet_to_act(fight):
    return [fighter.name for fighter in activation.yet_to_act(fight.encounter)]


@pytest.mark.parametrize("movement", ["impulse", "vector"])
def test_a_flights_move_leaves_out_one_that_has_moved(fight, movement):
    face_off(fight, movement)
    fight.do(MoveUnits.order("Alpha 1", "F1"))
    moved = fight.do(MoveUnits.order("Alpha", "F2"))
    assert (names(moved, Moved), names(moved, Stayed)) == (["Alpha 2"], ["Alpha 1"])
    assert fight.encounter.flying.round == 1


def test_a_flight_moves_without_one_that_is_not_on_the_map(fight):
    face_off(fight, "impulse")
    fight.add("Starfury", "Alpha 3")
    assert names(fight.do(MoveUnits.order("Alpha", "F1")), Stayed) == ["Alpha 3"]
    assert "not on the map" in fight.refused(MoveUnits.order("Alpha 3", "F1"))


def test_toward_a_flight_means_its_nearest_member(fight):
    face_off(fight, "impulse")
    fight.do(PlaceUnits.order("Raider 1", "0", "-40"))
    fight.do(MoveUnits.order("Alpha 1", toward="Raider"))
    assert fight["Alpha 1"].position.point == pytest.approx((0, 6))


def test_a_sixth_move_that_is_forced_begins_no_sixth_impulse(fight):
    face_off(fight, "impulse")
    for _ in range(5):
        fight.do(MoveUnits.order("Alpha, Raider", "hold"))
    assert "all its moves" in fight.refused(MoveUnits.order("Alpha", "F1"))
    fight.do(MoveUnits.order("Alpha 1", "F1"), force=True)
    assert fight.encounter.flying.round == 5
    assert yet_to_act(fight) == []


def test_waiting_costs_the_move_but_being_passed_over_does_not(fight):
    face_off(fight, "vector")
    fight.do(Activate.order())
    assert "Alpha 1 chooses **itself** to move" in fight.text
    fight.do(MoveUnits.order("Alpha 1", "hold"))
    assert "all its moves" in fight.refused(MoveUnits.order("Alpha 1", "F1"))
    assert "Choose Alpha 2, Raider 1 or Raider 2" in fight.refused(Activate.order("Alpha 1"))
    fight.do(Activate.order("Raider 1"))
    fight.do(Activate.order("Raider 2"))
    assert fight.do(MoveUnits.order("Raider 1", "F1")).one(Moved)


def test_passing_over_the_last_fighter_begins_the_next_impulse(fight):
    face_off(fight, "impulse")
    fight.do(MoveUnits.order("Alpha, Raider 1", "hold"))
    fight.do(Activate.order())
    assert fight.encounter.flying.round == 1
    fight.do(Activate.order())
    assert fight.encounter.flying.round == 2


def test_nobody_waits_for_a_fighter_that_has_no_move_left(fight):
    face_off(fight, "vector")
    fight.do(Dogfight.order("Raider 2", attacker="Alpha 1"), dice="1 1")
    fight.do(MoveUnits.order("Raider 1", "hold"))
    fight.do(DamageUnits.order("Raider 1", 7))
    fight.do(RepairUnits.order("Raider 1"))
    fight.do(HideUnits.order("Raider 2"))
    fight.do(MoveUnits.order("Raider 2", "hold"))
    fight.do(RevealUnits.order("Raider 2"))
    assert yet_to_act(fight) == ["Alpha 2"]
    fight.do(MoveUnits.order("Alpha 2", "hold"))
    assert "Turn 1 · firing" in fight.board()


def test_after_vector_moves_each_fighter_with_a_shot_is_offered_it(fight):
    face_off(fight, "vector")
    fight.do(PlaceUnits.order("Raider", "3", "6", 6))
    fight.do(MoveUnits.order("Alpha 1", "S3"))
    moved = fight.do(MoveUnits.order("Alpha 2, Raider", "hold"))
    assert fight.awaited == ["Alpha 2", "Raider 1", "Raider 2"]
    assert names(moved, InSights).count("Alpha 2") == 1
    assert "Raider 1 has in arc: Alpha 2 at 6, Alpha 1 at 6.7" in fight.text
    fight.do(Dogfight.order("Raider 1", attacker="Alpha 2"), dice="1 1")
    offered = [(s.go.unit.name, s.offers[0].move.verb) for s in call_of(fight.scene).lines]
    assert offered == [("Raider 1", "dogfight"), ("Raider 2", "dogfight")]


def test_free_play_has_an_order_to_read_but_no_activations(fight):
    face_off(fight, "impulse", turn=False)
    fight.do(Initiative.order())
    assert (len(fight.encounter.flying.places), fight.awaited) == (4, [])
    assert "/next starts a turn" in fight.refused(Activate.order())


def test_a_ship_is_offered_no_shot_that_it_could_not_take(fight):
    face_off(fight, "impulse")
    fight.add("Freighter", "Tug", side="Earth")
    fight.do(PlaceUnits.order("Tug", "0", "5"))
    fight.do(AntiFighterFire.order("Raider 1"), dice="1")
    seen = fight.do(MoveUnits.order("Tug", "hold")).one(InSights)
    assert [sighting.target.name for sighting in seen.sightings] == ["Raider 2"]


def test_a_full_thrust_ship_says_how_its_speed_changed_and_when_it_coasts(fight):
    fight.start("jump-drill", "vector")
    fight.next()
    fight.do(MoveUnits.order("Hermes", "F2 S1"))
    assert "speed 6" in fight.text
    fight.next()
    assert "**Lexington** is 18 MU in front of Shadow · speed 4" in fight.text
    assert "Hermes" not in fight.text.partition("Shadow** is")[0]


def test_the_autopilot_fires_once_in_free_play_and_not_across_the_maps_edge(fight):
    face_off(fight, "impulse", turn=False)
    fight.add("Raider", "Raider 3")
    (sortie, *_) = fight.do(FlyAutopilot.order("Raiders", whole_turn=True), dice="1 1 1 1")
    shots = [event.attack for event in sortie.events if isinstance(event, Fired)]
    assert [shot.firer.name for shot in shots] == ["Raider 1", "Raider 2"]
    assert {shot.range.source for shot in shots} == {"map"}


def test_the_call_says_which_impulse_the_autopilot_has_begun(fight):
    face_off(fight, "impulse")
    fight.do(MoveUnits.order("Alpha", "hold"))
    fight.do(FlyAutopilot.order("Raiders"), dice="1 1 1 1")
    assert "impulse 2 of 5" in fight.board()


@pytest.mark.parametrize("movement", ["none", "impulse", "vector"])
def test_whatever_happens_the_autopilot_keeps_the_rules_and_the_order_stays_sound(movement):
    fight, source = Fight(), Random(movement)
    fight.start("freighter-rescue", movement)
    fight.next()
    for _ in range(150):
        one, other = source.sample([unit.name for unit in fight.encounter.units], 2)
        side = source.choice(["Earth", "Raiders"])
        order = source.choice(
            [
                *[FlyAutopilot.order(side, whole_turn=whole) for whole in (False, False, True)],
                *[verb.order(one) for verb in (HideUnits, RevealUnits, RepairUnits)],
                *[verb.order(one) for verb in (Activate, Pass)],
                RevealUnits.order(side),
                DamageUnits.order(one, 4),
                MoveUnits.order(one, toward=other),
                MoveUnits.order(side, "hold"),
                None,
            ]
        )
        try:
            fight.do(order) if order else fight.next()
        except Refusal as refusal:
            if order.verb == "autopilot" and not re.search(
                "nothing to do|has no |no side|no enemy", refusal.cause
            ):
                raise
        fighters, flying = fight.encounter.all(Fighter), fight.encounter.flying
        assert all(f.used.get("fired", 0) <= 1 for f in fighters)
        assert all(f.used.get("moved", 0) <= (5 if movement == "impulse" else 1) for f in fighters)
        in_play = {f.id for f in fighters if not (f.out or f.hidden)}
        assert {place.unit for place in flying.places} <= in_play
        assert flying.active in {None, *(f.id for f in activation.yet_to_act(fight.encounter))}


def test_ships_that_move_at_once_agree_on_how_far_apart_they_end(fight):
    fight.do("/encounter movement movement:vector")
    for name, place in ("One", "y:0 facing:12"), ("Other", "y:50 facing:6"):
        fight.add("Omega", name, side=name)
        fight.do(f"/place unit:{name} x:0 {place} speed:8")
    fight.next()
    moves = fight.do("/orders orders:One: hold; Other: hold").all(Moved)
    assert [move.whereabouts.range for move in moves] == [34, 34]


def test_a_jump_point_that_was_added_first_stays_in_typed_orders(fight):
    fight.start("narn-centauri")
    fight.next()
    fight.do(WriteOrders.order(orders="jump point", ship="G'Tok", adds=True))
    fight.do("/orders ship:G'Tok orders:faster 2")
    orders = fight.encounter.fleet.orders[fight["G'Tok"].id]
    assert (orders.faster, bool(orders.point)) == (2, True)
