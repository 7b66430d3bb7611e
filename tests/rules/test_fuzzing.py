"""Any text gives a result or a Refusal, within a cap on time and memory.

For a longer run: pytest tests/rules/test_fuzzing.py --hypothesis-profile=long
"""

import signal
import tracemalloc
from contextlib import contextmanager, suppress
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules import reference
from rules.basics import expression, typed
from rules.basics.dice import Dice
from rules.basics.names import fold
from rules.basics.refusal import Refusal
from rules.basics.task_checks import read_difficulty
from rules.engine import lookup
from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.shared.checks import Check, Roll
from rules.games.shared.units import AddUnits, DamageUnits, EditUnits, RemoveUnits, ShowUnit
from rules.state.catalogue import Catalogue
from rules.state.encounter import Encounter
from rules.state.figures import figures
from rules.state.kinds import UNIT_KINDS
from rules.state.unit import Sheet, Unit
from tests.support.fight import Fight

CPU_SECONDS = 10
MEMORY = 50 * 2**20

PIECES = [
    *"0126٣²½dDk%+-−–*()#.,;/|\"'“”’`\\_@{}影éßİא🎲 \n\x00\u200d\u202e\u0301",
    *("12", "99", "250", "1000001", "9" * 400, "1e9", "nan", "kh", "kl", " at ", " bearing "),
    *("MU", "none", "yes", "Alpha", "Raider", "Nial", "Earth"),
]
PIECED = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
TEXT = st.one_of(
    PIECED,
    st.text(max_size=40),
    st.builds(lambda text, times: (text * times)[:6000], PIECED, st.integers(2, 3000)),
)
NUMBERS = st.lists(st.sampled_from([*"012367", "20", "99", "250"]), min_size=1, max_size=8)
ONE_OF_EACH_KIND = {s.kind: s.name for s in Catalogue().all(Sheet) if s.kind in UNIT_KINDS}


@contextmanager
def capped():
    """The cap on time counts the processor's, so that a busy machine cannot trip it."""
    timed = hasattr(signal, "setitimer")
    if timed:
        handler = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("it hung"))
        signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < MEMORY
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 1500  # noqa: PT017
    finally:
        tracemalloc.stop()
        if timed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, handler)


def skirmish():
    fight = Fight()
    fight.add("Starfury", "Alpha", 2)
    fight.add("Deltawing", "Raider", 2)
    return fight


PARSERS = {
    "dice": lambda text: Dice(Random(1)).retyped(text).many(3),
    "expression": lambda text: expression.parse(text).roll(Dice(Random(1))),
    "distance": typed.distance,
    "clock point": typed.clock_point,
    "list": typed.entries,
    "difficulty": read_difficulty,
    "name": fold,
    "topic": reference.search,
}


@pytest.mark.parametrize("parser", PARSERS)
@given(text=TEXT)
@example(text="(" * 3000 + "d6" + ")" * 3000)
@example(text='"' * 6000)
@example(text="1 '6'")
def test_a_parser_reads_or_refuses(parser, text):
    with capped():
        PARSERS[parser](text)


ORDERS = [
    Roll.order,
    lambda text: Check.order(9, None, None, text, text),
    lambda text: Check.order(None, "9", text),
    lambda text: Dogfight.order(text, None, "Alpha"),
    lambda text: Dogfight.order("Raider 1", text, "Alpha 1"),
    AntiFighterFire.order,
    AddUnits.order,
    ShowUnit.order,
    RemoveUnits.order,
    lambda text: DamageUnits.order("Alpha", None, text),
    lambda text: EditUnits.order("Alpha", {}, text, "1"),
]


@given(st.sampled_from(ORDERS), TEXT)
def test_an_order_is_carried_out_and_worded_or_refused(order, text):
    fight = skirmish()
    with capped():
        fight.do(order(text))


@given(st.one_of(PIECED, st.text(max_size=32)), st.integers(1, 2))
def test_any_name_that_is_accepted_can_be_typed_again(name, count):
    fight = Fight()
    with suppress(Refusal):
        fight.add("Starfury", name, count)
    for unit in fight.encounter.units:
        assert lookup.find_all(fight.scene, unit.name, Unit) == [unit]
    assert fight.encounter.copied() == fight.encounter


@pytest.mark.parametrize("kind", ONE_OF_EACH_KIND)
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_any_edit_that_is_accepted_can_be_stored_drawn_and_played(kind, data):
    fight = skirmish()
    fight.add(ONE_OF_EACH_KIND[kind], "It")
    field = data.draw(st.sampled_from([name for name in figures(fight["It"]) if name != "name"]))
    value = data.draw(st.one_of(NUMBERS.map(" ".join), NUMBERS.map(min), PIECED))
    with capped():
        fight.do(EditUnits.order("It", {}, field, value))
        assert Encounter.model_validate_json(fight.encounter.model_dump_json()) == fight.encounter
        for order in (
            ShowUnit.order("It"),
            Dogfight.order("Alpha 1", "3", "It"),
            Dogfight.order("It", "3", "Raider"),
            DamageUnits.order("It", 4),
        ):
            with suppress(Refusal):
                fight.do(order)
        assert "It" in fight.board(gm=True)
        fight.next()
