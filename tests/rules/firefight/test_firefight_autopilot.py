"""What the autopilot does with a character."""

from typing import get_args

import pytest

from rules.analysis.simulation import hand_over, play_turn, prepare, simulate
from rules.games.firefight.aid import Treated
from rules.games.firefight.grenade_landing import Confided, GrenadeLanded
from rules.state.firefight.equipment import GrenadeKind
from rules.turns.calls import call_of
from tests.support.fight import PLAYER, Fight


def standoff(*commands, seed=1):
    """Boss, who is the GM's, is due first against three guards."""
    fight = Fight(seed)
    fight.do("/character add name:Guard count:3 side:Law grenades:none")
    fight.do("/character add name:Boss side:Gang initiative:20 ability:11 grenades:none")
    for command in commands:
        fight.do(command)
    for number in (1, 2, 3):
        fight.claim(f"Guard {number}")
    fight.next()
    return fight


def choice(fight):
    return call_of(fight.scene).lines[0].offers[0].move


def test_it_takes_the_cover_that_there_is():
    assert choice(standoff("/cover unit:Boss available:most")).level == "most"


def test_it_shoots_nobody_who_is_out_of_the_fight():
    fight = standoff("/condition change:knock out unit:Guard 1", "/surrender unit:Guard 2")
    assert {offer.move.target for offer in call_of(fight.scene).lines[0].offers[:1]} == {"Guard 3"}


def test_it_prefers_someone_in_the_open_unless_the_gm_names_a_target():
    covered = "/cover unit:Guard 1, Guard 3 available:most level:most"
    assert choice(standoff(covered)).target == "Guard 2"
    told = standoff(covered, "/autopilot side:Gang mode:off target:Guard 3")
    assert choice(told).target == "Guard 3"


@pytest.mark.parametrize(
    "why", ["/cover unit:Guard available:full level:full", "/condition change:blind unit:Boss"]
)
def test_it_hoses_down_what_it_cannot_see(why):
    assert choice(standoff(why)).mode == "saturation"


def test_it_reloads_an_empty_gun_and_strikes_with_none():
    empty = "/character arm unit:Boss weapon:RF16", "/unit edit unit:Boss field:spent value:50"
    assert choice(standoff(*empty)).verb == "reload"
    assert choice(standoff("/character arm unit:Boss weapon:none")).verb == "strike"


def test_it_throws_at_a_group_and_not_at_one():
    armed = "/character arm unit:Boss grenades:fragmentation"
    assert choice(standoff(armed)).targets == "Guard 1, Guard 2, Guard 3"
    assert choice(standoff(armed, "/surrender unit:Guard 1, Guard 2")).verb == "fire"


def test_it_throws_the_grenade_that_is_likeliest_to_fell_them():
    armed = "/character arm unit:Boss grenades:tear gas, fragmentation, incendiary"
    assert choice(standoff(armed)).type == "fragmentation"


@pytest.mark.parametrize(("covered", "verb"), [("Guard", "grenade"), ("Guard 1, Guard 2", "fire")])
def test_an_uncounted_grenade_is_kept_for_three_who_are_in_cover(covered, verb):
    cover = f"/cover unit:{covered} available:half level:half"
    assert choice(standoff("/character arm unit:Boss grenades:unlimited", cover)).verb == verb


@pytest.mark.parametrize(
    "danger",
    ["/unit edit unit:Guard 2 field:ability value:14", "/character arm unit:Guard 2 weapon:RF16"],
)
def test_it_shoots_the_most_dangerous_enemy(danger):
    assert choice(standoff(danger)).target == "Guard 2"


def test_its_last_fighter_surrenders_when_wounded_and_outnumbered():
    tough, hurt = "/unit edit unit:Boss field:endurance value:20", "/unit damage unit:Boss amount:8"
    assert choice(standoff(tough, hurt)).verb == "surrender"
    assert choice(standoff(tough)).verb == "fire"
    assert choice(standoff(tough, hurt, "/surrender unit:Guard 1, Guard 2")).verb == "fire"
    assert choice(standoff(tough, hurt, "/character add name:Mate side:Gang")).verb == "fire"


def test_a_player_is_never_advised_to_surrender():
    tough, hurt = "/unit edit unit:Boss field:endurance value:20", "/unit damage unit:Boss amount:8"
    fight = standoff(tough, hurt)
    fight.claim("Boss")
    assert choice(fight).verb == "fire"


def test_a_medic_gets_a_friend_back_up():
    fight = standoff(
        "/character add name:Mate side:Gang endurance:1",
        "/unit damage unit:Mate amount:4 system:abdomen",
        "/unit edit unit:Boss field:medical value:11",
    )
    assert fight.do(call_of(fight.scene).lines[0].offers[0].order).one(Treated)
    assert fight["Mate"].can_fight


def test_it_treats_a_dummy_as_real():
    """Whatever has landed, and however far off, its choice is the same."""
    chosen = {}
    for kind in get_args(GrenadeKind):
        for metres in (1, 5, 6):
            fight = standoff("/character arm unit:Guard grenades:unlimited")
            fight.do(f"/grenade type:{kind} targets:Boss at {metres} thrower:Guard 1", PLAYER)
            chosen.setdefault(metres, set()).add(choice(fight).choice)
    assert chosen == {1: {"dodge"}, 5: {"dodge"}, 6: {"stay"}}


def test_what_it_throws_is_not_told_to_the_player_whose_order_set_it_off():
    fight = standoff("/character arm unit:Boss grenades:dummy")
    fight["Boss"].place = 0
    fight.do("/autopilot side:Gang mode:on")
    events = fight.do("/act unit:Guard", PLAYER)
    assert fight.audience(events.one(Confided)) == "gm"
    assert any(isinstance(e, GrenadeLanded) for run in events for e in getattr(run, "events", ()))


@pytest.mark.parametrize("scenario", ["corridor-firefight", "boarding-action"])
def test_a_simulation_plays_characters_to_a_verdict_even_where_hits_are_only_recorded(scenario):
    fight = Fight()
    fight.house("wounds", "record")
    fight.start(scenario)
    tally = simulate(prepare(fight.scene, 20), 20, seed=1)
    assert not tally.wins[None]
    assert 2 <= tally.length(0.5) <= 4
    assert tally.chance(fight.encounter.open_sides[0]) > 0.5


def test_the_boarding_action_lasts_for_its_gas_its_dummy_and_its_hidden_enemy():
    showed = 0
    for seed in range(10):
        fight = Fight(seed)
        fight.start("boarding-action")
        hand_over(fight.encounter)
        goes_on = not any(play_turn(fight.scene) for _ in range(2))
        thrown = fight["Marine 1"].has_thrown and fight["Captain"].has_thrown
        showed += goes_on and thrown and fight["Mercenary"].spent > 0
    assert showed >= 7
