"""Written orders reach nobody but their ship's player, by any reply, panel or file."""

import json
import re

import pytest

from tests.support.direct import GM, SUSAN, WARREN

SECRET = "faster 2, left 1"


@pytest.fixture
async def written(play):
    await play.gm("/encounter start scenario:narn-centauri movement:vector")
    await play(SUSAN, "/unit claim unit:G'Tok")
    await play(WARREN, "/unit claim unit:Na'Kaleen")
    await play.gm("/next")
    play.answer = await play(SUSAN, "/orders orders:+2 P1")
    return play


def orders_in(answer):
    (content,) = [each for message in answer.messages for each in message.files.values()]
    return json.loads(content)["encounter"]["fleet"]["orders"]


async def test_the_writer_gets_a_preview_and_the_table_only_hears_that_they_are_in(written):
    private, public = written.answer.messages
    assert (private.reader, SECRET in private.text, "It will end" in private.text) == (
        SUSAN,
        True,
        True,
    )
    assert public.text.splitlines()[0] == "**G'Tok** has its orders."
    assert "faster" not in public.text


async def test_only_the_owners_panel_and_sheet_show_them(written):
    assert SECRET in (await written(SUSAN, "/play")).text
    for user, line in [
        (GM, "/play unit:G'Tok"),
        (GM, "/play"),
        (GM, "/unit show unit:G'Tok"),
        (GM, "/encounter show hidden:True"),
        (GM, "/undo"),
        (GM, "/redo"),
        (WARREN, "/unit show unit:G'Tok"),
    ]:
        answer = await written(user, line)
        assert (answer.refused, SECRET in answer.text) == (False, False), line
    entries = written.table.db.query("SELECT * FROM log")
    assert not re.search(r"faster 2|\+2 P1", repr(list(entries)))


async def test_the_gm_is_not_shown_what_would_be_suggested_to_a_player(written):
    assert "**1** " in (await written(WARREN, "/play")).text
    assert "**1** " not in (await written(GM, "/play unit:Na'Kaleen")).text


async def test_a_players_export_has_none_and_a_gms_has_them_and_is_announced(written):
    assert orders_in(await written(WARREN, "/encounter export")) == {}
    answer = await written(GM, "/encounter export")
    (notice,) = [message for message in answer.messages if message.reader is None]
    assert ("secret orders" in notice.text, notice.files) == (True, {})
    assert [each["faster"] for each in orders_in(answer).values()] == [2]


async def test_the_calls_form_takes_orders_and_the_last_bring_one_message_with_one_map(written):
    await written.gm("/orders orders:hold ship:Centauri")
    panel = await written(WARREN, "/play")
    preview = await written.tap(WARREN, "Write my own", panel, orders="slower 1")
    answer = await written.tap(WARREN, "Do it", preview)
    (public,) = [message for message in answer.messages if message.reader is None]
    assert ("All ships move" in public.text, [*public.files]) == (True, ["map.png"])
    assert (written["G'Tok"].position.speed, written["Na'Kaleen"].position.speed) == (8, 5)


async def test_suggested_orders_that_set_the_ships_moving_bring_no_stale_preview(written):
    assert "It will end" in (await written.tap(WARREN, "Do mine")).text
    answer = await written.tap(GM, "Do mine")
    assert ("All ships move" in answer.text, "It will end" in answer.text) == (True, False)


async def test_ships_whose_orders_come_together_are_told_together(play):
    await play.gm("/encounter start scenario:narn-centauri autopilot:True")
    await play(SUSAN, "/unit claim unit:G'Tok")
    turn = await play.gm("/next")
    assert "Na'Kaleen, Valerius, Corvus and Aquila have their orders" in turn.text
