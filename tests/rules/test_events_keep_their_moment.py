"""An event reads the same at the end of a turn as it did at its own moment."""

import pytest

from bot.render.post import tell
from rules.engine.decisions import Asked
from rules.engine.game import Clock
from rules.games.fighters.screening import Engaged
from rules.games.fleet.orders import Preview
from tests.support.fight import Fight
from tests.support.playtest import CASES

OFFERS = Asked, Engaged, Preview
"""These are left out of a reply once they have been overtaken."""


def words(event):
    post = tell(event)
    return post.lines + post.details


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("case", CASES, ids=str)
def test_no_wording_reads_a_later_state(monkeypatch, case):
    settle, heard = Clock.settle, {}

    def listening(self, scene, events):
        settled = settle(self, scene, events)
        for event in (each for each in settled if not isinstance(each, OFFERS)):
            heard.setdefault(id(event), (event, words(event)))
        return settled

    monkeypatch.setattr(Clock, "settle", listening)
    fight = Fight(seed=2)
    fight.start(case.scenario, case.movement)
    fight.encounter.intentions.autopilot = True
    for _ in range(5):
        fight.next()
    assert heard
    assert [then for event, then in heard.values() if words(event) != then] == []
