"""A campaign's life between fights, with the bot stopped and started between its evenings."""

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


async def shopping(play):
    await found_it(play)
    await play(GM, "/npc create name:Morden", sheet="Charm 9, Endurance 20, Rank: Associate")
    sale = await play.tap(GM, await play(GM, "/price item:stun gas"), "Sell it")
    asked = await play.tap(SUSAN, sale, "Buy")
    assert "20 credits" in asked.text
    bought = await play.tap(SUSAN, asked, "Buy it")
    assert "stun" not in public(sale) + public(bought)
    assert "only 0 credits" in (await play.tap(WARREN, sale, "Buy")).text
    await play(GM, "/pc give names:party what:3 XP, medkit")
    assert "Morden" in (await play(GM, "/check unit:Morden skill:Charm against:Ivanova")).text
    held = play.party()["Ivanova"].belongings
    assert (held.credits, held.xp, held.gear) == (80, 3, {"stun gas": 1, "medkit": 1})
    for line in "/pc show name:Ivanova", "/campaign export", "/recap":
        assert "stun" not in readable(await play(WARREN, line), WARREN)


async def the_ambush(play):
    await play(GM, "/campaign use name:Shadow War", at=PREP)
    built = await tap_through(
        play,
        await play(GM, "/play", at=PREP),
        *("Build a fight", "A firefight", ("A deck plan", {"name": "Ambush"}), "Plan: bar"),
        *("Add to Enemies", "2 at a time", "Thug", "Thug 1", "To Tables", "Back"),
        *("Enemies must hold out for 4", ("Save", {"name": "Trap"})),
        at=PREP,
    )
    assert "Enemies**: Thug ×2" in built.text
    await play(GM, "/encounter end", at=PREP)
    await play(GM, "/encounter start scenario:Trap")
    await play(GM, "/npc join name:Morden side:Enemies")
    for who, place in ("Ivanova, Marcus", "Doorway"), ("Morden", "Booths"):
        await play(GM, f"/place unit:{who} at:{place}")
    await play(GM, "/next")
    await play(SUSAN, "/grenade type:stun gas at:Tables")
    assert "stun gas" not in play.party()["Ivanova"].belongings.gear
    await play(GM, "/undo")
    assert play.party()["Ivanova"].belongings.gear["stun gas"] == 1
    await play(GM, "/redo")
    await play(GM, "/unit damage unit:Morden, Ivanova amount:9 system:legs")
    await play(GM, "/encounter end")
    party = play.party()
    assert (party["Ivanova"].belongings.gear, len(party["Morden"].hits)) == ({"medkit": 1}, 1)
    await play(WARREN, "/aid target:Ivanova")
    for _ in party["Ivanova"].hits[1:]:
        await play(WARREN, "/aid target:Ivanova")
    assert all(hit.eased == 1 for hit in play.party()["Ivanova"].hits)
    assert await play.refused(WARREN, "/aid target:Ivanova")


async def the_fleet_action(play):
    await play(GM, "/encounter start scenario:narn-centauri party:True")
    await play(GM, "/pc board unit:G'Tok names:Marcus")
    lost = await play(GM, "/unit damage unit:G'Tok amount:999 dice:1 6 1 6")
    assert {person.fate for person in play.party().values() if not person.npc} == {"missing"}
    await play.tap(SUSAN, lost, "Ivanova: spend Fortune")
    report = await play(GM, "/encounter end")
    await play.tap(GM, report, "Marcus's fate…", answers={"fate": "captured"})
    party = play.party()
    assert (party["Ivanova"].fate, party["Ivanova"].fortune, party["Marcus"].fate) == (
        None,
        1,
        "captured",
    )
    story = (await play(SUSAN, "/recap scope:campaign")).text
    for told in (
        "Ivanova bought grenade",
        "gained 3 XP, medkit",
        "Ivanova ejected",
        "Marcus was captured",
    ):
        assert told in story


async def test_three_evenings(tmp_path):
    for number, session in enumerate([shopping, the_ambush, the_fleet_action], 1):
        async with evening(tmp_path, number) as play:
            await session(play)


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
