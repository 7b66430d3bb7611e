"""Missiles for The Babylon Project, by Jeff Hiatt."""

from rules.engine.game import Chart, Game
from rules.engine.scene import Scene
from rules.games.missiles import salvos, strikes, warheads
from rules.state.missiles import MISSILES


def _classes(_scene: Scene) -> Chart:
    rows = [
        (number, kind.turns, kind.range, kind.speed, kind.salvos, f"{kind.dice}d6")
        for number, kind in MISSILES.classes.items()
    ]
    return Chart(["Class", "Turns", "Range", "Speed", "Salvos", "Dmg"], rows)


def _cook_off(_scene: Scene) -> Chart:
    shares = ["none", "a third", "two thirds", "all"]
    rows = [(face, shares[thirds]) for face, thirds in enumerate(MISSILES.cook_off_thirds, 1)]
    return Chart(["Die", "Go off"], rows)


GAME = Game(
    "Missiles",
    moves=[salvos.LaunchSalvos, strikes.SteerSalvos, strikes.StrikeHome],
    end_turn=[salvos.expire],
    start_turn=[salvos.fly_on],
    reactions=[warheads.cook_off, salvos.follow_targets, salvos.lose_targets],
    habits=[strikes.MISSILES_HABIT],
    charts={"Missile classes": _classes, "Cook-off": _cook_off},
)
