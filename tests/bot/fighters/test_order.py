"""Leaders, initiative and activations."""

import pytest

pytestmark = pytest.mark.direct

# Alpha 1 to 3 roll 6 5 4 and Raider 1 and 2 roll 3 2, so nobody ties.
TURN = "/next dice:6 5 4 3 2"


@pytest.fixture
async def duel(table):
    await table.gm("/encounter start")
    await table.gm("/unit add type:Starfury name:Alpha count:3 fortune:1")
    await table.gm("/unit add type:Raider name:Raider count:2")
    await table.susan("/unit claim unit:Alpha 1")
    await table.warren("/unit claim unit:Alpha 2")
    return table


async def order(table):
    encounter = await table.encounter()
    names = {unit.id: unit.name for unit in encounter.units}
    return [(names[place.unit], place.total) for place in encounter.flying.places]


async def test_a_leader_gives_a_bonus_by_tactics_and_with_no_real_tactics_none(duel):
    assert "bonus +0" in await duel.gm("/flight leader:Alpha 1")
    for tactics, bonus in {6: 0, 7: 1, 9: 1, 10: 2, 11: 2, 12: 3, 14: 4, 16: 5, 30: 5}.items():
        assert f"bonus +{bonus}" in await duel.gm(f"/flight leader:Alpha 1 tactics:{tactics}")
    await duel.gm(TURN)
    assert ("Alpha 3", 4 + 11 + 5) in await order(duel)


async def test_tactics_9_under_a_squadron_leader_with_12_gives_3(duel):
    await duel.gm("/unit add type:Starfury name:Boss")
    await duel.gm("/flight leader:Boss tactics:12")
    assert "bonus +3" in await duel.gm("/flight leader:Alpha 1 tactics:9 squadron-leader:Boss")


async def test_a_flight_without_a_leader_is_under_the_squadron_leaders_direct_command(duel):
    await duel.gm("/unit add type:Starfury name:Boss")
    await duel.gm("/flight leader:Boss tactics:14")
    assert "bonus +4" in await duel.gm("/flight name:Alpha squadron-leader:Boss")


async def test_members_can_form_a_new_flight_that_fires_together(duel):
    await duel.gm("/flight name:Knife members:Alpha 2, Alpha 3")
    shots = await duel.gm("/dogfight attacker:Knife target:Raider 1 dice:1 1 1 1")
    assert shots.text.count("miss") == 2
    assert "Alpha 1" not in shots
    assert "one flight" in await duel.gm.refused("/flight name:X members:Alpha 1, Raider 1")
    assert "Only the GM" in await duel.susan.refused("/flight leader:Alpha 1")


async def test_a_leaders_bonus_can_fade_with_distance(duel):
    await duel.gm("/house rule:leader-range value:on")
    await duel.gm("/flight leader:Alpha 1 tactics:12")
    for name, y in (("Alpha 1", 0), ("Alpha 2", 19.9), ("Alpha 3", 50)):
        await duel.gm(f"/place unit:{name} x:0 y:{y}")
    await duel.gm(TURN)
    assert (await order(duel))[:3] == [("Alpha 1", 20), ("Alpha 2", 18), ("Alpha 3", 15)]


async def test_ties_go_to_the_better_pilot_and_then_to_a_roll_off(duel):
    await duel.gm("/unit edit unit:Raider 2 pilot:12")
    await duel.gm("/next dice:6 6 1 2 5 3 3 1 2")
    assert [name for name, _ in await order(duel)][:3] == ["Raider 2", "Alpha 2", "Alpha 1"]


@pytest.mark.parametrize(
    ("deputy", "bonuses"),
    [("", [-3, -2, -1, 0, 0]), (" deputy:Alpha 2 deputy-tactics:10", [-2, -1, 0, 2, 2])],
)
@pytest.mark.parametrize(
    "loss", ["/unit remove unit:Alpha 1", "/unit damage unit:Alpha 1 amount:13"]
)
async def test_losing_a_leader_shakes_the_flight_and_eases_each_turn(duel, loss, deputy, bonuses):
    await duel.gm(f"/flight leader:Alpha 1 tactics:12{deputy}")
    await duel.gm(TURN)
    assert f"initiative −{-bonuses[0]}" in await duel.gm(loss)
    for bonus in bonuses:
        wingman = await duel.unit("Alpha 3")
        assert [
            p.bonus for p in (await duel.encounter()).flying.places if p.unit == wingman.id
        ] == [bonus]
        await duel.gm("/next")


async def test_a_leaders_loss_re_sorts_the_order_at_once(duel):
    await duel.gm("/flight leader:Alpha 1 tactics:12")
    await duel.gm("/next dice:6 5 3 4 1")
    await duel.gm("/unit remove unit:Alpha 1")
    assert await order(duel) == [
        ("Raider 1", 15),
        ("Alpha 2", 13),
        ("Raider 2", 12),
        ("Alpha 3", 11),
    ]


async def test_a_leader_whose_bonus_was_never_used_costs_nothing(duel):
    await duel.gm("/flight leader:Alpha 1 tactics:12 deputy:Alpha 2 deputy-tactics:7")
    loss = await duel.gm("/unit remove unit:Alpha 1")
    assert "Alpha 2 takes command" in loss
    assert "initiative" not in loss


async def test_the_last_to_spend_fortune_goes_first(duel):
    await duel.gm(TURN)
    assert "first already" in await duel.susan.refused("/fortune")
    await duel.warren("/fortune")
    await duel.gm("/fortune unit:Alpha 3")
    assert [name for name, _ in await order(duel)][:3] == ["Alpha 3", "Alpha 2", "Alpha 1"]
    assert "no Fortune left" in await duel.warren.refused("/fortune reason:luck")
    await duel.gm("/activate")
    assert "too late" in await duel.susan.refused("/fortune")
    assert "on a hunch · 0 left" in await duel.susan("/fortune reason:a hunch")


@pytest.mark.simulated
async def test_a_place_chooses_any_fighter_and_the_call_names_who_is_awaited(duel):
    turn = await duel.gm(TURN)
    assert f"and <@{duel.warren.actor.id}> to fire · Alpha 1 and Alpha 2" in turn
    assert "waiting on Susan (Alpha 1) and Warren (Alpha 2) to fire" in duel.board
    assert "The choice is Alpha 1's" in await duel.warren.refused("/activate")

    assert "Alpha 1 chooses Raider 1" in await duel.susan("/activate unit:Raider 1")
    assert "waiting on GM (Raider 1) to fire" in duel.board
    assert "Raider 1 is active" in await duel.warren.refused("/activate")
    shot = await duel.gm("/dogfight attacker:Raider 1 target:Alpha 3 dice:1 1")
    assert f"Waiting on <@{duel.warren.actor.id}>" in shot
    assert "no activation left" in await duel.warren.refused("/activate unit:Raider 1")
    await duel.warren.click(await duel.warren("/activate"), "Hold fire")
    assert "waiting on GM (Alpha 3) to fire" in duel.board


async def test_a_table_that_ignores_the_order_is_never_blocked(duel):
    await duel.gm(TURN)
    for firer in ("Raider 2", "Alpha 3", "Raider 1", "Alpha 2", "Alpha 1"):
        enemy = "Alpha 1" if "Raider" in firer else "Raider 1"
        assert (
            "miss" in (await duel.gm(f"/dogfight attacker:{firer} target:{enemy} dice:1 1")).public
        )
    assert "waiting on GM to start the next turn" in duel.board


@pytest.mark.parametrize("how", ["remove", "hide"])
async def test_losing_the_active_fighter_and_then_all_others_leaves_a_sound_order(duel, how):
    await duel.gm(TURN)
    await duel.susan("/activate unit:Raider 1")
    await duel.gm(f"/unit {how} unit:Raider 1")
    assert "waiting on Warren (Alpha 2) to fire" in duel.board
    await duel.gm(f"/unit {how} unit:Alpha, Raider 2")
    assert await order(duel) == []
    assert "Turn 2" in await duel.gm("/next")


async def test_hidden_fighters_take_no_place_and_lead_nobody(duel):
    await duel.gm("/flight leader:Alpha 3 tactics:16")
    await duel.gm("/unit hide unit:Alpha 3")
    assert "Alpha 3" not in await duel.gm("/next dice:6 5 4 3")
    assert await order(duel) == [
        ("Alpha 1", 17),
        ("Alpha 2", 16),
        ("Raider 1", 15),
        ("Raider 2", 14),
    ]


async def test_the_gm_can_roll_or_reroll_the_order_and_anyone_can_see_it(duel):
    assert "Only the GM" in await duel.susan.refused("/initiative")
    assert "1. Alpha 1 17 · 🎲 6 + 11" in await duel.gm("/initiative dice:6 5 4 3 2")
    assert "1. Raider 2" in await duel.gm("/initiative step:reroll dice:2 3 4 5 6")
    assert "5. Alpha 1 13" in await duel.susan("/initiative")


async def test_only_leaders_check_more_than_piloting(duel):
    assert "11" in await duel.warren("/check skill:piloting dice:3 3")
    assert "no leader" in await duel.warren.refused("/check unit:Alpha 2 skill:diplomacy ability:8")
    await duel.gm("/flight leader:Raider 1 tactics:9")
    await duel.gm("/flight leader:Alpha 2")
    assert "9 + 0" in await duel.gm("/check unit:Raider 1 skill:tactics dice:3 3")
    assert "no player" in await duel.gm.refused("/check unit:Raider 1 skill:diplomacy ability:8")
    assert (
        "diplomacy" in (await duel.warren("/check unit:Alpha 2 skill:diplomacy ability:8")).public
    )


async def test_a_hidden_fighter_that_holds_its_fire_stays_hidden(duel):
    await duel.gm("/unit edit unit:Raider 2 field:guns value:0")
    await duel.gm("/unit hide unit:Raider")
    shots = await duel.gm("/dogfight attacker:Raider target:Alpha 3 dice:1 1")
    assert "Raider 1 appears" in shots.public
    assert "Raider 2" not in shots.public + duel.board


async def test_a_players_export_holds_no_trace_of_a_leader_who_has_hidden(duel):
    await duel.gm("/flight leader:Alpha 3 tactics:12")
    await duel.gm(TURN)
    await duel.gm("/unit hide unit:Alpha 3")
    (export,) = (await (await duel.susan("/encounter export")).files()).values()
    assert str((await duel.unit("Alpha 3")).id).encode() not in export


async def test_anti_fighter_fire_reaches_exactly_10(table):
    assert "miss" in (await table.susan("/af-fire targets:Raider range:10.4")).public
    assert "out of range" in await table.susan.refused("/af-fire targets:Raider range:10.5")
