"""Spellings that could mean two things, and notation that must not pass for a comment."""

import re

from rules.basics.expression.syntax import DICE, WORD_END, Reader, number, plain
from rules.basics.refusal import Refusal, quote

# Dice Maiden reads -d4 as disadvantage too, but with a small die a penalty is what people mean.
_SIGN_AS_ADVANTAGE = r"(?:[0-9]+ )?([-+])d(20|100|%)(?![0-9])"
_MARK = r"(?<= )#|#(?= )|(?<= )!(?= |$)"
_NEXT_ROLL = rf";(?: ?[0-9]+ ?#)?[^;#]*(?<![a-z]){DICE}"
_ROLL_AFTER_A_MARK = rf"; ?(?:[0-9]+ ?# ?)?[ (]*{DICE}"
_TAIL = (
    rf"(?P<words>.*?)(?:(?:{_MARK})(?P<marked>.*?)(?={_ROLL_AFTER_A_MARK}|$)|(?={_NEXT_ROLL})|$)"
)
_MODIFIERS = "k[hlm]?|[dp][hl]|tl?|i?e|r[orag]?|irg?|m[ia]|x"
_FLAGS = "nr|ul|s[ad]|[bcdfhlps]"
_GAMES = (
    "a5e|bnw|cd|cf|cod|cpd|cpr|cs|dd|dheart|dndstats|ed4e|esss?|fitd|gbs?|hs[hkn]|lf|mm|mnm|"
    "ms[ad]|ol|sil|snm|sp|sr|sw|tdhc?|tn|vtm|wfrp|wh|wng|wod|wwc?|yz"
)
# These are notation only with a number or nothing after them: `d20 alien attack` is a comment.
_ALSO_WORDS = "[a-z]|adv|age|aliens?|conan|dis|ed|ex|fudge|ms|plot|shadowrun|wit"
_ORDINAL = r"(?:st|nd|rd|th)\b"
_AT_THE_START = re.compile(
    rf"""
      [-*/^%<>=(]+ $ | \+ | \) | [*/^%][ ] | -[a-z] | !!$           # a sum left unfinished
    | [(%.,=][ ]?\d | [\W\d]* [\d½¼¾²³] [\W\d]* $                   # a stray number
    | \d* (?:{_MODIFIERS}|{_FLAGS}|{_GAMES}) (?:\d|{WORD_END})
    | (?:{_ALSO_WORDS}) (?:\d|$)
    | (?:plus|minus|times|divided[ ]by|reroll(?:ing)?) [ ]\d
    | (?:target|threshold|success(?:es)?|hits?) (?:[ ](?:number|on|at))? [ :=]* \d++ [+]? $
    | explod(?:e|ing)$
    """,
    re.VERBOSE,
)
_ANYWHERE = re.compile(
    rf"""
      (?<![a-z]) {DICE} | \b\d+[ ]d[ ]\d
    | (?: [+*·^<>≤≥]=? | (?<!\d)[-/] | \bx[ ] ) [ (]* \d++ (?!{_ORDINAL})    # but not 1-3 or 3/4
    | \b (?: (?:{_MODIFIERS})\d+ | k[hl] ) \b | \b (?:floor|ceil|round|abs) \(
    """,
    re.VERBOSE,
)
_PICKING = re.compile(
    rf"""
      \b (?:adv|disadv|dis) {WORD_END}
    | (?: ^\(? | \b(?:with|at)[ ] ) (?:dis)?advantage \b
    | \b (?:keep|drop) [ ] (?:the[ ])? (?:\d+[ ])? (?:highest|lowest|best|worst|\d+$)
    """,
    re.VERBOSE,
)
_NAMES = re.compile(r"https?://\S+|<[@#:]\S+>|(?<=\w )[A-Z](?:[A-Za-z]*-\d+|(?<![DX])\d+)\b")
"""Links, mentions, and such as Raider-2 or R2 after another word."""


# Spellings that mean one thing to one player or dice bot, and another to the next.
#
# Each is refused with the plain way to say each meaning.


def check_opening(reader: Reader) -> None:
    """Refuse a disputed start to a roll."""
    if found := reader.sees(r"([0-9]+)(?: d ?|d )([0-9]+|%|f\b)"):
        count, die = found[1], f"d{found[2]}"
        meanings = f"{count}{die} for one total, or {count}#{die} for separate rolls"
    elif found := reader.sees(rf"([0-9]+) ?x ?(?=\(|{DICE})"):
        meanings = f"{found[1]}# before the dice to repeat them, or {found[1]}* to multiply them"
    elif found := reader.sees(_SIGN_AS_ADVANTAGE) or reader.sees(r"(\+)d([0-9]+)"):
        sign, die = found[1], f"d{found[2]}"
        meanings = (
            f"2{die}kh1 for the higher of two, 2{die}kl1 for the lower, or "
            f"{sign}1{die} to {'add' if sign == '+' else 'subtract'} one die"
        )
    else:
        return
    raise _disputed(reader.as_typed(found), meanings)


def check_modifier(reader: Reader, dice: str, highest: int) -> None:
    """Refuse a disputed modifier of some dice, such as `3d6`, whose highest face is given."""
    if found := reader.sees(r"(![!o]?| ?r[or]?| ?[etf])([<>])([0-9]+)"):
        meanings = _strict_or_not(dice, found[1].strip(), found[2], number(found[3]))
    elif found := reader.sees(rf" ?e(?:([0-9]+)|{WORD_END})"):
        meanings = _explosions(dice, number(found[1]) if found[1] else highest, highest)
    elif found := reader.sees(rf" ?r(?:([0-9]+)|{WORD_END})"):
        meanings = _rerolls(dice, number(found[1] or "1"))
    elif found := reader.sees(r"!=([0-9]+)"):
        meanings = f"{dice}!{found[1]} to explode on {found[1]}, or {_compared(dice, found[1])}"
    elif found := reader.sees(r" ?([<>]=?|==?) ?([0-9]+)"):
        meanings = _targets(dice, found[1], number(found[2]))
    elif found := reader.sees(r" ?x ?([0-9]+)"):
        meanings = f"{dice}*{found[1]} to multiply, or {found[1]}#{dice} to repeat"
    elif found := reader.sees(rf" ?- ?([lh])[0-9]*{WORD_END}"):
        meanings = f"{dice}dl1 to drop the lowest, or {dice}dh1 to drop the highest"
    else:
        return
    raise _disputed(reader.as_typed(found), meanings)


def _disputed(spelling: str, meanings: str) -> Refusal:
    return Refusal(f"{quote(spelling)} has more than one meaning.", f"Type {meanings}.")


def _strict_or_not(dice: str, name: str, sign: str, face: int) -> str:
    name = {"r": "rr", "e": "!"}.get(name, name)
    beyond, onwards = (face + 1, "more") if sign == ">" else (max(face - 1, 0), "less")
    return ", or ".join(f"{dice}{name}{sign}={n} for {n} or {onwards}" for n in (face, beyond))


def _explosions(dice: str, face: int, highest: int) -> str:
    exactly, onwards = ("", "") if face == highest else (face, f">={face}")
    return (
        f"{dice}!{exactly} to explode on every {face}, or "
        f"{dice}!o{onwards} to explode just once{onwards and f' on {face} or more'}"
    )


def _rerolls(dice: str, face: int) -> str:
    sign, or_less = ("", "") if face == 1 else ("<=", " or less")
    return (
        f"{dice}ro{sign}{face} to reroll {face}{or_less} once, or "
        f"{dice}rr{face} to reroll until no {face} is left"
    )


def _targets(dice: str, sign: str, face: int) -> str:
    name, onwards = {">": ("t", " or more"), "<": ("tl", " or less"), "=": ("t=", "")}[sign[0]]
    faces = {">": [face, face + 1], "<": [face, max(face - 1, 0)]}.get(sign, [face])
    counts = (f"{dice}{name}{n} to count the dice that show {n}{onwards}" for n in faces)
    return f"{', '.join(counts)}, or {_compared(dice, face)}"


def _compared(dice: str, target: object) -> str:
    return f"{dice} # against {target} to see the total"


def read_comment(reader: Reader, *, picked: bool) -> str:
    """Read up to the next roll. If dice are `picked` already, words may describe how."""
    if not _stands_apart(reader) or not (tail := reader.take(_TAIL)):
        raise reader.unreadable()
    words = reader.as_typed(tail, "words")
    if _is_notation(words, picked):
        raise _not_a_comment(words)
    comment = reader.as_typed(tail).lstrip(";!") if words else reader.as_typed(tail, "marked")
    return comment.lstrip("# ")


def _stands_apart(reader: Reader) -> bool:
    before, after = reader.typed[: reader.place], reader.typed[reader.place :]
    return before.endswith("]") or after[:1] in ("", " ", ";", "#", "–", "—")


def _is_notation(words: str, picked: bool) -> bool:
    words = _NAMES.sub("name", words)
    text = plain(words)
    opening = plain(re.sub(r"^(?:[#;–— ]|!(?!!$))+(?=.)", "", words))
    return bool(
        _AT_THE_START.match(opening)
        or _ANYWHERE.search(text)
        or (not picked and _PICKING.search(text))
    )


def _not_a_comment(words: str) -> Refusal:
    cure = "Put dice and sums first, like 3d6+2, d20+5 adv or 4d6kh3, with ; between rolls."
    if plain(words) == "p":
        cure = "For a private roll, add hidden:True."
    return Refusal(
        f"{quote(words)} looks like part of the roll, but I cannot read it there.",
        f"{cure} If it is a comment, put # before it.",
    )
