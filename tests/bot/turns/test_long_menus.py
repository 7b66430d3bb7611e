"""A menu shows about a dozen choices. A longer one says so, and leads to the rest."""

from tests.bot.stateful.messages import assert_fits
from tests.support.direct import GM, SUSAN


def menu_of(answer, prompt):
    (panel,) = answer.messages
    assert_fits(panel)
    (found,) = [each for each in panel.menus.items() if each[0].startswith(prompt)]
    return found


async def test_every_target_is_in_some_part_and_the_last_part_leads_back(duel):
    await duel.gm("/unit add type:Raider name:Raider count:18", "/next dice:6 6" + " 1" * 20)
    first = await duel(SUSAN, "/play")
    second = await duel.table.click(SUSAN, 1, menu_of(first, "Targets")[1]["Show 13 to 20 of 20…"])
    parts = dict(menu_of(each, "Targets") for each in (first, second))
    assert [*parts] == ["Targets · 1 to 12 of 20", "Targets · 13 to 20 of 20"]
    shots = [label for part in parts.values() for label in part if label.startswith("Fire at")]
    assert sorted(int(label.split()[3]) for label in shots) == [*range(1, 21)]
    assert "Show 1 to 12 of 20…" in parts["Targets · 13 to 20 of 20"]
    assert "**Alpha 1 → Raider 20**" in (await duel.tap(SUSAN, "Fire at Raider 20", second)).text


async def test_the_gm_can_reveal_the_last_of_many_and_the_other_menu_stays_put(duel):
    await duel.gm("/unit add type:Nial name:Ghost count:15 side:Raiders hidden:True")
    panel = await duel.tap(GM, "Show 13 to 20 of 20", await duel.gm("/play"))
    prompt, units = menu_of(panel, "Open a unit's panel")
    assert prompt.endswith("13 to 20 of 20")
    assert "Raider 2 · Raiders" in units
    assert menu_of(panel, "Add, reveal")[0].endswith("1 to 12 of 23")
    assert "appears" in (await duel.tap(GM, "Reveal Ghost 15", panel)).text


async def test_a_menu_that_is_only_just_over_a_dozen_is_whole(duel):
    await duel.gm("/unit add type:Nial count:10")
    prompt, units = menu_of(await duel.gm("/play"), "Open a unit's panel")
    assert (prompt, len(units)) == ("Open a unit's panel", 14)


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
