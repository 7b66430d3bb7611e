"""What a fleet's panels offer, and in what words."""

import pytest

from bot.app.panels.unit import habits_page, unit_panel
from rules.turns.calls import call_of
from tests.support.fight import GM, PLAYER


def offered(fight, name):
    """To a player who has claimed it."""
    fight.scene.seats.claims[fight[name].id] = fight.scene.user = PLAYER
    controls = unit_panel(fight.scene, call_of(fight.scene), fight[name], []).buttons
    return [each.label for control in controls for each in getattr(control, "choices", [control])]


@pytest.fixture
def battle(fight):
    fight.start("narn-centauri", "vector")
    fight.next()
    return fight


@pytest.mark.parametrize(
    ("scenario", "movement", "name", "expected"),
    [
        ("freighter-rescue", "vector", "Freighter", []),
        ("narn-centauri", "none", "G'Tok", []),
        ("narn-centauri", "vector", "G'Tok", ["Lay a mine here"]),
    ],
)
def test_only_a_warship_on_the_map_is_offered_a_mine(fight, scenario, movement, name, expected):
    fight.start(scenario, movement)
    assert [label for label in offered(fight, name) if "mine" in label] == expected


def test_a_ship_is_offered_secret_orders_and_no_move_in_the_open(battle):
    labels = offered(battle, "G'Tok")
    assert "Write my own orders…" in labels
    assert {"Helm orders…", "Let this move go by"}.isdisjoint(labels)


def test_what_orders_can_say_is_not_also_offered_in_the_open(battle):
    battle.do("/refit unit:G'Tok missiles:1")
    labels = offered(battle, "G'Tok")
    assert {"Add: launch", "Add: missiles at Corvus"} <= set(labels)
    assert not [label for label in labels if label.startswith(("Launch 1", "Open"))]


def test_a_volley_is_offered_only_where_it_differs_from_the_broadside(battle):
    battle.do("/place unit:Corvus x:0 y:30")
    battle.do("/move unit:Narn, Centauri orders:hold")
    battle.encounter.fleet.initiative = {battle["G'Tok"].id: 0}
    labels = [label.split(" · ")[0] for label in offered(battle, "G'Tok")]
    assert "Fire at Valerius" in labels
    assert [label for label in labels if "Volley" in label] == ["Volley at Corvus"]


def test_a_telepaths_offer_gives_its_chance_to_hold(fight):
    """At 12 inches a rating of 10 hits 26 times in 36, and holds on half of those."""
    fight.start("jump-drill", "none")
    fight.next()
    fight.do("/orders orders:hold ship:Earth, Shadow")
    labels = [label for label in offered(fight, "Agamemnon") if label.startswith("Telepath")]
    assert labels[-1].split(" · ")[1] == "36% to hold"


def test_a_group_that_is_sent_is_offered_no_other_shot(battle):
    battle.do("/fighters launch ship:G'Tok name:Red")
    battle.do("/fighters launch ship:Valerius name:Blue")
    battle.do("/place unit:Blue x:0 y:8")
    battle.do("/fighters send group:Red target:Blue 1")
    assert "declares an attack" in battle.text
    assert "In arc" not in battle.text


def test_a_group_shows_its_carriers_habit(battle):
    battle.do("/fighters launch ship:G'Tok name:Red")
    battle.do("/habit about:fighter groups way:land unit:G'Tok")
    labels = [each.label for each in habits_page(battle.scene, battle["Red 1"]).buttons[0].choices]
    assert "Fighter groups: attack" in labels
    assert "Fighter groups: land" not in labels


def test_damage_control_is_offered_only_once_the_ships_have_fired(battle):
    battle.house("automation", "off")
    battle["G'Tok"].failures = {"firecon": 1}
    assert "Repair firecon · 42%" not in offered(battle, "G'Tok")
    battle.scene.user = GM
    battle.do("/place unit:Centauri x:0 y:200")
    battle.do("/move unit:Narn, Centauri orders:hold")
    assert "Repair firecon · 42%" in offered(battle, "G'Tok")


def test_a_group_is_not_offered_its_flight_before_the_ships_have_moved(battle):
    battle.house("automation", "off")
    battle.do("/fighters launch ship:G'Tok name:Red")
    assert "Go for Corvus" not in offered(battle, "Red 1")
    battle.do("/move unit:G'Tok, Na'Kaleen, Centauri orders:hold")
    assert "Go for Corvus" in offered(battle, "Red 1")


def test_a_group_is_not_offered_an_attack_that_would_beat_the_defences(fight):
    fight.start("narn-centauri", "none")
    fight.next()
    fight.do("/fighters launch ship:G'Tok name:Red")
    fight["Corvus"].failures = {"PDAF": 1}
    attacks = [label for label in offered(fight, "Red 1") if label.startswith("Attack")]
    assert [label.split(" · ")[0] for label in attacks] == ["Attack Corvus"]


def test_defences_that_could_kill_nothing_are_not_offered(fight):
    fight.start("jump-drill")
    fight.next()
    fight.do("/fighters launch ship:Shadow count:1")
    assert not any("Point defence at" in label for label in offered(fight, "Lexington"))
    assert any("Point defence at" in label for label in offered(fight, "Agamemnon"))


@pytest.mark.parametrize(("failures", "offers"), [(0, ["Recharge the jump drive · 33%"]), (1, [])])
def test_a_recharge_is_offered_only_if_it_could_work(fight, failures, offers):
    fight.start("jump-drill", "vector")
    fight.next()
    ship = fight["Agamemnon"]
    ship.charged, ship.failures = False, {"jump drive": failures} if failures else {}
    assert (
        sorted({each for each in offered(fight, "Agamemnon") if "Recharge" in each and "%" in each})
        == offers
    )
