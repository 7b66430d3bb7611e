"""Finding one of a channel's encounters, whoever has started another since."""

import re
from collections.abc import Iterable
from typing import Annotated

from bot.app.suggestions import FromTheStore
from bot.app.transaction import Transaction
from bot.store import channels
from bot.store.channels import Record
from bot.store.documents import name_in
from rules.basics.names import choose
from rules.engine.suggestions import Typed

MOST_NAMED = 25
_NUMBERED = re.compile(r"(?:.*#)?([0-9]{1,9})")


def find(transaction: Transaction, typed: str | None) -> Record:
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
    return transaction.scene_of(find(transaction, typed.get("encounter"))).view.sides


Earlier = Annotated[str, FromTheStore(lambda transaction, _typed: _labelled(transaction))]
EarlierSide = Annotated[str, FromTheStore(_sides)]
