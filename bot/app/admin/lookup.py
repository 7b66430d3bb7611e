"""Finding one of a channel's encounters, or a scenario that the caller may know of."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Annotated

from bot.app.suggestions import FromTheStore
from bot.app.transaction import Transaction
from bot.store import channels, scenarios
from bot.store.channels import Record
from bot.store.documents import name_in
from bot.store.scenarios import Saved
from rules.basics.names import NAME_LENGTH, choose, fold, matches
from rules.basics.refusal import Refusal, listing, quote
from rules.engine.suggestions import Typed
from rules.state.encounter import Encounter

MOST_NAMED = 25
_NUMBERED = re.compile(r"(?:.*#)?([0-9]{1,9})")


def find_encounter(transaction: Transaction, typed: str | None) -> Record:
    """By name or number. With neither, the latest if the caller is in it, or else their last."""
    latest, user = transaction.require_latest(), transaction.caller.user
    if typed is None and user in (*latest.seats.gms, *latest.seats.claims.values()):
        return latest
    held = channels.encounters(transaction.db, transaction.channel.id)
    if typed is None:
        id = next((id for id, seats in reversed(held) if user in seats.gms), latest.id)
    elif (number := _NUMBERED.fullmatch(typed.strip())) and 0 < int(number[1]) <= len(held):
        id = held[int(number[1]) - 1][0]
    else:
        id = choose(typed, _labelled(transaction), "encounter")
    return latest if id == latest.id else channels.load_record(transaction.db, id) or latest


def _labelled(transaction: Transaction) -> dict[str, int]:
    """The caller's own come first, and the newest first. `#1` is the channel's oldest."""
    held = list(enumerate(channels.encounters(transaction.db, transaction.channel.id), 1))
    held.sort(key=lambda each: (transaction.caller.user in each[1][1].gms, each[0]), reverse=True)
    records = [(n, channels.load_record(transaction.db, id)) for n, (id, _) in held[:MOST_NAMED]]
    return {f"{name_in(record.document)} #{n}": record.id for n, record in records if record}


def _sides(transaction: Transaction, typed: Typed) -> Iterable[str]:
    return transaction.scene_of(find_encounter(transaction, typed.get("encounter"))).view.sides


Earlier = Annotated[str, FromTheStore(lambda transaction, _typed: _labelled(transaction))]
EarlierSide = Annotated[str, FromTheStore(_sides)]


def known_scenarios(transaction: Transaction) -> list[Saved]:
    """The saved scenarios that the caller may use. An author who is no longer a GM loses access.

    Two can have one name, as after two campaigns were joined. The later is then numbered.
    """
    records, user = transaction.records, transaction.caller.user
    saved = scenarios.saved(transaction.db, records.id) if records.id else []
    shown = [each for each in saved if records.campaign.shows(each, user)]
    shown = [each for each in shown if user in records.campaign.gms or not each.shared]
    taken, found = {fold(each.name) for each in shown}, dict[str, Saved]()
    for each in shown:
        name = each.name
        if fold(name) in found:
            numbered = (f"{each.name[: NAME_LENGTH - 3]} {number}" for number in count(2))
            name = next(n for n in numbered if fold(n) not in taken and fold(n) not in found)
        found[fold(name)] = each.but(name=name)
    return [*found.values()]


def find_scenario(transaction: Transaction, typed: str) -> Encounter | None:
    """A saved scenario, or None if the name is the catalogue's. A saved one wins a tie."""
    names = {each.name: each for each in known_scenarios(transaction)}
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
    if not typed:
        return False
    plan = transaction.scene.catalogue.scenario(typed)
    return any(entry.secret and plan in entry.library.scenarios for entry in transaction.homebrew())


def _saved(transaction: Transaction, _typed: Typed) -> Iterable[str]:
    return [each.name for each in known_scenarios(transaction)]


def _all(transaction: Transaction, typed: Typed) -> Iterable[str]:
    return [*_saved(transaction, typed), *transaction.scene.catalogue.scenarios]


SavedScenario = Annotated[str, FromTheStore(_saved)]
AnyScenario = Annotated[str, FromTheStore(_all)]
