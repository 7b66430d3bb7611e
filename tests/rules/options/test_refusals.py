"""An option that can have no effect is refused with its cause, and a name is never dropped."""

import pytest

from bot.render.post import tell
from rules.basics.model import build
from rules.games.fleet.design import Blueprint, design

FIGHTERS, FLEET, CORRIDOR = "freighter-rescue", "jump-drill", "corridor-firefight"
MISSILES, FREESPACE = "missile-run", "bomber-strike"
LAUNCH = "/missile launch ship:Platform target:Sunhawk range:10"
BLIND = "/condition change:blind unit:Boss"
GUNS = "/refit unit:Hermes weapons:energy mine"


def played(fight, scenario, script):
    """Play all but the last command, and return that."""
    fight.start(scenario)
    *before, last = script.split(" + ")
    for command in before:
        fight.do(command)
    return last


@pytest.mark.parametrize(
    ("scenario", "script", "cause"),
    [
        (CORRIDOR, "/setback names:Londo difficulty:Tricky", "“Londo”'s ability"),
        (CORRIDOR, "/setback names:Boss at 5", "A distance does not fit"),
        (CORRIDOR, "/condition change:blind unit:Boss cloud:tear gas", "cloud option out"),
        (CORRIDOR, "/grenade type:dummy targets:Boss at 1, Boss at 9", "two places"),
        (CORRIDOR, "/grenade type:dummy targets:Boss + /detonate modifier:1", "no checks"),
        (CORRIDOR, "/price item:RF16 swap:Tromo discount:10", "discount option out"),
        (CORRIDOR, "/price item:EF-7 discount:10", "the GM's to set"),
        (FIGHTERS, "/unit edit unit:Alpha 1 field:name value:Ace name:Joker", "name two values"),
        (FIGHTERS, "/dogfight attacker:Alpha 1 target:Raider 1 at 5 range:2", "ranges, 2 and 5"),
        (FIGHTERS, "/af-fire targets:Raider 1 at 5 range:2", "range option out"),
        (FIGHTERS, "/screen unit:Alpha 1 stop:True", "not screening a ship"),
        (FIGHTERS, "/screen unit:Alpha 1 + /screen unit:Alpha 1 stop:True range:3", "range option"),
        (FIGHTERS, "/flight name:Alpha leader:Alpha 2 deputy:Alpha 2", "cannot be both"),
        (FIGHTERS, "/flight members:Alpha 2", "which flight they join"),
        (FIGHTERS, "/place unit:Alpha x:0 y:0 + /map radius:20", "around option"),
        (FIGHTERS, "/place unit:Alpha x:0 y:0 + /map around:Alpha 1 radius:0", "at least 1"),
        (MISSILES, f"{LAUNCH} + /unit damage unit:Salvo 1 system:gun", "has no systems"),
        (MISSILES, f"{LAUNCH} salvos:12 force:True", "has only"),
        (FLEET, "/lay-mine ship:Shadow + /mine target:Hermes mine:Mine 1 ship:Shadow", "own tech"),
        (FLEET, "/jump open ship:Agamemnon bearing:3", "not on the map"),
        (FLEET, "/jump enter ship:Shadow range:2", "uses no jump point"),
        (FLEET, "/telepath target:Shadow at 5 range:9", "two ranges"),
        (FLEET, "/volley ship:Hermes target:Shadow weapons:B at 5", "A distance does not fit"),
        (FLEET, f"{GUNS} + /energy-mine ship:Hermes target:Shadow near:Shadow at 2", "the target"),
        (FREESPACE, "/freespace hit target:Lucifer damage:9 non-breaching:True", "non-breaching"),
    ],
)
def test_the_refusal_names_the_cause(fight, scenario, script, cause):
    assert cause in fight.refused(played(fight, scenario, script))


@pytest.mark.parametrize(
    ("scenario", "script", "left_out"),
    [
        (CORRIDOR, f"{BLIND} + {BLIND}, Buyer", "Boss"),
        (CORRIDOR, "/unit edit unit:Boss field:spent value:1 + /reload unit:Boss, Buyer", "Buyer"),
        (CORRIDOR, "/condition change:down unit:Boss + /stun-check targets:Boss, Buyer", "Boss"),
        (CORRIDOR, "/fire shooter:Officer 1, Officer 2 target:Thug 1, Thug 2, Boss", "Boss"),
        (CORRIDOR, "/unit hide unit:Boss + /unit reveal unit:Boss, Buyer", "Buyer"),
        (FIGHTERS, "/screen unit:Alpha 1 + /screen unit:Alpha 1, Alpha 2 stop:True", "Alpha 2"),
        (FLEET, "/lay-mine ship:Shadow + /refit unit:Hermes, Mine 1 telepaths:9", "Mine 1"),
    ],
)
def test_a_name_that_comes_to_nothing_is_mentioned(fight, scenario, script, left_out):
    fight.do(played(fight, scenario, script))
    assert f"{left_out} is passed over" in fight.text
    assert fight.text.count("passed over") == 1


def test_a_group_needs_only_one_member_that_it_concerns(fight):
    fight.do(played(fight, FIGHTERS, "/screen unit:Alpha 1 + /screen unit:Alpha stop:True"))
    assert fight.text == "**Alpha 1** is no longer screening."


@pytest.mark.parametrize("targets", ["Thug 1 at 9, Thug at 1", "Thug at 1, Thug 1 at 9"])
def test_a_units_own_distance_beats_its_groups(fight, targets):
    fight.do(played(fight, CORRIDOR, f"/grenade type:fragmentation now:True targets:{targets}"))
    assert [len(fight[f"Thug {n}"].hits) for n in (1, 2, 3)] == [0, 1, 1]


def test_a_setback_check_names_the_ability_that_it_takes(fight):
    fight.do(played(fight, CORRIDOR, "/setback names:Boss reason:diplomacy difficulty:11"))
    assert "**Boss** · ranged ability · against 11" in fight.text


def test_a_small_radius_zooms_in(fight):
    fight.start(FLEET, "vector")
    pictures = set()
    for radius in (2, 6):
        (mapped,) = fight.do(f"/map around:Hermes radius:{radius}")
        pictures.add(tell(mapped).files[0].draw().content)
    assert len(pictures) == 2


def test_a_design_cannot_have_fewer_firecons_than_its_hull(fight):
    plan = build(Blueprint, {"mass": 60, "thrust": 4, "firecons": 1})
    assert "comes with 3 firecons" in design(fight.scene.catalogue, plan).faults[0]


def test_the_board_says_when_it_has_no_such_page(fight):
    fight.start(FIGHTERS)
    assert "no page 2" in fight.board(page=2)


@pytest.mark.parametrize(
    ("type", "field", "most"),
    [
        ("Deltawing", "damage", 7),
        ("Fighter group", "losses", 6),
        ("Omega", "sorties", 4),
        ("Lucifer", "damage", 400),
        ("Hercules Mk2", "craft.2.countermeasures-used", 4),
    ],
)
def test_an_edit_cannot_lose_more_than_the_sheet_has(fight, type, field, most):
    fight.add(type, "Victim")
    edit = f"/unit edit unit:Victim field:{field} value:"
    assert f"{field} of {most} at most" in fight.refused(f"{edit}{most + 1}")
    fight.do(f"{edit}{most}")
    assert f"**{most}**" in fight.text
