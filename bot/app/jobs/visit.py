"""The two jobs that the dispatcher gives the runner: to look at a table, and to change one."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from bot.app.caller import Caller
from bot.app.transaction import LARGE, Transaction
from bot.render.reply import Reply
from bot.store import log, recent
from bot.store.draft import Draft

T = TypeVar("T")
Work = Callable[[Transaction], T]


@dataclass(frozen=True)
class Done:
    """What is left to do on Discord once a change is on the disk."""

    reply: Reply
    by_a_gm: bool
    stale_boards: list[int]
    abandoned_board: int | None


def look(caller: Caller, source: Random, work: Work[T], db: Draft) -> T:
    return work(Transaction(db, caller, source))


def change(caller: Caller, source: Random, work: Work[Reply], db: Draft) -> Done | None:
    """Discord may deliver an interaction twice. The second time, nothing is done."""
    if log.find(db, caller.channel, caller.interaction):
        return None
    transaction = Transaction(db, caller, source, recent.take)
    reply = work(transaction)
    if transaction.written and len(transaction.written[0]) <= LARGE:
        recent.keep(*transaction.written)
    by_a_gm = transaction.is_gm_of(transaction.channel.latest)
    return Done(reply, by_a_gm, transaction.stale_boards, transaction.abandoned_board)
