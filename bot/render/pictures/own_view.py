"""What a unit's own map adds: its arcs, its range bands and where it will drift to."""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL.ImageDraw import ImageDraw

from bot.render.pictures import marks
from bot.render.pictures.canvas import dimmed
from bot.render.pictures.layout import SIZE, Frame
from bot.render.text import signed
from rules.basics.geometry import Point, Position
from rules.basics.house import House
from rules.games.on_the_map import Band, Zone, nearest_enemies, zones
from rules.map.momentum import has_momentum
from rules.state.encounter import Encounter
from rules.state.fighters import Fighter
from rules.state.freespace.flights import Flight
from rules.state.unit import FIRED, Unit

MOST_ENEMIES = 3
FRAMED_REACH = 12
"""A zone that reaches farther than this runs off the picture, so as not to shrink the fight."""


@dataclass(frozen=True)
class OwnView:
    view: Encounter
    house: House
    unit: Unit
    place: Position
    zones: list[Zone]
    enemies: list[tuple[float, Unit]]
    """Nearest first, each after its range."""
    drift: Point | None

    @classmethod
    def of(cls, view: Encounter, house: House, named: Unit) -> "OwnView | None":
        unit = view.get(named.id, Unit)
        if unit is None or unit.on_foot or (place := unit.position) is None:
            return None
        drifts = place.speed and has_momentum(unit, view.map) and not unit.unable
        reach, enemies = zones(view, house, unit), nearest_enemies(view, unit)
        return cls(view, house, unit, place, reach, enemies, place.drifted if drifts else None)

    @property
    def quarrel(self) -> list[Point]:
        """Itself, its nearest enemy, and the next two unless they are far behind."""
        nearest = self.enemies[:MOST_ENEMIES]
        far = 2 * max([FRAMED_REACH / 2, *(gap for gap, _ in nearest[:1])])
        return [
            self.place.point,
            *(u.position.point for gap, u in nearest if u.position and gap <= far),
        ]

    @property
    def threats(self) -> list["OwnView"]:
        """The nearest enemies that have a narrow arc, and have yet to fire."""
        near = (unit for _, unit in self.enemies[: MOST_ENEMIES + 1] if FIRED not in unit.used)
        seats = (
            OwnView.of(self.view, self.house, unit)
            for unit in near
            if isinstance(unit, Fighter | Flight)
        )
        return [*filter(None, seats)]

    def draw_reach(self, pen: ImageDraw, frame: Frame, colour: str) -> None:
        """Its arc, as far as a shot has no penalty."""
        centre = frame.pixel(self.place.point)
        for zone in self.zones:
            radius = frame.scale * max(band.reach for band in zone.bands if (band.figure or 0) >= 0)
            ways = (self.heading(zone) + zone.width * (n / 12 - 0.5) for n in range(13))
            wedge = [centre, *(marks.ahead(centre, way, radius) for way in ways)]
            pen.polygon(wedge, dimmed(colour, 0.1), dimmed(colour, 0.35), 2)

    @property
    def landmarks(self) -> list[Point]:
        """Its quarrel, its drift and its zones."""
        here = self.place.point
        points = [*self.quarrel, self.drift or here]
        for zone in self.zones:
            edges = range(-zone.width // 2, zone.width // 2 + 1, 15)
            reach = min(zone.reach, FRAMED_REACH)
            points += [here.step(self.heading(zone) + edge, reach) for edge in edges]
        return points

    def heading(self, zone: Zone) -> int:
        return self.place.heading + zone.bearing

    def draw_zones(self, pen: ImageDraw, frame: Frame, colour: str) -> None:
        """The nearer a band, the brighter it is."""
        centre = frame.pixel(self.place.point)
        for zone in self.zones:
            ways = [self.heading(zone) + zone.width * (n / 48 - 0.5) for n in range(49)]
            inner = [centre]
            for number, band in enumerate(zone.bands):
                radius = min(band.reach * frame.scale, 2 * SIZE)
                outer = [marks.ahead(centre, way, radius) for way in ways]
                pen.polygon(outer + inner[::-1], dimmed(colour, max(0.1, 0.2 - number / 20)))
                sides = [] if zone.width == 360 else [[inner[n], outer[n]] for n in (0, -1)]
                for edge in inner, outer, *sides:
                    pen.line(edge, dimmed(colour, 0.45), 2)
                inner = outer

    def figures(self, frame: Frame) -> Iterator[tuple[str, list[Point]]]:
        """Each band's figure, with the pixels inside the band where it could be written."""
        for zone in self.zones:
            inner, step = 0.0, min(zone.width, 120) / 9
            for band in zone.bands:
                middle = inner + (band.reach - inner) * (0.5 if inner else 0.7)
                ways = [self.heading(zone) + step * n for n in (0, -1.5, 1.5, -3, 3, -4, 4)]
                if band.figure is not None:
                    spots = [frame.pixel(self.place.point.step(way, middle)) for way in ways]
                    yield band_figure(zone, band), spots
                inner = band.reach


def band_figure(zone: Zone, band: Band) -> str:
    if zone.figures == "dice":
        return f"{band.figure}d6"
    return signed(band.figure) if band.figure else "0"
