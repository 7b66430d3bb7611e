"""NPCs, fights that are built by taps, and what becomes of those who are lost in them."""

import json
import re
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from rules.state.catalogue import Catalogue
from tests.support.direct import GM, SUSAN, WARREN, direct
from tests.support.evening import Evening, public, readable

TABLE, PREP = 1, 2
IVANOVA = "Coordination 6, Piloting 3, Combat: Ranged 3, Charm 4, Initiative 20, Endurance 20"
IVANOVA += ", Fortune 2, Rank: Commander, Credits 100"
MARCUS = "Coordination 5, Endurance 20, Medical = 30, Fortune 1"


@asynccontextmanager
async def evening(folder, number, name="babcom.db"):
    async with direct(folder / name, number, 10**6 * number, pictures=False) as table:
        yield Evening(table)


async def found_it(play):
    await play(GM, "/campaign start name:Shadow War")
    await play(SUSAN, "/pc create name:Ivanova", sheet=IVANOVA)
    await play(WARREN, "/pc create name:Marcus", sheet=MARCUS)


async def tap_through(play, panel, *labels, at):
    """Each label is the start of a button's or a choice's. With a pair, its form is filled in."""
    for label, answers in (each if isinstance(each, tuple) else (each, None) for each in labels):
        shown = [m for m in panel.messages if m.reader == GM and m.buttons][-1]
        choices = [*shown.buttons, *(c for menu in shown.menus.values() for c in menu.items())]
        id = next((id for text, id in choices if text.startswith(label)), None)
        assert id, f"no {label} among {[text for text, _ in choices]}"
        panel = await play.table.click(GM, at, id, answers)
        assert not panel.refused, panel.text
    return panel


async def test_npcs_and_their_orders_leave_no_trace(tmp_path):
    async def seen(name, *secrets):
        async with evening(tmp_path, 1, name) as play:
            await found_it(play)
            await play(GM, "/encounter start scenario:cargo-bay")
            heard = [readable(await play(GM, line), SUSAN) for line in secrets]
            assert set(heard) <= {"[]"}
            for line in (
                "/pc list",
                "/map",
                "/play",
                "/recap",
                "/unit show unit:Guard 1",
                "/npc list",
                "/check unit:Morden skill:Charm",
                "/pc show name:Morden",
                "/campaign show",
            ):
                answer = await play.table.type(SUSAN, TABLE, line)
                heard.append(readable(answer, SUSAN))
            for export in "/campaign export", "/encounter export":
                (file,) = (await play(SUSAN, export)).messages[0].files.values()
                heard.append(json.dumps(json.loads(file)))
            for command, option in ("check", "unit"), ("npc show", "name"), ("pc show", "name"):
                suggested = await play.table.suggest(SUSAN, TABLE, command, option, {option: ""})
                heard.append(suggested.choices)
            heard.append(
                readable(await play(SUSAN, "/pc create name:Morden", sheet="Charm 1"), SUSAN)
            )
            return [re.sub("[0-9]{6,}", "#", str(each)) for each in heard[len(secrets) :]]

    secrets = "/npc create name:Morden", "/standing unit:Guard 1 orders:flee hidden:True"
    assert await seen("one.db", *secrets) == await seen("other.db")


async def test_an_npc_made_in_a_prep_room_is_real_and_survives_an_export(tmp_path):
    async with evening(tmp_path, 1) as play:
        await found_it(play)
        await play(GM, "/campaign use name:Shadow War", at=PREP)
        await play(GM, "/npc create name:Morden", at=PREP)
        await play(GM, "/encounter start", at=PREP)
        await play(GM, "/npc edit name:Morden", sheet="Wits 2", at=PREP)
        await play(GM, "/npc join name:Morden side:Shadows", at=PREP)
        await play(GM, "/unit damage unit:Morden amount:9 system:legs", at=PREP)
        await play(GM, "/encounter end", at=PREP)
        assert (play.party()["Morden"].hits, play.party()["Morden"].abilities.attributes) == (
            (),
            {"Wits": 2},
        )
        await play(GM, "/npc edit name:Morden", sheet="Charm 9, Gear: 1 dummy", at=PREP)
        (file,) = (await play(GM, "/campaign export")).messages[0].files.items()
        await play(GM, "/campaign import", at=3, file=file)
        assert play.party(3) == play.party()
        assert "dummy" in (await play(GM, "/npc show name:Morden", at=3)).text
        await play.tap(GM, await play.table.type(GM, TABLE, "/npc remove name:Morden"), "Erase")
        assert "Morden" not in play.party()


@pytest.mark.parametrize(
    ("game", "map", "ours", "theirs"),
    [
        ("Fighters", "Impulse", "Starfury", "Nial"),
        ("Warships", "Vector", "Omega", "Omega"),
        ("A firefight", "A deck", "Security", "Thug"),
        ("Freespace", "A hex", "Ursa", "Dragon"),
    ],
)
async def test_a_fight_of_each_game_is_built_by_taps(tmp_path, game, map, ours, theirs):
    async with evening(tmp_path, 1) as play:
        await found_it(play)
        taps = (
            "Build a fight",
            game,
            (map, {"name": "Test"}),
            "2 at a time",
            ours,
            "Add to Enemies",
            theirs,
        )
        panel = await tap_through(play, await play(GM, "/play"), *taps, at=TABLE)
        encounter = play.table.encounter(TABLE)
        assert ([bool(unit.position) for unit in encounter.units], encounter.open_sides) == (
            [True] * 4,
            ["Players"],
        )
        with patch("bot.cogs.simulation.QUICK", 0):
            assert (
                "One of the party is lost in" in (await play.tap(GM, panel, "How will it go?")).text
            )
        assert not any(unit.crew for unit in play.table.encounter(TABLE).units)
        await play.tap(SUSAN, await play(SUSAN, "/play"), "Join")
        await tap_through(play, panel, "Begin", at=TABLE)
        assert play.table.encounter(TABLE).turn == 1


@pytest.mark.parametrize("scenario", ["cargo-bay", "bomber-strike"])
async def test_a_scenario_keeps_its_map_as_homebrew(tmp_path, scenario):
    async with evening(tmp_path, 1) as play:
        await play(GM, "/encounter start")
        (file,) = (await play(GM, f"/homebrew export name:{scenario}")).messages[0].files.items()
        await play(GM, "/homebrew import", file=file)
        movement = Catalogue().scenario(scenario).usual_movement
        await play(GM, f"/encounter start scenario:{scenario} movement:{movement}", at=2)
        assert all(unit.position for unit in play.table.encounter(2).units)


async def test_the_report_asks_about_someone_who_is_left_dying(tmp_path):
    async with evening(tmp_path, 1) as play:
        await found_it(play)
        await play(GM, "/encounter start scenario:corridor-firefight party:True")
        await play(GM, "/unit damage unit:Ivanova amount:60 system:head")
        await play(SUSAN, "/decide choice:Take the wound")
        report = await play(GM, "/encounter end")
        assert "Ivanova is dying" in public(report)
        await play.tap(GM, report, "Ivanova's fate…", answers={"fate": "rescued"})
        assert await play.refused(GM, "/pc fate name:Ivanova fate:dead")
        assert "Ivanova was rescued" in (await play(SUSAN, "/recap")).text


async def test_someone_whose_ship_is_lost_after_a_tap_can_spend_fortune(tmp_path):
    async with evening(tmp_path, 1) as play:
        await play(SUSAN, "/pc create name:Ivanova", sheet="Coordination 0, Fortune 3")
        await play(GM, "/encounter start autopilot:True")
        await play(GM, "/pc launch craft:Leipzig")
        await play(GM, "/unit add type:Minbari cruiser count:6 side:Minbari")
        call = await play(GM, "/next")
        while "does not get out" not in public(call):
            call = await play.table.click(GM, TABLE, call.messages[-1].blue[0][1])
        await play.tap(SUSAN, call, "Ivanova: spend Fortune")
        assert (play.party()["Ivanova"].fate, play.party()["Ivanova"].fortune) == (None, 2)


async def test_opening_a_second_side_by_a_tap_offers_a_strict_table(tmp_path):
    async with evening(tmp_path, 1) as play:
        await play(GM, "/encounter start scenario:corridor-firefight")
        opened = await play.tap(GM, await play(GM, "/play"), "Open Gunrunners to players")
        await play.tap(GM, opened, "Make it strict (GM)")
        await play(SUSAN, "/unit claim unit:Officer 1")
        refusal = await play.refused(SUSAN, "/fire target:Thug 1 difficulty:2")
        assert "only the GM gives a difficulty" in refusal


async def test_an_ambush_that_is_built_by_taps_springs_by_itself_and_follows_its_order(tmp_path):
    async with evening(tmp_path, 1) as play:
        await found_it(play)
        taps = (
            *("Build a fight", "A firefight", ("A deck", {"name": "Test"}), "Add to Enemies"),
            *("Person", "The party", "Add them hidden", "Thug", "Thug", "As turn 2 begins"),
        )
        panel = await tap_through(play, await play(GM, "/play"), *taps[:-2], at=TABLE)
        panel = await play.tap(GM, panel, "Thug 1 · Enemies · hidden")
        await tap_through(play, panel, taps[-1], at=TABLE)
        assert not public(await play(GM, "/standing unit:Thug 1 orders:flee"))
        await play(GM, "/next")
        assert "Thug" in public(await play(GM, "/next"))
        encounter = play.table.encounter(TABLE)
        assert all(unit.position for unit in encounter.units)
        assert [(order.duty, order.secret) for order in encounter.intentions.standing.values()] == [
            ("break off", True)
        ]


async def test_an_npc_gives_first_aid_and_is_never_mistaken_for_a_namesake(tmp_path):
    async with evening(tmp_path, 1) as play:
        await found_it(play)
        await play(GM, "/npc create name:Franklin", sheet="Medical = 30")
        await play(GM, "/encounter start party:True")
        await play(GM, "/unit damage unit:Ivanova amount:9 system:legs")
        await play(GM, "/encounter end")
        await play(GM, "/aid unit:Franklin target:Ivanova")
        assert [hit.eased for hit in play.party()["Ivanova"].hits] == [1]
        assert "/npc edit" in await play.refused(GM, "/pc give names:Franklin what:rope")
        await play(SUSAN, "/pc create name:Franklin", sheet="Medical 1")
        assert "both" in await play.refused(GM, "/check unit:Franklin skill:Medical")


async def test_an_edit_gives_away_neither_a_grenades_kind_nor_its_price(tmp_path):
    async with evening(tmp_path, 1) as play:
        await found_it(play)
        await play(GM, "/pc give names:Ivanova what:dummy, rope, -5 credits")
        edited = await play(SUSAN, "/pc edit", sheet="Credits 300, Gear: torch")
        assert not re.search("95|300|dummy", public(edited))
        await play(SUSAN, "/pc edit remove:rope")
        assert play.party()["Ivanova"].belongings.gear == {"dummy": 1, "torch": 1}
