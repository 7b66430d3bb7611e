"""The fleet game's tables for `/rules`, drawn from the data that the rules use."""

from rules.engine.game import Chart
from rules.engine.scene import Scene
from rules.games.fleet.telepaths import range_penalty
from rules.state.catalogue import Catalogue
from rules.state.fleet.battle import shadow_sheet
from rules.state.fleet.numbers import FLEET
from rules.state.fleet.ships import ShipSheet
from rules.state.fleet.weapons import AGES, WEAPONS, Tech, WeaponSheet

_BATTERIES = [weapon for weapon in WEAPONS if weapon.fires == "beam"]


def _price(weapon: WeaponSheet) -> str:
    return f"{weapon.points}+{weapon.per_arc}/arc" if weapon.per_arc else f"{weapon.points}"


def batteries(_scene: Scene) -> Chart:
    rows = [
        (w.aliases[0], "/".join(map(str, w.bands)), f'{w.band}"', f'{w.reach}"') for w in _BATTERIES
    ]
    return Chart(("Battery", "Dice", "Band", "Reach"), rows, "core")


def railguns(_scene: Scene) -> Chart:
    railgun = next(weapon for weapon in WEAPONS if weapon.fires == "railgun")
    rows = [(f'{railgun.band * n}"', f"{face}+") for n, face in enumerate(railgun.bands, 1)]
    return Chart(("Range to", "Hits on"), rows, "core")


def prices(_scene: Scene) -> Chart:
    design = FLEET.design
    fittings = {
        "PDAF": design.pdaf,
        "ADAF": design.adaf,
        "fighter group": design.bay,
        "extra firecon": design.firecon,
    }
    rows = [(weapon.name, weapon.mass, _price(weapon)) for weapon in _BATTERIES]
    rows += [(name, each.mass, f"{each.points}") for name, each in fittings.items()]
    return Chart(("System", "Mass", "Points"), rows, "core")


def hulls(_scene: Scene) -> Chart:
    rows = [
        (f"{least or 1}+", hull.rows, hull.firecons, f"×{hull.drive:g}")
        for least, hull in FLEET.design.hulls.items()
    ]
    return Chart(("Mass", "Rows", "Firecons", "Drive"), rows, "core")


def tech_levels(_scene: Scene) -> Chart:
    levels = {age: Tech.all(level) for level, age in enumerate(AGES)}
    rows = [(f"{t.highest} {age}", t.dice, t.weapons, f'{t.range}"') for age, t in levels.items()]
    return Chart(("Level", "Dice", "Dmg", "Range"), rows)


def telepath_ranges(_scene: Scene) -> Chart:
    multiples = range(1, FLEET.telepaths.bands + 1)
    rows = [(f"{n} × rating", f"+{range_penalty(n, 1)}") for n in multiples]
    return Chart(("Range to", "Added to 2d6"), rows)


def _classes(sheets: list[ShipSheet]) -> Chart:
    rows = [(s.name.split()[-1], s.mass, sum(s.rows), s.points) for s in sheets]
    return Chart(("Class", "Mass", "Hull", "Points"), rows)


def earth_ships(_scene: Scene) -> Chart:
    fleet = [s for s in Catalogue().all(ShipSheet) if s.side == "Earth" and s.helm == "full-thrust"]
    return _classes(fleet)


def opponents(_scene: Scene) -> Chart:
    fleet = [s for s in Catalogue().all(ShipSheet) if "points" in s.house]
    rows = [(s.name, s.points) for s in fleet]
    return Chart(("Class", "Points"), rows, "house")


def shadow_ships(_scene: Scene) -> Chart:
    return _classes([shadow_sheet(size) for size in (1, 2, 3, 5, 10, FLEET.shadows.classes)])


CHARTS = {
    "Batteries": batteries,
    "Railgun ranges": railguns,
    "Ship systems": prices,
    "Hull classes": hulls,
    "Tech bonuses": tech_levels,
    "Telepath ranges": telepath_ranges,
    "Earth ships": earth_ships,
    "Other navies": opponents,
    "Shadow classes": shadow_ships,
}
