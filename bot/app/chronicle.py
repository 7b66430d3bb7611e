"""Writing a campaign's story as it is played, and reading it back."""

from dataclasses import replace

from bot.app.transaction import Transaction
from bot.render.campaign.story import NO_LOSS, ending_of
from bot.store import campaigns, channels, log, story
from bot.store.channels import Record
from bot.store.story import Row
from rules.analysis import turning_points
from rules.analysis.turning_points import Standing
from rules.engine.referee import Outcome
from rules.leading.order_of_play import LEAD
from rules.state.campaign import NOTE_LENGTH, Chapter, Moment, Note, Passage
from rules.state.encounter import Encounter


def standing(transaction: Transaction) -> Standing | None:
    """None where no story is being kept."""
    is_kept = transaction.ledger.id and not transaction.scene.seats.solo
    return turning_points.standing(transaction.scene) if is_kept else None


def note_turning_points(
    transaction: Transaction, before: Standing | None, outcome: Outcome
) -> None:
    if before is None:
        return
    for point in turning_points.turning_points(transaction.scene, before, outcome.disclosure.told):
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
    if transaction.ledger.id:
        story.mark_undone(transaction.db, transaction.ledger.id, entry, undone=undone)


def publish(transaction: Transaction, entry: int) -> None:
    """A hidden roll has been revealed, and so has any Setback in it."""
    if campaign := transaction.ledger.id:
        for row in story.rows(transaction.db, campaign, entry):
            if isinstance(row.told, Moment) and row.told.deed == "setback" and row.told.secret:
                told = row.told.model_copy(update={"secret": False})
                story.add(transaction.db, campaign, row._replace(told=told))


def _was_fought(encounter: Encounter) -> bool:
    """A player character who is down, but whom nobody here has hurt, came in that way."""
    return bool(encounter.turn) or any(u.lost and (u.harm or not u.crew) for u in encounter.units)


def has_an_audience(
    transaction: Transaction, record: Record, encounter: Encounter, channel: int | None = None
) -> bool:
    """Whether players are there, or this is only a GM preparing in a channel of their own."""
    gms = {*record.seats.gms, *transaction.ledger.charter.gms}
    if _was_fought(encounter) and {*record.seats.claims.values()} - gms:
        return True
    here = channel in (None, transaction.channel.id) and transaction.caller.user not in gms
    return here or log.has_heard_from_others(transaction.db, channel or transaction.channel.id, gms)


def _chapter(transaction: Transaction, record: Record, channel: int, *, running: bool) -> Row:
    scene = transaction.scene_of(record)
    view, verdict = scene.encounter.view(gm=False), LEAD.due(replace(scene, running=True)).verdict
    ending = ending_of(view, verdict) if _was_fought(view) else ()
    if not (ending or running) and any(unit.harm for unit in view.units):
        ending = (NO_LOSS,)  # Even in free play, a hit makes it more than preparation.
    chapter = Chapter(
        name=view.name,
        turns=view.turn,
        running=running,
        ending=ending,
        secret=not has_an_audience(transaction, record, view, channel),
        author=record.seats.gms[0],
        shared=bool(transaction.ledger.charter.gms),
    )
    return Row(record.id, record.id, chapter)


def close_chapter(transaction: Transaction, record: Record) -> None:
    if (campaign := transaction.ledger.id) and not record.seats.solo:
        db = transaction.db
        row = _chapter(transaction, record, transaction.channel.id, running=False)
        story.remove(db, campaign, record.id, "fight")
        story.add(db, campaign, row)
        story.trim(db, campaign)


def _rows(transaction: Transaction) -> list[Row]:
    """With a chapter, as it now stands, for each fight that is running."""
    db, campaign = transaction.db, transaction.ledger.require()
    live = {}
    for channel in campaigns.channels_of(db, campaign):
        record = channels.load_channel(db, channel).latest
        if record and record.running and not record.seats.solo:
            live[record.id] = _chapter(transaction, record, channel, running=True)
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
    known = [line.model_copy(update={"secret": True}) for line in lines if not line.secret]
    return tuple(
        line
        for place, line in enumerate(lines)
        if isinstance(line, Note) or line.deed != "setback" or line not in (*known, *lines[:place])
    )
