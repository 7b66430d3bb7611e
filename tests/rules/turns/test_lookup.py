import pytest

from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.games.shared.units import DamageUnits, ShowUnit
from rules.state.fighters import Fighter
from rules.state.fleet.ships import Ship
from rules.state.unit import Unit
from tests.support.fight import PLAYER


@pytest.fixture
def scene(fight):
    fight.add("Starfury", "Alpha", 10)
    fight.add("Deltawing", "Raider", 2)
    fight.add("Deltawing", "Raider 3", hidden=True)
    fight.add("Freighter", "Albatross", side="Earth")
    fight.claim("Alpha 2")
    return fight.scene


def meant(scene, typed, kind=Unit):
    return [listed.unit.name for listed in lookup.targets(scene, typed, kind)]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("alpha1", ["Alpha 1"]),
        ("alb", ["Albatross"]),
        ("Raider", ["Raider 1", "Raider 2"]),
        ("raiders", ["Raider 1", "Raider 2"]),
        ("rai", ["Raider 1", "Raider 2"]),
        ("Raider 3, Alpha 10, Raider 3", ["Raider 3", "Alpha 10", "Raider 3"]),
    ],
)
def test_a_name_means_a_unit_or_the_visible_members_of_a_group(scene, typed, names):
    assert meant(scene, typed) == names
    assert not scene.notes.improvised


def test_the_kind_that_is_wanted_narrows_a_prefix_or_a_side(scene):
    assert meant(scene, "al", Ship) == meant(scene, "Earth", Ship) == ["Albatross"]
    with pytest.raises(Refusal, match="could be Alpha 1, "):
        meant(scene, "al")
    with pytest.raises(Refusal, match=r"Albatross is a ship. This needs a fighter"):
        meant(scene, "Albatross", Fighter)


def test_a_group_never_falls_through_to_a_type_even_when_it_is_all_lost(fight, scene):
    fight.do(DamageUnits.order("Raider", 99))
    assert meant(scene, "Raider") == ["Raider 1", "Raider 2"]


def test_a_group_leaves_out_its_wrecks(fight, scene):
    fight.do(DamageUnits.order("Raider 1", 99))
    assert meant(scene, "Raider") == ["Raider 2"]


def test_a_type_stands_in_by_its_name_or_an_alias(scene):
    assert meant(scene, "star fury, Minbari, sentri") == ["Starfury", "Nial", "Sentry"]
    assert scene.notes.improvised


@pytest.mark.usefixtures("scene")
def test_to_a_player_a_hidden_unit_is_like_one_that_never_was(fight):
    hidden, absent = (fight.refused(ShowUnit.order(f"Raider {n}"), PLAYER) for n in (3, 4))
    assert hidden.replace("“Raider 3”", "“Raider 4”") == absent


def test_the_actor_is_the_callers_own_unit(scene):
    scene.user = PLAYER
    assert lookup.actor(scene, None, Fighter, option="attacker").name == "Alpha 2"
    with pytest.raises(Refusal, match=r"Alpha 1 is not yours. Take it with /unit claim"):
        lookup.actor(scene, "Alpha 1", Fighter, option="attacker")
    with pytest.raises(Refusal, match=r"You have no ship here. Name one in the ship option"):
        lookup.actor(scene, None, Ship, option="ship")


def test_a_gm_gets_the_only_unit_of_a_kind_and_must_choose_among_several(scene):
    assert lookup.actor(scene, None, Ship, option="ship").name == "Albatross"
    with pytest.raises(Refusal, match="Add the attacker option"):
        lookup.actor(scene, None, Fighter, option="attacker")


def test_a_distance_that_would_be_ignored_is_refused(scene):
    with pytest.raises(Refusal, match="A distance does not fit"):
        lookup.actors(scene, "Alpha 1 at 3", Fighter, option="attacker")
    with pytest.raises(Refusal, match="A distance does not fit"):
        lookup.find_all(scene, "Alpha 1 at 3", Unit)


def test_groups_cannot_swell_a_list_past_its_limit(scene):
    with pytest.raises(Refusal, match="more than 250 targets"):
        meant(scene, "Alpha," * 26)
