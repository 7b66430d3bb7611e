"""Finding a scenario among those that the caller may know of."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated

from bot.app.suggestions import FromTheStore
from bot.app.transaction import Transaction
from bot.store import scenarios
from bot.store.scenarios import Saved
from rules.basics.names import NAME_LENGTH, fold, matches
from rules.basics.refusal import Refusal, listing, quote
from rules.engine.suggestions import Typed
from rules.state.encounter import Encounter


def known(transaction: Transaction) -> list[Saved]:
    """One that was the GMs' is not its author's once they are no GM.

    Two can have one name, as after two campaigns were joined. The later is then numbered.
    """
    ledger, user = transaction.ledger, transaction.caller.user
    saved = scenarios.saved(transaction.db, ledger.id) if ledger.id else []
    shown = [each for each in saved if ledger.charter.shows(each, user)]
    shown = [each for each in shown if user in ledger.charter.gms or not each.shared]
    taken, found = {fold(each.name) for each in shown}, dict[str, Saved]()
    for each in shown:
        name = each.name
        if fold(name) in found:
            numbered = (f"{each.name[: NAME_LENGTH - 3]} {number}" for number in count(2))
            name = next(n for n in numbered if fold(n) not in taken and fold(n) not in found)
        found[fold(name)] = each.model_copy(update={"name": name})
    return [*found.values()]


def find(transaction: Transaction, typed: str) -> Encounter | None:
    """None if the name is the catalogue's. A saved one wins, unless it only starts that way."""
    names = {each.name: each for each in known(transaction)}
    if not names:
        return None
    everything = dict.fromkeys([*names, *transaction.scene.catalogue.scenarios])
    found = matches(typed, everything, lambda name: [name])
    if not found:
        raise Refusal(f"There is no scenario called {quote(typed)}. Try {listing(everything)}.")
    if fold(found[0]) != fold(typed) and found[1:]:
        raise Refusal(f"{quote(typed)} could be {listing(found)}. Say which scenario.")
    return scenarios.encounter(transaction.db, names[found[0]]) if found[0] in names else None


def is_secret_homebrew(transaction: Transaction, typed: str | None) -> bool:
    plan = transaction.scene.catalogue.scenario(typed) if typed else None
    return bool(plan) and any(
        e.secret and plan in e.library.scenarios for e in transaction.homebrew()
    )


def _saved(transaction: Transaction, _typed: Typed) -> Iterable[str]:
    return [each.name for each in known(transaction)]


def _all(transaction: Transaction, typed: Typed) -> Iterable[str]:
    return [*_saved(transaction, typed), *transaction.scene.catalogue.scenarios]


SavedScenario = Annotated[str, FromTheStore(_saved)]
AnyScenario = Annotated[str, FromTheStore(_all)]
