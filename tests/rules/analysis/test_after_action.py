"""What became of each unit, and whose doing it was."""

import pytest

from bot.render.encounter.report import brief_report, full_report
from rules.analysis.after_action import fate_of, losses, scores
from rules.engine.damage import FriendlyFire
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.firefight.grenade_throwing import ThrowGrenade
from rules.games.firefight.gunfire import Fire
from rules.games.fleet.energy_mines import FireEnergyMine
from rules.games.fleet.groups import Strafe
from rules.games.fleet.mines import SetOffMine
from rules.games.fleet.point_defence import PointDefence
from rules.games.fleet.volley import FireVolley
from rules.games.freespace.guns import FireGuns
from rules.games.missiles.salvos import LaunchSalvos
from rules.state.intentions import Objective

DROPPED_OUT = {f"craft.{n}.dropped-out": True for n in (1, 2, 3, 4)}


@pytest.mark.parametrize(
    ("type", "figures", "fate"),
    [
        ("Starfury", {"damage": 1}, None),
        ("Starfury", {"damage": 99}, "destroyed"),
        ("Starfury", {"damage": 99, "ejected": True}, "ejected"),
        ("Starfury", {"fate": "captured"}, "captured"),
        ("Starfury", {"fate": "escaped"}, "escaped"),
        ("Omega", {"fate": "captured"}, "captured"),
        ("Omega", {"fate": "escaped", "damage": 999}, "destroyed"),
        ("Omega", {"hyperspace": True}, "escaped"),
        ("Fighter group", {"hyperspace": True}, "escaped"),
        ("Fighter group", {"losses": 6}, "destroyed"),
        ("Ursa", {"jumped": "beyond"}, "escaped"),
        ("Ursa", DROPPED_OUT, "dropped out"),
        ("Thug", {"unconscious": True}, "unconscious"),
        ("Thug", {"down": True, "unconscious": True}, "down"),
    ],
)
def test_each_way_of_leaving_a_fight_has_its_own_word(fight, type, figures, fate):
    fight.add(type, "A", **figures)
    assert fate_of(fight["A"]) == fate
    assert losses(fight.encounter)[0].lost == (fate not in (None, "escaped"))


def test_the_report_tells_them_apart(fight):
    fight.add("Starfury", "A", 6, "Earth")
    fight["A 1"].fate = "escaped"
    fight["A 2"].failures = {"cockpit": 1}
    fight["A 3"].damage = fight["A 4"].damage = fight["A 5"].damage = 99
    fight["A 5"].ejected = True
    assert brief_report(fight.encounter, {}) == [
        "**Earth** lost 4 of 6 · destroyed: A 3 and A 4 · cockpit lost: A 2 · ejected: A 5"
        " · escaped: A 1"
    ]
    assert full_report(fight.encounter, {})[5].endswith("destroyed · pilot ejected")


@pytest.mark.parametrize(("side", "words"), [("Earth", "the same side as"), ("Narn", "an ally of")])
def test_friendly_fire_is_no_kill_and_no_damage(fight, side, words):
    fight.add("Starfury", "A", side="Earth")
    fight.add("Starfury", "B", side=side, rows="1")
    fight.encounter.intentions.objectives = [Objective(side="Earth", allies=("Narn",))]
    fight.do(Dogfight.order("B", attacker="A"), dice="5 5")
    assert fight.text.endswith(f"{words} A.")
    assert scores(fight.encounter) == []
    assert any(
        line.endswith("destroyed · by A · friendly fire")
        for line in full_report(fight.encounter, {})
    )


@pytest.mark.parametrize("side", ["Ours", "Theirs"])
@pytest.mark.parametrize(
    ("firer", "target", "order"),
    [
        ("Starfury", "Starfury", Dogfight.order("B", attacker="A")),
        ("Freighter", "Starfury", AntiFighterFire.order("B", ship="A", shots=3)),
        ("Sunhawk", "Omega", LaunchSalvos.order("A", "B", "20")),
        ("Omega", "Omega", FireVolley.order("A", "B")),
        ("Omega", "Omega", FireEnergyMine.order("B", "A").but(force=True)),
        ("Omega", "Fighter group", PointDefence.order("B", ship="A")),
        ("Fighter group", "Omega", Strafe.order("B", group="A")),
        ("Mine", "Omega", SetOffMine.order(target="B", mine="A")),
        ("Ursa", "Ursa", FireGuns.order("B", attacker="A")),
        ("Thug", "Thug", Fire.order("B", shooter="A", shots=2)),
        ("Thug", "Thug", ThrowGrenade.order("concussion", "A, B", "A")),
    ],
)
def test_every_games_attack_on_a_friend_is_marked_once(fight, firer, target, order, side):
    fight.add(firer, "A", side="Ours")
    fight.add(target, "B", side=side)
    marked = [(mark.firer.name, mark.target.name) for mark in fight.do(order).all(FriendlyFire)]
    assert marked == ([("A", "B")] if side == "Ours" else [])


def test_a_practice_roll_and_a_hidden_friend_are_not_announced(fight):
    assert fight.do(Dogfight.order("Starfury", attacker="Starfury")).all(FriendlyFire) == []
    fight.add("Starfury", "A", side="Ours")
    fight.add("Starfury", "B", side="Ours", hidden=True)
    assert fight.audience(fight.do(Dogfight.order("B", attacker="A")).one(FriendlyFire)) == "gm"
