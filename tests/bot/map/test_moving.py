from io import BytesIO

import pytest
from PIL import Image

pytestmark = pytest.mark.direct


async def pair(table, movement, type="Starfury"):
    await table.gm(f"/encounter start movement:{movement}")
    await table.gm(f"/unit add type:{type} name:Mover")
    await table.gm("/unit add type:Raider name:Raider count:2")
    await table.susan("/unit claim unit:Mover")
    await table.gm("/place unit:Mover x:0 y:0")
    await table.gm("/place unit:Raider x:0 y:9 facing:6")
    await table.gm("/next")
    return table


async def where(table, name="Mover"):
    place = (await table.unit(name)).position
    return tuple(round(value, 2) for value in (place.x, place.y, place.facing, place.speed))


async def test_pilot_12_with_one_engine_lost_has_6_mu_or_12_thrust(table):
    await table.gm("/encounter start")
    await table.gm("/unit add type:Starfury name:Ace pilot:12")
    await table.gm("/unit damage unit:Ace system:engine")
    assert "6 MU an impulse, or 12 thrust" in await table.gm("/unit show unit:Ace")


async def test_with_no_engines_even_an_ace_cannot_manoeuvre(table):
    await pair(table, "impulse")
    await table.gm("/unit edit unit:Mover pilot:14 field:engines value:0")
    assert "0 of 0 MU left" in await table.susan.refused("/move orders:P1")


async def test_an_impulse_flies_along_the_facing_and_a_turn_costs_1(table):
    await pair(table, "impulse")
    await table.susan("/move orders:f3, s1 F2")
    assert await where(table) == (1.73, 4, 2, 0)
    assert "Step 3, F2, fails with 1 of 6 MU left" in await table.susan.refused(
        "/move orders:F4 P1 F2"
    )
    assert "cannot go back" in await table.susan.refused("/move orders:B1")
    assert "cannot read" in await table.susan.refused("/move orders:onward")
    for _ in range(4):
        await table.susan("/move orders:hold")
    assert "all its moves" in await table.susan.refused("/move orders:F1")


async def test_a_move_lists_the_targets_in_arc_each_with_a_button(table):
    await pair(table, "impulse")
    moved = await table.susan("/move orders:F3")
    assert "In arc: Raider 1 at 6, Raider 2 at 6.7" in moved
    assert "not yours" in (await table.warren.click(moved, "Fire at Raider 2")).private
    assert "Mover → Raider 2 · range 6.7" in await table.susan.click(moved, "Fire at Raider 2")


async def test_the_map_limits_the_arc_and_a_typed_range_overrides_it(table):
    await pair(table, "impulse")
    await table.gm("/place unit:Raider 1 x:3 y:4")
    assert "forward arc" in await table.susan.refused("/dogfight target:Raider 1")
    assert "typed range, not the map's" in await table.susan("/dogfight target:Raider 1 range:9")
    await table.gm("/undo")
    await table.gm("/house rule:fire-arc value:90")
    assert "range 5" in await table.susan("/dogfight target:Raider 1")


async def test_vector_thrust_adds_to_the_velocity_that_the_next_turn_drifts_by(table):
    await pair(table, "vector")
    assert "sideways" in await table.susan.refused("/move orders:L1")
    await table.susan("/move orders:F8 S3 B1")
    assert await where(table) == (0, 9, 6, 9)
    assert "all its moves" in await table.susan.refused("/move orders:F1")
    await table.gm("/next")
    assert await where(table) == (0, 18, 6, 9)
    await table.susan("/dogfight target:Raider 1 dice:1 1")
    assert "follows movement" in await table.susan.refused("/move orders:F1")


async def test_a_ship_turns_30_degrees_and_can_push_sideways(table):
    await pair(table, "impulse", "Drazi")
    await table.susan("/move orders:R3 S1")
    assert await where(table) == (3, 0, 1, 3)


async def test_a_full_thrust_ship_makes_half_its_turn_first_and_coasts_without_orders(table):
    await pair(table, "vector", "Omega")
    await table.gm("/place unit:Mover x:0 y:0 speed:6")
    assert "only 2 thrust may turn" in await table.susan.refused("/move orders:S3")
    assert "takes 5 thrust, and it has 4" in await table.susan.refused("/move orders:+3 S2")
    await table.susan("/move orders:+2 S1")
    assert await where(table) == (2, 7.46, 1, 8)
    await table.gm("/next")
    assert await where(table) == (2, 7.46, 1, 8)
    await table.gm("/next")
    assert await where(table) == (6, 14.39, 1, 8)


async def test_tech_2_adds_one_thrust_and_two_for_turning(table):
    await pair(table, "vector", "Omega")
    await table.gm("/unit edit unit:Mover field:tech.drive value:2")
    assert "speed is only 0" in await table.susan.refused("/move orders:-1")
    await table.susan("/move orders:P5")
    assert await where(table) == (0, 0, 7, 0)


async def test_a_held_ship_neither_moves_nor_coasts(table):
    await pair(table, "vector", "Shadow class 1")
    await table.gm("/place unit:Mover x:0 y:0 speed:6")
    await table.gm("/unit edit unit:Mover field:held value:2")
    assert "held" in await table.susan.refused("/move orders:P8")
    await table.gm("/next")
    assert await where(table) == (0, 0, 12, 6)


async def test_a_fighter_group_turns_freely_and_moves_12(table):
    await pair(table, "vector", "Fighter group")
    await table.susan("/move orders:S3 F12 P3")
    assert await where(table) == (12, 0, 12, 0)


async def test_a_fighter_takes_one_anti_fighter_shot_an_impulse(table):
    await pair(table, "impulse", "Drazi")
    shoot = "/af-fire targets:Raider 1 dice:1"
    assert "one anti-fighter shot an impulse" in await table.susan.refused(f"{shoot} shots:2")
    await table.gm("/move unit:Raider orders:F1")
    await table.susan(shoot)
    assert "an impulse" in await table.susan.refused(shoot)
    await table.gm("/move unit:Raider 1 orders:F1")
    await table.susan(shoot)
    assert "impulse 3 of 5" in await table.gm("/initiative step:next round")
    assert "1 shot left" in await table.susan(shoot)


async def test_one_illegal_order_in_a_flight_moves_nobody_but_one_that_has_moved_just_stays(table):
    await pair(table, "impulse")
    await table.gm("/unit damage unit:Raider 2 system:engine")
    assert "Raider 2 does not move" in await table.gm.refused("/move unit:Raider orders:F4")
    await table.gm("/move unit:Raider 2 orders:F3")
    assert "Raider 2 stays where it is" in await table.gm("/move unit:Raider orders:F4")


async def test_moving_needs_a_movement_system_and_a_place(rescue):
    assert "/encounter movement" in await rescue.susan.refused("/move orders:F1")
    assert "Nothing is on the map" in await rescue.susan.refused("/map")
    assert "Only the GM" in await rescue.susan.refused("/place unit:Alpha 1 x:0 y:0")


@pytest.mark.parametrize("movement", ["impulse", "vector"])
@pytest.mark.usefixtures("undrawn")
async def test_the_rescue_plays_out_on_the_map_with_no_range_typed(table, movement):
    gm = table.gm
    await gm(f"/encounter start scenario:freighter-rescue movement:{movement}")

    async def flying(group):
        return [u.name for u in (await table.encounter()).units if group in u.name and not u.out]

    for _ in range(20):
        await gm("/next")
        for _ in range(3 if movement == "impulse" else 1):
            for group, enemy in (("Raider", "Alpha"), ("Alpha", "Raider")):
                if not (quarries := await flying(enemy)) or not await flying(group):
                    assert "destroyed" in table.board or "cockpit lost" in table.board
                    return
                moved = await gm(f"/move unit:{group} toward:{quarries[0]}")
                for attacker in await flying(group) if moved.public else ():
                    await gm(f"/dogfight attacker:{attacker} target:{quarries[0]}")
    pytest.fail("neither side won")


async def picture(person, line="/map"):
    return (await (await person(line)).files())["map.png"]


async def test_a_hidden_unit_changes_no_pixel_of_the_players_map(table):
    await table.gm("/encounter start scenario:freighter-rescue movement:vector")
    before = await picture(table.susan)
    await table.gm("/unit add type:Nial name:Ghost hidden:True")
    await table.gm("/place unit:Ghost x:300 y:300")
    assert await picture(table.susan) == await picture(table.gm) == before
    secret = await table.gm("/map hidden:True")
    assert not secret.public
    assert (await secret.files())["map.png"] != before
    assert "Ghost" not in (await table.susan.refused("/map around:Gho")).replace("“Gho”", "")
    assert not (await table.susan("/map hidden:True")).public


async def test_the_map_can_zoom_and_copes_with_250_units_on_one_spot(table):
    await table.gm("/encounter start movement:vector")
    await table.gm("/unit add type:Starfury name:Très long nom d'escadrille 影 count:250")
    await table.gm("/place unit:Earth x:0 y:0 speed:1000")
    zoomed = await picture(table.susan, "/map around:Très long nom d'escadrille 影 9 radius:5")
    assert zoomed != await picture(table.susan)
    assert Image.open(BytesIO(zoomed)).width == 900


async def test_the_gm_can_bring_out_the_map_and_put_it_away(rescue):
    await rescue.gm("/encounter movement movement:vector")
    await rescue.gm("/place unit:Alpha x:-1,5 y:0 facing:3 speed:4")
    assert await where(rescue, "Alpha 2") == (-1.5, -3, 3, 4)
    assert "speed 6" in await rescue.susan("/move orders:F2")
    await rescue.gm("/encounter movement movement:none")
    assert (await rescue.unit("Alpha 1")).position is None


async def test_ships_and_groups_get_buttons_for_their_own_weapons(table):
    gm = table.gm
    await gm("/encounter start scenario:shadow-ambush movement:vector")
    await gm("/place unit:Shadow x:14 y:-14 facing:11")
    await gm("/next")
    moved = await gm("/move unit:Shadow toward:Hermes")
    assert "Shadow → Hermes" in await gm.click(moved, "Fire at Hermes")
    await gm("/fighters launch ship:Shadow count:1 name:Flock")
    await gm("/place unit:Lexington x:14 y:-12")
    moved = await gm("/move unit:Flock 1 toward:Lexington")
    assert "Flock 1 → Lexington" in await gm.click(moved, "Fire at Lexington")
    await gm("/next")
    await gm("/place unit:Agamemnon x:150 y:150 speed:0")
    await gm("/place unit:Flock 1 x:150 y:153")
    moved = await gm("/move unit:Agamemnon orders:hold")
    assert "Flock 1" in await gm.click(moved, "Fire at Flock 1")


async def test_a_ship_that_passes_a_forming_jump_point_ruins_it(table):
    await table.gm("/encounter start scenario:shadow-ambush movement:vector")
    await table.gm("/next")
    await table.gm("/jump open ship:Agamemnon x:0 y:13")
    assert "ruin" not in await table.gm("/move unit:Lexington orders:hold")
    assert "ruin" in await table.gm("/move unit:Agamemnon orders:+4")


async def test_a_ship_leaves_by_the_point_that_is_open_and_not_one_that_is_forming(table):
    await table.gm("/encounter start scenario:shadow-ambush")
    for line in (
        "/next",
        "/jump open ship:Agamemnon",
        "/next",
        "/next",
        "/jump open ship:Lexington",
    ):
        await table.gm(line)
    await table.gm("/jump enter ship:Hermes")
    assert (await table.unit("Hermes")).hyperspace


async def test_a_gate_has_a_firecon_and_a_drive_for_each_pylon(table):
    await table.gm("/encounter start")
    await table.gm("/unit add type:Jump gate name:Gate")
    gate = await table.unit("Gate")
    assert (gate.working("firecon"), gate.working("jump drive")) == (3, 3)
