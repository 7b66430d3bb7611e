"""Discord's menus hold 25 choices. A longer one says so, and leads to the rest."""

from tests.bot.stateful.messages import assert_fits
from tests.support.direct import GM, SUSAN


def menu_of(answer, prompt):
    (panel,) = answer.messages
    assert_fits(panel)
    (found,) = [each for each in panel.menus.items() if each[0].startswith(prompt)]
    return found


async def test_every_target_is_in_some_part_and_the_last_part_leads_back(duel):
    await duel.gm("/unit add type:Raider name:Raider count:28", "/next dice:6 6" + " 1" * 30)
    first = await duel(SUSAN, "/play")
    second = await duel.tap(SUSAN, "Show 25 to 30 of 30", first)
    parts = dict(menu_of(each, "Targets") for each in (first, second))
    assert [*parts] == ["Targets · 1 to 24 of 30", "Targets · 25 to 30 of 30"]
    shots = [label for part in parts.values() for label in part if label.startswith("Fire at")]
    assert sorted(int(label.split()[3]) for label in shots) == [*range(1, 31)]
    again = await duel.tap(SUSAN, "Show 1 to 24 of 30", second)
    assert menu_of(again, "Targets")[0] == "Targets · 1 to 24 of 30"
    second = await duel.tap(SUSAN, "Show 25 to 30", again)
    assert "**Alpha 1 → Raider 30**" in (await duel.tap(SUSAN, "Fire at Raider 30", second)).text


async def test_the_gm_can_reveal_the_last_of_many_and_the_other_menu_stays_put(duel):
    await duel.gm("/unit add type:Nial name:Ghost count:30 side:Raiders hidden:True")
    panel = await duel.tap(GM, "Show 25 to 35 of 35", await duel.gm("/play"))
    prompt, units = menu_of(panel, "Open a unit's panel")
    assert prompt.endswith("25 to 35 of 35")
    assert "Raider 2 · Raiders" in units
    prompt, tools = menu_of(panel, "Add, reveal")
    assert prompt.endswith("1 to 24 of 36")
    panel = await duel.table.click(GM, 1, tools["Show 25 to 36 of 36…"])
    assert "appears" in (await duel.tap(GM, "Reveal Ghost 30", panel)).text


async def test_a_menu_of_exactly_25_is_whole(duel):
    await duel.gm("/unit add type:Nial count:21")
    prompt, units = menu_of(await duel.gm("/play"), "Open a unit's panel")
    assert (prompt, len(units)) == ("Open a unit's panel", 25)


async def test_a_large_party_is_counted_on_the_panel_and_any_of_its_lines_can_be_revealed(play):
    await play.gm("/campaign start")
    for user in range(1, 28):
        play.table.names[user] = f"Player {user}"
        await play(user, f"/pc create name:P{user} sheet:Wits 3")
    assert "And 15 more, whom `/pc list` shows." in (await play.gm("/play")).text
    checked = await play.gm("/setback names:party")
    _, last = menu_of(checked, "Reveal one line · 26 to 27 of 27")
    assert len(last) == 2
    for name in last:
        assert name in (await play.tap(GM, name, checked)).text
