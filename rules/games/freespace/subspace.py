"""Subspace drives and jump nodes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal, get_args

from rules.basics.geometry import Point, Position
from rules.basics.hexes import Hex
from rules.basics.model import build
from rules.basics.names import fold
from rules.basics.refusal import Incomplete, Refusal, listing, quote
from rules.engine.chances import Chances
from rules.engine.events import Event
from rules.engine.moves import Move, Variant
from rules.engine.orders import ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest
from rules.games.freespace.bearings import stance_of
from rules.games.freespace.ranges import KINDS, ActingUnit, Target, own_unit
from rules.map.placing import Placed, position_of
from rules.state.freespace.flights import MOST_NODES, Freespace
from rules.state.freespace.ships import Away, FreespaceUnit, Warship
from rules.state.unit import Unit

PERCENTILE = 100
JUMPED = "used its drive"

JumpTo = Literal["this system", "this map", "another system"]
_AWAY: dict[JumpTo, Away] = {"this system": "within", "another system": "beyond"}


@dataclass(frozen=True)
class Jump:
    unit: Target
    to: JumpTo
    node: str | None
    risk: int
    """The percentage of the drive's boxes that are lost. A flight's drive has none to lose."""
    modifier: int
    arrival: Point | None = None
    """On the hex map."""

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(not self.fails(face) for face in range(1, PERCENTILE + 1)), PERCENTILE)

    def fails(self, face: int) -> bool:
        return self.risk > 0 and face + self.modifier <= self.risk


class SubspaceJumped(Event):
    jump: Jump
    face: int | None
    failed: bool
    pending: bool = False
    """Whether it leaves only as the turn ends."""


class LeftBySubspace(Event):
    unit: FreespaceUnit
    to: Away | None
    """None if its drive was destroyed before it could leave."""


class NodeMarked(Event):
    hex: str
    removed: bool


def _key(hex: str) -> object:
    """`3, 4` and `0304` are one hex."""
    return Hex.named(hex) or fold(hex)


def _node(scene: Scene, unit: Target, hex: str | None) -> str | None:
    """With no map and no hex typed, the unit is taken to be on the first node."""
    nodes, here = scene.encounter.freespace.nodes, stance_of(unit)
    reached = (node for node in nodes if here is None or Hex.named(node) == here.hex)
    found = next((node for node in reached if hex is None or _key(node) == _key(hex)), None)
    advice = f"Go to hex {listing(nodes)}" if nodes else "The GM marks one with /freespace node"
    scene.insist(found, f"Leaving the system needs a jump node, and there is none here. {advice}.")
    return found


Node = Annotated[str, Suggest(lambda scene, _: scene.view.freespace.nodes)]


class JumpOut(Move[Jump], verb="freespace jump", extras=ALL_EXTRAS):
    """Use a subspace drive. A damaged one may fail.

    Each unit jumps by its own drive, since none can use another's vortex.
    """

    unit: ActingUnit | None = None
    """A flight or ship. By default your own"""
    to: JumpTo = "this system"
    """Where it goes. By default off the map, within this system"""
    hex: Node | None = None
    """The node that it leaves by, or on the hex map the hex that it jumps to"""

    @classmethod
    def variants(cls, _scene: Scene, _unit: Target) -> Iterable[Variant]:
        return [{"to": destination} for destination in get_args(JumpTo)]

    def plan(self, scene: Scene) -> Jump:
        unit = own_unit(scene, self.unit)
        arrival = self._arrival(scene, unit)
        if self.hex is not None and self.to != "another system" and not arrival:
            raise Refusal("A hex is for leaving by a node. Add to:another system, or leave it out.")
        if unit.lost or unit.jumped != "within":
            scene.insist_able(unit)
        risk = 0
        if isinstance(unit, Warship):
            if not unit.boxes("drive"):
                raise Refusal(f"{unit.name}'s drive is destroyed. The GM can use /unit repair.")
            risk = PERCENTILE * unit.drive.damage // unit.sheet.drive.boxes
        if not risk:
            scene.refuse_modifier(f"{unit.name}'s drive is sound, so nothing is rolled.")
        is_by_node = self.to == "another system" and unit.real
        node = _node(scene, unit, self.hex) if is_by_node else self.hex
        scene.insist_unused(unit, JUMPED, "used its drive")
        return Jump(unit, self.to, node, risk, scene.modifier, arrival)

    def _arrival(self, scene: Scene, unit: Target) -> Point | None:
        """Where it comes out, if it jumps across the hex map."""
        if not (self.to == "this map" and stance_of(unit)):
            return None
        ask = "Give the hex that it jumps to, as a column and a row, like 3, 4."
        if self.hex is None:
            raise Incomplete(ask, "hex")
        if (point := scene.encounter.map.point_named(self.hex)) is None:
            raise Refusal(ask)
        for obstacle in scene.encounter.map.obstacles:
            if obstacle.holds(point):
                raise Refusal(f"That hex is inside {obstacle.title}.")
        return point

    def resolve(self, scene: Scene, jump: Jump) -> Sequence[Event]:
        """A damaged drive that fails is destroyed. Its ship never is.

        In a numbered turn a unit leaves as the turn ends, after bombs have landed [house].
        """
        unit, to = jump.unit, jump.to
        scene.use(unit, JUMPED)
        face = scene.dice.roll(PERCENTILE) if jump.risk else None
        if face and jump.fails(face) and isinstance(unit, Warship):
            unit.drive.damage = unit.sheet.drive.boxes
            return [SubspaceJumped(jump, face, failed=True)]
        away = _AWAY.get(to)
        pending = bool(away and scene.encounter.turn and unit.real and not unit.jumped)
        unit.leaving, unit.jumped = (away, None) if pending else (None, away)
        events: list[Event] = [SubspaceJumped(jump, face, failed=False, pending=pending)]
        if jump.arrival and (was := unit.position):
            map = scene.encounter.map
            map.put(unit, Position.under_way(jump.arrival, was.facing, was.speed))
            events.append(Placed(unit, map.as_typed(position_of(unit))))
        return events

    def odds(self, _scene: Scene, jump: Jump) -> Sequence[Event]:
        chances = {"to jump": jump.chance, "to lose the drive": 1 - jump.chance}
        return [Chances("subspace jump", (jump.unit,), None, chances)]


def depart(scene: Scene) -> Sequence[Event]:
    events = []
    for unit in scene.encounter.all(FreespaceUnit):
        if unit.leaving and not unit.out:
            unit.jumped = unit.leaving if unit.can_jump else None
            unit.departs = None if unit.jumped else unit.departs
            events.append(LeftBySubspace(unit, unit.jumped))
        unit.leaving = None
    return events


class MarkNode(Move[list[str]], verb="freespace node", label="Mark a jump node"):
    """GM: mark a hex as a jump node.

    A node is a hex and no unit, so nothing can destroy it.
    """

    hex: Node
    """A column and a row, like 15, 10. Or as your own map names it"""
    remove: bool = False
    """Take the node away"""

    @classmethod
    def forms(cls, scene: Scene, unit: Unit) -> Iterable[tuple[Variant, str]]:
        """A node is marked in public, so a hidden unit's panel does not offer it."""
        in_sight = isinstance(unit, KINDS) and not unit.hidden
        return [({}, "hex remove")] if scene.gm and in_sight else []

    def plan(self, scene: Scene) -> list[str]:
        """The nodes that the map will then have."""
        scene.require_gm("mark a jump node")
        nodes = scene.encounter.freespace.nodes
        others = [node for node in nodes if _key(node) != _key(self.hex)]
        if self.remove and others == nodes:
            raise Refusal(f"There is no node in hex {quote(self.hex)}. The board lists them.")
        is_flown_to = any(map(stance_of, scene.encounter.visible(gm=True)))
        if is_flown_to and not (self.remove or Hex.named(self.hex)):
            raise Refusal("Give the node's column and row, like 3, 4.")
        if not self.remove and len(others) >= MOST_NODES:
            raise Refusal(f"A map holds at most {MOST_NODES} nodes. Remove one first.")
        if self.remove:
            return others
        node = " ".join(self.hex.replace(",", " ").split())
        return build(Freespace, {"nodes": [*others, node]}).nodes

    def resolve(self, scene: Scene, nodes: list[str]) -> Sequence[Event]:
        scene.encounter.freespace.nodes = nodes
        return [NodeMarked(self.hex if self.remove else nodes[-1], self.remove)]
