import pytest

from rules.state.fighters import Fighter

pytestmark = pytest.mark.direct

RAIDERS_FIRST = "/next dice:1 2 6 5"
WIN, TIE = "dice:4 3 3 3", "dice:3 3 3 3"


async def set_up(table, movement):
    await table.gm(f"/encounter start movement:{movement}")
    await table.gm("/unit add type:Starfury name:Alpha count:2")
    await table.gm("/unit add type:Freighter name:Freighter")
    await table.gm("/unit add type:Raider name:Raider count:2")
    await table.susan("/unit claim unit:Alpha 1")
    if movement != "none":
        await table.gm("/place unit:Alpha x:0 y:0")
        await table.gm("/place unit:Raider x:0 y:4")
        await table.gm("/place unit:Freighter x:0 y:9")
    await table.gm(RAIDERS_FIRST)
    return table


@pytest.fixture
async def vector(table):
    return await set_up(table, "vector")


@pytest.fixture
async def unmapped(table):
    return await set_up(table, "none")


async def active(table):
    encounter = await table.encounter()
    return encounter.get(encounter.flying.active, Fighter).name


async def test_a_tie_leaves_the_quarry_free_and_there_is_one_try(vector):
    assert "Alpha 1 fails to tail Raider 1" in await vector.susan(f"/tail target:Raider 1 {TIE}")
    assert "just tried" in await vector.susan.refused("/tail target:Raider 1")


@pytest.mark.parametrize(
    ("place", "fault"),
    [("x:0 y:11", "within 10"), ("x:4 y:4", "forward arc"), ("x:0 y:4 facing:3", "rear arc")],
)
async def test_a_tail_needs_its_position(vector, place, fault):
    await vector.gm(f"/place unit:Raider 1 {place}")
    assert fault in await vector.susan.refused("/tail target:Raider 1")


async def test_a_vector_tail_comes_before_movement_and_lapses_with_the_turn(vector):
    await vector.susan(f"/tail target:Raider 1 {WIN}")
    assert "tailing Raider 1" in vector.board
    await vector.gm("/move unit:Raider 2 orders:hold")
    assert "before any fighter moves" in await vector.gm.refused(
        "/tail unit:Alpha 2 target:Raider 2"
    )
    await vector.gm("/next")
    assert "tailing" not in vector.board


async def test_a_tailer_can_pass_its_activation_to_the_quarry(vector):
    await vector.susan(f"/tail target:Raider 1 {WIN}")
    offer = await vector.gm("/activate unit:Alpha 1")
    await vector.restart()
    assert "not yours" in (await vector.warren.click(offer, "Alpha 1: Pass")).private
    assert "passes" in await vector.susan.click(offer, "Alpha 1: Pass")
    assert await active(vector) == "Raider 1"


async def test_a_tailer_can_steal_the_activation_after_the_quarrys(vector):
    await vector.susan(f"/tail target:Raider 1 {WIN}")
    await vector.susan.click(await vector.gm("/activate unit:Raider 1"), "Alpha 1: Steal")
    assert "Raider 2 chooses Alpha 1" in await vector.gm("/move unit:Raider 1 orders:F2")


async def test_a_friend_who_activates_a_tailer_brings_no_offer(unmapped):
    await unmapped.gm("/next dice:6 5 1 2")
    await unmapped.susan(f"/tail target:Raider 1 {WIN}")
    assert "(Alpha 1) to fire" in await unmapped.susan("/activate")
    assert (await unmapped.encounter()).decisions == []


@pytest.mark.parametrize("chosen", [None, "Raider 1", "Freighter"])
async def test_under_vector_movement_a_tailer_can_fire_first(vector, chosen):
    """The quarry's own place comes, or Raider 2's does and chooses it or the ship in its sights."""
    await vector.gm("/place unit:Raider 2 x:1 y:4")
    if chosen:
        await vector.gm("/initiative step:reroll dice:1 2 5 6")
    await vector.susan(f"/tail target:Raider 1 {WIN}")
    offer = await vector.gm("/move unit:Alpha, Raider orders:hold")
    if chosen:
        assert "Alpha 1: Fire first" not in offer.buttons
        offer = await vector.gm(f"/activate unit:{chosen}")
    await vector.susan.click(offer, "Alpha 1: Fire first")
    assert "firing · waiting on Susan (Alpha 1) to fire" in vector.board
    await vector.susan("/dogfight target:Raider 1 dice:1 1")
    assert "Raider 1" in vector.board.partition("firing · waiting on GM")[2]


async def test_an_impulse_tail_holds_while_its_arcs_do(table):
    await set_up(table, "impulse")
    assert "after an impulse" in await table.susan.refused("/tail target:Raider 1")
    await table.gm("/move unit:Alpha, Raider orders:F1")
    await table.susan(f"/tail target:Raider 1 {WIN}")
    await table.gm("/move unit:Raider, Alpha orders:F4")
    assert "tailing Raider 1" in table.board
    await table.gm("/move unit:Raider orders:S2 F2")
    assert "no longer on Raider 1's tail" in await table.gm("/move unit:Alpha orders:hold")


@pytest.mark.parametrize("loss", ["remove unit:Raider 1", "damage unit:Raider 1 amount:7"])
async def test_losing_the_quarry_ends_the_tail(vector, loss):
    await vector.susan(f"/tail target:Raider 1 {WIN}")
    await vector.gm("/move unit:Freighter orders:hold")
    await vector.gm("/activate unit:Raider 1")
    await vector.gm(f"/unit {loss}")
    assert "tailing" not in vector.board
    assert "waiting on GM (Raider 2 and Alpha 2) to move" in vector.board
    assert "Turn 2" in await vector.gm("/next")


async def test_a_screener_that_engages_fires_first_and_turns_the_attacker_back(unmapped):
    gm, susan = unmapped.gm, unmapped.susan
    await susan("/screen")
    run = await gm("/dogfight attacker:Raider 1 target:Freighter")
    assert "waiting for the screen" in await gm.refused(
        "/dogfight attacker:Raider 1 target:Freighter"
    )
    met = await susan("/decide choice:Engage dice:1 1")
    assert "Alpha 1 → Raider 1" in met
    assert "That go is over" in (await susan.click(run, "Alpha 1: Decline")).private
    assert "met a screen" in await gm.refused("/dogfight attacker:Raider 1 target:Freighter")
    assert "Raider 1 → Alpha 1" in await gm.click(met, "Raider 1: Answer")
    assert "2 damage" not in await gm("/dogfight attacker:Raider 2 target:Freighter dice:6")
    assert (await unmapped.unit("Freighter")).damage == 1


async def test_a_screener_that_declines_waits_for_another_attacker(unmapped):
    gm = unmapped.gm
    await gm("/screen unit:Alpha")
    await gm("/dogfight attacker:Raider 1 target:Freighter range:2")
    assert "Does Alpha 2 engage" in await unmapped.susan("/decide choice:Decline")
    assert "+1 range → 1 damage" in await gm("/decide choice:Decline dice:4")
    assert "Does Alpha 1 engage" in await gm("/dogfight attacker:Raider 2 target:Freighter")


async def test_the_rest_of_a_flight_gets_through_once_the_screen_is_spent(unmapped):
    await unmapped.susan("/screen")
    await unmapped.gm("/dogfight attacker:Raider target:Freighter")
    assert "Raider 2 → Freighter" in await unmapped.susan("/decide choice:Engage dice:1 1 6")


async def test_the_next_turn_declines_for_a_silent_screen(unmapped):
    await unmapped.susan("/screen")
    await unmapped.gm("/dogfight attacker:Raider 1 target:Freighter")
    await unmapped.gm("/next dice:6")
    assert (await unmapped.unit("Freighter")).damage == 1
    assert "no longer screening" in await unmapped.susan("/screen stop:True")


async def test_a_screen_must_be_near_and_slow_enough(vector):
    assert "within 3" in await vector.susan.refused("/screen")
    await vector.gm("/place unit:Alpha 1 x:0 y:7 speed:13")
    assert "more than its thrust of 12" in await vector.susan.refused("/screen")
    await vector.gm("/place unit:Alpha 1 x:0 y:7 speed:12")
    await vector.susan("/screen")
    assert "no longer screening" in await vector.susan("/move orders:B3")
