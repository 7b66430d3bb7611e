"""What the missile run asks of its escort."""

import pytest

from rules.engine.endings import verdict_on
from rules.games.fighters.autopilot import attacks
from rules.state.fighters import Fighter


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
