"""Tells a comment from notation that was not read, which would leave the total wrong."""

import re

from rules.basics.expression.reader import DICE, WORD_END, Reader, plain
from rules.basics.refusal import Refusal, quote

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
