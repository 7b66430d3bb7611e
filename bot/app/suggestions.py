"""Suggestions for an option, from the caller's own view of the table."""

from collections.abc import Callable, Iterable

from bot.app.transaction import Transaction
from bot.render.text import length
from rules.basics.names import begins, fold
from rules.engine.inputs import Inputs
from rules.engine.suggestions import ACTOR, Actor, Suggest, Typed

MOST_SUGGESTIONS = 25
LONGEST_CHOICE = 100


class FromTheStore(Suggest):
    """Marks an admin command's input whose suggestions lie outside the running encounter."""

    def __init__(self, find: Callable[[Transaction, Typed], Iterable[str]]) -> None:
        super().__init__(lambda _scene, _typed: ())
        self.find = find


def mark_of(declared: type[Inputs], option: str) -> Suggest:
    return next(each.suggest for each in declared.options() if each.name == option and each.suggest)


def suggest(
    declared: type[Inputs], option: str, text: str, typed: Typed, transaction: Transaction
) -> list[str]:
    """The likeliest ways to finish the text. In a list, they finish its last name."""
    mark = mark_of(declared, option)
    actors = (each.name for each in declared.options() if isinstance(each.suggest, Actor))
    typed = {**typed, ACTOR: typed.get(next(actors, ""))}
    stored = isinstance(mark, FromTheStore) and mark.find(transaction, typed)
    names = stored or mark.source(transaction.scene, typed)
    before, comma, last = text.rpartition(",") if mark.many else ("", "", text)
    fitting = [name for name in dict.fromkeys(names) if fold(last) in fold(name)]
    fitting.sort(key=lambda name: (fold(name) != fold(last), not begins(name, last)))
    texts = [f"{before}, {name}" if comma else name for name in fitting]
    return [text for text in texts if length(text) <= LONGEST_CHOICE][:MOST_SUGGESTIONS]
