import pytest

from rules.basics.geometry import Position
from rules.engine.decisions import Asked
from rules.games.fleet.energy_mines import FireEnergyMine, MineBlasted, MineLanded, Unmeasured
from rules.games.fleet.mines import LayMine, SetOffMine, Sprung
from rules.games.fleet.refit import Refit
from rules.games.fleet.volley import FireVolley
from rules.turns.goes import Decide
from tests.support.fight import PLAYER


def blast_dice(events):
    return {blast.victim.name: len(blast.faces) for blast in events.all(MineBlasted)}


def test_doubles_hit_the_target_and_fade_by_a_die_for_each_two_inches(ambush):
    near = "Lexington at 2, Hermes at 4, Shadow at 6"
    events = ambush.do(FireEnergyMine.order("Agamemnon", near=near), dice="3 3 6 5 4 3 2 1")
    assert blast_dice(events) == {"Agamemnon": 3, "Lexington": 2, "Hermes": 1, "Shadow": 0}
    assert [unit.damage for unit in ambush.encounter.units] == [15, 5, 1, 0]


def test_a_miss_drifts_toward_twice_the_drift_die(ambush):
    near = "Lexington at 4 bearing 4, Hermes at 4 bearing 1, Shadow at 3 bearing 10"
    events = ambush.do(FireEnergyMine.order("Agamemnon", near=near), dice="3 2")
    scatter = events.one(MineLanded).scatter
    assert (scatter.inches, scatter.clock) == (3, 4)
    assert [blast.gap for blast in events.all(MineBlasted)] == [3, 1, 5, 6]
    assert blast_dice(events) == {"Agamemnon": 2, "Lexington": 3, "Hermes": 1, "Shadow": 0}


def test_the_gm_is_asked_when_a_missing_bearing_matters(ambush):
    ambush.claim("Lexington")
    order = FireEnergyMine.order("Agamemnon", near="Lexington at 2, Hermes at 9")
    asked = ambush.do(order, dice="3 2 1 1").one(Asked)
    assert [*asked.question.choices(asked.decision)] == [
        "0 to under 2",
        "2 to under 4",
        "4 to under 6",
    ]
    assert "Only the GM" in ambush.refused(Decide.order("4 to"), PLAYER)
    ambush.do(Decide.order("2 to"), dice="6 5")
    assert ambush["Lexington"].damage == 11


def test_with_no_answer_a_bystander_is_at_its_farthest(ambush):
    ambush.do(FireEnergyMine.order("Agamemnon", near="Lexington at 2"), dice="3 2")
    assert blast_dice(ambush.next()) == {"Lexington": 1}


def test_a_type_with_no_bearing_gets_its_span_and_no_question(fight):
    events = fight.do(FireEnergyMine.order("Omega", near="Nelson at 2"), dice="3 2")
    assert (events.one(Unmeasured).nearest, events.one(Unmeasured).farthest) == (1, 5)
    assert not fight.encounter.decisions


@pytest.mark.parametrize(("weapons", "damage"), [(0, 10), (1, 11), (3, 12), (5, 12)])
def test_a_mine_takes_half_the_net_adjustment_toward_zero(ambush, weapons, damage):
    ambush.do(Refit.order("Hermes", tech_weapons=weapons, weapons="energy mine"))
    ambush.do(FireEnergyMine.order("Shadow"), dice="1 1 4 4 4")
    assert ambush["Shadow"].damage == damage


def test_each_launcher_fires_once_and_takes_a_firecon_of_its_own(ambush):
    assert "no working energy mine" in ambush.refused(FireEnergyMine.order("Shadow", "Hermes"))
    ambush.do(Refit.order("Hermes", tech_weapons=5, weapons="3 energy mine"))
    assert 'reaches 24"' in ambush.refused(FireEnergyMine.order("Shadow", range="25"))
    ambush.do(FireVolley.order("Hermes", "Shadow"), dice="1 " * 20)
    for _ in range(2):
        ambush.do(FireEnergyMine.order("Shadow"), dice="6 1")
    assert "none is free" in ambush.refused(FireEnergyMine.order("Shadow"))
    assert "Say where" in ambush.refused(FireEnergyMine.order("Shadow", "Omega", near="Lexington"))


def test_on_the_map_the_blast_turns_with_the_firer_and_finds_hidden_ships_in_secret(mapped):
    mapped.do(Refit.order("Agamemnon", weapons="energy mine"))
    assert "11 and 1 o'clock" in mapped.refused(FireEnergyMine.order("Shadow"))
    mapped.add("Omega", "Lurker", hidden=True)
    mapped["Agamemnon"].position = Position(x=0, y=-14, facing=3)
    # Facing 3, a drift to 6 o'clock comes back along −x, to 10, −14.
    mapped["Hermes"].position = Position(x=10, y=-11)
    mapped["Lurker"].position = Position(x=9, y=-14)
    events = mapped.do(FireEnergyMine.order("Shadow"), dice="4 3 6 1 1 2")
    assert blast_dice(events) == {"Shadow": 1, "Hermes": 2, "Lurker": 3}
    assert [blast.holds_a_secret for blast in events.all(MineBlasted)] == [False, False, True]
    assert list(mapped.scene.dice.unused) == [2]


def test_a_typed_bystander_overrides_the_map(mapped):
    events = mapped.do(FireEnergyMine.order("Agamemnon", near="Hermes at 1"), dice="2 2")
    assert blast_dice(events) == {"Agamemnon": 3, "Hermes": 3, "Lexington": 1}
    assert mapped.scene.notes.overrode_map


def test_a_mine_rolls_two_dice_whatever_the_tech_and_is_used_up(ambush):
    ambush.do(LayMine.order("Shadow"))
    assert 'reaches 3"' in ambush.refused(SetOffMine.order("Agamemnon", "Mine 1", range="4"))
    sprung = ambush.do(SetOffMine.order("Agamemnon", "Mine 1"), dice="6 4").one(Sprung)
    assert (sprung.faces, ambush["Agamemnon"].damage) == ((6, 4), 3 + 2)
    assert "used up" in ambush.refused(SetOffMine.order("Agamemnon", "Mine 1"))


def test_a_player_lays_one_mine_a_turn_where_the_ship_is(mapped):
    mapped.claim("Hermes")
    assert "Only the GM" in mapped.refused(LayMine.order(x="1", y="1"), PLAYER)
    mapped.do(LayMine.order(), PLAYER)
    assert mapped["Mine 1"].position == Position(x=4, y=-2)
    assert "already laid" in mapped.refused(LayMine.order(), PLAYER)


def test_a_hidden_mine_shows_itself_to_the_first_enemy_within_three(mapped, fly):
    mapped.do(LayMine.order("Shadow", "3", "10", hidden=True))
    assert not fly("Shadow", (3, 0), (3, 20)).all(Sprung)
    assert not fly("Lexington", (-0.1, 0), (-0.1, 20)).all(Sprung)
    assert not fly("Agamemnon", (0, 0), (0, 20), dice="4 1").one(Sprung).holds_a_secret
    assert mapped["Agamemnon"].damage == 1 + 2
    assert not fly("Hermes", (3, 0), (3, 20)).all(Sprung)


def test_by_default_it_is_your_own_mine_within_reach_that_goes_off(mapped):
    mapped.claim("Hermes")
    mapped.do(LayMine.order(), PLAYER)
    assert "Only the GM" in mapped.refused(LayMine.order(hidden=True), PLAYER)
    assert not mapped.do(SetOffMine.order("Shadow"), PLAYER).one(Sprung).mine.real
    mapped["Shadow"].position = Position(x=4, y=1)
    mapped.do(SetOffMine.order("Shadow"), PLAYER, dice="6 6")
    assert (mapped["Shadow"].damage, mapped["Mine 1"].out) == (4 - 2, "used up")
