"""What ships do in a simulated turn, at one fixed range with the enemy dead ahead."""

from contextlib import suppress
from itertools import cycle

from rules.basics.refusal import Refusal
from rules.games.missiles import salvos
from rules.play.ranges import Range
from rules.play.scene import Scene
from rules.state.missiles import Salvo
from rules.state.ship import Ship
from rules.turn import settle


def broadsides(scene: Scene, apart: Range) -> None:
    ships = [ship for ship in scene.encounter.fighting(Ship) if not ship.unable]
    for ship in ships:
        launchers = salvos.ready_launchers(scene, ship)
        for launcher, prey in zip(launchers, cycle(_prey(scene, ship) if launchers else ())):
            with suppress(Refusal):
                salvos.launch_salvo(scene, ship, launcher, prey, apart)


def _prey(scene: Scene, ship: Ship) -> list[Ship]:
    """Enemy ships, the nearest to destruction first."""
    enemies = [other for other in scene.encounter.fighting(Ship) if other.side != ship.side]
    return sorted(enemies, key=lambda other: other.boxes_left)


def strike_home(scene: Scene) -> None:
    for salvo in scene.encounter.fighting(Salvo):
        target = scene.encounter.get(salvo.target, Ship)
        if target and not target.out and not salvos.to_go(salvo, target):
            strike = salvos.plan_strike(scene, salvo, target, 0)
            settle(scene, salvos.resolve_strikes(scene, [strike]))
