"""What the map shows, in pixels and in words."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.render.pictures.labels import labels
from bot.render.pictures.layout import SIZE, Box, Frame, clipped
from bot.render.pictures.map import map_post
from bot.render.post import tell
from bot.render.text import length
from rules.basics.geometry import Point
from rules.games.fighters.dogfight import Dogfight
from rules.games.shared.units import DamageUnits, EditUnits
from rules.map.moving import MoveUnits
from rules.map.placing import Mapped, PlaceUnits, SetMovement, ShowMap
from rules.state.traces import Traces
from tests.rules.map.test_traces import HIT, MISS, put


@pytest.fixture
def duel(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Starfury", "Red", 0, 0, speed=4)
    put(fight, "Starfury", "Blue", 0, 8, 6)
    return fight


def drawn(fight, seat=None, radius=None):
    around = [fight[seat]] if seat else []
    (picture,) = map_post(
        fight.encounter.view(gm=False), fight.scene.house, around, radius=radius, whole=True
    ).files
    return picture.draw()


def pixels(fight, seat=None):
    return Image.open(BytesIO(drawn(fight, seat).content)).convert("RGB").crop((0, 0, SIZE, SIZE))


def shape_of_the_traces(fight):
    """The pixels that they change, whatever the colour."""
    marked = pixels(fight)
    fight.encounter.traces = Traces()
    return ImageChops.difference(marked, pixels(fight)).convert("L").point(lambda v: 255 * bool(v))


def test_a_track_is_drawn_behind_its_unit(duel):
    duel.do(PlaceUnits.order("Red", "-8", "0", 3, "0"))
    duel.do(MoveUnits.order("Red", "F8"))
    left, top, right, bottom = shape_of_the_traces(duel).getbbox()
    assert left < SIZE / 4 < right < SIZE / 2
    assert bottom - top < 10


def test_a_hit_is_an_unbroken_line_and_a_miss_a_dotted_one(duel):
    duel.do(PlaceUnits.order("Red", "-6", "8", 3, "0"))
    unbroken = {}
    for dice in HIT, MISS:
        duel.do(Dogfight.order("Blue", attacker="Red"), dice=dice)
        shape, middle = shape_of_the_traces(duel), SIZE // 2
        line = [shape.getpixel((x, middle)) for x in range(middle - 15, middle + 15)]
        assert any(line)
        unbroken[dice] = all(line)
    assert unbroken == {HIT: True, MISS: False}


def test_a_line_is_cut_to_the_picture():
    assert clipped(Point(-900, 100), Point(2700, 100)) == ((0, 100), (SIZE, 100))
    assert clipped(Point(-5, 0), Point(-5, 50)) is None
    assert clipped(Point(-50, 10), Point(10, -50)) is None


def test_the_alt_text_gives_the_sides_the_fire_and_the_places(duel):
    duel.do(Dogfight.order("Blue", "5", "Red"), dice=HIT)
    duel.do(Dogfight.order("Red", attacker="Blue"), dice=MISS)
    assert drawn(duel).description == (
        "Map of Encounter, free play. Red: 1 unit. Blue: 1 unit. Hits: Red on Blue. 1 shot missed. "
        "Red is at 0, 0, facing 12. Blue is at 0, 8, facing 6, damaged."
    )


def test_the_alt_text_of_a_huge_fight_stops_at_a_whole_sentence(duel):
    duel.add("Starfury", "🚀" * 25, 240, "Red")
    duel.do(PlaceUnits.order("🚀" * 25, "0", "0"))
    (file,) = [drawn(duel)]
    assert 900 < length(file.description) <= 1024
    assert file.description.endswith(", facing 12. There is more than fits here.")


def test_a_fighters_own_map_has_its_drift_its_enemies_and_its_bands(duel):
    put(duel, "Starfury", "Green", 3, 0)
    post = tell(duel.do(ShowMap.order("Red")).one(Mapped))
    assert post.files[0].draw().description == (
        "Map of Encounter, free play, around Red. Red is at 0, 0, facing 12. "
        "It will drift to 0, 4. Green is 3 MU off at 3 o'clock. "
        "Blue is 8 MU off at 12 o'clock, within its reach. "
        "It fires 60° ahead: +1 to 3, 0 to 6, −1 to 7, −2 to 8, −3 to 9, −4 to 10 MU."
    )


def test_the_arc_follows_the_house_rule_and_the_bands_the_pilot(duel):
    narrow = pixels(duel, "Red")
    duel.house("fire-arc", 90)
    assert pixels(duel, "Red") != narrow
    duel.do(EditUnits.order("Red", pilot=9))
    assert "90° ahead: +1 to 2, 0 to 5, −1 to 6, " in drawn(duel, "Red").description


def test_an_own_map_frames_the_nearest_enemies_and_not_the_whole_fight(duel):
    duel.add("Starfury", "Wingman", side="Red")
    duel.do(PlaceUnits.order("Wingman", "90", "90"))
    assert "Wingman" in drawn(duel).description
    assert "Wingman" not in drawn(duel, "Red").description
    wide = drawn(duel, "Red", 100)
    assert "Wingman" in wide.description


def test_a_ship_shows_the_weapons_that_suit_its_nearest_enemy(duel):
    weapons = [{"type": "A", "arcs": "FP"}, {"type": "C", "arcs": "F", "guns": 2}]
    put(duel, "Freighter", "Mule", 50, 0)
    sheet = duel["Mule"].sheet
    duel["Mule"].sheet = sheet.model_validate(sheet.model_dump() | {"weapons": weapons})
    assert "It fires all round: +1 to 3, 0 to 6, " in drawn(duel, "Mule").description
    duel.house("af-range", "off")
    assert "It fires all round, to 6 MU." in drawn(duel, "Mule").description
    put(duel, "Omega", "Bull", 50, 20)
    duel.do(DamageUnits.order("Mule", system="C battery 1"))
    assert (
        "It fires 90° ahead: 3d6 to 12, 2d6 to 24, 1d6 to 36 MU. It fires 90° to port: 3d6 to 12"
    ) in drawn(duel, "Mule").description


def test_a_seat_that_the_view_lacks_gets_the_common_map(duel):
    put(duel, "Starfury", "Ghost", 50, 50, hidden=True)
    duel.add("Starfury", "Unplaced", side="Red")
    assert drawn(duel, "Ghost") == drawn(duel, "Unplaced") == drawn(duel)


def test_a_name_that_cannot_be_drawn_is_a_number_with_a_key_in_the_text(duel):
    put(duel, "Starfury", "白い星", 4, 4)
    put(duel, "Starfury", "نجمة 4", 6, 4)
    view = duel.encounter
    assert labels(view, view.units) == ["Red", "Blue", "#1", "#2 4"]
    assert "On the map: #1 白い星 and #2 " in tell(duel.do(ShowMap.order()).one(Mapped)).text


def test_a_hit_is_marked_on_its_target_wherever_that_has_gone(duel):
    duel.do(Dogfight.order("Blue", "5", "Red"), dice=HIT)
    duel.do(PlaceUnits.order("Blue", "12", "0", 6, "0"))
    at = Frame.holding([Point(0, 0), Point(12, 0), Point(0, 8)]).pixel(Point(12, 0))
    assert shape_of_the_traces(duel).crop(Box.around(at, 70, 70)).getbbox()
