"""Routine matters take their defaults unasked, unless automation is off."""

import pytest

from rules.rulebook import REFEREE
from rules.turns.goes import TURN_ORDER
from tests.support.fight import PLAYER, RIVAL

LAUNCH = "/freespace launch attacker:Virgo target:Alpha range:3"


@pytest.fixture
def strike(fight):
    fight.start("bomber-strike")
    fight.claim("Alpha")
    return fight


def spent(fight):
    return sum(craft.countermeasures_used for craft in fight["Alpha"].craft)


def deciding(fight):
    return [go.unit.name for go in TURN_ORDER.due(fight.scene).awaited if go.decision]


def test_with_automation_off_nothing_is_done_and_nobody_is_held_up(strike):
    strike.house("automation", "off")
    strike.next()
    strike.do(LAUNCH)
    assert (spent(strike), deciding(strike)) == (0, [])
    strike.do("/decide choice:One per missile", by=PLAYER)
    assert spent(strike) == 4


def test_once_turns_have_begun_the_default_is_taken(strike):
    strike.next()
    strike.do(LAUNCH)
    assert (spent(strike), strike.encounter.decisions) == (4, [])


def test_in_free_play_nothing_is_done_unasked(strike):
    strike.do(LAUNCH)
    assert (spent(strike), len(strike.encounter.decisions)) == (0, 1)


@pytest.mark.parametrize(("way", "expected"), [("two per missile", 8), ("never", 0)])
def test_a_chosen_way_is_kept_even_in_free_play(strike, way, expected):
    strike.do(f"/habit about:countermeasures way:{way}", by=PLAYER)
    strike.do(LAUNCH)
    assert (spent(strike), strike.encounter.decisions) == (expected, [])


def test_an_owner_who_asks_is_called_and_is_advised_the_default(strike):
    strike.next()
    strike.do("/habit about:counter way:call me", by=PLAYER)
    strike.do(LAUNCH)
    (go,) = TURN_ORDER.due(strike.scene).awaited
    assert (spent(strike), deciding(strike)) == (0, ["Alpha"])
    assert next(TURN_ORDER.suggestions(strike.scene, go)).move.choice == "one each"


def test_a_unit_is_offered_every_way_but_its_own(strike):
    offers = REFEREE.offers(strike.scene, strike["Alpha"])
    moves = [offer.move for offer in offers if offer.move.verb == "habit"]
    ways = [move.way for move in moves if move.about == "countermeasures"]
    assert ways == ["two per missile", "never", "call me"]


def test_only_the_owner_sets_a_habit_that_the_unit_has(strike):
    never = "/habit about:countermeasures way:never unit:"
    assert "not yours" in strike.refused(never + "Alpha", by=RIVAL)
    assert "has no countermeasures" in strike.refused(never + "Virgo")
    assert "is a type" in strike.refused(never + "Ursa")


def test_a_habit_goes_with_its_unit(strike):
    strike.do("/habit about:countermeasures way:never", by=PLAYER)
    strike.do("/unit hide unit:Alpha")
    assert strike.encounter.view(gm=False).intentions.habits == {}
