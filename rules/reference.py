"""Every rule and table of the five supplements, in our own words, for `/rules`."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated

from rules.basics.model import Frozen, Origin, load_all
from rules.basics.names import fold, matches, unquote
from rules.basics.refusal import Refusal, quote
from rules.engine.events import Event
from rules.engine.game import Chart
from rules.engine.moves import ReadOnlyMove
from rules.engine.orders import LOOK
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed
from rules.games import RULE_SETS

_CHARTS = {name: chart for game in RULE_SETS for name, chart in game.charts.items()}


class Topic(Frozen):
    """One page. Its statements are listed under where they come from."""

    name: str
    keywords: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    supplement: tuple[str, ...] = ()
    core: tuple[str, ...] = ()
    house: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    charts: tuple[str, ...] = ()

    @property
    def statements(self) -> dict[Origin, tuple[str, ...]]:
        return {"supplement": self.supplement, "core": self.core, "house": self.house}


class Book(Frozen):
    number: int
    title: str
    credit: str
    topics: tuple[Topic, ...]


class Contents(Event):
    books: tuple[Book, ...]


class Explained(Event):
    topic: Topic
    charts: dict[str, Chart]
    in_force: dict[str, str]
    related: tuple[str, ...]


@cache
def books() -> tuple[Book, ...]:
    return tuple(sorted(load_all(Book, "reference.toml"), key=lambda book: book.number))


def _all_topics() -> list[Topic]:
    return [topic for book in books() for topic in book.topics]


def search(typed: str) -> list[Topic]:
    """Topics that the text names, then those with it as a keyword, then those that use it."""
    topics = _all_topics()
    wanted = [fold(word) for word in unquote(typed).split() if fold(word)]
    if not wanted:
        return []
    found = [
        *matches(typed, topics, lambda topic: [topic.name]),
        *matches(typed, topics, lambda topic: (*topic.keywords, *topic.house_rules)),
        *(topic for topic in topics if all(word in fold(topic.name) for word in wanted)),
        *(topic for topic in topics if all(word in _text(topic) for word in wanted)),
    ]
    return list(dict.fromkeys(found))


@cache
def _text(topic: Topic) -> str:
    parts = topic.name, *topic.keywords, *topic.commands, *topic.supplement, *topic.core
    return "\n".join(map(fold, (*parts, *topic.house)))


def _topics(_scene: Scene, _typed: Typed) -> Iterable[str]:
    topics = _all_topics()
    return [*(topic.name for topic in topics), *(k for topic in topics for k in topic.keywords)]


class Explain(ReadOnlyMove, verb="rules", flags=LOOK):
    """Look up a rule, its table and its origin."""

    topic: Annotated[str, Suggest(_topics)] | None = None
    """A topic, or any words to search for"""

    def plan(self, scene: Scene) -> Sequence[Event]:
        if self.topic is None:
            return [Contents(books())]
        found = search(self.topic)
        if not found:
            raise Refusal(
                f"No rule mentions {quote(self.topic)}. /rules on its own lists every topic."
            )
        best, *others = found
        charts = {name: _CHARTS[name](scene) for name in best.charts}
        in_force = {rule: scene.house.setting(rule) for rule in best.house_rules}
        return [Explained(best, charts, in_force, tuple(other.name for other in others[:5]))]
