"""Suggestions put first what the fight makes likely."""

import pytest

from tests.support.direct import GM, SUSAN, direct

pytestmark = pytest.mark.direct


@pytest.fixture
def opened(tmp_path):
    return direct(tmp_path / "babcom.db")


async def offered(table, user, command, option, **typed):
    return (await table.suggest(user, 1, command, option, typed)).choices


async def test_a_gms_targets_are_the_living_enemies_of_the_attacker_filled_in(opened):
    async with opened as table:
        await table.type(GM, 1, "/encounter start scenario:freighter-rescue")
        await table.type(GM, 1, "/unit damage unit:Raider 1, Alpha 1 amount:99")
        for attacker, first in ("Alpha 2", "Raider 2"), ("Raider", "Alpha 2"), ("Zz", "Alpha 2"):
            targets = await offered(table, GM, "dogfight", "target", attacker=attacker)
            assert targets[0] == first
            assert sorted(targets[8:10]) == ["Alpha 1", "Raider 1"]
        assert (await offered(table, GM, "af-fire", "targets", ship="Freighter"))[0] == "Raider 2"
        assert (await offered(table, GM, "odds dogfight", "target", attacker="Alpha"))[
            0
        ] == "Raider 2"


async def test_on_a_map_the_nearest_enemy_is_first(opened):
    async with opened as table:
        await table.type(GM, 1, "/encounter start scenario:freighter-rescue movement:vector")
        await table.type(SUSAN, 1, "/unit claim unit:Alpha 1")
        targets = await offered(table, SUSAN, "dogfight", "target")
        assert targets[:2] == ["Raider 1", "Raider 2"]


@pytest.mark.parametrize(
    ("scenario", "kin", "stranger"),
    [
        ("bomber-strike", "Lucifer", "Starfury"),
        ("corridor-firefight", "GROPO", "Starfury"),
        ("shadow-ambush", "Fighter group", "Starfury"),
    ],
)
async def test_types_from_the_games_in_play_come_first(opened, scenario, kin, stranger):
    async with opened as table:
        await table.type(GM, 1, f"/encounter start scenario:{scenario}")
        types = [*await offered(table, GM, "unit add", "type"), stranger]
        assert types[0] in {unit.sheet.name for unit in table.encounter(1).units}
        assert types.index(kin) < types.index(stranger)


async def test_a_hidden_unit_does_not_move_its_type_up_for_players(opened):
    async with opened as table:
        await table.type(GM, 1, "/encounter start scenario:corridor-firefight")
        before = await offered(table, SUSAN, "unit show", "unit")
        await table.type(GM, 1, "/unit add type:Lucifer hidden:True")
        assert await offered(table, SUSAN, "unit show", "unit") == before
