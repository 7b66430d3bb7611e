"""How much a message can show.

Besides the limit on its length, Discord's client draws only about 200 pieces of markup, and drops
the rest of the text without a word. A run of bold is one piece, as is a small line or an emoji.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from bot.render.text import length

_FENCE = "```"
_MARKUP = re.compile(
    r"(?P<escaped>\\.)|(?P<paired>\*\*|~~)|```.*?```|`[^`]+`|<[@/][^>]+>|^(?:> )*-# "
    r"|[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]|(?<![\u2600-\u27bf])\ufe0f",
    re.DOTALL | re.MULTILINE,
)


def _pieces(text: str) -> Iterator[int]:
    """Where each piece of markup starts."""
    opened = set[str]()
    for found in _MARKUP.finditer(text):
        if found["paired"]:
            opened ^= {found[0]}
        if found.lastgroup is None or found[0] in opened:
            yield found.start()


def _count(text: str) -> int:
    return sum(1 for _ in _pieces(text))


@dataclass(frozen=True)
class Room:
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


MESSAGE = Room(4096, 190)
"""That of an embed. Lists and quotations are pieces too, and the margin is for them."""
