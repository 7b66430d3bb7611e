"""What every game refuses alike. Each row names a stage of `options/samples.txt`."""

import pytest

from rules.games.carrying_over import keep_side
from tests.support.fight import PLAYER, RIVAL
from tests.support.stages import staged

# A stage, who acts, at whom, and the command.
ATTACKS = [
    ("fighters", "Alpha 1", "Raider 1", "/dogfight attacker:{} target:{}"),
    ("fighters", "Freighter", "Raider 1", "/af-fire ship:{} targets:{}"),
    ("fighters", "Alpha 1", "Raider 1", "/tail unit:{} target:{}"),
    ("fighters", "Alpha 3", "Freighter", "/screen unit:{} ship:{}"),
    ("fleet", "Hermes", "Scout", "/volley ship:{} target:{}"),
    ("fleet", "Hermes", "Scout", "/broadside ship:{} targets:{}"),
    ("fleet", "Hermes", "Scout", "/energy-mine ship:{} target:{}"),
    ("fleet", "Hermes", "Spitter 1", "/point-defence ship:{} target:{}"),
    ("fleet", "Spitter 1", "Hermes", "/fighters attack group:{} target:{}"),
    ("fleet", "Agamemnon", "Shadow", "/telepath ship:{} target:{}"),
    ("fleet turn", "Blue 1", "Corvus", "/fighters send group:{} target:{}"),
    ("fleet turn", "Blue 1", "G'Tok", "/fighters land group:{} ship:{}"),
    ("missiles", "Sunhawk", "Platform", "/missile launch ship:{} target:{} range:20"),
    ("missiles", "Salvo 1", "Warbird", "/missile attack salvo:{} target:{} range:2"),
    ("steering", "Salvo 1", "Warbird", "/missile steer salvo:{} target:{}"),
    ("corridor", "Buyer", "Officer 1", "/fire shooter:{} target:{}"),
    ("corridor", "Buyer", "Officer 1", "/strike attacker:{} target:{}"),
    ("freespace", "Beta", "Virgo", "/freespace fire attacker:{} target:{}"),
    ("freespace", "Lucifer", "Beta", "/freespace fire attacker:{} target:{}"),
    ("freespace", "Beta", "Lucifer", "/freespace lock attacker:{} target:{}"),
    ("freespace", "Alpha", "Virgo", "/freespace launch attacker:{} target:{}"),
]
# A stage, who acts or is acted on, and the command.
DEEDS = [
    *((stage, who, line.format("{}", whom)) for stage, who, whom, line in ATTACKS),
    *((stage, whom, line.format(who, "{}")) for stage, who, whom, line in ATTACKS),
    ("fighters", "Raider 1", "/unit damage unit:{} amount:1"),
    ("fighters", "Raider 1", "/check unit:{}"),
    ("map", "Hermes", "/move unit:{} orders:+1"),
    ("map", "Hermes", "/lay-mine ship:{}"),
    ("fleet", "Agamemnon", "/fighters launch ship:{}"),
    ("fleet", "Agamemnon", "/jump open ship:{}"),
    ("fleet", "Hermes", "/jump enter ship:{}"),
    ("fleet", "Drained", "/jump recharge ship:{}"),
    ("fleet", "Shadow", "/jump destabilise ship:{} point:Lexington"),
    ("fleet turn", "G'Tok", "/defend ship:{}"),
    ("fleet turn", "G'Tok", "/damage-control ship:{}"),
    ("corridor", "Buyer", "/act unit:{}"),
    ("corridor", "Buyer", "/surrender unit:{}"),
    ("corridor", "Buyer", "/grenade thrower:{} type:dummy targets:Officer 1"),
    ("corridor", "Officer 1", "/cover unit:{} level:none"),
    ("corridor", "Officer 1", "/reload unit:{}"),
    ("corridor", "Officer 1", "/aid unit:{} target:Officer 2"),
    ("freespace", "Alpha", "/freespace intercept unit:{}"),
    ("freespace", "Lucifer", "/freespace intercept unit:{}"),
    ("freespace", "Alpha", "/freespace jink unit:{} levels:1"),
    ("freespace", "Alpha", "/freespace boost unit:{}"),
    ("freespace", "Alpha", "/freespace jump unit:{}"),
    ("freespace", "Lucifer", "/freespace sensors ship:{} boost:1"),
    ("freespace", "Alpha", "/freespace hit target:{} damage:9"),
    ("freespace", "Alpha", "/unit damage unit:{} amount:1"),
    ("freespace", "Lucifer", "/unit damage unit:{} amount:1"),
]


@pytest.mark.parametrize(("stage", "name", "line"), DEEDS)
def test_a_unit_that_is_out_of_the_fight_neither_acts_nor_is_a_target(stage, name, line):
    fight = staged(stage)
    if fight[name].kind == "character":
        fight[name].escaped = True
    while not fight[name].out:
        fight.do(f"/unit damage unit:{name} amount:999")
    assert f"{name} is {fight[name].out}" in fight.refused(line.format(name))


@pytest.mark.parametrize(
    ("stage", "name", "line"),
    [
        ("fighters", "Alpha 1", "/dogfight attacker:{0} target:{0}"),
        ("fighters", "Alpha 1", "/tail unit:{0} target:{0}"),
        ("fleet", "Hermes", "/volley ship:{0} target:{0}"),
        ("missiles", "Sunhawk", "/missile launch ship:{0} target:{0} range:9"),
        ("corridor", "Buyer", "/fire shooter:{0} target:{0}"),
        ("corridor", "Buyer", "/strike attacker:{0} target:{0}"),
        ("freespace", "Beta", "/freespace fire attacker:{0} target:{0}"),
    ],
)
def test_nothing_attacks_itself(stage, name, line):
    refusal = staged(stage).refused(line.format(name))
    assert "itself" in refusal or "Choose another target" in refusal


@pytest.mark.parametrize(
    ("stage", "line"),
    [
        ("fleet", "/jump recharge ship:Drained dice:6"),
        ("fleet", "/telepath ship:Agamemnon target:Shadow"),
        ("fleet", "/fighters attack group:Spitter 1 target:Agamemnon"),
        ("fleet turn", "/fighters send group:Blue 1 target:Corvus"),
        ("fleet turn", "/damage-control ship:G'Tok dice:1 1 1"),
        ("hangar", "/freespace close unit:Alpha target:Virgo"),
        ("hangar", "/freespace launch attacker:Virgo target:Alpha range:5"),
        ("hangar", "/freespace sensors ship:Lucifer boost:1"),
        ("hangar", "/freespace jump unit:Alpha"),
        ("freespace", "/freespace boost unit:Alpha amount:1"),
    ],
)
def test_what_is_done_once_a_turn_is_not_done_twice(stage, line):
    fight = staged(stage)
    fight.encounter.turn = fight.encounter.turn or 1
    fight.do(line)
    assert "already" in fight.refused(line)


def test_a_player_lays_one_mine_a_turn_and_the_gm_any_number():
    fight, line = staged("fleet"), "/lay-mine ship:Lexington"
    fight.do(line)
    fight.do(line, PLAYER)
    assert "already" in fight.refused(line, PLAYER)
    fight.do(line)


@pytest.mark.parametrize(
    "line",
    [
        "/activate",
        "/aid target:Zack",
        "/act",
        "/condition change:wake",
        "/cover",
        "/damage-control",
        "/decide choice:Roll to eject",
        "/defend",
        "/dodge",
        "/fighters land",
        "/fighters send target:Omega",
        "/flight",
        "/fortune",
        "/freespace close target:Virgo",
        "/freespace range target:Virgo range:2",
        "/habit about:jinking way:never",
        "/initiative",
        "/join",
        "/jump close",
        "/lay-mine",
        "/map",
        "/missile steer salvo:Salvo 1 hold:True",
        "/move orders:F1",
        "/next",
        "/orders orders:+1",
        "/pc board unit:Alpha",
        "/prep",
        "/screen",
        "/standing orders:break off",
        "/surrender",
        "/unit release",
    ],
)
def test_with_no_encounter_a_move_that_needs_one_says_so(fight, line):
    fight.scene.running = False
    assert "Start one with /encounter start" in fight.refused(line)


@pytest.mark.parametrize(
    ("stage", "line"),
    [
        ("fighters", "/unit add type:Nial"),
        ("fighters", "/unit edit unit:Alpha 1 pilot:15"),
        ("fighters", "/unit remove unit:Alpha 1"),
        ("fighters", "/unit hide unit:Alpha 1"),
        ("fighters", "/unit reveal unit:Alpha 1"),
        ("fighters", "/unit damage unit:Alpha 1 amount:1"),
        ("fighters", "/unit repair unit:Alpha 1"),
        ("fighters", "/unit skills unit:Alpha 1 sheet:Wits 1"),
        ("fighters", "/encounter side side:Raiders"),
        ("fighters", "/encounter movement movement:vector"),
        ("fighters", "/flight leader:Alpha 2"),
        ("fighters", "/initiative step:reroll"),
        ("fighters", "/objective side:Earth goal:defeat"),
        ("fighters", "/autopilot side:Raiders"),
        ("fighters", "/next"),
        ("map", "/place unit:Hermes x:1 y:1"),
        ("map", "/lay-mine ship:Hermes x:1 y:1"),
        ("map", "/refit unit:Hermes tech:2"),
        ("missiles", "/missile attack salvo:Salvo 1 missiles:6"),
        ("corridor", "/character add name:Zack"),
        ("corridor", "/character arm unit:Boss weapon:RF16"),
        ("corridor", "/character explode unit:Boss"),
        ("corridor", "/condition change:blind unit:Boss"),
        ("corridor", "/cover unit:Boss available:full"),
        ("corridor", "/detonate"),
        ("corridor", "/dodge unit:Thug 1 choice:caught"),
        ("corridor", "/grenade thrower:Buyer type:stun gas targets:Boss rounds:5"),
        ("corridor", "/setback names:Boss"),
        ("freespace", "/freespace hit target:Alpha damage:9 system:craft 1"),
        ("freespace", "/freespace impact"),
        ("freespace", "/freespace node hex:0101"),
        ("campaign", "/pc create name:Vir sheet:Wits 1 player:4"),
        ("campaign", "/pc edit name:Keffer player:4"),
        ("campaign", "/pc launch craft:Starfury"),
        ("campaign", "/pc rest"),
        ("campaign", "/pc retire name:Keffer dead:True"),
        ("campaign", "/setback names:party skill:Guile"),
    ],
)
def test_a_player_who_has_every_unit_still_cannot_do_what_is_the_gms(stage, line):
    fight = staged(stage)
    fight.scene.seats.claims = {unit.id: RIVAL for unit in fight.encounter.units}
    assert "Only the GM can" in fight.refused(line, RIVAL)


@pytest.mark.parametrize("verb", ["ruin", "close"])
def test_a_player_ends_no_jump_point_but_their_own(verb):
    assert "not yours" in staged("fleet").refused(f"/jump {verb} ship:Scout", RIVAL)


@pytest.mark.parametrize("line", ["/unit hide unit:Alpha", "/unit damage unit:Alpha amount:999"])
def test_a_unit_that_is_hidden_or_out_forms_no_habit(line):
    fight = staged("hangar")
    while not (fight["Alpha"].hidden or fight["Alpha"].out):
        fight.do(line)
    assert "does nothing unasked" in fight.refused("/habit about:jinking way:never unit:Alpha")


@pytest.mark.parametrize(
    "line",
    ["/fortune unit:Alpha 1 reason:luck next-turn:True", "/fortune unit:Doomed 1 next-turn:True"],
)
def test_only_a_fighter_in_the_fight_goes_first_and_for_no_reason(line):
    fight = staged("fighters")
    fight["Alpha 1"].fortune = fight["Doomed 1"].fortune = 1
    assert "Only a fighter in the fight" in fight.refused(line)


def test_a_player_rolls_only_for_their_own_character(fight):
    fight.do("/pc create name:Ivanova sheet:Notice = 9", PLAYER)
    assert "not yours" in fight.refused("/check unit:Ivanova skill:Notice", RIVAL)


def test_a_player_boards_a_free_fighter_but_not_anothers(fight):
    fight.start("freighter-rescue")
    fight.do("/pc create name:Ivanova sheet:Notice = 9", PLAYER)
    fight.claim("Alpha 1", RIVAL)
    assert "Name another craft" in fight.refused("/pc board unit:Alpha 1", PLAYER)
    fight.do("/pc board unit:Alpha 2", PLAYER)
    assert fight["Ivanova"].callsigns == ["Alpha 2"]


def test_a_side_that_is_typed_in_another_case_is_the_same_side(fight):
    fight.start("freighter-rescue")
    fight.do("/unit edit unit:Raider 1 side:EARTH")
    assert fight.encounter.sides == ["Earth", "Raiders"]


def test_a_kept_ship_leaves_its_last_turn_behind(fight):
    fight.start("freighter-rescue", "vector")
    fight.next()
    fight.do("/move unit:Freighter orders:F1")
    kept, _ = keep_side(fight.scene, "Earth")
    assert [(unit.used, unit.position) for unit in kept if unit.kind == "ship"] == [({}, None)]


def test_a_player_rolls_no_skill_for_a_unit_that_is_not_theirs(fight):
    fight.start("corridor-firefight")
    fight.do("/unit skills unit:Boss sheet:Notice = 9")
    assert "Boss" in fight.refused("/check unit:Boss skill:Notice", PLAYER)


def test_a_player_who_guesses_a_hidden_name_is_answered_in_public_as_for_any_other(fight):
    fight.start("corridor-firefight")
    fight.claim("Officer 1")
    fight.add("Thug", "Ghost", side="Gunrunners", hidden=True)
    (event, *_) = fight.do("/act unit:Officer 1 what:Ghost", PLAYER)
    assert (fight.audience(event), fight.outcome.disclosure.secret_inputs) == ("table", False)


def test_a_grenade_is_thrown_three_steps_at_most(fight):
    fight.start("corridor-firefight")
    fight.do("/deck plan:A | B | C | D | E")
    fight.do("/place unit:Officer 1 at:A")
    throw = "/grenade thrower:Officer 1 type:dummy at:"
    assert "That is 4 steps, and a throw is 3 at most" in fight.refused(throw + "E")
    assert fight.do(throw + "D")


def test_a_flight_launches_only_at_a_target_in_its_arc(fight):
    fight.start("fighter-sweep", "hex")
    fight.do("/place unit:Alpha x:0 y:0 facing:12")
    fight.do("/place unit:Aries x:0 y:-3")
    assert "arc" in fight.refused("/freespace launch attacker:Alpha target:Aries missile:Rockeye")


def test_a_full_encounter_has_no_room_for_a_salvo(fight):
    fight.start("missile-run", "none")
    fight.add("Starfury", "Extra", 250 - len(fight.encounter.units), side="Escort")
    assert "250" in fight.refused("/missile launch ship:Sunhawk target:Platform range:20")
