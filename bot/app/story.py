"""Writing a campaign's story as it is played, and reading it back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.transaction import Transaction
from bot.render.campaign.story import NO_LOSS, ending_of
from bot.store import campaigns, channels, stories
from bot.store.channels import Record
from bot.store.stories import Row
from rules.analysis import after_action
from rules.analysis.after_action import Standing
from rules.basics.refusal import Refusal
from rules.engine.endings import turns_fought
from rules.engine.events import Audience, Event
from rules.state.campaign import (
    LONGEST_HISTORY,
    MOST_HISTORY,
    NOTE_LENGTH,
    Chapter,
    Moment,
    Note,
    Passage,
)
from rules.state.encounter import Encounter
from rules.turns.goes import TURN_ORDER

_ROOM_TO_END = 1000
"""What is kept free at the end of a full story, for the chapters of fights that are running."""


def standing(transaction: Transaction) -> Standing | None:
    """None where no story is being kept."""
    return after_action.standing(transaction.scene) if _is_kept(transaction) else None


def _is_kept(transaction: Transaction) -> bool:
    records, record = transaction.records, transaction.running
    return bool(records.id) and not (records.rehearsing or (record and record.seats.solo))


def require_room(transaction: Transaction, most: int = MOST_HISTORY) -> None:
    """Nothing is ever dropped from a story, so a full one is added to no further."""
    records = transaction.records
    if (
        records.id
        and not records.prep
        and stories.count_history(transaction.db, records.id) >= most
    ):
        raise Refusal(
            f"The story of {records.campaign.name} is full, at {most:,} fights and turning points.",
            "Keep its /campaign export, take older fights out of a copy, and import that.",
        )


def note_turning_points(
    transaction: Transaction, before: Standing | None, told: Sequence[tuple[Event, Audience]]
) -> None:
    if before is None:
        return
    if points := [*after_action.turning_points(transaction.scene, before, told)]:
        require_room(transaction, LONGEST_HISTORY - _ROOM_TO_END - len(points))
    for point in points:
        note(transaction, point)


def note(transaction: Transaction, point: after_action.TurningPoint) -> None:
    records, caller, record = transaction.records, transaction.caller, transaction.running
    moment = Moment(
        deed=point.deed,
        who=point.who[:NOTE_LENGTH],
        cause=point.cause[:NOTE_LENGTH] if point.cause else None,
        secret=point.secret,
        crew=point.crew,
        turns=point.turns,
        turn=transaction.scene.encounter.turn,
        # Not even its roller may read a player's hidden roll.
        author=record.seats.gms[0] if record else caller.user,
        shared=bool(records.campaign.gms),
    )
    row = Row(caller.interaction, record.id if record else None, moment)
    stories.add(transaction.db, records.require(), row)


def mark_undone(transaction: Transaction, entry: int, *, undone: bool) -> None:
    if _is_kept(transaction):
        stories.mark_undone(transaction.db, transaction.records.require(), entry, undone=undone)


def publish(transaction: Transaction, entry: int) -> None:
    """A hidden roll has been revealed, and so has any Setback in it."""
    if (campaign_id := transaction.records.id) and not transaction.records.prep:
        for row in stories.rows(transaction.db, campaign_id, entry):
            if isinstance(row.told, Moment) and row.told.deed == "setback" and row.told.secret:
                told = row.told.but(secret=False)
                stories.add(transaction.db, campaign_id, row._replace(told=told))


def _was_fought(encounter: Encounter) -> bool:
    """A player character who is down, but whom nobody here has hurt, came in that way."""
    return bool(encounter.turn) or any(u.lost and (u.harm or not u.crew) for u in encounter.units)


def _chapter(transaction: Transaction, record: Record, *, running: bool) -> Row:
    scene = transaction.scene_of(record)
    view = scene.encounter.view(gm=False)
    verdict = TURN_ORDER.due(replace(scene, running=True)).verdict
    ending = ending_of(view, verdict) if _was_fought(view) else ()
    if not (ending or running) and any(unit.harm for unit in view.units):
        ending = (NO_LOSS,)  # Even in free play, a hit makes it more than preparation.
    chapter = Chapter(
        name=view.name,
        turns=turns_fought(view),
        running=running,
        ending=ending,
        author=record.seats.gms[0],
        shared=bool(transaction.records.campaign.gms),
    )
    return Row(record.id, record.id, chapter)


def close_chapter(transaction: Transaction, record: Record) -> None:
    if _is_kept(transaction):
        db, campaign_id = transaction.db, transaction.records.require()
        stories.remove(db, campaign_id, record.id, "fight")
        stories.add(db, campaign_id, _chapter(transaction, record, running=False))


def _rows(transaction: Transaction) -> list[Row]:
    """With a chapter, as it now stands, for each fight that is running."""
    db, campaign_id = transaction.db, transaction.records.require()
    live = {}
    for channel, link in campaigns.links_to(db, campaign_id).items():
        record = None if link.prep else channels.load_channel(db, channel).latest
        if record and record.running and not (record.seats.solo or record.seats.rehearsal):
            live[record.id] = _chapter(transaction, record, running=True)
    stored = stories.rows(db, campaign_id)
    kept = [row for row in stored if row.entry not in live or row.told.kind != "fight"]
    return sorted([*live.values(), *kept], key=lambda row: row.entry)


def passages(transaction: Transaction, *, secrets: bool) -> list[Passage]:
    """The story as the table knows it, or with the secrets that the caller may read.

    A passage is one fight with all that happened in it, or all that happened between two.
    """
    campaign, user = transaction.records.campaign, transaction.caller.user
    rows = _rows(transaction)
    unseen = {row.entry for row in rows if isinstance(row.told, Chapter) and row.told.secret}
    fights = {row.entry for row in rows if isinstance(row.told, Chapter)}
    parts: dict[object, tuple[Chapter | None, list[Note | Moment]]] = {}
    between = object()  # The key of the passage that follows the latest fight.
    for entry, fight, told in rows:
        if isinstance(told, Moment) and fight and (fight in unseen or fight not in fights):
            told = told.but(secret=True)  # noqa: PLW2901
        if told.secret and not (secrets and campaign.shows(told, user)):
            continue
        if not isinstance(told, Chapter):
            parts.setdefault(fight if fight in parts else between, (None, []))[1].append(told)
        elif told.turns or told.ending or told.running:  # Or it was only set up, as prep is.
            parts[entry], between = (told, []), object()
    return [Passage(fight=fight, lines=_once_each(lines)) for fight, lines in parts.values()]


def _once_each(lines: list[Note | Moment]) -> tuple[Note | Moment, ...]:
    """A Setback that was revealed is told once, and not also as a secret."""
    setbacks = [line for line in lines if isinstance(line, Moment) and line.deed == "setback"]
    told = {line.but(secret=True) for line in setbacks if not line.secret}
    kept = []
    for line in lines:
        if line not in told:
            kept.append(line)
        if isinstance(line, Moment) and line.deed == "setback":
            told.add(line)
    return tuple(kept)
