"""Whatever is hidden leaves no trace: with and without it, players receive exactly the same.

A random game is played at two tables at once. At one of them the GM also makes secrets and plays
with them. Every message, edit, button, menu, form, suggestion, ping, file, picture and alt text
that reaches a player must be the same at both. Scenarios and commands come from the catalogue and
the tree. Here each game gets a short one. The longer run has every scenario with every movement:

    python -m tools.twins

A leak prints the difference and the game's transcript. `--first 17 --games 1` plays it again.
"""

import re
from dataclasses import replace

import pytest

from bot.app import transaction
from bot.render.pictures import map
from rules.engine.suggestions import likeliest_types
from rules.games.shared import units
from rules.map.placing import ShowMap
from tests.bot.stateful.game import ONE_OF_EACH_GAME, SETTINGS
from tests.bot.stateful.twin_game import play_twins
from tests.bot.stateful.twins import Leak
from tests.bot.stateful.watch import Figures


@pytest.mark.parametrize("seed", ONE_OF_EACH_GAME, ids=lambda n: "{}-{}".format(*SETTINGS[n]))
async def test_players_cannot_tell_that_anything_is_hidden(seed):
    figures = Figures()
    await play_twins(seed, figures, steps=3)
    assert figures.checked["secret steps"]
    assert figures.checked["steps at both tables"]


def a_secret_change_redraws_the_same_board(patch):
    patch.setattr(transaction, "_as_players_see", lambda document: document)


def the_maps_pixels_show_what_its_alt_text_does_not(patch):
    plan = ShowMap.plan

    def leaky(move, scene):
        return [replace(mapped, view=scene.encounter) for mapped in plan(move, scene)]

    patch.setattr(ShowMap, "plan", leaky)
    patch.setattr(map, "describe", lambda *_: "A map.")


def a_hidden_units_type_is_suggested_sooner(patch):
    def leaky(scene, sheets):
        return likeliest_types(replace(scene, user=scene.seats.gms[0]), sheets)

    patch.setattr(units, "likeliest_types", leaky)


@pytest.mark.parametrize(
    ("plant", "difference"),
    [
        (a_secret_change_redraws_the_same_board, r"\+new board"),
        (the_maps_pixels_show_what_its_alt_text_does_not, r"map\.png\n-"),
        (a_hidden_units_type_is_suggested_sooner, "suggestions for /unit add type"),
    ],
)
async def test_a_planted_leak_is_found_though_it_names_nothing(monkeypatch, plant, difference):
    """Each new command changes the scripts, so games are played until one shows this very leak."""
    plant(monkeypatch)
    for seed, (movement, scenario) in enumerate(SETTINGS * 3):
        try:
            if scenario and movement != "none":
                await play_twins(seed, Figures(), steps=0)
        except Leak as leak:
            if re.search(difference, str(leak)):
                return
    pytest.fail("no game found the leak")
