"""Writing a campaign's story as it is played, and reading it back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.transaction import Transaction
from bot.render.campaign.story import NO_LOSS, ending_of
from bot.store import campaigns, channels, story
from bot.store.channels import Record
from bot.store.story import Row
from rules.analysis import turning_points
from rules.analysis.turning_points import Standing
from rules.basics.refusal import Refusal
from rules.engine.endings import turns_fought
from rules.engine.events import Audience, Event
from rules.leading.order_of_play import LEAD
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

_ROOM_TO_END = 1000
"""What is kept free at the end of a full story, for the chapters of fights that are running."""


def standing(transaction: Transaction) -> Standing | None:
    """None where no story is being kept."""
    return turning_points.standing(transaction.scene) if _is_kept(transaction) else None


def _is_kept(transaction: Transaction) -> bool:
    ledger, record = transaction.ledger, transaction.running
    return bool(ledger.id) and not (ledger.rehearsing or (record and record.seats.solo))


def require_room(transaction: Transaction, most: int = MOST_HISTORY) -> None:
    """Nothing is ever dropped from a story, so a full one is added to no further."""
    ledger = transaction.ledger
    if ledger.id and not ledger.prep and story.history(transaction.db, ledger.id) >= most:
        raise Refusal(
            f"The story of {ledger.charter.name} is full, at {most:,} fights and turning points.",
            "Keep its /campaign export, take older fights out of a copy, and import that.",
        )


def note_turning_points(
    transaction: Transaction, before: Standing | None, told: Sequence[tuple[Event, Audience]]
) -> None:
    if before is None:
        return
    if points := [*turning_points.turning_points(transaction.scene, before, told)]:
        require_room(transaction, LONGEST_HISTORY - _ROOM_TO_END - len(points))
    for point in points:
        note(transaction, point)


def note(transaction: Transaction, point: turning_points.Point) -> None:
    ledger, caller, record = transaction.ledger, transaction.caller, transaction.running
    moment = Moment(
        deed=point.deed,
        who=point.who[:NOTE_LENGTH],
        cause=point.cause[:NOTE_LENGTH] if point.cause else None,
        secret=point.secret,
        crew=point.crew,
        turn=transaction.scene.encounter.turn,
        # Not even its roller may read a player's hidden roll.
        author=record.seats.gms[0] if record else caller.user,
        shared=bool(ledger.charter.gms),
    )
    story.add(
        transaction.db,
        ledger.require(),
        Row(caller.interaction, record.id if record else None, moment),
    )


def mark_undone(transaction: Transaction, entry: int, *, undone: bool) -> None:
    if _is_kept(transaction):
        story.mark_undone(transaction.db, transaction.ledger.require(), entry, undone=undone)


def publish(transaction: Transaction, entry: int) -> None:
    """A hidden roll has been revealed, and so has any Setback in it."""
    if (campaign := transaction.ledger.id) and not transaction.ledger.prep:
        for row in story.rows(transaction.db, campaign, entry):
            if isinstance(row.told, Moment) and row.told.deed == "setback" and row.told.secret:
                told = row.told.model_copy(update={"secret": False})
                story.add(transaction.db, campaign, row._replace(told=told))


def _was_fought(encounter: Encounter) -> bool:
    """A player character who is down, but whom nobody here has hurt, came in that way."""
    return bool(encounter.turn) or any(u.lost and (u.harm or not u.crew) for u in encounter.units)


def _chapter(transaction: Transaction, record: Record, *, running: bool) -> Row:
    scene = transaction.scene_of(record)
    view, verdict = scene.encounter.view(gm=False), LEAD.due(replace(scene, running=True)).verdict
    ending = ending_of(view, verdict) if _was_fought(view) else ()
    if not (ending or running) and any(unit.harm for unit in view.units):
        ending = (NO_LOSS,)  # Even in free play, a hit makes it more than preparation.
    chapter = Chapter(
        name=view.name,
        turns=turns_fought(view),
        running=running,
        ending=ending,
        author=record.seats.gms[0],
        shared=bool(transaction.ledger.charter.gms),
    )
    return Row(record.id, record.id, chapter)


def close_chapter(transaction: Transaction, record: Record) -> None:
    if _is_kept(transaction):
        db, campaign = transaction.db, transaction.ledger.require()
        story.remove(db, campaign, record.id, "fight")
        story.add(db, campaign, _chapter(transaction, record, running=False))


def _rows(transaction: Transaction) -> list[Row]:
    """With a chapter, as it now stands, for each fight that is running."""
    db, campaign = transaction.db, transaction.ledger.require()
    live = {}
    for channel, link in campaigns.links_to(db, campaign).items():
        record = None if link.prep else channels.load_channel(db, channel).latest
        if record and record.running and not (record.seats.solo or record.seats.rehearsal):
            live[record.id] = _chapter(transaction, record, running=True)
    kept = [
        row for row in story.rows(db, campaign) if row.entry not in live or row.told.kind != "fight"
    ]
    return sorted([*live.values(), *kept], key=lambda row: row.entry)


def passages(transaction: Transaction, *, secrets: bool) -> list[Passage]:
    """The story as the table knows it, or with the secrets that the caller may read.

    A passage is one fight with all that happened in it, or all that happened between two.
    """
    charter, user = transaction.ledger.charter, transaction.caller.user
    rows = _rows(transaction)
    unseen = {row.entry for row in rows if isinstance(row.told, Chapter) and row.told.secret}
    fights = {row.entry for row in rows if isinstance(row.told, Chapter)}
    parts: dict[object, tuple[Chapter | None, list[Note | Moment]]] = {}
    between = object()  # The key of the passage that follows the latest fight.
    for entry, fight, told in rows:
        if isinstance(told, Moment) and fight and (fight in unseen or fight not in fights):
            told = told.model_copy(update={"secret": True})  # noqa: PLW2901
        if told.secret and not (secrets and charter.shows(told, user)):
            continue
        if not isinstance(told, Chapter):
            parts.setdefault(fight if fight in parts else between, (None, []))[1].append(told)
        elif told.turns or told.ending or told.running:  # Or it was only set up, as prep is.
            parts[entry], between = (told, []), object()
    return [Passage(fight=fight, lines=_once_each(lines)) for fight, lines in parts.values()]


def _once_each(lines: list[Note | Moment]) -> tuple[Note | Moment, ...]:
    """A Setback that was revealed is told once, and not also as a secret."""
    setbacks = [line for line in lines if isinstance(line, Moment) and line.deed == "setback"]
    told = {line.model_copy(update={"secret": True}) for line in setbacks if not line.secret}
    kept = []
    for line in lines:
        if line not in told:
            kept.append(line)
        if isinstance(line, Moment) and line.deed == "setback":
            told.add(line)
    return tuple(kept)
