"""A menu and a form, all the way through discord.py and across a restart."""

import pytest

from bot.chat.messages import view_of
from bot.render.post import Link, Menu
from tests.support.table import markdown


@pytest.fixture
async def panel(table):
    """Susan's, when it is her go to move."""
    await table.gm("/encounter start movement:impulse")
    await table.gm("/unit add type:Starfury name:Alpha")
    await table.gm("/unit add type:Raider name:Raider")
    await table.gm("/place unit:Alpha x:0 y:0")
    await table.gm("/place unit:Raider x:0 y:30")
    await table.susan("/unit claim unit:Alpha")
    await table.gm("/next dice:6 1")
    (message,) = (await table.susan("/play")).messages
    return message


def choose(person, message, start):
    """From whichever menu has a choice whose label starts so."""
    controls = [control for row in message.components for control in row.children]
    choices = [(menu, option) for menu in controls for option in getattr(menu, "options", ())]
    ((menu, option),) = [pair for pair in choices if pair[1].label.startswith(start)]
    return person.actor.select(message, [option.value], custom_id=menu.custom_id)


async def test_a_menus_choice_is_carried_out_and_the_panel_changes_in_place(table, panel):
    await table.restart()
    await choose(table.susan, panel, "Close on Raider")
    assert (await table.unit("Alpha")).position.y == 6
    assert "is closing on Raider" in table.warren.sees()
    (updated,) = [m for m in table.channel.history(viewer=table.susan.actor) if m.id == panel.id]
    assert "waiting on GM (Raider)" in markdown(updated)


async def test_a_form_can_be_sent_in_after_a_restart(table, panel):
    form = await choose(table.susan, panel, "Helm orders")
    await table.restart()
    await table.susan.actor.submit_modal(form, {"orders": "forward 5, left"})
    await table.susan.click(table.channel.history(viewer=table.susan.actor)[-1], "Do it")
    position = (await table.unit("Alpha")).position
    assert (position.y, position.facing) == (5, 10)


@pytest.mark.parametrize(("menus", "faults"), [(3, 0), (4, 1)])
async def test_a_sixth_row_of_controls_is_logged_as_a_fault(caplog, menus, faults):
    link = Link("Play", "help:start")
    view = view_of([*[link] * 5, *[Menu("Choose", [link])] * menus, link])
    assert len(view.to_components()) == 5
    assert [record.levelname for record in caplog.records] == ["ERROR"] * faults
    assert view.is_finished()
