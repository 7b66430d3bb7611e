"""What an encounter from a file must satisfy beyond its schema. Play itself keeps these true."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from random import Random

from pydantic import ValidationError

from rules.basics.dice import Dice
from rules.basics.error_messages import is_past_a_limit
from rules.basics.names import fold
from rules.basics.refusal import Refusal, listing, quote
from rules.engine.scene import Scene
from rules.files.upload import located
from rules.games import CLOCK
from rules.state.encounter import Decision, Encounter

_RESTORE = "Undo your edit, or export it again."
_SHEETS = {"units": {"__all__": {"sheet"}}}


def require_sound(encounter: Encounter) -> None:
    require_distinct("units", [unit.name for unit in encounter.units])
    _require_own_ids("units", [unit.id for unit in encounter.units])
    _require_own_ids("decisions", [decision.id for decision in encounter.decisions])
    _require_no_strays(encounter)
    _rehearse_decisions(encounter)
    with located("Its next turn could not be played"):
        _rehearse(encounter, CLOCK.advance)


def require_distinct(what: str, names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"Two {what} are called {quote(name)}. Rename one.")
        seen.add(fold(name))


def _require_own_ids(field: str, ids: Iterable[int]) -> None:
    seen = set()
    for number, id in enumerate(ids, 1):
        if id <= 0 or id in seen:
            raise Refusal(
                f"encounter.{field}.{number}.id: each needs its own id, above 0 (got {id})."
            )
        seen.add(id)


def _require_no_strays(encounter: Encounter) -> None:
    """Finds a stray id by dropping every number but the units' ids, which must change nothing."""
    numbers = {*map(int, re.findall("[0-9]{1,16}", encounter.model_dump_json(exclude=_SHEETS)))}
    whole, swept = _copied(encounter), _copied(encounter)
    whole.drop(set())
    swept.drop(numbers - {unit.id for unit in encounter.units})
    if swept != whole:
        place = ".".join(["encounter", *_difference(whole.model_dump(), swept.model_dump())])
        raise Refusal(f"{place}: this refers to a unit that is not in the file.", _RESTORE)


def _copied(encounter: Encounter) -> Encounter:
    """Sheets never change and are most of a large file, so the copy shares them."""
    fields = encounter.model_dump(exclude=_SHEETS)
    for copy, unit in zip(fields["units"], encounter.units, strict=True):
        copy["sheet"] = unit.sheet
    return Encounter.model_validate(fields)


def _difference(one: object, other: object) -> list[str]:
    """The path to the first place where two documents part."""
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        one, other = dict(enumerate(one, 1)), dict(enumerate(other, 1))
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        key = next(key for key in one if one[key] != other[key])
        return [str(key), *_difference(one[key], other[key])]
    return []


def _rehearse_decisions(encounter: Encounter) -> None:
    """Decisions of one shape are tried once, and among only the units that they concern."""
    units, tried = {unit.id: unit for unit in encounter.units}, set()
    for number, decision in enumerate(encounter.decisions, 1):
        with located(f"encounter.decisions.{number}"):
            _require_known(decision)
            involved = {id: units[id] for id in (decision.unit, *decision.about) if id in units}
            for choice in decision.choices:
                kinds = (unit.kind for unit in involved.values())
                shape = decision.kind, choice, *kinds, *decision.figures
                if shape not in tried:
                    tried.add(shape)
                    cast = {"units": [*involved.values()], "decisions": [decision]}
                    answer = partial(CLOCK.answer, decision=decision, choice=choice)
                    _rehearse(encounter.but(**cast), answer)


def _require_known(decision: Decision) -> None:
    question = CLOCK.questions.get(decision.kind)
    if question is None:
        kinds = listing(CLOCK.questions)
        raise Refusal(f"{quote(decision.kind)} is no kind of decision. Try {kinds}.")
    for choice in decision.choices:
        if not question.knows(choice):
            known = listing(question.labels)
            raise Refusal(f"{quote(choice)} is not one of its choices. Try {known}.")


def _rehearse(encounter: Encounter, step: Callable[[Scene], object]) -> None:
    """Play on with a copy, so that no import can leave a table unable to.

    A refusal or a figure past its limit can come of play too, where the GM has the cure.
    """
    scene = Scene(Dice(Random(0)), _copied(encounter))
    try:
        with suppress(Refusal):
            step(scene)
            _copied(scene.encounter)  # What a rule leaves must load again.
    except ValidationError as error:
        if not all(map(is_past_a_limit, error.errors())):
            raise
    except (LookupError, AssertionError, ArithmeticError):
        raise Refusal(f"A figure or a unit that it needs is missing or wrong. {_RESTORE}") from None
