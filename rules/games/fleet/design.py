"""`/design`: the mass, space and price of a new ship, and each rule that it breaks."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.basics.model import Few, Frozen, Name, build
from rules.basics.names import unquote
from rules.basics.refusal import Refusal, count, quote
from rules.basics.rows import split
from rules.basics.typed import whole_number, words
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.state.catalogue import Catalogue
from rules.state.fleet.numbers import FLEET, HullClass
from rules.state.fleet.ships import MOST_MOUNTS, Ship, ShipSheet
from rules.state.fleet.weapons import ARCS, Mount, Tech, WeaponSheet
from rules.state.missiles import MISSILES, Launcher
from rules.state.unit import Unit

_COUNT = re.compile(r"([1-9][0-9]?)(?: ?[x×]([1-9][0-9]?)?)? ", re.IGNORECASE)
_ARCS = re.compile(r"\(?([1-9]?)([FPSA](?:/?[FPSA]){0,3})\)?", re.IGNORECASE)
DESIGN = FLEET.design
LEAST_MASS, MOST_MASS = 4, 500
RATINGS = range(2, 13)


def _weapons(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (weapon.name for weapon in scene.catalogue.all(WeaponSheet))


Weapons = Annotated[str, Suggest(_weapons, many=True)]


@dataclass(frozen=True)
class Fit:
    """A mount as it was asked for, which may break the rules."""

    weapon: WeaponSheet
    guns: int
    arcs: str

    @property
    def mass(self) -> float:
        """Each weapon after the first adds half of one weapon's mass [house]."""
        return self.weapon.mass * (1 + (self.guns - 1) / 2)

    @property
    def points(self) -> int:
        return self.guns * (self.weapon.points + self.weapon.per_arc * len(self.arcs))

    @property
    def faults(self) -> list[str]:
        weapon, faults = self.weapon, []
        if self.guns > weapon.turret > 1:
            faults.append(
                f"{weapon.name}: a turret holds at most {weapon.turret}, not {self.guns}."
            )
        elif self.guns > weapon.turret:
            faults.append(f"{weapon.name}: it cannot go in a turret.")
        if weapon.fires == "energy mine" and self.arcs != "F":
            faults.append(f"{weapon.name}: it fires only fore.")
        elif len(self.arcs) > weapon.most_arcs:
            faults.append(f"{weapon.name}: it covers at most {count(weapon.most_arcs, 'arc')}.")
        return faults

    @property
    def mount(self) -> Mount:
        return Mount.of(self.weapon, self.guns, self.arcs)


def read_fits(catalogue: Catalogue, typed: str | None) -> list[Fit]:
    parts = filter(None, map(unquote, re.split("[,;]", unquote(typed or ""))))
    fits = [fit for part in parts for fit in _read_fit(catalogue, part)]
    if len(fits) > MOST_MOUNTS:
        raise Refusal(f"A ship has at most {MOST_MOUNTS} weapons and turrets.")
    return fits


def _read_fit(catalogue: Catalogue, typed: str) -> list[Fit]:
    """Mounts × guns in each, a weapon, and its arcs. Each further group of arcs is more mounts."""
    counted = _COUNT.match(typed)
    mounts, guns = (int(counted[1]), int(counted[2] or 1)) if counted else (1, 1)
    name = typed[counted.end() if counted else 0 :].split()
    facings: list[str] = []
    while len(name) > 1 and (found := _ARCS.fullmatch(name[-1])):
        arcs = "".join(dict.fromkeys(letter for letter in found[2].upper() if letter in ARCS))
        facings[:0] = [arcs] * int(found[1] or 1)
        name.pop()
    weapon = catalogue.search(" ".join(name), WeaponSheet)
    if weapon is None:
        raise Refusal(
            f"I cannot read {quote(typed)} as a weapon. Type a list like 2x2 A PFS, AA F, "
            "heavy railgun F, energy mine. 2x2 is two twin turrets, and the arcs are F, P, S and A."
        )
    return [Fit(weapon, guns, arcs) for arcs in facings or ["F"]] * mounts


def read_ratings(typed: str | None) -> list[int]:
    ratings = [word for word in words(typed or "") if word.casefold() != "none"]
    return [whole_number(word.lstrip("Pp"), "telepath's rating") for word in ratings]


def read_launchers(typed: str | None) -> list[Launcher]:
    """Each launcher's class of missile: `1 1 3`."""
    classes = [whole_number(word, "class of missile") for word in words(typed or "")]
    if unknown := [number for number in classes if number not in MISSILES.classes]:
        raise Refusal(f"A missile's class is 1, 2 or 3, not {unknown[0]}.")
    return [Launcher(missile=number) for number in classes]


def read_levels(tech: int | None, *own: int | None) -> dict[str, int]:
    """The levels given for weapons, defence and drive. `tech` stands in for any left out."""
    if tech is not None and None not in own:
        raise Refusal("Weapons, defence and drive each have a level. Leave the tech option out.")
    levels = zip(
        Tech.model_fields, (tech if level is None else level for level in own), strict=True
    )
    return {part: level for part, level in levels if level is not None}


class Blueprint(Frozen):
    name: Name | None = None
    mass: Annotated[int, Field(ge=LEAST_MASS, le=MOST_MASS)]
    thrust: Few
    """Before armour and tech."""
    tech: Tech = Tech()
    armour: Annotated[int, Field(ge=0, le=8)] = 0
    jump: Annotated[int, Field(ge=0, le=6)] = 0
    weapons: str | None = None
    pdaf: Few = 0
    adaf: Few = 0
    groups: Few = 0
    firecons: Few | None = None
    """In all. If unset, those that come with the hull."""
    telepaths: str | None = None
    missiles: str | None = None

    @property
    def hull(self) -> HullClass:
        return DESIGN.hull(self.mass)

    @property
    def all_firecons(self) -> int:
        return max(self.hull.firecons, self.firecons or 0)

    @property
    def space(self) -> int:
        return self.mass * self.tech.space_percent // 200


class Item(NamedTuple):
    name: str
    mass: float
    points: Fraction


@dataclass(frozen=True)
class Outfit:
    """What a refit can change, apart from tech."""

    fits: Sequence[Fit]
    telepaths: Sequence[int]
    launchers: Sequence[Launcher]

    @property
    def items(self) -> Iterator[Item]:
        for name in dict.fromkeys(fit.weapon.name for fit in self.fits):
            alike = [fit for fit in self.fits if fit.weapon.name == name]
            yield Item(name, sum(f.mass for f in alike), Fraction(sum(f.points for f in alike)))
        tubes, each = len(self.launchers), DESIGN.launcher
        yield Item("missile launchers", tubes * each.mass, Fraction(tubes * each.points))
        yield Item("telepaths", 0, Fraction(sum(rating**2 for rating in self.telepaths)))

    @property
    def points(self) -> Fraction:
        return sum((item.points for item in self.items), Fraction())


class Designed(Event):
    blueprint: Blueprint
    items: tuple[Item, ...]
    points: int
    faults: tuple[str, ...]
    sheet: ShipSheet | None
    """None if it breaks a rule."""

    @property
    def used(self) -> float:
        return sum(item.mass for item in self.items)


def design(catalogue: Catalogue, plan: Blueprint) -> Designed:
    fits, telepaths = read_fits(catalogue, plan.weapons), read_ratings(plan.telepaths)
    outfit = Outfit(fits, telepaths, read_launchers(plan.missiles))
    items = tuple(item for item in bill(plan, outfit) if item.mass or item.points)
    points = price_of(items, plan.tech)
    faults = tuple(dict.fromkeys(_faults(plan, fits, telepaths, sum(item.mass for item in items))))
    sheet = None if faults else _sheet(plan, outfit, points)
    return Designed(plan, items, points, faults, sheet)


def price_of(items: Iterable[Item], tech: Tech) -> int:
    return math.ceil(sum(item.points for item in items) * Fraction(tech.price_percent, 100))


def bill(plan: Blueprint, outfit: Outfit) -> Iterator[Item]:
    mass = Fraction(plan.mass)
    yield Item("hull", 0, DESIGN.hull_points * mass)
    yield Item("drive", 0, mass * plan.thrust * Fraction(plan.hull.drive))
    yield Item("armour", 0, mass * plan.armour / 2)
    yield Item("jump drive", DESIGN.jump_mass * bool(plan.jump), mass * plan.jump / 3)
    yield from outfit.items
    for name, number, each in (
        ("PDAF", plan.pdaf, DESIGN.pdaf),
        ("ADAF", plan.adaf, DESIGN.adaf),
        ("fighter groups", plan.groups, DESIGN.bay),
        ("extra firecons", plan.all_firecons - plan.hull.firecons, DESIGN.firecon),
    ):
        yield Item(name, number * each.mass, Fraction(number * each.points))


def _faults(
    plan: Blueprint, fits: Sequence[Fit], telepaths: Sequence[int], used: float
) -> Iterator[str]:
    if used > plan.space:
        yield f"Its systems need {used:g} space, and it has {plan.space}."
    if plan.armour > plan.thrust:
        yield f"Each armour level takes 1 from its speed, so it needs thrust {plan.armour} or more."
    if plan.firecons is not None and plan.firecons < plan.hull.firecons:
        yield f"Its hull comes with {count(plan.hull.firecons, 'firecon')}, which is the least."
    for fit in fits:
        yield from fit.faults
    launchers = sum(fit.guns for fit in fits if fit.weapon.fires == "energy mine")
    if launchers > plan.all_firecons:
        firecons = count(plan.all_firecons, "firecon")
        yield f"Each energy mine launcher needs a firecon, and it has {firecons} for {launchers}."
    for rating in telepaths:
        if rating not in RATINGS:
            yield f"A telepath's rating is {RATINGS[0]} to {RATINGS[-1]}, not {rating}."


def _sheet(plan: Blueprint, outfit: Outfit, points: int) -> ShipSheet:
    """An armour row is as long as the first hull row, and an odd mass rounds down [house]."""
    rows = split(plan.mass // 2, plan.hull.rows)
    figures = {
        "name": plan.name or "Design",
        "mass": plan.mass,
        "points": points,
        "rows": rows,
        "armour": rows[:1] * plan.armour,
        "thrust": plan.thrust - plan.armour,
        "helm": "full-thrust",
        "tech": plan.tech,
        "weapons": [fit.mount for fit in outfit.fits],
        "launchers": outfit.launchers,
        "bays": plan.groups,
        "pdaf": plan.pdaf,
        "adaf": plan.adaf,
        "firecons": plan.all_firecons,
        "jump": plan.jump,
        "telepaths": outfit.telepaths,
        "core": ("rows", "thresholds"),
    }
    return build(ShipSheet, figures)


# What the design rules make a finished ship cost, so that fleets can be compared.


def design_price(sheet: ShipSheet) -> int:
    """Its own price stands if it is a Shadow's, which is final, or if the rules cannot rebuild it.

    They cannot for a ship with no mass, or with a homebrew weapon, whose price no sheet keeps.
    """
    fits = [Fit(m.built_in, m.guns, m.arcs) for m in sheet.weapons if m.built_in]
    if sheet.shadow or not sheet.mass or len(fits) < len(sheet.weapons):
        return sheet.points
    plan = Blueprint.model_construct(
        mass=sheet.mass,
        thrust=sheet.thrust + len(sheet.armour),
        armour=len(sheet.armour),
        jump=sheet.jump,
        pdaf=sheet.pdaf,
        adaf=sheet.adaf,
        groups=sheet.bays,
        firecons=sheet.firecons,
    )
    outfit = Outfit(fits, sheet.telepaths, sheet.launchers)
    return price_of(bill(plan, outfit), sheet.tech)


def fleet_total(units: Iterable[Unit]) -> int:
    """A group is paid for with its carrier."""
    return sum(design_price(unit.sheet) for unit in units if isinstance(unit, Ship))


def refitted_price(old: ShipSheet, new: ShipSheet, added: Iterable[Fit]) -> int:
    """The old price, plus what the design rules charge for the change."""
    if old.shadow or not old.points:
        return old.points
    fitted = Outfit([*added], new.telepaths, new.launchers).points
    removed = Outfit([], old.telepaths, old.launchers).points
    plain = Fraction(100 * old.points, old.tech.price_percent) + fitted - removed
    return max(1, math.ceil(plain * new.tech.price_percent / 100))
