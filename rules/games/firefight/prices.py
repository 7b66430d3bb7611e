"""What equipment costs, what the law says of it, and whether two weapons can swap caps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from rules.basics.names import matches
from rules.basics.refusal import Refusal, listing, quote
from rules.engine.events import Event
from rules.engine.inputs import between
from rules.engine.moves import ReadOnlyMove
from rules.engine.orders import CommandFlags
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest
from rules.games.firefight.numbers import GRENADES, PRICES, RACES, Span, Ware, among
from rules.games.firefight.people import Weapon, firearm
from rules.state.firefight.equipment import Firearm

Fit = Literal["same", "slugs", "damage", "shots", "maker", "league", "unknown"]


class Priced(Event):
    item: str
    ware: Ware | None
    """None if its price is not known."""
    shots: int | None
    discount: int
    main: bool
    """Whether it is what was asked for, and not something that goes with it."""
    may_sell: bool = False
    """Whether the caller is the GM of a party that could buy it."""

    @property
    def listed(self) -> Span | None:
        """None until the price, and the shots that it depends on, are known."""
        if self.ware is None or (any(self.ware.per_shot) and self.shots is None):
            return None
        (least, most), (low, high), shots = self.ware.credits, self.ware.per_shot, self.shots or 0
        return least + low * shots, most + high * shots

    @property
    def black_market(self) -> Span | None:
        return self._times(*PRICES.black_market)

    @property
    def discounted(self) -> Span | None:
        return self._times(1 - self.discount / 100, 1 - self.discount / 100)

    def _times(self, low: float, high: float) -> Span | None:
        return self.listed and (self.listed[0] * low, self.listed[1] * high)


class CapsCompared(Event):
    weapons: tuple[Firearm, Firearm]
    fit: Fit


@dataclass(frozen=True)
class _Item:
    names: tuple[str, ...]
    wares: dict[str, Ware | None]
    """The thing itself, and then what goes with it."""
    weapon: Firearm | None = None


class LookUpPrice(ReadOnlyMove, verb="price", flags=CommandFlags("caller", lasting=True)):
    """Look up a list price, the black market's and the law, privately."""

    item: Annotated[str, Suggest(lambda scene, _: stock(scene))]
    """A weapon, grenade, cap, recharge, recharger or converter"""
    discount: Annotated[int, between(0, 100)] = 0
    """Per cent off, for a bulk or tax-exempt buyer"""
    shots: Annotated[int, between(1, 9999)] | None = None
    """The shots in a cap. By default the weapon's"""
    swap: Weapon | None = None
    """Another weapon, to see whether the two can swap caps"""

    def plan(self, scene: Scene) -> Sequence[Event]:
        found = _find(scene, self.item)
        if self.swap is not None:
            if found.weapon is None:
                raise Refusal("To compare caps, name a weapon as the item and another in swap.")
            self.refuse_unused("discount", "shots", because="Comparing caps gives no price.")
            other = firearm(scene, self.swap)
            return [CapsCompared((found.weapon, other), cap_fit(found.weapon, other))]
        shots = self.shots or (found.weapon.ammunition if found.weapon else None)
        may_sell = scene.party.gm and bool(scene.party.living)
        prices = [
            Priced(name, ware, shots, self.discount, main=not place, may_sell=may_sell)
            for place, (name, ware) in enumerate(found.wares.items())
        ]
        if not any(each.ware and any(each.ware.per_shot) for each in prices):
            self.refuse_unused("shots", because="That price does not depend on any shots.")
        if prices[0].listed is None:
            unknown = "needs the shots option" if prices[0].ware else "is the GM's to set"
            self.refuse_unused("discount", because=f"That price {unknown}, so nothing comes off.")
        return prices


def cap_fit(one: Firearm, other: Firearm) -> Fit:
    """Race of manufacture, shots and damage must all match. League races may or may not."""
    if not (one.ppg and other.ppg):
        return "slugs"
    if one.damage != other.damage:
        return "damage"
    if one.ammunition and other.ammunition and one.ammunition != other.ammunition:
        return "shots"
    same_maker = among(one.maker, [other.maker])
    if not same_maker and not all(among(gun.maker, RACES.league) for gun in (one, other)):
        return "maker"
    if one != other and not (one.ammunition and other.ammunition):
        return "unknown"
    return "same" if same_maker else "league"


def stock(scene: Scene) -> list[str]:
    return [item.names[0] for item in _items(scene)]


def _items(scene: Scene) -> list[_Item]:
    items = []
    for gun in scene.catalogue.all(Firearm):
        own = None if gun.credits is None else Ware(credits=(gun.credits, gun.credits))
        items.append(_Item(gun.names, {gun.name: own, **(_cap(gun) if gun.ppg else {})}, gun))
    for kind, grenade in GRENADES.items():
        ware = Ware(credits=(grenade.credits, grenade.credits), law=grenade.law)
        items.append(_Item((f"{kind} grenade", kind), {f"{kind} grenade": ware}))
    items += [_Item((name, name.split()[-1]), {name: w}) for name, w in PRICES.wares.items()]
    ppgs = [gun for gun in scene.catalogue.all(Firearm) if gun.ppg]
    return items + [_Item(tuple(f"{n} cap" for n in gun.names), _cap(gun), gun) for gun in ppgs]


def _cap(gun: Firearm) -> dict[str, Ware | None]:
    """Only heavy caps are worth taking to be recharged."""
    refills = ["recharge", "consumables"] if gun.size == "heavy" else ["consumables"]
    wares = {name: PRICES.wares[f"{gun.size} {name}"] for name in refills}
    return {f"{gun.name} cap": PRICES.wares[f"{gun.size} cap"], **wares}


def _find(scene: Scene, typed: str) -> _Item:
    found = matches(typed, _items(scene), lambda item: item.names)
    if not found:
        raise Refusal(f"There is no price for {quote(typed)}. Try {listing(stock(scene))}.")
    # The start of a weapon's name is also the start of its cap's.
    is_one_weapon = all(item.weapon and item.weapon == found[0].weapon for item in found)
    if len(found) > 1 and not is_one_weapon:
        raise Refusal(f"{quote(typed)} could be {listing(i.names[0] for i in found)}. Say which.")
    return found[0]
