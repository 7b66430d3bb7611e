import re

import pytest

from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import Fired

pytestmark = pytest.mark.direct

SOUND = " 1" * 12


@pytest.fixture
async def run(table):
    await table.gm("/encounter start scenario:missile-run")
    await table.susan("/unit claim unit:Delta 1")
    return table


async def test_four_class_1_missiles_under_each_reading(table):
    readings = {"per-missile": (10, 18), "per-group": (1, 3), "fighter-table": (1, 9)}
    for reading, damages in readings.items():
        await table.gm(f"/house rule:missile-damage value:{reading}")
        for salvo, damage in zip(("Class 1", "Super Vorchan"), damages, strict=True):
            strike = await table.susan(f"/missile attack salvo:{salvo} missiles:4 dice:1 2 3 4")
            assert f"→ {damage} damage" in strike


async def test_a_nial_kills_two_class_2_missiles_on_6_5_and_a_starfury_cannot_hit_class_1(table):
    assert "cannot hit class 1" in await table.susan.refused("/dogfight target:Class 1")
    assert "2 missiles killed" in await table.susan(
        "/dogfight attacker:Nial target:Class 2 dice:6 5"
    )


@pytest.mark.parametrize(
    ("craft", "needs"),
    {
        "Nial": "654",
        "Flyer": "654",
        "Starfury": "-65",
        "Frazi": "--6",
        "Sentry": "--6",
        "Raider": "--6",
    }.items(),
)
def test_what_each_fighter_needs_against_each_class(fight, craft, needs):
    for number, face in enumerate(needs, 1):
        fire = Dogfight.order(f"Class {number}", "2", craft)
        if face == "-":
            assert f"cannot hit class {number}" in fight.refused(fire)
        else:
            assert fight.do(fire, dice=f"{face} 1").one(Fired).damage == 1
            assert fight.do(fire, dice=f"{int(face) - 1}").one(Fired).damage == 0


async def test_anti_fighter_fire_at_a_salvo_takes_a_whole_weapon(run):
    await run.gm("/next")
    await run.gm("/missile launch ship:Platform target:Sunhawk range:20")
    volley = await run.gm("/af-fire ship:Sunhawk targets:Salvo 1 range:2 dice:5")
    assert "3 missiles killed" in volley
    assert "0 shots left" in volley


async def test_a_class_2_launcher_with_one_salvo_cooks_off_four_missiles_on_a_4(run):
    await run.gm("/unit edit unit:Sunhawk field:launchers.1.missile value:2")
    await run.gm("/missile launch ship:Sunhawk target:Platform range:40")
    blast = await run.gm(f"/unit damage unit:Sunhawk system:launcher 1 dice:4{SOUND} 1")
    assert "4 missiles go off: 8d6" in blast
    assert (await run.unit("Sunhawk")).damage == 8


async def test_one_cook_off_can_set_off_another(run):
    # Launcher 1 fails; six of its 18 missiles do 12 damage; launcher 2 fails the check on that row.
    dice = "6 1 1 1 1" + " 2" + " 2" * 6 + " 6 1 1 1" + " 1"
    chain = await run.gm(f"/unit damage unit:Sunhawk amount:8 dice:{dice}")
    assert chain.text.count("Cook-off") == 2
    assert "none go off" in chain


async def test_an_empty_launcher_does_not_cook_off(run):
    await run.gm("/missile launch ship:Platform target:Sunhawk range:20")
    assert "Cook-off" not in await run.gm("/unit damage unit:Platform system:launcher 1")


async def test_class_1_attacks_at_once_from_56_next_turn_from_57_and_never_from_107(run):
    await run.gm("/house rule:automation value:off")
    launch = "/missile launch ship:Sunhawk target:Platform range:"
    await run.gm("/next")
    assert "could never arrive" in await run.gm.refused(f"{launch}107")
    assert "can attack" in await run.gm(f"{launch}56")
    assert "1 MU short" in await run.gm(f"{launch}57")
    assert "0 launchers ready" in await run.gm.refused(f"{launch}5")
    assert "1 to go" in await run.gm.refused("/missile attack salvo:Salvo 2")
    assert "6 missiles" in await run.gm.click(await run.gm("/next"), "Salvo 2: Attack")
    assert "gone" in await run.gm.refused("/missile attack salvo:Salvo 2")


async def test_three_turns_of_life_reach_150(run):
    await run.gm("/house rule:missile-life value:three-turns")
    launch = "/missile launch ship:Sunhawk target:Platform range:"
    assert "never arrive" in await run.gm.refused(f"{launch}157")
    await run.gm(f"{launch}156")
    await run.gm("/next")
    assert "can attack" in await run.gm("/next")


async def test_class_3_launched_on_turn_2_is_gone_when_turn_5_starts(run):
    await run.gm("/next")
    await run.gm("/next")
    await run.gm("/missile launch ship:Platform target:Sunhawk range:20")
    for _ in range(2):
        await run.gm("/next")
        assert "Salvo 1" in run.board
    assert "Salvo 1 has burnt out" in await run.gm("/next")
    assert "Salvo" not in run.board


async def test_a_salvo_outlives_its_target_and_can_take_another(run):
    await run.gm("/missile launch ship:Platform target:Sunhawk range:20")
    await run.gm("/unit remove unit:Sunhawk")
    assert "no target" in await run.gm.refused("/missile attack salvo:Salvo 1")
    await run.gm("/unit add type:Freighter name:Tug")
    assert "Tug" in (await run.gm("/missile attack salvo:Salvo 1 target:Tug")).public


async def test_a_hidden_launch_stays_hidden_and_an_open_one_reveals_the_carrier(run):
    await run.gm("/unit hide unit:Platform")
    assert not (
        await run.gm("/missile launch ship:Platform target:Sunhawk range:70 hidden:True")
    ).public
    assert "salvo 1" not in (await run.gm("/next")).public.lower()
    launch = await run.gm("/missile launch ship:Platform target:Sunhawk range:70")
    assert "Platform appears" in launch.public
    assert "Platform salvo 1" in run.board
    assert "salvo 2" not in run.board


async def test_a_salvo_starts_where_its_ships_velocity_takes_it(table):
    await table.gm("/encounter start scenario:missile-run movement:vector")
    await table.gm("/next")
    await table.gm("/move unit:Sunhawk orders:L4")
    await table.gm("/missile launch ship:Sunhawk target:Platform")
    assert (await table.unit("Salvo 1")).position.point == pytest.approx((0, -6 + 4 + 50))


async def test_the_missile_run_has_an_interception_and_a_cook_off_with_no_range_typed(table):
    gm, susan = table.gm, table.susan
    await gm("/encounter start scenario:missile-run movement:impulse")
    await gm("/place unit:Sunhawk x:0 y:0 speed:2")
    await susan("/unit claim unit:Delta 1")
    await gm("/next")
    await gm("/missile launch ship:Platform target:Sunhawk")
    await gm("/missile launch ship:Sunhawk target:Platform")
    for _ in range(3):
        moved = await susan("/move toward:Salvo 1")
    assert any(label.startswith("Fire at Salvo 1") for label in moved.buttons)
    assert "2 missiles killed" in await susan("/dogfight target:Salvo 1 dice:6 5")
    assert "map.png" in await (await susan("/map")).files()

    await gm("/next")
    assert "4 missiles killed" in await gm("/af-fire ship:Sunhawk targets:Salvo 1 dice:6")
    await gm("/unit damage unit:Platform amount:46")
    strike = await gm("/missile attack salvo:Salvo 2 dice:3 3 3 3 3 3 1 6 1 1 1 6")
    assert "18 damage" in strike
    assert "6 missiles go off: 18d6" in strike


async def test_a_salvo_that_attacks_unasked_is_told_as_it_flew_and_has_no_button(run):
    await run.gm("/next")
    await run.gm("/missile launch ship:Sunhawk target:Platform range:57")
    await run.gm("/unit release unit:Delta 1")
    await run.gm("/autopilot side:Loyalists mode:on")
    await run.gm("/autopilot side:Escort mode:on")
    turn = await run.gm("/next")
    assert re.search("Salvo 1 → Platform · [1-6] missiles? · can attack", turn.text)
    assert re.search("Salvo 1: [1-6] missiles? got through", turn.text)
    assert not [label for label in turn.buttons if label.endswith("Attack")]


async def test_the_autopilots_report_tells_a_salvo_that_attacked_from_one_shot_down(table):
    await table.gm("/encounter start scenario:missile-run autopilot:True")
    reports = "\n".join([(await table.gm("/next")).public for _ in range(4)])
    spent = re.findall(r"(Salvo \d+) has attacked\nFired on by", reports)
    assert spent
    assert all(re.search(f"Fired on by .*{salvo}: ", reports) for salvo in spent)
    assert not re.search(r"Fired on by .* killed", reports)
