"""A deck plan: a grid of named places, with its sight lines and the ways across it [house]."""

from collections import deque
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.basics.geometry import Cell, Point
from rules.basics.model import Frozen, Name
from rules.state.firefight.characters import Cover

LARGEST = 8
"""Rows, and places in a row."""
METRES = 6
"""Across one place."""

Door = Literal["open", "closed", "locked"]


class DeckPlace(Frozen):
    name: Name
    cover: Cover = "none"
    """The best that can be taken there."""
    door: Door | None = None
    """Set for a room, whose doors all stand the same way."""
    exit: bool = False
    cramped: bool = False

    @property
    def is_shut(self) -> bool:
        return self.door in ("closed", "locked")


Row = Annotated[tuple[DeckPlace | None, ...], Field(max_length=LARGEST)]


class Deck(Frozen):
    rows: Annotated[tuple[Row, ...], Field(max_length=LARGEST)]
    """None is solid, and so is all that lies beyond the end of a row."""

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if not any(map(any, self.rows)):
            raise ValueError("a plan needs at least one place")
        return self

    @cached_property
    def places(self) -> dict[Cell, DeckPlace]:
        rows = enumerate(self.rows)
        return {Cell(c, r): place for r, row in rows for c, place in enumerate(row) if place}

    @property
    def by_name(self) -> dict[str, Cell]:
        return {place.name: cell for cell, place in self.places.items()}

    def __getitem__(self, cell: Cell) -> DeckPlace:
        return self.places[cell]

    def nearest(self, point: Point) -> Cell:
        cell = Cell(round(point.x), round(-point.y))
        return cell if cell in self.places else min(self.places, key=cell.steps_to)

    def neighbours(self, cell: Cell) -> list[Cell]:
        column, row = cell
        around = (column, row - 1), (column + 1, row), (column, row + 1), (column - 1, row)
        return [Cell(*each) for each in around if each in self.places]

    def with_door(self, cell: Cell, door: Door) -> "Deck":
        rows = [[*row] for row in self.rows]
        rows[cell.row][cell.column] = self[cell].but(door=door)
        return Deck(rows=tuple(map(tuple, rows)))

    def opened(self, *cells: Cell) -> "Deck":
        """The plan once someone has gone through these places, opening their closed doors."""
        deck = self
        for cell in (cell for cell in cells if self[cell].door == "closed"):
            deck = deck.with_door(cell, "open")
        return deck

    def obstacle(self, one: Cell, other: Cell) -> str | None:
        """What blocks the straight line between two places' centres."""
        if one == other:
            return None
        if shut := next((self[end] for end in (other, one) if self[end].is_shut), None):
            return f"the door of {shut.name}"
        blocked = any(all(map(self._blocks, cells)) for cells in _between(one, other))
        return "a wall" if blocked else None

    def _blocks(self, cell: Cell) -> bool:
        return cell not in self.places or self[cell].door is not None

    def ways(self, start: Cell, *, forcing: bool = False) -> dict[Cell, tuple[Cell, ...]]:
        """The shortest way to each place that can be reached, from the start itself.

        A locked door bars the way, in or out, unless it is to be forced.
        """
        ways: dict[Cell, tuple[Cell, ...]] = {start: (start,)}
        queue = deque([start])
        while queue:
            here = queue.popleft()
            for there in self.neighbours(here):
                is_barred = "locked" in (self[here].door, self[there].door) and not forcing
                if there not in ways and not is_barred:
                    ways[there] = (*ways[here], there)
                    queue.append(there)
        return ways

    def open_neighbours(self, cell: Cell) -> list[Cell]:
        """The neighbours with no shut door between."""
        return [each for each in self.neighbours(cell) if not self.obstacle(cell, each)]


@lru_cache(maxsize=LARGEST**4)
def _between(one: Cell, other: Cell) -> Sequence[tuple[Cell, ...]]:
    """Each place that the line passes through, and each pair at a corner that it passes through."""
    across, down = abs(other.column - one.column), abs(other.row - one.row)
    right = 1 if other.column > one.column else -1
    below = 1 if other.row > one.row else -1
    here, gone_across, gone_down = one, 0, 0
    crossed: list[tuple[Cell, ...]] = []
    while here != other:
        side, under = Cell(here.column + right, here.row), Cell(here.column, here.row + below)
        lean = (1 + 2 * gone_across) * down - (1 + 2 * gone_down) * across
        if lean == 0:
            crossed.append((side, under))
        gone_across, gone_down = gone_across + (lean <= 0), gone_down + (lean >= 0)
        here = Cell(one.column + right * gone_across, one.row + below * gone_down)
        if here != other:
            crossed.append((here,))
    return crossed
