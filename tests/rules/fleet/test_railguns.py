import pytest

from rules.engine.damage import Damaged
from rules.engine.decisions import Asked
from rules.games.fleet.railguns import RailgunsStruck
from rules.games.fleet.refit import Refit
from rules.games.fleet.volley import FireVolley, VolleyFired
from rules.turns.goes import Decide
from tests.support.fight import PLAYER, RIVAL


@pytest.fixture
def armed(ambush):
    """Hermes has a light and a heavy railgun, to fire at Agamemnon's 4 PDAF and 2 ADAF."""
    ambush.do(Refit.order("Hermes", weapons="light railgun, heavy railgun"))
    ambush.house("automation", "off")
    return ambush


def shot(range="6", intercept=None, weapons="light, heavy", target="Agamemnon"):
    return FireVolley.order("Hermes", target, range, None, weapons, intercept)


@pytest.mark.parametrize(("range", "needs"), [("6", 2), ("7", 3), ("18", 4), ("24", 5), ("30", 6)])
def test_a_railgun_needs_one_more_for_each_six_inches(armed, range, needs):
    fired = armed.do(shot(range, 0), dice=f"{needs - 1} {needs}").one(VolleyFired)
    assert fired.hits == (3,)


def test_a_hit_does_its_class_doubled_on_four_or_more(armed):
    armed.do(shot(intercept=0), dice="2 2 4 3")
    assert armed["Agamemnon"].damage == 6 + 1


def test_tech_changes_a_railguns_reach_and_damage_but_not_its_dice(armed):
    armed.do(Refit.order("Hermes", tech_weapons=2))
    events = armed.do(shot("34", 0, "heavy", "Shadow"), dice="6 6")
    assert events.one(VolleyFired).volley.dice == 1
    assert armed["Shadow"].damage == 6 + 2 - 4


def test_the_target_is_asked_and_the_volley_lands_as_one_attack(armed):
    armed.claim("Agamemnon")
    asked = armed.do(shot(weapons="light, heavy, B 1"), dice="6 4 2 2").one(Asked)
    assert next(iter(asked.question.choices(asked.decision))) == "Take the hits"
    assert armed["Agamemnon"].damage == 0
    assert "not yours" in armed.refused(Decide.order("Take the hits"), RIVAL)
    events = armed.do(Decide.order("Intercept with 2"), PLAYER, dice="6 5 4")
    assert events.one(Damaged).boxes == 3 + 2
    assert armed["Agamemnon"].used == {"PDAF": 2}
    assert armed["Agamemnon"].harm == {armed["Hermes"].id: 5}


def test_with_no_answer_every_weapon_intercepts(armed):
    armed.do(shot(), dice="2 2")
    assert len(armed.next(dice="6 1 1 1 1 6").one(RailgunsStruck).intercepts) == 6
    assert armed["Agamemnon"].damage == 0


def test_a_target_with_nothing_free_is_not_asked(armed):
    armed["Agamemnon"].used["anti-fighter shot"] = 21
    assert "0 anti-fighter weapons" in armed.refused(shot(intercept=1))
    assert not armed.do(shot(), dice="2 2 1 1").all(Asked)
    assert armed["Agamemnon"].damage == 4


def test_per_die_tech_adjusts_the_die_that_doubles(armed):
    armed.house("tech-damage", "per-die")
    armed.do(Refit.order("Hermes", tech_weapons=1))
    armed.do(shot(intercept=0, weapons="heavy"), dice="2 3")
    assert armed["Agamemnon"].damage == 6


def test_a_modifier_is_added_to_a_railguns_die(armed):
    # At 18 inches it needs 4, so with +1 a 3 hits and a 2 does not.
    assert armed.do(shot("18", 0), dice="2 3", modifier=1).one(VolleyFired).hits == (3,)
