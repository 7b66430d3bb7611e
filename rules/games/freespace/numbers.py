"""The conversion's figures, and the core game's criticals."""

from collections.abc import Mapping

from rules.basics.model import Frozen, load
from rules.engine.game import Chart
from rules.engine.scene import Scene


class _Numbers(Frozen):
    countermeasures: dict[int, int]
    launch_limit: int
    intercept_reach: int
    super_capital_turn: int
    arc: int
    assumed_range: int
    closing: dict[str, int]
    closest: int
    reactor_criticals: dict[int, int]
    meltdown: int
    sensor_criticals: dict[int, int]


FREESPACE = load(_Numbers, "freespace", "numbers.toml")


def critical_loss(bands: Mapping[int, int], total: int) -> int:
    return max((loss for least, loss in bands.items() if total >= least), default=0)


def reactor_chart(_scene: Scene) -> Chart:
    rows = [
        (f"{least}+", f"−{loss}{', meltdown' if least >= FREESPACE.meltdown else ''}")
        for least, loss in FREESPACE.reactor_criticals.items()
    ]
    return Chart(("d20 + damage", "Power"), rows, "core")


def sensor_chart(_scene: Scene) -> Chart:
    rows = [(f"{least}+", f"−{loss}") for least, loss in FREESPACE.sensor_criticals.items()]
    return Chart(("d20 + damage + boost", "Sensors"), rows, "core")


def countermeasure_chart(_scene: Scene) -> Chart:
    rows = [(f"Freespace {game}", f"−{each}") for game, each in FREESPACE.countermeasures.items()]
    return Chart(("Made for", "To hit"), rows)
