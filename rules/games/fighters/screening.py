"""Screening: fighters that an attacker must meet before it can fire at their ship."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules.basics.geometry import Range, nearest_whole
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.batches import HeldFire, pass_over
from rules.engine.decisions import Asked, Question, ask, waiting, withdraw
from rules.engine.events import Event
from rules.engine.inputs import Text
from rules.engine.moves import Move, Variant
from rules.engine.orders import FORCE
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Names
from rules.engine.targets import measure
from rules.games.fighters.gunnery import (
    TURNED_BACK,
    Attack,
    plan_attack,
    possible_attack,
    resolve_attacks,
)
from rules.state.encounter import Decision
from rules.state.fighters import FIGHTERS, Fighter, thrust
from rules.state.fleet.ships import Ship

ENGAGE, DECLINE = "engage", "decline"
MEETING = Range(FIGHTERS.assumed_range, "typed")
"""A screen and an attacker meet head on, at a range that modifies nothing [house]."""


class Screening(Event):
    routine = True
    fighter: Fighter
    ship: Ship | None
    """None if it has stopped."""


class Engaged(Event):
    routine = True
    screener: Fighter
    attacker: Fighter


class Declined(Event):
    routine = True
    screener: Fighter
    attacker: Fighter


class Screen(Move[tuple[list[Fighter], Ship | None]], verb="screen", extras=FORCE):
    """Screen a ship, so that its attackers must meet you first."""

    ship: Annotated[str, Names(Ship)] | None = None
    """The ship to screen. By default your side's"""
    unit: Annotated[str, Actor(Fighter, groups=True)] | None = None
    """A fighter or flight. By default your own fighter"""
    range: Text | None = None
    """In MU. By default the map's"""
    stop: bool = False
    """Stop screening"""

    @classmethod
    def variants(cls, scene: Scene, fighter: Fighter) -> Iterable[Variant]:
        guarded = scene.encounter.flying.screens.get(fighter.id)
        for ship in scene.encounter.fighting(Ship):
            if ship.side == fighter.side and not ship.hidden:
                yield {"stop": True} if ship.id == guarded else {"ship": ship.name}

    def plan(self, scene: Scene) -> tuple[list[Fighter], Ship | None]:
        scene.require_encounter()
        fighters = lookup.actors(scene, self.unit, Fighter, option="unit")
        if self.stop:
            return self._stopping(scene, fighters), None
        ship = lookup.find(scene, self.ship or fighters[0].side, Ship)
        scene.insist_present(ship)
        for fighter in fighters:
            scene.insist_able(fighter)
            apart = measure(scene, fighter, ship, self.range, assume=0)
            fault = _off_station(scene, fighter, apart)
            scene.insist(not fault, f"{fighter.name} cannot screen {ship.name}: {fault}.")
        return fighters, ship

    def _stopping(self, scene: Scene, fighters: list[Fighter]) -> list[Fighter]:
        """Those that screen the ship that is named, or else any ship."""
        self.refuse_unused("range", because="A fighter can stop screening at any range.")
        ship = lookup.find(scene, self.ship, Ship) if self.ship else None
        screens = scene.encounter.flying.screens
        on_duty = [
            f for f in fighters if f.id in screens and (not ship or screens[f.id] == ship.id)
        ]
        if not on_duty:
            raise Refusal(f"{fighters[0].name} is not screening {ship.name if ship else 'a ship'}.")
        pass_over(scene, fighters, on_duty, "it has no such screen to stop")
        return on_duty

    def resolve(self, scene: Scene, plan: tuple[list[Fighter], Ship | None]) -> Sequence[Event]:
        fighters, ship = plan
        screens = scene.encounter.flying.screens
        for fighter in fighters:
            if ship:
                screens[fighter.id] = ship.id
            else:
                screens.pop(fighter.id, None)
        return [Screening(fighter, ship) for fighter in fighters]


def _off_station(scene: Scene, fighter: Fighter, apart: Range) -> str | None:
    if nearest_whole(apart.length) > FIGHTERS.screen_range:
        gap = round(apart.length, 1)
        return f"it is {gap:g} MU away, and must be within {FIGHTERS.screen_range}"
    speed = fighter.position.speed if fighter.position else 0
    if scene.encounter.map.by_vectors and speed > thrust(fighter):
        return f"its speed of {round(speed, 1):g} is more than its thrust of {thrust(fighter)}"
    return None


def keep_station(scene: Scene, fighter: Fighter) -> list[Event]:
    """A screen ends when its fighter moves off station, or is left behind at the turn's end."""
    screens = scene.encounter.flying.screens
    apart = scene.encounter.map.sight(fighter, scene.encounter.get(screens.get(fighter.id), Ship))
    if apart and _off_station(scene, fighter, apart):
        del screens[fighter.id]
        return [Screening(fighter, None)]
    return []


def check_stations(scene: Scene) -> Sequence[Event]:
    screeners = [f for f in scene.encounter.all(Fighter) if f.id in scene.encounter.flying.screens]
    return [event for fighter in screeners for event in keep_station(scene, fighter)]


def _screener(scene: Scene, attack: Attack, declined: Sequence[Fighter] = ()) -> Fighter | None:
    """The next of the attacked ship's screeners that has a shot, if there is one."""
    firer, ship, screens = attack.firer, attack.target, scene.encounter.flying.screens
    if not isinstance(ship, Ship) or ship.id not in screens.values() or not firer.real:
        return None
    for screener in scene.encounter.fighting(Fighter):
        guards = screens.get(screener.id) == ship.id and screener not in declined
        if guards and not screener.hidden and possible_attack(scene, screener, firer, MEETING):
            return screener
    return None


def require_not_waiting(scene: Scene, attack: Attack) -> None:
    """An attacker puts one attack at a time to a screen."""
    firer = attack.firer
    is_waiting = any(firer.id in decision.about[:1] for decision in waiting(scene, SCREEN))
    if is_waiting and _screener(scene, attack) and not (scene.force or scene.asking):
        raise Refusal(f"{firer.name} is waiting for the screen to engage or decline.")


def challenge(scene: Scene, attack: Attack, declined: Sequence[Fighter] = ()) -> Asked | None:
    """Put an attack on a ship to its next screener, unless the GM forces it through."""
    screener, ship = _screener(scene, attack, declined), attack.target
    if screener is None or ship is None:
        return None
    if scene.force:
        scene.insist(False, f"{screener.name} is screening {ship.name}.")
        return None
    figures = {"range": attack.range.length, "modifier": scene.modifier}
    about = [attack.firer, ship, *declined]
    return ask(scene, SCREEN, screener, [ENGAGE, DECLINE], about, **figures)


def _meeting(scene: Scene, decision: Decision) -> tuple[Fighter, Fighter] | None:
    """The screener and the attacker, if there is still an attack to meet."""
    screener = scene.encounter.get(decision.unit, Fighter)
    attacker = scene.encounter.get(decision.attacker, Fighter)
    return (screener, attacker) if screener and attacker and not attacker.out else None


def _require_a_shot(scene: Scene, decision: Decision, choice: str) -> None:
    if choice == ENGAGE and (meeting := _meeting(scene, decision)):
        plan_attack(scene, *meeting, MEETING)


def meet(scene: Scene, decision: Decision, choice: str) -> Sequence[Event]:
    """A screener that engages fires first and spends its shot [house]."""
    if not (meeting := _meeting(scene, decision)):
        return []
    screener, attacker = meeting
    if choice == DECLINE:
        return [Declined(screener, attacker), *_go_on(scene, decision, attacker, screener)]
    events = resolve_attacks(scene, [plan_attack(scene, screener, attacker, MEETING)])
    scene.use(attacker, TURNED_BACK)
    if not attacker.out:
        scene.encounter.flying.answers[attacker.id] = screener.id
    events.append(Engaged(screener, attacker))
    for other in [d for d in waiting(scene, SCREEN) if d.unit == screener.id]:
        withdraw(scene, [other])
        if wingman := scene.encounter.get(other.about[0], Fighter):
            events += _go_on(scene, other, wingman, screener)
    return events


def _go_on(scene: Scene, decision: Decision, attacker: Fighter, passed: Fighter) -> list[Event]:
    """The attack that was waiting goes to the next screener, or through to the ship."""
    units = [unit for unit in scene.encounter.units if unit.id in decision.about[1:]]
    ship = next((unit for unit in units if isinstance(unit, Ship)), None)
    declined = [passed, *(unit for unit in units if isinstance(unit, Fighter))]
    modifier, scene.modifier = scene.modifier, int(decision.figures.get("modifier", 0))
    try:
        attack = plan_attack(
            scene, attacker, ship, Range(decision.figures.get("range", 0), "typed")
        )
        asked = challenge(scene, attack, declined)
    except Refusal as refusal:
        return [HeldFire(attacker, refusal.cause)]
    finally:
        scene.modifier = modifier
    return [asked] if asked else resolve_attacks(scene, [attack])


SCREEN: Question = Question(
    "screen", {ENGAGE: "Engage", DECLINE: "Decline"}, meet, _require_a_shot, advises=ENGAGE
)
