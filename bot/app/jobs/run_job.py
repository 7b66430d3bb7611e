"""The jobs that are given to the runner: to look at a table, to change one, and to draw a board."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from bot.app.caller import Caller
from bot.app.orders.handling import is_slow_table
from bot.app.transaction import LARGE, Transaction, encounter_of
from bot.render.encounter.board import board, closed_board
from bot.render.post import Post
from bot.render.reply import Reply
from bot.store import channels, log
from bot.store.channels import Record
from bot.store.draft import Draft
from rules.basics.dice import Dice
from rules.engine.scene import Scene
from rules.turns.calls import call_of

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
    awaited: list[str]
    """The keys of what the latest call awaits."""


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
    awaited = running.seats.called if running else []
    return Done(reply, by_a_gm, transaction.stale_boards, bool(slow), awaited)


def draw_board(channel: int, encounter: int, db: Draft) -> tuple[Record, Post] | None:
    record = channels.load_record(db, encounter)
    if record is None:
        return None
    view = encounter_of(db, record).view(gm=False)
    if not record.running:
        return record, closed_board(view)
    house = channels.load_channel(db, channel).house
    call = call_of(Scene(Dice(Random(0)), view, house, record.seats), suggest=False)
    return record, board(view, record.seats, call, record.id)
