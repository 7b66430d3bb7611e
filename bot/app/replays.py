"""Keeping each turn of a fight on a map, for its replays."""

from bot.app.transaction import Transaction, encounter_of
from bot.render.pictures.replay import replay
from bot.render.post import Picture
from bot.render.reply import Reply
from bot.store import past_turns
from bot.store.channels import Record
from bot.store.documents import dump, load
from rules.engine.turn_order import Due
from rules.state.encounter import Encounter
from rules.state.traces import Traces


def keep_a_finished_turn(transaction: Transaction, reply: Reply, turn: int) -> None:
    """If an order has ended that turn. It must come before the order's changes are stored.

    The call that ends a turn has its replay. If the GM did not wait for that call, this reply has.
    """
    record, now = transaction.running, transaction.scene.encounter
    if not (record and 0 < turn < now.turn and now.is_mapped):
        return
    ended = encounter_of(transaction.db, record).view(gm=False)
    # The timers that end a turn may have moved and fired too.
    ended.traces = Traces(now=now.view(gm=False).traces.last.model_copy(deep=True))
    ended.traces.forget({unit.id for unit in now.units} - {unit.id for unit in ended.units})
    past_turns.put(transaction.db, record.id, turn, dump(ended))
    if ended.traces.now and record.seats.called != Due(turn).keys:
        reply.public.files.append(replay([ended]))


def whole_fight(transaction: Transaction, record: Record, final: Encounter) -> list[Picture]:
    """`final` is the players' view. A fight in which nothing moved or fired has no replay."""
    turns = [*map(load, past_turns.before(transaction.db, record.id, final.turn)), final]
    played = [view for view in turns[:-1] if view.traces.now]
    return [replay([*played, final])] if final.is_mapped and (played or final.traces.now) else []
