"""What stays true of a fighter between its shots: its tail, its rank and its place in the order."""

from rules.engine.damage import Damaged
from tests.support.stages import staged


def test_a_tail_that_is_lost_leaves_no_hold_on_the_quarry():
    for dice, tails in (("1 6 6 1", 0), ("6 1 1 6", 1)):
        fight = staged("fighters")
        fight.do("/tail unit:Alpha 1 target:Raider 1", dice=dice)
        assert len(fight.encounter.flying.tails) == tails


def test_a_new_leader_takes_the_rank_from_the_old():
    fight = staged("fighters")
    for name in ("Alpha 1", "Alpha 2"):
        fight.do(f"/flight name:Alpha leader:{name}")
    assert (fight["Alpha 1"].rank, fight["Alpha 2"].rank) == ("pilot", "leader")


def test_a_hidden_fighters_move_takes_no_place_in_the_order():
    fight = staged("impulses")
    fight.add("Nial", "Ghost", hidden=True)
    fight.do("/place unit:Ghost x:50 y:50")
    before = fight.encounter.flying.model_copy(deep=True)
    fight.do("/move unit:Ghost orders:F1")
    assert fight.encounter.flying == before


def test_a_miss_is_no_damage_and_gives_no_credit():
    fight = staged("fighters")
    events = fight.do("/dogfight attacker:Alpha 1 target:Raider 1", dice="1 1")
    assert (events.all(Damaged), fight["Raider 1"].harm) == ([], {})
