"""What someone on a deck plan could do with a round: each step or run, and what to do there.

The autopilot takes the best, and a player is offered that and others that differ. Nothing here may
depend on what kinds of grenade anyone carries, since the table sees these offers.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from heapq import nsmallest
from itertools import islice
from typing import Any, NamedTuple

from rules.basics.geometry import Cell
from rules.basics.refusal import count
from rules.engine.moves import Move, Offer, Offers
from rules.engine.prospects import MOST_DESTINATIONS, Prospect, varied, whole_percent
from rules.engine.scene import Scene
from rules.engine.targets import wanted_by
from rules.games.firefight import bursts
from rules.games.firefight.grenade_aiming import chance_on_target
from rules.games.firefight.grenade_throwing import ThrowGrenade, at_hand, next_step, should_throw
from rules.games.firefight.ground import cell_of, deck_of, difficulty_of, people_at
from rules.games.firefight.gunfire import Fire
from rules.games.firefight.melee import Strike
from rules.games.firefight.numbers import DECKS, GRENADES
from rules.games.firefight.people import duty_of, foes, threat
from rules.games.firefight.rounds import Act
from rules.games.firefight.walking import Walk, WorkDoor, walk_along
from rules.map.moving import MoveUnits
from rules.state.deck import Deck
from rules.state.deck_text import OUT
from rules.state.firefight.characters import Character, Cover
from rules.state.unit import MOVED

_CAUTION = 0.7
"""What the chance of being dropped counts for, against that of dropping an enemy."""
_OTHERS = 0.25
"""The share of the lesser threats' fire that they expect, since there are other targets too."""
_PROGRESS = {"attack": 0.07, "advance": 0.3, "flee": 0.6}
"""What each step toward their goal counts for."""
_CROWDING, _GAS = 0.03, 0.5
_GRENADE = 0.3
"""For each enemy whom one would drive from their place, and twice that if they have no way out."""
_PATIENCE = 6
"""The round by which an attacker's caution has halved, so that no stand-off lasts."""
_WEIGHED = 8
"""The nearest enemies, which are all that it plans against."""
_FAVOURITE = 3
_ESCAPING = 12
"""The score of getting out, which nothing else reaches."""


class Deed(NamedTuple):
    value: float
    move: Move[Any] | None = None
    target: Character | None = None
    title: str = ""
    gain: str = "no shot"


class Round(NamedTuple):
    """One way to spend it."""

    score: float
    walk: Walk
    deed: Deed
    cover: Cover
    danger: float
    seen_by: int


class Plans:
    def __init__(self, scene: Scene, who: Character, here: Cell) -> None:
        encounter = scene.encounter
        self._scene, self._who, self._here, self._deck = scene, who, here, deck_of(encounter)
        placed = ((enemy, cell_of(encounter, enemy)) for enemy in foes(encounter, who))
        enemies = [(enemy, cell) for enemy, cell in placed if cell]
        self._held, self._wanted = {cell for _, cell in enemies}, wanted_by(encounter, who)
        nearest = nsmallest(
            _WEIGHED, enemies, key=lambda e: (e[0].id != self._wanted, here.steps_to(e[1]))
        )
        self._enemies = [each for each in enemies if any(each is near for near in nearest)]
        friends = (c for c in encounter.fighting(Character) if c.side == who.side and c is not who)
        self._friends = Counter(cell_of(encounter, friend) for friend in friends)
        order = encounter.intentions.standing.get(who.id)
        self._duty = duty_of(encounter, who)
        is_ready = should_throw(encounter, who) and not next_step(scene, who)
        self._may_throw = is_ready and self._duty != "alive"
        self._goals, self._urgency = self._aim(
            encounter.get(order.unit, Character) if order else None
        )
        self._top = max((threat(enemy) for enemy, _ in self._enemies), default=1)

    @cached_property
    def _distances(self) -> dict[Cell, int]:
        """The steps from each place to the nearest of their goals."""
        ways = (w for goal in {*self._goals} for w in self._deck.ways(goal, forcing=True).values())
        return {way[-1]: len(way) - 1 for way in sorted(ways, key=len, reverse=True)}

    def _aim(self, about: Character | None) -> tuple[list[Cell], float]:
        """Where they are making for, and what a step toward it is worth."""
        encounter, deck = self._scene.encounter, self._deck
        objective = encounter.objectives.get(self._who.side)
        if self._duty == "break off":
            return [cell for cell, place in deck.places.items() if place.exit], _PROGRESS["flee"]
        if objective and objective.goal in ("protect", "escape", "destroy"):
            about = about or encounter.get(objective.unit, Character)
        if (
            about is not self._who
            and (cell := cell_of(encounter, about))
            and about
            and not (about.hidden or about.unable)
        ):
            is_sent = self._duty or (objective and objective.goal == "destroy")
            return [cell], _PROGRESS["advance" if is_sent else "attack"]
        if objective and objective.goal == "hold" and not self._duty:
            return [], 0
        return [cell for _, cell in self._enemies], _PROGRESS["advance" if self._duty else "attack"]

    def ranked(self) -> list[Round]:
        rounds = [each for walk in self._walks() for each in self._rounds(walk)]
        return sorted(rounds, key=lambda each: -each.score)

    def _walks(self) -> Iterator[Walk]:
        who = self._who
        may_move = MOVED not in who.used and self._duty != "hold"
        for way in self._deck.ways(self._here).values():
            if len(way) == 1 or (may_move and len(way) <= DECKS.run + 1):
                yield walk_along(who, way, self._held, leaves=False)
            if (
                may_move
                and self._duty == "break off"
                and self._deck[way[-1]].exit
                and len(way) <= DECKS.run
            ):
                yield walk_along(who, way, self._held, leaves=True)

    def _rounds(self, walk: Walk) -> Iterator[Round]:
        who, cell, encounter = self._who, walk.way[-1], self._scene.encounter
        deck = self._deck.opened(*walk.way) if walk.way[1:] else self._deck
        cover = "none" if walk.runs else who.cover if MOVED in who.used else deck[cell].cover
        threats = [
            _danger(enemy, at, cell, cover)
            for enemy, at in self._enemies
            if not deck.obstacle(at, cell)
        ]
        danger = max(threats, default=0) * (1 - _OTHERS) + _OTHERS * sum(threats)
        crowd = self._friends[cell]
        gassed = not who.sealed and any(
            c.at == cell and not c.hidden for c in encounter.personal.clouds
        )
        caution = _CAUTION / (1 + (encounter.turn / _PATIENCE) ** 4) if self._goals else _CAUTION
        score = -caution * danger - _CROWDING * crowd - _GAS * gassed
        score = _ESCAPING if walk.leaves else score - self._urgency * self._distances.get(cell, 0)
        deeds = [] if walk.runs or walk.leaves else [*self._deeds(deck, cell)]
        for deed in deeds or [Deed(0)]:
            yield Round(score + deed.value, walk, deed, cover, danger, len(threats))

    def _deeds(self, deck: Deck, cell: Cell) -> Iterator[Deed]:
        seen = [(enemy, at) for enemy, at in self._enemies if not deck.obstacle(cell, at)]
        if self._duty != "alive":
            yield from self._shots(cell, [enemy for enemy, _ in seen])
        if self._duty == "alive" or not self._who.sheet.weapon or self._who.shots_left == 0:
            for enemy in (enemy for enemy, at in seen if at == cell):
                damage = 0 if self._duty == "alive" else None
                blow = Strike(target=enemy.name, attacker=self._who.name, damage=damage)
                yield Deed(
                    0.3 * self._worth(enemy), blow, enemy, f"strike {enemy.name}", "hand to hand"
                )
        yield from self._throws(deck, cell, {at for _, at in seen} - {cell})
        yield from self._forcing(cell)

    def _worth(self, enemy: Character) -> float:
        return _FAVOURITE if enemy.id == self._wanted else (1 + threat(enemy) / self._top) / 2

    def _shots(self, cell: Cell, targets: list[Character]) -> Iterator[Deed]:
        best: dict[int, bursts.FireChoice] = {}
        for choice in sorted(
            bursts.choices(self._scene, self._who, targets, cell), key=lambda c: c.worth
        ):
            best[choice.target.id] = choice
        for target, mode, shots, worth, drop in (each for each in best.values() if each.worth > 0):
            fire = Fire(target=target.name, shooter=self._who.name, mode=mode, shots=shots)
            how = "burst" if mode == "saturation" else "fire"
            gain = f"{whole_percent(drop)} to drop"
            yield Deed(worth * self._worth(target), fire, target, f"{how} at {target.name}", gain)

    def _throws(self, deck: Deck, cell: Cell, places: set[Cell]) -> Iterator[Deed]:
        """None is thrown where a friend is."""
        scene, who = self._scene, self._who
        if not self._may_throw:
            return
        for at in sorted(at for at in places if cell.steps_to(at) < len(DECKS.throws)):
            caught = [each for each in people_at(scene.encounter, at) if each.can_fight]
            if not any(each.side == who.side for each in caught):
                chance = float(chance_on_target(scene, who, cell.steps_to(at)))
                value = _GRENADE * len(caught) * (1 if deck.open_neighbours(at) else 2) * chance
                throw = ThrowGrenade(type=self._grenade(), at=deck[at].name, thrower=who.name)
                gain = (
                    f"{whole_percent(chance)} to land by {count(len(caught), 'enemy', 'enemies')}"
                )
                yield Deed(value, throw, None, f"grenade at {deck[at].name}", gain)

    def _grenade(self) -> str:
        """The deadliest. A dummy comes last."""
        return max(at_hand(self._who), key=lambda kind: (kind != "dummy", GRENADES[kind].damage))

    def _forcing(self, cell: Cell) -> Iterator[Deed]:
        """A locked door that is the next thing on the only way to their goal."""
        deck = self._deck
        is_by_a_lock = any(deck[each].door == "locked" for each in (cell, *deck.neighbours(cell)))
        if not is_by_a_lock or deck.ways(cell).keys() & self._goals:
            return
        ways = deck.ways(cell, forcing=True)
        way = min((ways[goal] for goal in self._goals if goal in ways), key=len, default=())
        for room in islice((deck[each] for each in way[:2] if deck[each].door == "locked"), 1):
            force = WorkDoor(place=room.name, state="open", unit=self._who.name)
            yield Deed(self._urgency, force, None, f"force {room.name}", "a check of Strength")


def _danger(enemy: Character, at: Cell, cell: Cell, cover: Cover) -> float:
    """A rough chance that an enemy's next burst drops someone who stands there."""
    if (gun := enemy.sheet.weapon) is None:
        return 0.1 * (at == cell)
    score = (
        enemy.sheet.ability + gun.to_hit - enemy.impairment + bursts.bracketing_bonus(gun.rate + 1)
    )
    margin = score - difficulty_of(gun, "none" if at == cell else cover, at, cell)
    return 0.6 * max(0, min(1, 0.58 + margin / 8))


def offers(scene: Scene, who: Character, here: Cell) -> Offers:
    """The best way to spend the round, and then the best shot, the safest place and the rest."""
    deck, ranked = deck_of(scene.encounter), Plans(scene, who, here).ranked()
    aims = (lambda each: each.deed.value, lambda each: each.score / 10 - each.danger)
    chosen = varied(
        ranked,
        aims,
        lambda each: (each.walk.way[-1], each.walk.leaves, each.deed.title),
        lambda each: (each.walk.way[-1], bool(each.deed.move)),
    )
    for each in islice(chosen, MOST_DESTINATIONS):
        yield from _offer(scene, deck, each)


def _prospect(deck: Deck, round: Round) -> Prospect:
    walk, deed, place = round.walk, round.deed, deck[round.walk.way[-1]].name
    path = [cell.point for cell in walk.way]
    if walk.leaves:
        return Prospect(walk.who, path, 0, "Get out", "escapes", "")
    where = f"Run to {place}" if walk.runs else place if walk.way[1:] else "Stay"
    cover = "in the open" if round.cover == "none" else f"{round.cover} cover"
    risk = f"{cover}, seen by {round.seen_by}" if round.seen_by else "out of sight"
    title = f"{where}, {deed.title}" if deed.title else where
    return Prospect(walk.who, path, 0, title, deed.gain, risk)


def _offer(scene: Scene, deck: Deck, round: Round) -> Iterator[Offer[Any]]:
    """A step with no deed to follow still ends the go, by waiting."""
    walk, then, who = round.walk, round.deed.move, round.walk.who
    prospect, stays = _prospect(deck, round), not (walk.way[1:] or walk.leaves)
    if not (then or walk.runs or walk.leaves):
        then = Act(unit=who.name, quietly=not stays)
    if stays and then and round.cover == who.cover:
        found = type(then).offer_of(scene, who, **then.given(*then.model_fields_set))
        yield from (offer.leading_to(prospect) for offer in found)
        return
    for offer in MoveUnits.offer_of(scene, who, to=OUT if walk.leaves else deck[walk.way[-1]].name):
        yield offer.leading_to(prospect, then, round.deed.target)
