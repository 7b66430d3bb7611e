"""The round: places, one action each, dodges, cover, blows, surrender and counted grenades."""

from fractions import Fraction

import pytest

from rules.engine.batches import HeldFire
from rules.engine.chances import Chances
from rules.games.firefight.bursts import BurstFired
from rules.games.firefight.grenade_blasts import GotClear, GrenadeBlasted
from rules.games.firefight.melee import Swung
from rules.turns.goes import TURN_ORDER
from tests.support.fight import PLAYER, RIVAL


@pytest.fixture
def hall(fight):
    """Turn 1, in the order Zack, Lou, Mark 1, Mark 2."""
    for name in ("Zack", "Lou"):
        fight.do(f"/character add name:{name} side:Law endurance:20 grenades:unlimited")
    fight.do("/character add name:Mark count:2 side:Gang endurance:20 initiative:4")
    fight.claim("Zack")
    fight.claim("Lou", RIVAL)
    fight.next(dice="6 5 3 2")
    return fight


def awaited(fight):
    return [(go.unit.name, go.task.key) for go in TURN_ORDER.due(fight.scene).awaited]


def acting(fight):
    return [name for name, task in awaited(fight) if task == "act"]


def test_each_rolls_once_and_keeps_that_place(hall):
    places = [11, 10, 7, 6]
    assert [who.place for who in hall.encounter.units] == places
    assert acting(hall) == ["Zack", "Lou"]
    hall.do("/act", RIVAL)
    hall.do("/act what:shouts", PLAYER)
    assert acting(hall) == ["Mark 1", "Mark 2"]
    hall.next()
    assert [who.place for who in hall.encounter.units] == places
    hall.do("/initiative", PLAYER)
    assert "1. Zack **11**" in hall.text


def test_a_latecomer_takes_a_place_at_once_and_a_hidden_one_none(hall):
    hall.do("/character add name:Ghost side:Gang initiative:20 hidden:True")
    assert (hall["Ghost"].place, acting(hall)) == (None, ["Zack", "Lou"])
    hall.do("/unit reveal unit:Ghost")
    assert acting(hall) == ["Ghost"]


ACTIONS = [
    "/fire target:Mark 1",
    "/strike target:Mark 1",
    "/grenade type:dummy now:True",
    "/reload",
    "/cover",
    "/aid ability:7",
    "/act what:runs",
]


@pytest.mark.parametrize("action", ACTIONS)
def test_a_second_action_is_marked_or_under_strict_refused(hall, action):
    def make_ready():
        hall.do("/character arm unit:Zack weapon:RF16")
        hall["Zack"].spent = 1
        hall.do("/cover unit:Zack available:half level:none")
        hall.do("/unit damage unit:Zack amount:5 system:abdomen")

    make_ready()
    hall.do(action, PLAYER)
    assert (hall.scene.notes.out_of_turn, acting(hall)) == ([], ["Lou"])
    make_ready()
    hall.do(action, PLAYER)
    assert hall.scene.notes.out_of_turn == [hall["Zack"]]
    make_ready()
    hall.house("sequence", "strict")
    assert "out of turn" in hall.refused(action, PLAYER)


def test_in_a_squad_those_who_have_acted_hold_their_fire(hall):
    hall.do("/act unit:Mark 1")
    assert hall.do("/fire shooter:Mark target:Zack").one(HeldFire).firer.name == "Mark 1"


def test_everyone_near_a_grenade_is_called_together_and_then_the_gm(hall):
    hall.do("/grenade type:dummy targets:Lou, Mark", PLAYER)
    assert awaited(hall) == [("Lou", "dodge"), ("Mark 1", "dodge"), ("Mark 2", "dodge")]
    hall.do("/dodge", RIVAL)
    hall.do("/dodge choice:stay")
    assert awaited(hall) == [("Zack", "set it off")]


def test_a_dummy_costs_this_rounds_action_or_the_next(hall):
    hall.do("/act", PLAYER)
    hall.do("/grenade type:dummy targets:Law thrower:Mark 1")
    hall.do("/dodge unit:Law")
    hall.do("/detonate")
    assert "to a dodge" in hall.refused("/fire target:Mark 1", RIVAL)
    assert acting(hall) == ["Mark 2"]
    hall.next()
    assert "to a dodge" in hall.refused("/fire target:Mark 1", PLAYER)
    assert acting(hall) == ["Lou"]
    hall.next()
    assert acting(hall) == ["Zack", "Lou"]


@pytest.mark.parametrize(("then", "free"), [("stay", True), ("clear", True), ("caught", False)])
def test_a_dodge_that_is_taken_back_costs_nothing(hall, then, free):
    hall.do("/grenade type:dummy targets:Zack thrower:Mark 1")
    hall.do("/dodge", PLAYER)
    hall.do(f"/dodge unit:Zack choice:{then}")
    hall.do("/detonate")
    assert ("Zack" in acting(hall)) == free


def test_one_action_pays_for_a_dodge_of_two_grenades(hall):
    for thrower in ("Mark 1", "Mark 2"):
        hall.do(f"/grenade type:dummy targets:Zack thrower:{thrower}")
        hall.do("/dodge", PLAYER)
    hall.next()
    assert "Zack" in acting(hall)


def test_a_players_haste_leaves_the_gms_characters_their_dodge(hall):
    hall.do("/cover unit:Mark available:half")
    assert len(hall.do("/grenade type:frag targets:Mark now:True", PLAYER).all(GotClear)) == 2
    assert (hall["Mark 1"].hits, hall["Mark 1"].cover) == ([], "half")
    hall.do("/act", RIVAL)
    assert acting(hall) == []


@pytest.mark.parametrize(
    ("kind", "cover", "caught"),
    [("frag", "none", True), ("frag", "half", False), ("stun gas", "half", True)],
)
def test_the_cornered_have_only_their_cover_and_none_from_gas(hall, kind, cover, caught):
    hall["Zack"].cornered, hall["Zack"].shelter = True, cover
    hall.do(f"/grenade type:{kind} targets:Zack")
    hall.do("/dodge", PLAYER)
    assert bool(hall.do("/detonate").all(GrenadeBlasted)) == caught


@pytest.mark.parametrize(
    ("cover", "number"), [("none", 7), ("half", 9), ("most", 11), ("full", 15)]
)
def test_cover_stays_and_sets_the_difficulty(hall, cover, number):
    hall.do(f"/cover unit:Mark 1 available:full level:{cover}")
    hall.next()
    burst = hall.do("/fire target:Mark 1 mode:saturation", PLAYER).one(BurstFired).burst
    typed = hall.do("/fire target:Mark 1 difficulty:3", RIVAL).one(BurstFired).burst
    assert (burst.difficulties, typed.difficulties) == ((number,), (3,))


def test_each_target_has_its_own_cover_and_full_cover_stops_aimed_fire(hall):
    hall.do("/cover unit:Mark 1 available:most level:most")
    assert hall.do("/fire target:Mark", PLAYER).one(BurstFired).burst.difficulties == (11, 7)
    hall.do("/cover unit:Mark 1 available:full level:full")
    assert "full cover" in hall.refused("/fire target:Mark 1", RIVAL)


def test_the_gm_says_what_cover_there_is(hall):
    assert "no cover" in hall.refused("/cover", PLAYER)
    assert "Only the GM" in hall.refused("/cover available:most", PLAYER)
    hall.do("/cover unit:Zack available:half")
    assert "only half cover" in hall.refused("/cover level:most", PLAYER)
    assert acting(hall) == ["Zack", "Lou"]
    hall.do("/cover", RIVAL)
    assert hall["Lou"].cover == "half", "a side shares what there is"


def test_leaving_cover_is_free_and_it_can_be_taken_again(hall):
    hall["Zack"].cover = "most"
    hall.do("/cover level:none", PLAYER)
    assert "Zack" in acting(hall)
    hall.do("/cover", PLAYER)
    assert hall["Zack"].cover == "most"


@pytest.mark.parametrize(
    ("figures", "score", "damage"),
    [
        ({}, 9 - 2, 5),
        ({"unarmed": 10, "melee": 12, "strength": 6}, 10, 6),
        ({"unarmed": 10, "melee": 12, "melee-damage": 3}, 12, 8),
    ],
)
def test_a_blow_is_an_opposed_check_for_strength_and_the_weapon(hall, figures, score, damage):
    for field, value in figures.items():
        hall.do(f"/unit edit unit:Zack field:{field} value:{value}")
    swung = hall.do("/strike target:Mark 1 dice:4 3 3 3 2", PLAYER).one(Swung)
    assert (swung.blow.score, swung.blow.guard) == (score, 7)
    assert (swung.hit.damage, swung.hit.location) == (damage, "chest")


def test_a_tie_is_a_miss_and_the_odds_say_so(hall):
    assert hall.do("/strike target:Mark 1 dice:3 3 3 3", PLAYER).one(Swung).hit is None
    odds = hall.do("/strike target:Mark 1", PLAYER, odds=True).one(Chances)
    ties = sum(n * n for n in (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1))
    assert odds.chances["to hit"] == Fraction(1296 - ties, 2 * 1296)


@pytest.mark.parametrize(("weapon", "wound"), [(0, "severe"), (1, "mortal")])
def test_bare_hands_never_wound_mortally(hall, weapon, wound):
    hall.do("/unit edit unit:Zack field:strength value:30")
    hall.do(f"/strike target:Mark 1 damage:{weapon} dice:6 1 1 6 1", PLAYER)
    assert hall["Mark 1"].hits[0].wound.name == wound


def test_counted_grenades_run_out_and_only_their_owner_and_the_gm_see_them(hall):
    hall.do("/character arm unit:Zack grenades:2 stun, dummy")
    assert "no concussion grenade" in hall.refused("/grenade type:concussion", PLAYER)
    hall.do("/grenade type:dummy", PLAYER)
    assert "no dummy grenade" in hall.refused("/grenade type:dummy", PLAYER)
    assert hall.encounter.view_from(hall["Zack"]).units[0].grenades == ("stun gas", "stun gas")
    assert hall.encounter.view_from(hall["Lou"]).units[0].grenades is None
    assert "like “2 stun gas" in hall.refused("/character arm unit:Zack grenades:3 kittens")
    for typed, carried in [("unlimited", "unlimited"), ("none", ()), ("dummy", ("dummy",))]:
        hall.do(f"/character arm unit:Zack grenades:{typed}")
        assert hall["Zack"].grenades == carried


@pytest.mark.parametrize(
    "way", ["/surrender", "/condition change:knock out", "/condition change:down"]
)
def test_a_side_with_nobody_left_on_their_feet_has_lost(hall, way):
    hall.do(f"{way} unit:Mark 1")
    assert TURN_ORDER.due(hall.scene).verdict is None
    hall.do(f"{way} unit:Mark 2")
    assert TURN_ORDER.due(hall.scene).verdict.winners == ("Law",)


def test_a_verdict_waits_for_a_grenade_that_has_landed(hall):
    hall.do("/grenade type:frag targets:Zack thrower:Mark 1")
    hall.do("/surrender unit:Gang")
    assert awaited(hall) == [("Zack", "dodge")]


def test_a_modifier_is_added_to_a_blow(fight, person):
    person("Zack")
    person("Thug")
    swung = fight.do("/strike attacker:Zack target:Thug ability:7 modifier:2").one(Swung)
    assert swung.blow.score == 9
