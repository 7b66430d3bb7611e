"""The tables of `/rules`, drawn from the figures that the rules use."""

from rules.engine.game import Chart
from rules.engine.scene import Scene
from rules.games.firefight.numbers import COVER, GRENADES, LOCATIONS, PRICES, Span
from rules.games.firefight.wounds import table_of
from rules.state.catalogue import Catalogue
from rules.state.firefight.equipment import Firearm
from rules.state.firefight.wounds import WoundTable


def _weapons(scene: Scene) -> Chart:
    return Chart.of_types(scene, Firearm, ["Weapon", "Hit", "Dmg", "Rate", "Ammo", "Cr"], _weapon)


def _weapon(gun: Firearm) -> list[object]:
    name = min(gun.names, key=len)[:10]
    shots = gun.ammunition or "-"
    return [name, f"{gun.to_hit:+}", gun.damage, gun.rate, shots, gun.credits or "?"]


def _grenades(_scene: Scene) -> Chart:
    rows = [[kind, f"{g.radius} m", g.damage or "-", g.credits] for kind, g in GRENADES.items()]
    return Chart(["Grenade", "Radius", "Dmg", "Cr"], rows)


def _locations(_scene: Scene) -> Chart:
    return Chart(["d6", "Location"], list(enumerate(LOCATIONS, 1)), "house")


def _wounds(scene: Scene) -> Chart:
    ours, here = Catalogue().all(WoundTable)[-1], table_of(scene)
    own = _bands(here) if here.bands != ours.bands else []
    return Chart(["From", "Wound", "Imp", "Stun", "Aid"], _bands(ours), "house", own)


def _bands(table: WoundTable) -> list[list[object]]:
    return [
        [b.least, b.name[:10], "down" if b.mortal else b.impairment, b.stun or "-", b.aid or "-"]
        for b in table.bands
    ]


def _cover(_scene: Scene) -> Chart:
    return Chart(["Cover", "Difficulty"], list(COVER.items()), "house")


def _caps(_scene: Scene) -> Chart:
    wares = {name: ware for name, ware in PRICES.wares.items() if any(ware.per_shot)}
    rows = [[name, _span(ware.credits), _span(ware.per_shot)] for name, ware in wares.items()]
    return Chart(["Item", "Cr", "A shot"], rows)


def _span(span: Span) -> str:
    return "-".join(dict.fromkeys(f"{end:g}" for end in span))


CHARTS = {
    "Personal weapons": _weapons,
    "Grenades": _grenades,
    "Hit locations": _locations,
    "Wounds": _wounds,
    "Cover": _cover,
    "Caps and recharging": _caps,
}
