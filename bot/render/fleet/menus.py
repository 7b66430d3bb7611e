"""What a ship's panel leaves out, because another of its offers does the same or better."""

from collections.abc import Sequence
from typing import Any

from rules.engine.moves import Offer
from rules.games.fleet.broadside import FireBroadside
from rules.games.fleet.defending import Defend
from rules.games.fleet.groups import LaunchGroups
from rules.games.fleet.opening import OpenPoint
from rules.games.fleet.orders import WriteOrders
from rules.games.fleet.point_defence import PointDefence
from rules.games.fleet.volley import FireVolley
from rules.games.missiles.salvos import LaunchSalvos


def without_repeats(offers: Sequence[Offer[Any]]) -> list[Offer[Any]]:
    """Each of those left out can still be typed."""
    return [offer for offer in offers if not any(_covers(other, offer) for other in offers)]


def _covers(one: Offer[Any], other: Offer[Any]) -> bool:
    match one.move, other.move:
        case WriteOrders(), LaunchGroups() | LaunchSalvos() | OpenPoint(gate=None):
            return True
        case FireBroadside(targets=aim), FireVolley(target=target) if one.plan:
            return aim == target and not one.plan.lobs
        case Defend(), PointDefence(target=target) if one.plan:
            return [threat.unit.name for threat, _ in one.plan.shares] == [target]
    return False
