"""What a control sheet shows, in pixels and in words, and the outline that heads it."""

from io import BytesIO
from typing import get_args

import pytest
from PIL import Image, ImageColor

from bot.render.pictures.canvas import HURT, INK, Canvas, can_write
from bot.render.pictures.outlines import OUTLINES, draw_outline, outline_of
from bot.render.post import tell
from bot.render.text import length
from rules.basics.geometry import Point
from rules.basics.refusal import Refusal
from rules.games.shared.units import DamageUnits, EditUnits, Shown, ShowUnit
from rules.state.catalogue import Catalogue
from rules.state.kinds import UNIT_KINDS
from rules.state.unit import Outline, Sheet

TYPES = [sheet.name for sheet in Catalogue().all(Sheet) if sheet.kind in UNIT_KINDS]


def shown(fight, name):
    return tell(fight.do(ShowUnit.order(name)).one(Shown))


def sheet_of(fight, name):
    (file,) = shown(fight, name).files
    return file.draw()


def red_pixels(file):
    colours = Image.open(BytesIO(file.content)).convert("RGB").getcolors()
    return sum(pixels for pixels, colour in colours if colour == ImageColor.getrgb(HURT))


@pytest.mark.parametrize("type", [name for name in TYPES if "class 1" not in name])
def test_every_type_has_a_sheet_on_which_nothing_is_filled_until_it_is_hurt(fight, type):
    fight.add(type, "Shown")
    file = sheet_of(fight, "Shown")
    assert file.description.startswith(f"Control sheet of Shown, {type}: ")
    assert not red_pixels(file)


@pytest.mark.parametrize("type", ["Starfury", "Omega", "Jump gate", "Ursa", "Thug"])
def test_damage_fills_it_whatever_the_kind_of_unit(fight, type):
    fight.add(type, "Shown")
    fight.do(DamageUnits.order("Shown", 2))
    assert red_pixels(sheet_of(fight, "Shown")) > 500


def test_the_alt_text_gives_the_rows_the_lost_systems_and_the_figures(fight):
    fight.add("Starfury", "Alpha")
    fight.do(DamageUnits.order("Alpha", 5), dice="6 1 1 1 1 1 6 6 1 1")
    assert sheet_of(fight, "Alpha").description == (
        "Control sheet of Alpha, Starfury: 8 of 13 boxes left. Damage: Row 1, 3 of 3 lost; "
        "Row 2, 2 of 3 lost; Row 3, 0 of 3 lost; Row 4, 0 of 4 lost. "
        "Systems: gun, 1 of 2 lost; engine, 2 of 6 lost. Flying: pilot, 11; move, 4; thrust, 8."
    )


def test_a_wreck_lists_no_systems_as_sound(fight):
    fight.add("Starfury", "Alpha")
    fight.do(DamageUnits.order("Alpha", 13))
    assert "Systems" not in sheet_of(fight, "Alpha").description


def test_the_largest_rows_and_the_longest_name_still_fit_discord(fight):
    fight.add("Shadow class 20", "W" * 32)
    fight.do(EditUnits.order("W" * 32, rows="250 " * 8, thresholds="6 " * 7))
    file = sheet_of(fight, "W" * 32)
    assert length(file.description) <= 1024
    assert len(file.content) < 200_000


def test_a_type_has_its_own_outline_and_an_old_copy_of_it_the_same():
    starfury = Catalogue().sheet("Starfury", Sheet)
    assert outline_of(starfury) == "cross"
    assert outline_of(starfury.model_copy(update={"outline": None})) == "cross"
    assert outline_of(starfury.model_copy(update={"outline": None, "name": "Mine own"})) == "plain"


def test_a_gm_picks_an_outline_which_is_no_house_figure(fight):
    fight.add("Starfury", "Alpha")
    before = shown(fight, "Alpha")
    fight.do(EditUnits.order("Alpha", field="outline", value="spines"))
    after = shown(fight, "Alpha")
    assert (after.text, after.files != before.files) == (before.text, True)
    with pytest.raises(Refusal, match="wedge"):
        fight.do(EditUnits.order("Alpha", field="outline", value="teapot"))


def test_every_outline_that_can_be_picked_is_drawn():
    assert set(get_args(Outline)) <= set(OUTLINES)


@pytest.mark.parametrize(("heading", "nose"), [(0, (50, 14)), (90, (86, 50)), (270, (14, 50))])
def test_an_outline_turns_clockwise_with_its_unit(heading, nose):
    canvas = Canvas(100, 100)
    draw_outline(canvas, "wedge", Point(50, 50), 45, INK, heading)
    tail = 100 - nose[0], 100 - nose[1]
    assert canvas.image.getpixel(nose) == (255, 255, 255) != canvas.image.getpixel(tail)


@pytest.mark.parametrize(
    ("name", "drawn"), [("G'Tok 2", True), ("Звезда Été", True), ("白い星", False), ("نجمة", False)]
)
def test_the_font_knows_which_names_it_can_draw(name, drawn):
    assert can_write(name) == drawn
