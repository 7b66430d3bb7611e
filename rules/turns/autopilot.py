"""`/autopilot`: hand a side to Babcom for good, or have it played just once."""

from collections.abc import Sequence
from typing import Literal

from rules.basics.names import pick
from rules.basics.refusal import Refusal, listing
from rules.basics.typed import distance
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import Side, Text, UnitName
from rules.engine.moves import Move
from rules.engine.orders import DICE, CommandFlags
from rules.engine.scene import Scene
from rules.engine.targets import enemies_in_reach, enemies_in_sight
from rules.games import CLOCK
from rules.games.fighters.phases import HOLD_MISSILES
from rules.map.momentum import drift
from rules.state.fighters import Fighter, Flying
from rules.state.unit import Unit
from rules.turns.goes import FIGHTERS_ALONE, TURN_ORDER


class HandedOver(Event):
    side: str
    on: bool
    target: Unit | None
    for_this_turn: bool = False


class FlyAutopilot(
    Move[tuple[str, Unit | None]],
    verb="autopilot",
    flags=CommandFlags(settles_itself=True, slow=True),
    extras=DICE,
):
    """GM: have Babcom play a side's unclaimed units, from now on or just once.

    It sees no hidden enemy, and leaves its own hidden units in hiding.
    """

    side: Side
    """The side to play"""
    range: Text | None = None
    """Just once: in MU, where there is no map. By default 4 to 6"""
    whole_turn: bool = False
    """Just once: go on taking its goes until this turn ends"""
    mode: Literal["on", "off"] | None = None
    """Play them whenever their places come. Left out, it takes their goes just once"""
    target: UnitName | None = None
    """The enemy to go for first, from now on"""

    def plan(self, scene: Scene) -> tuple[str, Unit | None]:
        scene.require_gm("use the autopilot")
        encounter = scene.encounter
        side = pick(self.side, encounter.in_sight().sides, "side")
        if self.mode and (self.range or self.whole_turn or scene.dice.unused):
            raise Refusal(
                "Range, whole-turn and dice are for a single run. Leave mode out for one."
            )
        own = [unit for unit in encounter.in_sight().fighting(Unit) if unit.side == side]
        if self.range and distance(self.range) >= 0 and own and all(u.position for u in own):
            raise Refusal(f"All of {side} is on the map, which gives its ranges. Leave range out.")
        if self.whole_turn:
            self.refuse_unused("range", because="A range holds only for goes that are taken now.")
        if not encounter.fighting(Fighter):
            self.refuse_unused("range", because="A range is for fire by or at single fighters.")
        if self.mode is None and all(unit.id in scene.seats.claims for unit in own):
            raise Refusal(f"{side} has no unclaimed unit left in the fight.")
        target = lookup.find(scene, self.target, Unit) if self.target else None
        if target and (
            target.hidden or target.out or target.side not in encounter.enemies_of(side)
        ):
            raise Refusal(f"{target.name} is no enemy that {side} can see in the fight.")
        return side, target

    def resolve(self, scene: Scene, plan: tuple[str, Unit | None]) -> Sequence[Event]:
        (side, target), intentions = plan, scene.encounter.intentions
        if target:
            intentions.targets[side] = target.id
        if self.mode is None:
            return self._just_once(scene, side)
        intentions.this_turn = [each for each in intentions.this_turn if each != side]
        intentions.sides[side], scene.seats.paused = self.mode == "on", False
        return [HandedOver(side, self.mode == "on", target)]

    def _just_once(self, scene: Scene, side: str) -> Sequence[Event]:
        encounter, usual = scene.encounter, scene.encounter.flying.range
        encounter.flying.range = distance(self.range) if self.range else usual
        events = TURN_ORDER.run_side(scene, side) if encounter.turn else _in_free_play(scene, side)
        encounter.flying.range = usual
        if self.whole_turn and encounter.turn and side not in encounter.intentions.this_turn:
            encounter.intentions.this_turn.append(side)
            scene.seats.paused = False
            return [*events, HandedOver(side, on=True, target=None, for_this_turn=True)]
        if not events:
            raise Refusal(f"{side} {_why_idle(scene, side)}")
        return events


class SteppedAway(Event):
    player: str
    on: bool


class PlayForMe(Move[None], verb="play for me", command=False):
    """Have the autopilot play your units until you next act."""

    on: bool = True

    def plan(self, scene: Scene) -> None:
        scene.require_encounter()
        if scene.user not in scene.seats.claims.values():
            raise Refusal("You have no unit in this fight.")

    def resolve(self, scene: Scene, _plan: None) -> Sequence[Event]:
        """Any order brings a player back, so this one has done that already."""
        scene.seats.away = [*scene.seats.away, *[scene.user] * self.on]
        return [SteppedAway(scene.seats.name(scene.user), self.on)]


def _in_free_play(scene: Scene, side: str) -> list[Event]:
    """There are no goes, so its fighters and guns are lent a turn in which the rest have moved."""
    encounter, before = scene.encounter, scene.encounter.flying
    others = [u.id for u in encounter.units if u.side != side or u.id in scene.seats.claims]
    lent = Flying(range=before.range, screens=before.screens, tails=before.tails, activated=others)
    encounter.turn, encounter.flying = 1, lent
    for unit in encounter.units:  # A missile flies only as turns pass, so none is launched.
        if not isinstance(unit, Fighter):
            HOLD_MISSILES.consequence(scene, unit)
    own = [unit for unit in encounter.in_sight().units if unit.id not in others]
    events = [*CLOCK.settle(scene, drift(scene, own)), *FIGHTERS_ALONE.run_side(scene, side)]
    before.screens, before.tails = lent.screens, lent.tails
    encounter.turn, encounter.flying = 0, before
    for unit in encounter.units:
        unit.used.clear()
    return events


def _why_idle(scene: Scene, side: str) -> str:
    seen = scene.encounter.in_sight()
    own = [u for u in seen.fighting(Unit) if u.side == side and u.id not in scene.seats.claims]
    if not any(unit.can_fight for unit in own):
        return "has no unclaimed unit left that can fight."
    if not any(enemies_in_sight(seen, own[0], Unit)):
        return "can see no enemy that is still in the fight."
    if not any(any(enemies_in_reach(seen, unit, Unit)) for unit in own):
        return "cannot reach its enemies: only some are on the map. Use /place."
    if not seen.turn:
        return "has no fighter or anti-fighter gun with anything to do. The rest wait for /next."
    if awaited := TURN_ORDER.due(scene).awaited:
        names = listing(dict.fromkeys(go.unit.name for go in awaited), "and", 4)
        return f"has nothing to do now. The turn is waiting on {names}."
    return "has no move left, and nothing in reach that it could hurt. /next starts a turn."
