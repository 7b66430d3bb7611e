"""Small pieces of markdown. Users' text reaches a message only through `escape`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from rules.basics.names import tidy
from rules.basics.refusal import count
from rules.state.unit import Unit

_MARKUP = re.compile(r"[\\*_~|`\[\]<]|^[#>\-+]")
_NUMBERED = re.compile(r"^([0-9]+)\. ")
# A zero-width space stops a ping, a link or an invite from forming.
_LIVE = re.compile(r"@(?=\w)|:(?=//)|\.(?=gg/|com/)", re.IGNORECASE)
_ESCAPED_OR_MARKUP = re.compile(r"\\(.)|\*\*|~~|`+|^-# |[\u200b\u2068\u2069]", re.MULTILINE)
_FENCE = "```"
_FORMATTING = re.compile(
    r"(?P<escaped>\\.)|(?P<paired>\*\*|~~)|```.*?```|`[^`]+`|<[@/][^>]+>|^(?:> )*-# "
    r"|[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]|(?<![\u2600-\u27bf])\ufe0f",
    re.DOTALL | re.MULTILINE,
)


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    text = _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", tidy(text)))
    text = _NUMBERED.sub(r"\1\\. ", text)
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return f"\u2068{text}\u2069"  # Isolated, or it would flip the figures beside it.
    return text


def plain(markdown: str) -> str:
    """Our own markdown as bare text, for a file."""
    return _ESCAPED_OR_MARKUP.sub(lambda found: found[1] or "", markdown)


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord could count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shortened(text: str, most: int) -> str:
    """Plain text that is too long ends with an ellipsis."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def cut(name: str, most: int) -> str:
    """The end of a name is kept, since its number is there."""
    return name if len(name) <= most else f"{name[: most - 5].rstrip()}…{name[-4:]}"


def name(unit: Unit) -> str:
    return escape(unit.name)


def bold(what: Unit | str) -> str:
    """A unit's name, or any text that a user may have typed."""
    return f"**{escape(what if isinstance(what, str) else what.name)}**"


def pairing(firer: Unit, target: Unit | None) -> str:
    return f"**{name(firer)} → {name(target)}**" if target else bold(firer)


def names(units: Iterable[Unit]) -> str:
    return ", ".join(map(name, units))


def first_few(items: Sequence[str], most: int) -> str:
    """`Ann, Bob and 3 more`."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def roll_call(names: Iterable[str]) -> str:
    """`Thug 1, 2, 3, Boss`, in plain text that fits a button."""
    said, last = list[str](), ""
    for each in names:
        stem, _, number = each.rpartition(" ")
        stem = stem if number.isdecimal() else ""
        said.append(number if stem and stem == last else each)
        last = stem
    return ", ".join(said)


def batch_names(units: Sequence[Unit]) -> str:
    """Of units that were made together: `Alpha 1, Alpha 2`, or `Alpha 1 to Alpha 4`."""
    return names(units) if len(units) < 3 else f"{name(units[0])} to {name(units[-1])}"


def span(run: Sequence[object]) -> str:
    """`3`, or `3–5`."""
    return f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0])


def turn_text(turn: int) -> str:
    return f"turn {turn}" if turn else "free play"


def duration(turns: int) -> str:
    return count(turns, "turn") if turns else "free play"


def bar(lit: int, width: int) -> str:
    return f"`{'█' * lit}{'░' * (width - lit)}`"


def mention(user: int) -> str:
    """Only for a ping. Without one, a client that has not met the user shows a bare number."""
    return f"<@{user}>"


def small(line: str) -> str:
    return f"-# {line}"


def dotted(*parts: object) -> str:
    """One line of facts. Empty ones are left out."""
    return joined(" · ", parts)


def joined(link: str, parts: Iterable[object]) -> str:
    """Those that are not empty."""
    return link.join(str(part) for part in parts if part)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def figure(number: float) -> str:
    """To one decimal place at most."""
    return f"{round(number, 1) + 0:,.10g}".replace("-", "−")


def dice(faces: Iterable[int]) -> str:
    return "🎲 " + ", ".join(map(str, faces))


def modifiers(causes: Mapping[str, int]) -> str:
    return ", ".join(f"{signed(amount)} {cause}" for cause, amount in causes.items() if amount)


def tally(items: Iterable[str]) -> str:
    """`gun, engine ×2`."""
    return ", ".join(item if n == 1 else f"{item} ×{n}" for item, n in Counter(items).items())


def grid(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table in a code block, where nothing is markup but a backtick."""
    cells = [[tidy(str(cell)).replace("`", "'") for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [" ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    return "\n".join(["```", *lines, "```"])


def file_name(title: str, ending: str) -> str:
    """Discord keeps only ASCII letters, figures and a few marks in a file's name."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return f"{'-'.join(re.findall('[a-z0-9]+', letters.lower())) or 'babcom'}.{ending}"


# How much a message can show.
#
# Besides the limit on its length, Discord's client draws only about 200 pieces of markup, and drops
# the rest of the text without a word. A run of bold is one piece, as is a small line or an emoji.


def _pieces(text: str) -> Iterator[int]:
    """Where each piece of markup starts."""
    opened = set[str]()
    for found in _FORMATTING.finditer(text):
        if found["paired"]:
            opened ^= {found[0]}
        if found.lastgroup is None or found[0] in opened:
            yield found.start()


def _count(text: str) -> int:
    return sum(1 for _ in _pieces(text))


@dataclass(frozen=True)
class MessageLimit:
    length: int
    pieces: int

    def holds(self, text: str) -> bool:
        """A piece takes two bytes at least, so most replies need no counting."""
        is_short = len(text.encode(errors="replace")) <= 2 * self.pieces
        return length(text) <= self.length and (is_short or _count(text) <= self.pieces)

    def cut(self, text: str, ending: str) -> str:
        """As many whole lines as leave room for the ending, with no code block left open."""
        units = self.length - length(f"\n{_FENCE}\n{ending}")
        excess = next(islice(_pieces(text), self.pieces - _count(ending), None), None)
        start = text[:excess].encode("utf-16-le", "replace")[: 2 * units]
        kept = start.decode("utf-16-le", "ignore")
        kept = kept.rpartition("\n")[0] or kept
        return "\n".join([kept, *[_FENCE] * (kept.count(_FENCE) % 2), ending])

    def pages(self, lines: Iterable[str]) -> list[list[str]]:
        pages: list[list[str]] = [[]]
        units = pieces = 0
        for line in lines:
            long, marked = length(line), _count(line)
            if pages[-1] and (units + long > self.length or pieces + marked > self.pieces):
                pages.append([])
                units = pieces = 0
            pages[-1].append(line)
            units, pieces = units + long + 1, pieces + marked
        return pages


MESSAGE = MessageLimit(4096, 190)
"""That of an embed. Lists and quotations are pieces too, and the margin is for them."""
