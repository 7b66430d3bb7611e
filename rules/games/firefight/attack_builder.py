"""An attack that is put together a tap at a time, so that no list of targets has to be typed."""

from collections.abc import Iterator
from typing import Any, Literal

from rules.basics.model import Frozen
from rules.engine.moves import Offer
from rules.engine.scene import Scene
from rules.games.firefight.bursts import MOST_SHOTS
from rules.games.firefight.grenade_throwing import ThrowGrenade, listed
from rules.games.firefight.gunfire import Fire
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import GrenadeKind

Way = Literal["aimed", "saturation", "grenade"]


class AttackDraft(Frozen):
    way: Way
    targets: tuple[int, ...] = ()
    """One for each aimed shot, or all whom a burst brackets or a grenade is near."""
    shots: int | None = None
    """Of a burst, at each of its targets. By default as for `/fire`."""
    kind: GrenadeKind | None = None

    @classmethod
    def like(cls, offer: Offer[Any]) -> "AttackDraft | None":
        """An empty one, for the same sort of attack as an offer."""
        if isinstance(offer.move, Fire):
            return cls(way=offer.move.mode)
        return cls(way="grenade") if isinstance(offer.move, ThrowGrenade) else None

    def chosen(self, scene: Scene) -> list[Character]:
        found = (scene.encounter.get(id, Character) for id in self.targets)
        return [target for target in found if target and not target.hidden]

    def offer(self, scene: Scene, who: Character) -> Offer[Any] | None:
        """None until it is complete, and if the rules would refuse it."""
        if not (named := listed(self.chosen(scene))):
            return None
        if self.way != "grenade":
            each = self.shots if self.way == "saturation" else 1
            shots = each and each * len(self.chosen(scene))
            return next(Fire.offer_of(scene, who, target=named, mode=self.way, shots=shots), None)
        if self.kind is None:
            return None
        return next(ThrowGrenade.offer_of(scene, who, type=self.kind, targets=named), None)

    def by_target(self, scene: Scene, who: Character) -> Iterator[tuple[Character, "AttackDraft"]]:
        """What a tap on each person would make of it, with the enemies on their feet first."""
        hostile = scene.encounter.enemies_of(who.side)
        people = [each for each in scene.encounter.all(Character) if not (each.hidden or each.out)]
        for target in sorted(people, key=lambda c: (c.side not in hostile, bool(c.unable))):
            draft = self.but(targets=self._with(target.id), shots=None)
            free = self.way == "grenade" or self.drops(target.id)
            if len(draft.targets) <= MOST_SHOTS and (free or draft.offer(scene, who)):
                yield target, draft

    def _with(self, id: int) -> tuple[int, ...]:
        if self.drops(id):
            return tuple(other for other in self.targets if other != id)
        return (*self.targets, id)

    def drops(self, id: int) -> bool:
        """Whether a tap on that person takes them off the list. Aimed shots can repeat a target."""
        return self.way != "aimed" and id in self.targets

    def by_length(self, scene: Scene, who: Character) -> Iterator[tuple[Offer[Any], "AttackDraft"]]:
        """Each burst that the weapon can fire."""
        for shots in range(1, MOST_SHOTS + 1) if self.way == "saturation" else ():
            draft = self.but(shots=shots)
            if (offer := draft.offer(scene, who)) is None:
                return
            yield offer, draft

    def by_kind(self, who: Character) -> list["AttackDraft"]:
        kinds = who.carried if self.way == "grenade" else []
        return [self.but(kind=kind) for kind in kinds]
