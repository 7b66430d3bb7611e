"""Changing an option changes the outcome or is refused, whichever other option comes with it."""

from functools import cache
from itertools import combinations
from unittest.mock import patch

import pytest

from bot.render.post import tell
from rules.basics.refusal import Refusal
from rules.engine.orders import MODIFIER
from rules.engine.suggestions import Names
from rules.rulebook import REFEREE
from tests.support.fight import order_of, read_command
from tests.support.stages import STAGES, staged

COMPANIONS = 1
"""The most other options that come with the one that is varied."""
REFUSED = "refused"
LUCK = (None, "1 1", "6 1", "3 3 3 3", "2 5", "3 1")
"""Typed dice, since some options matter only on some rolls."""
SUFFIXES = (" at 2", " at 90"), (" at 2 bearing 3", " at 2 bearing 9")
ASKED_FIRST = {("npc remove", "name")}
"""These do nothing until a question has been answered."""
REDUNDANT = {("grenade", "now", "hidden")}
"""A command, an option, and another whose effect already includes it."""


@cache
def _outcome(stage, verb, options, dice):
    """What is said and to whom, and what is then stored. The reply's footnotes do not count."""
    scene = staged(stage).scene
    try:
        order = order_of(verb, dict(options)).but(dice=dice)
        told = REFEREE.carry_out(scene, order).disclosure.told
    except Refusal:
        return REFUSED
    posts = [(tell(event), audience) for event, audience in told]
    return posts, scene.encounter.model_dump_json(), scene.seats, scene.party


def _trials(line):
    """Each option to vary, its two values, and the other options to give with it."""
    always, _, optional = line.partition(" ;")
    verb, base = read_command(always)
    values = {n: text.split("|") for n, text in (base | read_command(optional)[1]).items()}
    naming = {o.name for o in REFEREE.moves[verb].options() if isinstance(o.suggest, Names)}
    for name, (first, *second) in values.items():
        others = [other for other in values if other != name and other not in base]
        pairs = [(first, *second)] if second else [(first, None)] * (name not in base)
        for size in range(COMPANIONS + 1):
            for chosen in combinations(others, size):
                given = {each: values[each][0] for each in (*base, *chosen) if each != name}
                yield from ((verb, name, pair, given) for pair in pairs)
        if name in naming and " at " not in first:
            given = {each: values[each][0] for each in base if each != name}
            yield from ((verb, name, (first + a, first + b), given) for a, b in SUFFIXES)


@cache
def _sweep(stage):
    """The options that did something, and the trials in which one was accepted and ignored."""
    used, ignored = set(), []
    trials = [trial for line in STAGES[stage] if line.startswith("/") for trial in _trials(line)]
    with patch("bot.render.post.Picture.__eq__", lambda a, b: a.draw.args == b.draw.args):
        for verb, name, pair, given in trials:
            orders = [given | ({name: value} if value else {}) for value in pair]
            for dice in LUCK:
                one, other = (_outcome(stage, verb, frozenset(o.items()), dice) for o in orders)
                if one != other or one == REFUSED:
                    break
            if one != other:
                used.add((verb, name))
            elif one != REFUSED and not any((verb, name, each) in REDUNDANT for each in given):
                ignored.append(f"/{verb} {given}: {name} {pair}")
    return used, ignored


@pytest.mark.parametrize("stage", STAGES)
def test_no_option_is_accepted_and_ignored(stage):
    assert _sweep(stage)[1] == []


def test_every_option_of_every_move_was_seen_to_do_something():
    moves = [move for move in REFEREE.moves.values() if move.has_command]
    options = {(move.verb, option.name) for move in moves for option in move.options()}
    options |= {(move.verb, "modifier") for move in moves if MODIFIER in move.extras}
    assert options - {each for stage in STAGES for each in _sweep(stage)[0]} == ASKED_FIRST
