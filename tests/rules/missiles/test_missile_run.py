"""What the missile run asks of its escort."""

import pytest

from rules.basics.geometry import Point
from rules.engine.endings import verdict_on
from rules.games.fighters import destinations
from rules.games.fighters.autopilot import attacks
from rules.games.missiles.salvos import Chaser
from rules.state.fighters import Fighter
from tests.support.fight import PLAYER


@pytest.fixture
def run(fight):
    fight.start("missile-run", "none")
    fight.next()
    return fight


def test_an_escort_fires_at_a_salvo_before_the_platform(run):
    assert next(attacks(run.scene, run["Delta 1"])).target.name == "Platform"
    run.do("/missile launch ship:Platform target:Sunhawk range:60")
    assert next(attacks(run.scene, run["Delta 1"])).target.name == "Salvo 1"


def test_a_platform_that_cannot_fight_must_still_be_destroyed_in_time(run):
    platform = run["Platform"]
    platform.failures = {"PDAF": 2} | dict.fromkeys(platform.sheet.tubes, 1)
    run.encounter.drop({f.id for f in run.encounter.all(Fighter) if f.side == platform.side})
    assert verdict_on(run.encounter, turn_over=True) is None
    run.encounter.turn = 4
    assert verdict_on(run.encounter, turn_over=True).winners == ("Loyalists",)


@pytest.mark.parametrize(("last", "lead"), [(60, -5.5), (45, 9.5)])
def test_a_ships_lead_is_how_far_it_stays_beyond_a_salvos_attack(last, lead):
    """It is 50 MU off, drifts away at 3 for two turns, and gains 1.5 × (1 + 2) by thrust."""
    chaser = Chaser(None, Point(0, 0), (0, 30, last))
    assert chaser.lead(Point(0, 50), Point(0, 53), thrust=2) == lead


def test_a_captain_is_told_which_course_outruns_the_missiles(fight):
    fight.start("missile-run", "vector")
    fight.claim("Sunhawk")
    fight.do("/autopilot side:Loyalists mode:on")
    fight.next()
    fight.do("/missile launch ship:Sunhawk target:Platform salvos:2", PLAYER)
    risks = [offer.prospect.risk for offer in destinations.offers(fight.scene, fight["Sunhawk"])]
    assert risks[0].startswith("can outrun the missiles")
    assert any(risk.startswith("cannot outrun Salvo") for risk in risks)
