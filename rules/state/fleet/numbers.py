"""The numbers of the fleet game."""

from rules.basics.model import Frozen, load


class _Groups(Frozen):
    fighters: int
    speed: int
    reach: int
    defence_reach: int
    landing: int


class _Railguns(Frozen):
    doubles_on: int
    stopped_on: int


class _Mines(Frozen):
    dice: int
    reach: int


class _EnergyMines(Frozen):
    arc: int
    fades_every: int
    """The inches from the impact that take one die off the blast."""


class _Telepaths(Frozen):
    bands: int
    holds_on: int


class _Jump(Frozen):
    reach: int
    size: int
    clearance: int
    forming: int
    open: int
    rating_lost: int
    destabiliser: int


class _Shadows(Frozen):
    """Mass, boxes and points are for each class."""

    classes: int
    mass: int
    boxes: int
    points: int
    speed: int
    armour: int
    firecons: int
    tech: int
    rows: int


class Fitting(Frozen):
    mass: int
    points: int


class HullClass(Frozen):
    rows: int
    firecons: int
    drive: float
    parties: int
    """For damage control."""


class _Design(Frozen):
    hull_points: int
    jump_mass: int
    pdaf: Fitting
    adaf: Fitting
    bay: Fitting
    firecon: Fitting
    launcher: Fitting
    hulls: dict[int, HullClass]

    def hull(self, mass: int) -> HullClass:
        return self.hulls[max(least for least in self.hulls if least <= mass)]


class _Numbers(Frozen):
    scores: tuple[int, ...]
    assumed_range: int
    repairs_on: int
    groups: _Groups
    railguns: _Railguns
    mines: _Mines
    energy_mines: _EnergyMines
    telepaths: _Telepaths
    jump: _Jump
    shadows: _Shadows
    design: _Design


FLEET = load(_Numbers, "fleet", "numbers.toml")
