"""The two jobs that the dispatcher gives the runner: to look at a table, and to change one."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from bot.app.caller import Caller
from bot.app.orders.handling import is_slow_table
from bot.app.transaction import LARGE, Transaction
from bot.render.reply import Reply
from bot.store import log
from bot.store.draft import Draft

T = TypeVar("T")
Work = Callable[[Transaction], T]


@dataclass(frozen=True)
class Done:
    """What is left to do on Discord once a change is on the disk."""

    reply: Reply
    by_a_gm: bool
    stale_boards: list[int]
    slow_table: bool
    """Whether the channel's next change will be slow, whatever it is."""


def look(caller: Caller, source: Random, work: Work[T], db: Draft) -> T:
    return work(Transaction(db, caller, source))


def change(caller: Caller, source: Random, work: Work[Reply], db: Draft) -> Done | None:
    """Discord may deliver an interaction twice. The second time, nothing is done."""
    if log.find(db, caller.channel, caller.interaction):
        return None
    transaction = Transaction(db, caller, source)
    reply, running = work(transaction), transaction.running
    slow = running and (len(running.document) > LARGE or is_slow_table(transaction.scene))
    by_a_gm = transaction.is_gm_of(transaction.channel.latest)
    return Done(reply, by_a_gm, transaction.stale_boards, bool(slow))
