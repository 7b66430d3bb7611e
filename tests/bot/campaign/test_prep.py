"""Saved scenarios and secret homebrew."""

import json

from tests.support.direct import GM, SUSAN, WARREN
from tests.support.evening import public
from tests.support.sheets import BREW


async def test_a_scenario_keeps_the_set_up_and_starts_with_the_party(evening):
    await evening(GM, "/encounter start scenario:freighter-rescue movement:impulse")
    await evening(GM, "/unit hide unit:Raider 5")
    set_up = evening.table.encounter(1)
    await evening.tap(SUSAN, await evening(SUSAN, "/play"), "Join")
    await evening(GM, "/scenario save name:Trap")
    started = await evening(GM, "/encounter start scenario:trap")
    now = evening.table.encounter(1)
    assert not started.shows_command
    assert [unit.name for unit in now.units[:3]] == ["Ivanova", "Keffer", "Alpha 3"]
    assert now.units[2:] == set_up.units[2:]
    assert now.intentions.objectives == set_up.intentions.objectives
    await evening(GM, "/encounter start scenario:trap party:False")
    assert evening.table.encounter(1).units[0].name == "Alpha 1"


async def test_reinforcements_follow_on_and_come_on_their_turn(evening):
    await evening(GM, "/encounter start scenario:freighter-rescue party:True")
    await evening(GM, "/scenario save name:Trap")
    added = await evening(GM, "/scenario add name:Trap side:Raiders turn:1")
    assert (public(added), added.boards) == ("", [])
    await evening(GM, "/scenario add name:Trap side:Raiders")
    await evening(GM, "/next")
    raiders = [unit for unit in evening.table.encounter(1).units if unit.side == "Raiders"]
    assert {unit.name for unit in raiders} == {f"Raider {n}" for n in range(1, 16)}
    assert (len({unit.id for unit in raiders}), any(u.hidden for u in raiders)) == (15, False)


async def test_a_removed_scenario_comes_back_from_its_file(evening):
    await evening(GM, "/encounter start scenario:raider-ambush")
    await evening(GM, "/scenario save name:Trap")
    file = (await evening(GM, "/scenario export name:Trap")).file
    assert (await evening(GM, "/scenario remove name:Trap")).file == file
    await evening.refused(GM, "/scenario list")
    await evening(GM, "/encounter import", file=file)
    assert len(evening.table.encounter(1).units) == 18


async def test_secret_homebrew_is_unknown_until_a_unit_of_it_is_revealed(evening):
    await evening(GM, "/homebrew import secret:True", file=BREW)
    await evening(GM, "/campaign use", at=2)
    await evening(GM, "/encounter start", at=2)
    await evening(GM, "/unit add type:Zarg", at=2)
    await evening(GM, "/encounter start party:True")
    await evening(GM, "/unit add type:Zarg hidden:True side:Zargs")
    await evening.refused(SUSAN, "/homebrew list")
    await evening.refused(SUSAN, "/unit show unit:Zarg")
    await evening(GM, "/campaign gm", at=2, player=WARREN)
    assert "Zarg" in (await evening(WARREN, "/homebrew list", at=2)).text
    await evening(GM, "/unit reveal unit:Zarg")
    assert "Zarg" in (await evening(SUSAN, "/homebrew list")).text


async def test_a_secret_takes_no_name_from_anyone_else(evening):
    await evening(GM, "/homebrew import secret:True", file=BREW)
    assert "Added" in (await evening(SUSAN, "/homebrew import", file=BREW)).text
    await evening(SUSAN, "/homebrew remove name:Zarg")
    assert "secret" in (await evening(GM, "/homebrew list")).text


async def test_saving_a_battle_gives_the_gm_none_of_the_players_secret_orders(evening):
    await evening(GM, "/encounter start scenario:shadow-ambush party:True")
    await evening.tap(SUSAN, await evening(GM, "/next"), "Do mine")
    assert evening.table.encounter(1).fleet.orders
    await evening(GM, "/scenario save name:Trap")
    _, content = (await evening(GM, "/scenario export name:Trap")).file
    assert json.loads(content)["encounter"]["fleet"]["orders"] == {}


async def test_a_planned_jump_counts_from_the_turn_on_which_its_scenario_is_played(evening):
    def departures():
        return [unit.departs for unit in evening.table.encounter(1).units if unit.departs]

    await evening(GM, "/encounter start scenario:bomber-strike")
    (planned,) = departures()
    await evening(GM, "/next")
    await evening(GM, "/scenario save name:Trap")
    await evening(GM, "/scenario add name:bomber-strike side:Shivans")
    assert departures() == [planned, planned + 1]
    await evening(GM, "/encounter start scenario:Trap")
    assert departures() == [planned - 1]


async def test_reinforcements_wait_for_the_gm_and_no_secret_order_sets_them_off(evening):
    await evening(GM, "/encounter start scenario:shadow-ambush party:True autopilot:True")
    await evening(GM, "/next")
    added = await evening(GM, "/scenario add name:earth-minbari side:Minbari")
    assert "have their orders" not in public(added)
    hidden = await evening(GM, "/unit add type:Frazi hidden:True")
    assert (public(hidden), hidden.boards) == ("", [])
