"""What each place on the hex map would gain and risk for a flight or a ship."""

import math
from collections.abc import Iterator
from functools import cache
from heapq import nsmallest
from typing import NamedTuple

from rules.basics.geometry import Facing
from rules.basics.hex_helm import HexMove
from rules.basics.hexes import SIDE, Hex
from rules.engine.prospects import Prospect, whole_percent
from rules.engine.scene import Scene
from rules.games.freespace import autopilot, mounts
from rules.games.freespace.bearings import Stance, guarded_hexes, stance_of
from rules.games.freespace.hex_moves import (
    flown,
    has_to_move,
    helm_of,
    jinking_of,
    obstruction,
    where,
)
from rules.games.freespace.impacts import inbound
from rules.games.freespace.numbers import FREESPACE
from rules.games.freespace.ranges import Target, in_view
from rules.map.moving import manoeuvre_name
from rules.map.placing import position_of
from rules.map.terrain import collision_dice
from rules.state.freespace.flights import Flight

_WEIGHED = 4
"""The nearest enemies, besides its quarry."""
_PLAINEST, _FACING = 60, 25
"""The moves that are weighed: the cheapest, and for each enemy the nearest that face it."""
_CAUTION = 0.6
"""What a point of damage taken counts for, against one that is dealt."""
_GUESS = 0.35
"""How far it trusts that an enemy flight which has yet to move will hold its course."""
_NEXT_TURN = 0.5
"""What a missile counts for, if it could be locked or launched as the next turn starts."""
_GUIDANCE = 0.25
"""The share of a missile's worth that keeping its target in arc is taken to add."""
_INTERCEPTION = 0.15
"""And the share of a bomb's that a flight beside its line is taken to remove."""
_CLOSING, _LOOKING, _ESCORTING, _THRUST, _SPEED = 0.6, 1.5, 0.2, 0.08, 0.25
"""For each hex from its quarry, for facing away from it, for each hex from its side's bombers, for
each point of thrust that is not left for jinking, and for each of speed beyond a handy one."""
_HANDY = 4


class _Enemy(NamedTuple):
    unit: Target
    stance: Stance
    """Where it is, or will be if it holds its course."""
    weight: float
    trust: float


class Shot(NamedTuple):
    worth: float
    chance: float = 0


class Outlook(NamedTuple):
    score: float
    move: HexMove
    gain: float
    danger: float
    target: _Enemy | None
    """The one that it has its best shot at."""


def _stance_after(move: HexMove) -> Stance:
    return Stance(move.path[-1], move.heading, move.path[-2] if move.path[1:] else None)


def _is_beside(own: Stance, line: list[Hex]) -> bool:
    return min(map(own.hex.range_to, line)) <= FREESPACE.intercept_reach


class Outlooks:
    def __init__(self, scene: Scene, unit: Target) -> None:
        self._scene, self._unit, encounter = scene, unit, scene.encounter
        self._quarry = autopilot.quarry(scene, unit)
        self._missiles = [*inbound(in_view(encounter))]
        self._shot, self._hit = cache(self._best_shot), cache(self._harm)
        aimed_at = {each.target.id for each in self._missiles if each.flight is unit}
        aimed_at |= {unit.lock.target} if isinstance(unit, Flight) and unit.lock else set()
        self._enemies = [
            self._enemy(enemy, weight)
            for rank, (enemy, weight) in enumerate(autopilot.priorities(encounter, unit))
            if stance_of(enemy)
            and (rank < _WEIGHED or enemy is self._quarry or enemy.id in aimed_at)
        ]
        self._guns = {
            u.id: mounts.ready(scene, u) for u in (unit, *(e.unit for e in self._enemies))
        }
        self._units = {u.id: u for u in (unit, *(e.unit for e in self._enemies))}
        self._aiming = {enemy.unit.id: [*self._reasons_to_face(enemy)] for enemy in self._enemies}
        self._lines = self._bomb_lines()
        friends = (u for u in in_view(encounter) if u.side == unit.side and not u.out)
        wards = () if autopilot.has_bombs(unit) else filter(autopilot.has_bombs, friends)
        self._wards = [stance.hex for stance in map(stance_of, wards) if stance]

    def _enemy(self, unit: Target, weight: float) -> _Enemy:
        if not has_to_move(unit):
            return _Enemy(unit, where(unit), weight, 1)
        ahead = _stance_after(flown(self._scene, unit, "hold")[0])
        return _Enemy(unit, ahead, weight, _GUESS if isinstance(unit, Flight) else 1)

    def _reasons_to_face(self, enemy: _Enemy) -> Iterator[tuple[float, float]]:
        """Each is what it gains with that enemy in arc, and the range within which it does."""
        flight, target = self._unit, enemy.unit
        if not isinstance(flight, Flight):
            return
        own = (each for each in self._missiles if each.flight is flight and each.target is target)
        yield _GUIDANCE * sum(map(autopilot.harm_coming, own)), math.inf
        locked = flight.lock.missile if flight.lock and flight.lock.target == target.id else None
        salvos = {
            missile: len(flight.flying) * autopilot.of_a_missile(flight, missile, target)
            for missile in flight.aboard.values()
            if autopilot.chance_of(flight, missile, target) >= autopilot.FAIR_CHANCE
        }
        if seeker := next((missile for missile in salvos if missile.name == locked), None):
            yield from ((salvos[seeker], reach) for reach in (seeker.launch_range, math.inf))
        elif best := max(salvos, key=salvos.__getitem__, default=None):
            yield _NEXT_TURN * salvos[best], best.lock_range or best.launch_range

    def _bomb_lines(self) -> list[tuple[float, list[Hex]]]:
        """The enemy's bombs that its forward guns could meet."""
        unit, lines = self._unit, dict[tuple[Hex, ...], float]()
        hostile = self._scene.encounter.enemies_of(unit.side)
        if any(
            isinstance(gun, mounts.ForwardGuns) and gun.intercept for gun in self._guns[unit.id]
        ):
            for each in (
                m for m in self._missiles if m.ballistic.missile.slow and m.flight.side in hostile
            ):
                line = tuple(guarded_hexes(each.ballistic, each.target))
                lines[line] = lines.get(line, 0) + _INTERCEPTION * autopilot.harm_coming(each)
        return [(worth, [*line]) for line, worth in lines.items() if line]

    def _best_shot(self, firer: int, target: int, range: int, side: Facing, faces: bool) -> Shot:
        """With all that bears."""
        one, other, worth, best = self._units[firer], self._units[target], 0.0, 0.0
        for number, gun in enumerate(self._guns[firer]):
            bears = faces or not isinstance(gun, mounts.ForwardGuns)
            chance = gun.shot(one, other, range, side).chance if bears else 0
            if chance and (harm := self._hit(firer, number, target, side)):
                worth, best = worth + chance * harm, max(best, chance)
        return Shot(worth, best)

    def _harm(self, firer: int, gun: int, target: int, side: Facing) -> float:
        return autopilot.of_a_hit(self._guns[firer][gun], self._units[target], side)

    def _is_screened(self, here: Hex, enemy: _Enemy) -> bool:
        map = self._scene.encounter.map
        return bool(map.obstacles and map.line(here.point, enemy.stance.hex.point)[1])

    def _shot_at(self, own: Stance, enemy: _Enemy) -> Shot:
        there = enemy.stance
        return self._shot(
            self._unit.id,
            enemy.unit.id,
            own.hex.range_to(there.hex),
            own.strikes(there),
            own.faces(there),
        )

    def weigh(self, move: HexMove) -> Outlook:
        own, id = _stance_after(move), self._unit.id
        gain, aiming, danger, score, target = 0.0, 0.0, 0.0, 0.0, None
        for enemy in self._enemies:
            there = enemy.stance
            range, faces = own.hex.range_to(there.hex), own.faces(there)
            if enemy.unit is self._quarry:
                score -= _CLOSING * range + _LOOKING * (
                    not faces and isinstance(self._unit, Flight)
                )
            if self._is_screened(own.hex, enemy):
                continue
            shot = self._shot(id, enemy.unit.id, range, own.strikes(there), faces)
            if (worth := shot.worth * enemy.weight * enemy.trust) > gain:
                gain, target = worth, enemy
            if faces:
                reasons = sum(
                    worth for worth, reach in self._aiming[enemy.unit.id] if range <= reach
                )
                aiming = max(aiming, reasons * enemy.weight * (1 + enemy.trust) / 2)
            danger += (
                enemy.trust
                * self._shot(enemy.unit.id, id, range, there.strikes(own), there.faces(own)).worth
            )
        for worth, line in self._lines:
            gain = max(gain, worth * _is_beside(own, line))
        score += (
            gain
            + aiming
            - _CAUTION * danger
            - _THRUST * move.thrust
            - _SPEED * max(0, move.speed - _HANDY)
        )
        score -= _ESCORTING * min(map(own.hex.range_to, self._wards), default=0)
        return Outlook(score, move, gain + aiming, danger, target)

    def ranked(self) -> list[Outlook]:
        """One that the autopilot is to jump out does not manoeuvre."""
        unit, start, encounter = self._unit, where(self._unit), self._scene.encounter
        holds, slowest = unit.departs and unit.id not in self._scene.seats.claims, jinking_of(unit)
        every = helm_of(self._scene, unit).moves()
        moves = [move for move in every if move.speed >= slowest and not (holds and move.thrust)]
        moves = moves if encounter.map.obstacles else self._likeliest(moves, start)
        placed = (move.placed(start.hex, start.heading) for move in moves)
        clear = (move for move in placed if not obstruction(encounter, move))
        return sorted(map(self.weigh, clear), key=lambda each: -each.score)

    def _likeliest(self, moves: list[HexMove], start: Stance) -> list[HexMove]:
        """The plainest, and those that face an enemy from nearest. All are too many to weigh."""
        kept = nsmallest(_PLAINEST, moves, key=lambda move: move.thrust)
        for enemy in self._enemies:
            there = enemy.stance.hex.seen_from(start.hex, start.heading)
            facing = (
                m for m in moves if abs(m.path[-1].bearing(m.heading, there)) <= FREESPACE.arc
            )
            ranged = ((there.range_to(move.path[-1]), move) for move in facing)
            kept += [move for _, move in nsmallest(_FACING, ranged)]
        return [*dict.fromkeys(kept)]

    def prospect(self, outlook: Outlook) -> Prospect:
        move, start = outlook.move, position_of(self._unit)
        name = manoeuvre_name(start, move.path[-1].point, move.heading * SIDE)
        risk = f"risks about {round(outlook.danger)} damage"
        risk = risk if outlook.danger >= 0.5 else "little risk"
        if met := obstruction(self._scene.encounter, move):
            risk = f"hits {met[0].title}, for {collision_dice(move.speed)}d6 damage"
        gain = ", ".join(self._gains(outlook)) or "no shot"
        path, title = [hex.point for hex in move.path], f"{name}, speed {move.speed}"
        return Prospect(self._unit, path, move.heading * SIDE, title, gain, risk)

    def _gains(self, outlook: Outlook) -> Iterator[str]:
        own, guessed = _stance_after(outlook.move), False
        if enemy := outlook.target:
            chance = whole_percent(self._shot_at(own, enemy).chance)
            range, guessed = own.hex.range_to(enemy.stance.hex), enemy.trust < 1
            yield f"{enemy.unit.name}'s {own.strikes(enemy.stance)} at {range}, {chance}"
        if any(_is_beside(own, line) for _, line in self._lines):
            yield "can intercept the bombs"
        for enemy in self._enemies:
            if aim := self._aim(own, enemy, has_a_shot=bool(outlook.target)):
                guessed |= enemy.trust < 1
                yield aim
        if guessed:
            yield "if it holds its course"

    def _aim(self, own: Stance, enemy: _Enemy, *, has_a_shot: bool) -> str | None:
        """What becomes of its lock on this enemy, or how it stands to its quarry."""
        unit, name, range = self._unit, enemy.unit.name, own.hex.range_to(enemy.stance.hex)
        faces = own.faces(enemy.stance) and not self._is_screened(own.hex, enemy)
        lock, aboard = (unit.lock, unit.aboard) if isinstance(unit, Flight) else (None, {})
        if lock and lock.target == enemy.unit.id:
            return f"lock holds at {range}" if faces else "loses the lock"
        if lock or enemy.unit is not self._quarry:
            return None
        if faces and any(each.lock_range and range <= each.lock_range for each in aboard.values()):
            return f"can lock on {name} next turn" + ("" if has_a_shot else f", at {range}")
        return None if has_a_shot else f"{name} {'in' if faces else 'out of'} arc at {range}"
