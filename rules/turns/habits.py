"""`/habit`: how a unit deals with a routine matter, and whether its owner is called for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.basics.names import choose
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.moves import Move, Variant
from rules.engine.phases import Habit
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Suggest, Typed
from rules.games import RULE_SETS
from rules.state.unit import Unit

HABITS = {habit.key: habit for game in RULE_SETS for habit in game.habits}


def habits_of(unit: Unit) -> list[Habit]:
    """A hidden unit has none, since nothing is done for it unasked."""
    return [] if unit.hidden or unit.out else [h for h in HABITS.values() if h.fits(unit)]


def _matters(scene: Scene, _typed: Typed) -> Iterable[str]:
    units = scene.view.units
    return sorted(HABITS, key=lambda key: not any(map(HABITS[key].fits, units)))


def _ways(scene: Scene, typed: Typed) -> Iterable[str]:
    matters = sorted(_matters(scene, typed), key=lambda key: key != typed.get("about"))
    return (label for key in matters for label in HABITS[key].labels.values())


@dataclass(frozen=True)
class Preference:
    units: list[Unit]
    habit: Habit
    way: str


class SetHabit(Move[Preference], verb="habit"):
    """Say what a unit does about a routine matter, or ask to be called for it."""

    about: Annotated[str, Suggest(_matters)]
    """The matter, such as jinking or point defence"""
    way: Annotated[str, Suggest(_ways)]
    """What it does unasked, or “call me”"""
    unit: Annotated[str, Actor(Unit, groups=True)] | None = None
    """Units or a group. By default your own unit"""

    @classmethod
    def variants(cls, scene: Scene, unit: Unit) -> Iterable[Variant]:
        for habit in habits_of(unit):
            now = habit.chosen(scene.encounter, unit)
            others = [label for way, label in habit.labels.items() if way != now]
            yield from ({"about": habit.key, "way": label} for label in others)

    def plan(self, scene: Scene) -> Preference:
        scene.require_encounter()
        habit = choose(self.about, HABITS, "matter")
        way = choose(self.way, {label: way for way, label in habit.labels.items()}, "way")
        units = lookup.actors(scene, self.unit, Unit, option="unit")
        for unit in units:
            lookup.require_real(unit)
            if unit.out or unit.hidden:
                raise Refusal(f"{unit.name} is {unit.out or 'hidden'}, and does nothing unasked.")
            if not habit.fits(unit):
                raise Refusal(f"{unit.name} has no {habit.key} to decide.")
        return Preference(units, habit, way)

    def resolve(self, scene: Scene, plan: Preference) -> Sequence[Event]:
        return [plan.habit.form(scene.encounter, unit, plan.way) for unit in plan.units]
