"""What every picture is drawn with: its colours, its lettering and its file."""

import unicodedata
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain
from pathlib import Path

from PIL import Image, ImageColor, ImageFont
from PIL.ImageDraw import Draw

from bot.render.text import cut
from rules.basics.geometry import Point
from rules.state.encounter import Encounter

BACKGROUND, GRID, FAINT, INK, HURT = "#0d1220", "#222b42", "#8a94ad", "#ffffff", "#ff5c5c"
JUMP, GAS, COVER, DOOR = "#7fb2ff", "#2fd6a0", "#d9dde6", "#f0e442"
_SIDES = ("#56b4e9", "#ff9f1c", "#2fd6a0", "#f0e442", "#e58cc0", "#d9dde6", "#b79cff")
"""They can be told apart under the common kinds of colour blindness."""
SMALLEST_LETTERS = 26
"""A phone shows a picture at under half its size, where smaller ones cannot be read."""


def side_colours(*views: Encounter) -> dict[str, str]:
    sides = dict.fromkeys(side for view in views for side in view.sides)
    return {side: _SIDES[number % len(_SIDES)] for number, side in enumerate(sides)}


@cache
def dimmed(colour: str, strength: float = 0.5) -> str:
    mixed = zip(ImageColor.getrgb(colour), ImageColor.getrgb(BACKGROUND), strict=True)
    return "#" + "".join(f"{round(back + (own - back) * strength):02x}" for own, back in mixed)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), BACKGROUND)
        self.pen = Draw(self.image)
        self.font = cache(_font)  # Each picture has its own, since threads cannot share a font.

    def write(
        self, at: Point, text: str, size: int, colour: str, room: float, anchor: str = "lm"
    ) -> float:
        """Text that lacks room is made smaller, and then cut short. Returns its width."""
        if (width := self.font(size).getlength(text)) > room:
            size = max(min(size, SMALLEST_LETTERS), int(size * room / width))
        font, kept = self.font(size), len(text)
        shown = text
        while (width := font.getlength(shown)) > room and kept > 6:
            kept -= 1
            shown = cut(text, kept)
        self.pen.text(at, shown, colour, font, anchor)
        return width

    def without(self, *bands: tuple[int, int]) -> Image.Image:
        """With these rows of pixels cut out. They are listed from the top."""
        edges = [0, *chain(*bands), self.image.height]
        kept = [*zip(edges[::2], edges[1::2], strict=True)]
        image, top = Image.new("RGB", (self.image.width, sum(b - a for a, b in kept))), 0
        for start, end in kept:
            image.paste(self.image.crop((0, start, image.width, end)), (0, top))
            top += end - start
        return image

    def as_png(self) -> bytes:
        saved = BytesIO()
        in_palette(self.image).save(saved, "PNG", compress_level=2)
        return saved.getvalue()


def in_palette(image: Image.Image) -> Image.Image:
    """With only the inks' shades, a picture is saved in a third of the time."""
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def can_write(text: str) -> bool:
    """Whether the font has all of its letters, and they run from left to right."""
    return text.isascii() or all(map(_has_letter, text))


@lru_cache(maxsize=4096)
def _has_letter(letter: str) -> bool:
    font = _font(SMALLEST_LETTERS)
    drawn, missing = (bytes(font.getmask(each)) for each in (letter, "\uffff"))
    return drawn != missing and unicodedata.bidirectional(letter) not in ("R", "AL")


@cache
def _font_file() -> bytes:
    return (Path(__file__).parents[1] / "fonts" / "DejaVuSans-Bold.ttf").read_bytes()


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _palette() -> Image.Image:
    inks, palette = (*_SIDES, FAINT, INK, HURT, JUMP), Image.new("P", (1, 1))
    shades = [BACKGROUND, GRID, *(dimmed(ink, n / 20) for ink in inks for n in range(1, 21))]
    palette.putpalette(bytes.fromhex("".join(shades).replace("#", "")))
    return palette
