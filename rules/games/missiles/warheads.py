"""What missiles do when they go off, on a target or in their launcher, and shooting them down."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics.house import House
from rules.basics.refusal import Refusal
from rules.engine.damage import Damaged, Repaired, SystemHit, damage_hull, harm, mend, systems_hit
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.state.fighters import Fighter
from rules.state.fleet.ships import Ship
from rules.state.missiles import MISSILES, Launcher, Salvo


@dataclass(frozen=True)
class WarheadBlast:
    """The dice of some missiles, under one reading of `missile-damage`."""

    missiles: int
    dice: int
    scores: tuple[int, ...]
    """What each face is worth."""
    bonus: int

    def damage(self, faces: Sequence[int]) -> int:
        return sum(self.scores[face - 1] for face in faces) + self.bonus


class CookedOff(Event):
    ship: Ship
    launcher: str
    face: int
    blast: WarheadBlast
    faces: tuple[int, ...]


def blast_of(missile: Launcher, missiles: int, house: House) -> WarheadBlast:
    """A damage bonus applies once for each roll of the class's dice."""
    rolls = min(1, missiles) if house.missile_damage == "per-group" else missiles
    scores = MISSILES.fighter_chart if house.missile_damage == "fighter-table" else range(1, 7)
    return WarheadBlast(
        missiles, rolls * missile.figures.dice, tuple(scores), rolls * missile.bonus
    )


def cook_off(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """A lost launcher's missiles damage their own ship as an attack would [house]."""
    results: list[Event] = []
    for event in events:
        if isinstance(event, Damaged | SystemHit) and isinstance(ship := event.unit, Ship):
            for name in systems_hit(event):
                if name in ship.sheet.tubes and ship.salvos_left(name) and not ship.out:
                    with scene.rolling_for(ship):
                        results += _cook(scene, ship, name)
    return results


def _cook(scene: Scene, ship: Ship, name: str) -> list[Event]:
    launcher, face = ship.sheet.tubes[name], scene.dice.roll()
    aboard = ship.salvos_left(name) * MISSILES.salvo
    ship.launched[name] = launcher.figures.salvos
    blast = blast_of(launcher, aboard * MISSILES.cook_off_thirds[face - 1] // 3, scene.house)
    faces = scene.dice.many(blast.dice)
    return [
        CookedOff(ship, name, face, blast, faces),
        *damage_hull(scene, ship, blast.damage(faces)),
    ]


class ShotDown(Event):
    routine = True
    salvo: Salvo
    left: int


def kill_chart(fighter: Fighter, salvo: Salvo) -> tuple[int, ...]:
    """The missiles that each face of a fighter's die kills."""
    needed = fighter.sheet.at_missiles[salvo.sheet.missile - 1]
    if not needed:
        raise Refusal(f"{fighter.name} cannot hit class {salvo.sheet.missile} missiles.")
    return tuple(int(face >= needed) for face in range(1, 7))


def shoot_down(salvo: Salvo, kills: int) -> list[Event]:
    salvo.missiles = max(0, salvo.missiles - kills)
    return [ShotDown(salvo, salvo.missiles)] if kills else []


def _refuse_part(salvo: Salvo, part: str | None) -> None:
    if part is not None:
        raise Refusal(f"{salvo.name} has no systems. Give an amount of missiles.")


@harm.register
def _(salvo: Salvo, _scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    _refuse_part(salvo, part)
    if salvo.out:
        raise Refusal(f"{salvo.name} has no missiles left to lose.")
    return shoot_down(salvo, amount or 1)


@mend.register
def _(salvo: Salvo, _scene: Scene, amount: int | None, part: str | None) -> Sequence[Event]:
    _refuse_part(salvo, part)
    salvo.missiles = min(MISSILES.salvo, salvo.missiles + (amount or MISSILES.salvo))
    return [Repaired(salvo)]
