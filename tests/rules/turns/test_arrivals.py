"""Units that have no place on the map yet."""

from rules.turns.calls import call_of


def test_each_is_offered_a_spot_of_its_own(fight):
    fight.do("/encounter movement movement:impulse")
    fight.add("Starfury", count=2)
    fight.add("Deltawing")
    fight.next()
    moves = [line.offers[0].move for line in call_of(fight.scene).lines]
    assert [(move.x, move.y) for move in moves] == [("0", "0"), ("3", "0"), ("0", "24")]
