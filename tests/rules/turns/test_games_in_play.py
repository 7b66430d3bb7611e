"""A game with no unit in the encounter is passed by, and nothing is lost by that."""

import pytest

from rules.engine.game import in_play
from rules.games import GAMES
from rules.state.catalogue import Catalogue


def passed_by(encounter):
    return [game for game in GAMES if game not in in_play(GAMES, encounter)]


@pytest.mark.parametrize(
    ("scenario", "absent"),
    [
        ("earth-minbari", ["Firefights", "Freespace"]),
        ("corridor-firefight", ["Fleet battles", "Freespace"]),
        ("bomber-strike", ["Fleet battles", "Firefights"]),
    ],
)
def test_only_games_with_no_unit_are_passed_by(fight, scenario, absent):
    fight.start(scenario)
    assert [game.name for game in passed_by(fight.encounter)] == absent


@pytest.mark.parametrize("scenario", Catalogue().scenarios)
def test_a_game_that_is_passed_by_would_have_called_nobody(fight, scenario):
    fight.start(scenario)
    fight.next()
    phases = [phase for game in passed_by(fight.encounter) for phase in game.phases(fight.scene)]
    assert [go for phase in phases for go in phase.goes] == []


def test_a_game_takes_part_from_the_order_that_adds_its_first_unit(fight):
    fight.start("fighter-sweep")
    fight.next()
    fight.do("/character add name:Zack side:Law")
    assert fight["Zack"].place is not None
