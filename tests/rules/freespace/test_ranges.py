"""Remembered ranges and facings, closing, and the autopilot that relies on them."""

from itertools import permutations
from random import Random

import pytest

from rules.analysis.simulation import prepare, simulate
from rules.basics.refusal import Refusal
from rules.games.freespace.guns import GunsFired
from rules.games.freespace.launches import MissilesLaunched
from rules.games.freespace.moving import CloseIn
from rules.state.catalogue import Catalogue, Library
from rules.turns.goes import Pass
from tests.support.fight import PLAYER, Fight

FIRE = "/freespace fire attacker:Alpha target:Virgo"


def apart(fight, one, other):
    return fight[one].range_to(fight[other])


def needs(events):
    return events.one(GunsFired).burst.shot.needs


def test_the_scenario_gives_the_first_range_and_the_last_one_typed_is_kept(strike):
    assert needs(strike.do(FIRE)) == 9 + 5 - 2 * 9
    strike.do(FIRE + " range:3 facing:port dice:20 20 20 20")
    assert needs(strike.do(FIRE + " dice:20 20 20 20")) == 10 + 5 - 2 * 3
    reply = strike.do("/freespace fire attacker:Virgo target:Alpha")
    assert needs(reply) == 7 + 4 - 2 * 3  # A range is mutual, and a facing is not.


def test_a_question_about_the_odds_or_a_refusal_changes_no_range(strike):
    strike.do(FIRE + " range:3", odds=True)
    strike.refused("/freespace launch attacker:Alpha target:Virgo range:30")
    assert apart(strike, "Alpha", "Virgo") == 9


def test_one_order_gives_several_ranges(strike):
    strike.claim("Alpha")
    strike.do("/freespace range target:Shivans at 6, Virgo at 2 facing:aft", by=PLAYER)
    assert [apart(strike, "Alpha", name) for name in ("Lucifer", "Virgo", "Beta")] == [6, 2, 0]
    assert needs(strike.do("/freespace fire target:Virgo", by=PLAYER)) == 9 + 5 - 2 * 2
    assert "Give the range" in strike.refused("/freespace range target:Virgo", by=PLAYER)
    assert "itself" in strike.refused("/freespace range target:Alpha range:1", by=PLAYER)
    assert "is a type" in strike.refused("/freespace range target:Dragon range:1", by=PLAYER)
    assert "not yours" in strike.refused("/freespace range target:Virgo range:1 unit:Beta", PLAYER)


def test_a_remembered_range_binds_until_another_is_given(strike):
    fury = "/freespace launch attacker:Beta target:Lucifer missile:Fury"
    assert "Range 9 is too far" in strike.refused(fury)
    assert strike.do(f"{fury} range:6").one(MissilesLaunched).launch.range[:2] == (6, "typed")


def test_a_flight_closes_4_hexes_once_a_turn_and_stops_at_1(strike):
    close = "/freespace close unit:Beta target:Lucifer"
    for expected in (5, 1):
        strike.next()
        strike.do(close)
        assert apart(strike, "Beta", "Lucifer") == expected
        assert ("already moved" if expected > 1 else "within 1 hex") in strike.refused(close)
    assert [apart(strike, "Beta", name) for name in ("Alpha", "Virgo")] == [8, 2]


def test_closing_never_breaks_the_triangle_that_it_makes():
    fight, source = Fight(), Random(3)
    for _ in range(10):
        fight.start("fighter-sweep")
        names = [unit.name for unit in fight.encounter.units]
        for one, target in source.sample([*permutations(names, 2)], 4):
            if apart(fight, one, target) > 1:
                fight.do(CloseIn.order(target, one))
                for other in set(names) - {one, target}:
                    pairs = (one, target), (one, other), (target, other)
                    short, middle, long = sorted(apart(fight, *pair) for pair in pairs)
                    assert long <= short + middle


@pytest.mark.parametrize(("given", "expected"), [(False, 9 - 4), (True, 8)])
def test_the_autopilot_closes_only_if_nobody_has_given_its_range(strike, given, expected):
    strike.do("/unit remove unit:Alpha")
    strike.do("/autopilot side:Shivans mode:on")
    strike.next()
    if given:
        strike.do("/freespace range unit:Beta target:Virgo range:8")
    for _chance in ("launch",) if given else ("launch", "move"):
        strike.do(Pass.order("Beta"))
    assert apart(strike, "Beta", "Virgo") == expected


def test_the_autopilot_goes_for_the_gms_target_and_spares_its_allies(fight):
    fight.start("fighter-sweep")
    fight.add("Ursa", "Neutral", side="Vasudans")
    fight.do("/objective side:Shivans goal:defeat allies:Vasudans")
    fight.do("/freespace range unit:Delta target:Shivans range:8")
    fight.do("/freespace range unit:Alpha target:Shivans range:3")
    fight.do("/autopilot side:Shivans mode:on target:Delta")
    fight.next()
    aimed = {shot.target for name in ("Aries", "Taurus") for shot in fight[name].ballistics}
    assert aimed == {fight["Delta"].id}


def test_ranges_to_a_hidden_unit_stay_hidden_and_none_outlasts_the_encounter(strike):
    strike.add("Dragon", "Wraith", side="Shivans", hidden=True)
    before = strike.encounter.view(gm=False).copied()
    strike.do("/freespace range unit:Alpha target:Wraith range:4 facing:aft")
    assert strike.encounter.view(gm=False) == before
    strike["Alpha"].carry_over()
    assert (strike["Alpha"].ranges, strike["Alpha"].facings) == ({}, {})


@pytest.mark.parametrize(("target", "cause"), [("Nobody", "no unit called"), ("Red", "No range")])
def test_a_scenarios_range_must_be_between_its_flights_or_ships(fight, target, cause):
    units = [{"type": "Ursa", "name": "Beta"}, {"type": "Starfury", "name": "Red"}]
    plan = {"name": "x", "units": units, "ranges": [{"unit": "Beta", "target": target, "range": 3}]}
    fight.scene.catalogue = Catalogue(lambda: [Library.model_validate({"scenarios": [plan]})])
    with pytest.raises(Refusal, match=cause):
        fight.start("x")


@pytest.mark.parametrize("scenario", ["bomber-strike", "fighter-sweep", None])
def test_a_simulation_plays_each_fight_to_a_verdict(fight, scenario):
    if scenario:
        fight.start(scenario)
    else:
        fight.add("Lucifer", "One", side="Red")
        fight.add("Lucifer", "Two", side="Blue")
        fight.do("/unit edit unit:One, Two field:damage value:330")
        fight.do("/freespace range unit:One target:Two range:56")
    tally = simulate(prepare(fight.scene, 4), 4, seed=1)
    assert tally.wins.total() == 4
    assert max(tally.lengths) < 20


def test_a_latecomer_starts_beside_the_first_of_its_side(strike):
    strike.do("/freespace range unit:Alpha target:Virgo range:3")
    strike.add("Hercules Mk2", "Gamma", side="Alliance")
    assert [apart(strike, "Gamma", name) for name in ("Alpha", "Virgo", "Lucifer")] == [0, 3, 9]
    strike.add("Dragon", "Stray", side="Pirates")
    assert apart(strike, "Stray", "Alpha") is None


def test_a_latecomer_takes_no_range_from_a_hidden_unit(strike):
    strike.do("/freespace range unit:Alpha target:Virgo range:3")
    strike["Alpha"].hidden = True
    strike.add("Hercules Mk2", "Gamma", side="Alliance")
    assert apart(strike, "Gamma", "Virgo") == 9


def test_one_order_sets_two_sides_apart_and_passes_over_the_fallen(fight):
    for name, side in (("Red", "One"), ("Pink", "One"), ("Blue", "Two"), ("Wreck", "Two")):
        fight.add("Dragon", name, side=side)
    for craft in fight["Wreck"].craft:
        craft.dropped_out = True
    assert "1 hex apart until" in fight.board()
    fight.do("/freespace range unit:One target:Two range:12")
    assert [apart(fight, name, "Blue") for name in ("Red", "Pink")] == [12, 12]
    assert (apart(fight, "Red", "Wreck"), "apart until" in fight.board()) == (None, False)
    fight.do("/freespace range unit:One target:One range:2")
    assert apart(fight, "Red", "Pink") == 2
    assert "out of the fight" in fight.refused("/freespace range unit:One target:Wreck range:3")
