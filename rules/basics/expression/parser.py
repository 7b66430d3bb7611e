"""Reads a line of rolls: dice and their modifiers, repeats, arithmetic, brackets and labels."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.basics.expression import ambiguities
from rules.basics.expression.ambiguities import read_comment
from rules.basics.expression.syntax import (
    DEEPEST,
    DICE,
    FUDGE,
    LONGEST,
    MOST_DICE,
    MOST_RESULTS,
    MOST_SIDES,
    WORD_END,
    Again,
    Bracketed,
    Labelled,
    Negative,
    Node,
    Operation,
    Pick,
    Pool,
    Reader,
    RollSyntax,
    Way,
    number,
    pools_in,
)
from rules.basics.names import unquote
from rules.basics.refusal import Refusal

_Found = re.Match[str]
_FACES = r"(?P<sign><=|>=|=)?(?P<number>[0-9]+)"
_NUMBER_OR_NONE = rf"(?:(?P<number>[0-9]+)|{WORD_END}(?! [0-9]))"
_UNSAID_SIGN = {"ie": ">=", "ir": "<=", "rg": ">=", "irg": ">=", "t": ">=", "tl": "<=", "f": "<="}
_WAYS: dict[str, Way] = {"!": "explode", "!o": "explode", "ie": "explode", "!!": "compound"}
_ABOVE_ANY_DIE = 10**7
_REPEAT = rf"([0-9]+)(?:(?:# ?| #)(?=[^;#]*(?<![a-z]){DICE})(?=[-+(0-9]|{DICE})| (?=[0-9]+d))"
# A sign with no operand after it may be a dash before a comment.
_BEFORE_OPERAND = rf"(?=[-+( ]*(?:[0-9]|{DICE}))"
_LABEL = r" ?\[([^\[\]]*)\]"
_ADVANTAGE = rf" ?(adv|disadv|dis){WORD_END}"
_D20 = range(1, 21)


def read_pool(reader: Reader) -> Pool:
    dice = reader.take(r"([0-9]*)d([0-9]+|%|f)")
    if not dice:
        raise reader.unreadable()
    pool = Pool(int(dice[1] or 1), _faces_of_die(dice[2]))
    while True:
        ambiguities.check_modifier(reader, dice[0], pool.faces[-1])
        if not (modified := _modified(pool, reader)):
            return _checked(pool)
        pool = modified


def _modified(pool: Pool, reader: Reader) -> Pool | None:
    for pattern, modify in _MODIFIERS.items():
        if found := reader.take(pattern):
            return modify(pool, found)
    return None


def _faces_of_die(sides: str) -> range:
    if sides == "f":
        return FUDGE
    highest = 100 if sides == "%" else int(sides)
    if not 1 <= highest <= MOST_SIDES:
        raise Refusal(f"A die has 1 to {MOST_SIDES:,} sides.")
    return range(1, highest + 1)


def _faces_meant(found: _Found) -> range:
    face = number(found["number"])
    match found.groupdict().get("sign") or _UNSAID_SIGN.get(found["name"]):
        case ">=":
            return range(face, _ABOVE_ANY_DIE)
        case "<=":
            return range(FUDGE.start, face + 1)
    return range(face, face + 1)


def _again(pool: Pool, found: _Found) -> Pool:
    meant = _faces_meant(found) if found["number"] else pool.faces[-1:]
    faces = frozenset(face for face in pool.faces if face in meant)
    way = _WAYS.get(found["name"], "reroll")
    once = found["name"] in ("!o", "ro", "rg")
    if pool.picks or pool.least is not None or pool.most is not None:
        raise _out_of_order()
    if pool.again and (pool.again.way, pool.again.once, way) != ("reroll", once, "reroll"):
        raise Refusal(
            "Dice bots disagree on how rerolls and explosions act on each other.",
            "Give the dice one kind, like 4d6ro1 or 4d6!.",
        )
    return replace(pool, again=Again(way, faces | pool.again.faces if pool.again else faces, once))


def _bound(pool: Pool, found: _Found) -> Pool:
    if pool.picks:
        raise _out_of_order()
    if pool.most is not None or (pool.least is not None and found["name"] == "mi"):
        raise Refusal("Give one minimum and then one maximum, like 4d6mi2ma5.")
    face = number(found["number"])
    return replace(pool, least=face) if found["name"] == "mi" else replace(pool, most=face)


def _pick(pool: Pool, found: _Found) -> Pool:
    name = found["name"]
    pick = Pick(name[0] == "k", name == "k" or name[-1] == "h", number(found["number"] or "1"))
    if any(pick.keep or other.keep or pick.highest == other.highest for other in pool.picks):
        raise Refusal(
            "Dice bots disagree on keeping or dropping twice.",
            "Keep once, like 5d6kh3, or drop from each end, like 5d6dl1dh1.",
        )
    return replace(pool, picks=(*pool.picks, pick))


def _count(pool: Pool, found: _Found) -> Pool:
    failing = found["name"] == "f"
    if (pool.failures if failing else pool.successes) is not None:
        raise Refusal("Give the dice one target and at most one failure, like 6d10 t7 f1.")
    faces = _faces_meant(found)
    return replace(pool, failures=faces) if failing else replace(pool, successes=faces)


_MODIFIERS: dict[str, Callable[[Pool, _Found], Pool]] = {
    rf"(?P<name>![!o]?)(?:{_FACES})?": _again,
    rf" ?(?P<name>ie){_NUMBER_OR_NONE}": _again,
    rf" ?(?P<name>ro|rr){_FACES}": _again,
    r" ?(?P<name>ir|rg|irg)(?P<number>[0-9]+)": _again,
    r" ?(?P<name>mi|ma)(?P<number>[0-9]+)": _bound,
    rf" ?(?P<name>kh|kl|k|dl){_NUMBER_OR_NONE}": _pick,
    r" ?(?P<name>d|dh|pl|ph)(?P<number>[0-9]+)": _pick,
    rf" ?(?P<name>t|f){_FACES}": _count,
    r" ?(?P<name>tl)(?P<number>[0-9]+)": _count,
}


def _out_of_order() -> Refusal:
    return Refusal(
        "Dice bots disagree on modifiers in that order.",
        "Reroll or explode first and keep or drop last, like 4d6ro1kh3 or 4d6!kh3.",
    )


def _checked(pool: Pool) -> Pool:
    again, successes, failures = pool.again, pool.successes, pool.failures
    if pool.count < 1 or any(p.keep and not 1 <= p.count <= pool.count for p in pool.picks):
        raise Refusal("Roll at least one die, and keep between one and all of them.")
    if sum(pick.count for pick in pool.picks if not pick.keep) >= pool.count:
        raise Refusal("That would drop every die.", "Drop fewer, or add dice with +, like d6+d8.")
    if again and not again.once and len(again.faces) == len(pool.faces):
        raise Refusal(
            "Every face would be rolled again, so that would never end.",
            "Leave a face out, or roll again just once with ro or !o.",
        )
    if failures and (not successes or any(f in successes and f in failures for f in pool.faces)):
        raise Refusal("Failures need a target that they do not overlap, like 6d10 t7 f1.")
    return pool


# The grammar of a line:
# line    = roll {";" roll}
# roll    = [repeat] sum [comment]
# sum     = product {("+" | "-") product}
# product = operand {("*" | "/" | "//") operand}
# operand = {"+" | "-"} (pool | number | "(" sum ")") {label | "adv" | "dis"}


def read_rolls(text: str) -> tuple[RollSyntax, ...]:
    if len(text) > LONGEST:
        raise Refusal(f"A roll has at most {LONGEST} characters.")
    reader = Reader(unquote(text))
    rolls = [_roll(reader)]
    while reader.take("; ?"):
        rolls.append(_roll(reader))
    if sum(roll.times for roll in rolls) > MOST_RESULTS or not all(roll.times for roll in rolls):
        raise Refusal(f"A line gives 1 to {MOST_RESULTS} results, counting each repeat.")
    if sum(roll.times * pool.count for roll in rolls for pool in pools_in(roll.tree)) > MOST_DICE:
        raise Refusal(f"A roll has at most {MOST_DICE:,} dice.")
    return tuple(rolls)


def _roll(reader: Reader) -> RollSyntax:
    start = reader.place
    repeat = reader.take(_REPEAT)
    ambiguities.check_opening(reader)
    arithmetic = _Arithmetic(reader)
    tree = arithmetic.sum()
    formula = reader.typed[start : reader.place]
    if arithmetic.advantages:
        tree = _with_advantage(tree, arithmetic.advantages)
    pools = list(pools_in(tree))
    comment = read_comment(reader, picked=any(pool.picks for pool in pools))
    if len({pool.successes is None for pool in pools}) > 1:
        raise Refusal(
            "That adds faces to successes.",
            "Give all the dice a target, like 2d6t4 + 3d8t4, or put ; between the rolls.",
        )
    return RollSyntax(formula, tree, int(repeat[1]) if repeat else 1, comment)


class _Arithmetic:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._depth = 0
        self.advantages: list[Pick] = []

    def sum(self) -> Node:
        node = self._product()
        while found := self._reader.take(rf" ?([-+]){_BEFORE_OPERAND}"):
            node = Operation(node, found[1], self._product())
        return node

    def _product(self) -> Node:
        node = self._operand()
        while found := self._reader.take(rf" ?(\*|//?){_BEFORE_OPERAND}"):
            node = Operation(node, found[1], self._operand())
        return node

    def _operand(self) -> Node:
        signs = self._reader.take("[-+ ]+")
        node = self._atom()
        while found := self._reader.take(_LABEL) or self._reader.take(_ADVANTAGE):
            if found[0].endswith("]"):
                node = Labelled(node, self._reader.as_typed(found, 1))
            else:
                self.advantages.append(Pick(keep=True, highest=found[1] == "adv", count=1))
        return Negative(node) if signs and signs[0].count("-") % 2 else node

    def _atom(self) -> Node:
        if self._reader.sees(DICE):
            return read_pool(self._reader)
        if found := self._reader.take("[0-9]+"):
            return number(found[0])
        if not self._reader.take(rf"\({_BEFORE_OPERAND}"):
            raise self._reader.unreadable()
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refusal(f"Brackets go at most {DEEPEST} deep.")
        inner = self.sum()
        if self._reader.sees("$"):
            raise Refusal("A bracket is left open.", "Close it, like (2d6+1)*2.")
        if not self._reader.take(r" ?\)"):
            raise self._reader.unreadable()
        self._depth -= 1
        return Bracketed(inner)


def _with_advantage(tree: Node, advantages: list[Pick]) -> Node:
    """Wherever `adv` stands, it belongs to the roll's one d20."""
    match advantages, [pool for pool in pools_in(tree) if pool.faces == _D20]:
        case [pick], [Pool(count=2, picks=picks)] if picks == (pick,):
            return tree
        case [pick], [Pool(count=1, picks=()) as d20] if not d20.again or d20.again.way == "reroll":
            return _swapped(tree, d20, replace(d20, count=2, picks=(pick,)))
    raise Refusal(
        "Use adv or dis once, in a roll with a single d20, like d20+5 adv.",
        "Or say what to keep: 2d20kh1 is the higher of two, and 2d20kl1 the lower.",
    )


def _swapped(node: Node, old: Pool, new: Pool) -> Node:
    match node:
        case Operation(left, operator, right):
            return Operation(_swapped(left, old, new), operator, _swapped(right, old, new))
        case Negative() | Bracketed() | Labelled():
            return replace(node, inner=_swapped(node.inner, old, new))
    return new if node is old else node
