"""A roll that changes nothing says so first, and claims nothing of any unit in the fight."""

import re

import pytest

from bot.render.reply import narrate
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.tailing import Tail
from rules.games.firefight.grenade_throwing import ThrowGrenade
from rules.games.firefight.gunfire import Fire
from rules.games.fleet.energy_mines import FireEnergyMine
from rules.games.fleet.groups import Strafe
from rules.games.fleet.hyperspace import RechargeDrive
from rules.games.fleet.jump_points import Destabilise, OpenPoint
from rules.games.fleet.mines import LayMine, SetOffMine
from rules.games.fleet.telepaths import TelepathAttack
from rules.games.fleet.volley import FireVolley
from rules.games.freespace.guns import FireGuns
from rules.games.freespace.launches import LaunchMissiles
from rules.games.missiles.salvos import LaunchSalvos
from rules.games.missiles.strikes import StrikeHome
from tests.support.fight import GM, PLAYER

FIGHTERS, FLEET, CORRIDOR = "freighter-rescue", "jump-drill", "corridor-firefight"
SIXES = "6 " * 40
CLAIMS = (
    r"[■□]|\d/\d|held for|destroyed|used up|is tailing|\bleft\b|recharged|fails,|burning|takes"
    r"|missiles? killed|gas lasts|eject"
)
"""Damage rows, and the words for an effect on a unit."""


def reply_to(fight, order, by=PLAYER):
    fight.do(order, by)
    return narrate(fight.scene, order, fight.outcome).public


@pytest.mark.parametrize(
    ("scenario", "order", "dice", "for_real"),
    [
        (FLEET, TelepathAttack.order(rating=10), "1 1 6 3", "leave the rating option out"),
        (FLEET, TelepathAttack.order(target="Shadow", rating=10), "1 1 6 3", "rating option"),
        (FLEET, RechargeDrive.order(rating=3), "1", "leave the rating option out"),
        (FLEET, Strafe.order("Hermes"), SIXES, "/fighters launch"),
        (FLEET, FireEnergyMine.order("Hermes"), SIXES, "energy mine launcher"),
        (FLEET, SetOffMine.order("Hermes"), SIXES, "/lay-mine"),
        (FLEET, FireVolley.order("Omega", "Hermes"), SIXES, "not the type Omega"),
        (CORRIDOR, Fire.order("Boss", ability=14), "6 1", "shooter option"),
        (CORRIDOR, ThrowGrenade.order("stun gas", "Boss", "GROPO"), "1 6", "not the type GROPO"),
        (CORRIDOR, ThrowGrenade.order("incendiary", "Boss", "GROPO"), "1", "not the type GROPO"),
        (FIGHTERS, Dogfight.order("Alpha 2", "2", "Nial"), "5 5 5", "not the type Nial"),
        (FIGHTERS, AntiFighterFire.order("Alpha 2", "2", "Omega"), "6", "not the type Omega"),
        (FIGHTERS, Tail.order("Raider 1", "Nial"), "6 1 1 6", "not the type Nial"),
        (FIGHTERS, StrikeHome.order("Class 3", "Freighter"), SIXES, "not the type Class 3"),
        ("missile-run", Dogfight.order("Salvo 1", "2", "Starfury"), "6 5", "not the type"),
        ("bomber-strike", FireGuns.order("Virgo", attacker="Ursa"), "1 1 1 1", "not the type"),
        ("bomber-strike", LaunchMissiles.order("Lucifer", attacker="Ursa"), "1", "not the type"),
    ],
    ids=lambda value: getattr(value, "verb", ""),
)
def test_a_players_roll_without_the_means(fight, scenario, order, dice, for_real):
    fight.start(scenario)
    if scenario == "missile-run":
        fight.do(LaunchSalvos.order("Platform", "Sunhawk", "60"))
    before = fight.encounter.copied()
    post = reply_to(fight, order.but(dice=dice))
    assert post.lines[0] == "**Practice roll** · nothing changed"
    assert re.search("🎲|would take", post.text)
    assert post.lines[-1].startswith("-# To do it for real, ")
    assert for_real in post.lines[-1]
    assert re.findall(CLAIMS, "\n".join(post.lines + post.details)) == []
    assert (post.buttons, fight.encounter) == ([], before)


def test_a_real_unit_spends_nothing_on_a_type(fight):
    fight.start(CORRIDOR)
    assert "left" not in reply_to(fight, Fire.order("Person", shooter="Boss"), GM).text


def test_a_shot_at_a_type_calls_nobody_to_act(fight):
    fight.start(FIGHTERS)
    fight.next()
    text = reply_to(fight, Dogfight.order("Nial", attacker="Alpha 1"), GM).text
    assert set(re.findall("(?:Alpha|Raider) [0-9]", text)) == {"Alpha 1"}


def test_a_stand_in_is_still_drawn_with_its_damage(fight):
    fight.start(FIGHTERS)
    post = reply_to(fight, Dogfight.order("Deltawing", "5", "Starfury").but(dice="4 1"))
    assert "Deltawing `■" in post.text


def test_with_no_encounter_the_effect_is_told_for_the_players_own_table(fight):
    fight.scene.running = False
    post = reply_to(fight, TelepathAttack.order(rating=10).but(dice="1 1 6 3"))
    assert post.lines[0].startswith("**Practice roll**")
    assert "held for 3 turns" in post.text
    assert "/encounter start" in post.lines[-1]


def test_the_gms_stand_in_at_a_real_unit_is_no_practice(fight):
    fight.start(FLEET)
    order = TelepathAttack.order(target="Shadow", rating=10).but(dice="1 1 6 3")
    assert "Practice" not in reply_to(fight, order, GM).text
    assert fight["Shadow"].held


def test_a_practice_with_no_dice_is_not_called_a_roll(fight):
    fight.start(FLEET)
    assert reply_to(fight, LayMine.order("Omega")).lines[0] == "**Practice** · nothing changed"


def test_a_practice_that_could_only_make_a_false_claim_is_refused(fight):
    fight.start(FLEET)
    fight.do(OpenPoint.order("Agamemnon"))
    assert "nothing to roll" in fight.refused(Destabilise.order("Shadow class 3"), PLAYER)
