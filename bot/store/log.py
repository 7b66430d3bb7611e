"""The log: what was said of each action, to whom, and what its buttons do."""

from typing import Any, Literal

from pydantic import BaseModel, field_serializer, field_validator

from bot.store.draft import Draft
from rules.campaign.checks import CheckResult
from rules.engine.orders import Order
from rules.formats.versions import VERSION, stamped

_IDS_A_SECOND = 1000 << 22
"""One of Discord's ids is a time in milliseconds, followed by 22 other bits."""
_MOST_IN_A_MESSAGE = 200
"""More entries than a message has room for."""

OUTDATED = Order(verb="outdated")
"""What an earlier release's button holds, since its move's inputs may have changed."""


class StoredButton(BaseModel):
    order: Order
    once: bool
    face: tuple[str, Literal["secondary", "primary", "danger"]] | None = None
    """Its label and style, if it may be shown again by `/redo` or on a form."""
    public: bool = False
    asks: tuple[str, ...] = ()
    """The inputs that a form asks for before the order is given."""

    @field_validator("order", mode="before")
    @classmethod
    def _of_this_version(cls, order: object) -> object:
        if not isinstance(order, dict):
            return order
        fields = dict(order)
        return fields if fields.pop("version", None) == VERSION else OUTDATED

    @field_serializer("order")
    def _stamped(self, order: Order) -> dict[str, Any]:
        return stamped(vars(order))


class LogEntry(BaseModel):
    id: int
    """The id of the interaction, so that one delivered twice is recognised."""
    encounter: int | None
    user: int
    user_name: str
    verb: str
    turn: int
    public: str
    secret: str
    """For the GMs of its encounter, or outside one for its user."""
    public_details: str
    secret_details: str
    buttons: list[StoredButton]
    recap: str = ""
    """What its public message said of how things stand, for when more news is added to that."""
    above: int | None = None
    """The entry whose message it was added to, in place of having one of its own."""
    shown: list[tuple[str, str]] = []
    """The label and the id of each button on its public message, in order."""
    goes: list[str] = []
    """The keys of what its call awaited."""
    retractable: bool = False
    """Whether its player may take it back: it rolled no die, and showed nothing."""
    rehearsal: bool = False
    """Whether it was part of one, so that its buttons must never reach the real game."""
    rolls: list[CheckResult] = []
    """Those that it added to a GM's request."""


def append(db: Draft, channel: int, entry: LogEntry, button: str | None) -> None:
    db.write(
        "insert into log (id, channel, encounter, button, entry) values (?, ?, ?, ?, ?)",
        [entry.id, channel, entry.encounter, button, entry.model_dump_json()],
    )


def find(db: Draft, channel: int, id: int) -> LogEntry | None:
    row = db.read("select entry from log where id = ? and channel = ?", [id, channel]).first()
    return row and LogEntry.model_validate_json(row[0])


def forget_prompts(db: Draft, channel: int, user: int, verb: str) -> None:
    """Erase a user's entries that only asked them to confirm an order, which may be large."""
    db.write(
        """delete from log where channel = ? and json_extract(entry, '$.user') = ?
        and json_extract(entry, '$.verb') = ? and json_extract(entry, '$.public') = ''""",
        [channel, user, verb],
    )


def last_public(db: Draft, channel: int, encounter: int) -> int | None:
    row = db.read(
        """select id from log where channel = ? and encounter = ?
        and json_extract(entry, '$.public') != '' order by id desc limit 1""",
        [channel, encounter],
    ).first()
    return row and int(row[0])


def of_one_message(db: Draft, channel: int, entry: LogEntry) -> list[LogEntry]:
    """The entries of the message that shows this one, from its top to its foot."""
    while entry.above and (above := find(db, channel, entry.above)):
        entry = above
    # Only the newest message is added to, so its entries come next. Two that crossed may be in
    # either order.
    below = dict(
        db.read(
            """select json_extract(entry, '$.above'), id from log
            where channel = ? and encounter = ? and id > ?
            and json_extract(entry, '$.public') != '' order by id limit ?""",
            [channel, entry.encounter, entry.id, _MOST_IN_A_MESSAGE],
        )
    )
    entries = [entry]
    while (id := below.get(entries[-1].id)) and (found := find(db, channel, id)):
        entries.append(found)
    return entries


def is_spent(db: Draft, button: str) -> bool:
    """Whether a click on this button did something that still stands."""
    return bool(db.read("select 1 from log where button = ? and not undone", [button]).first())


def answers(db: Draft, request: int) -> list[LogEntry]:
    """The entries that have added to a request and still stand, in order.

    Their taps' keys start with `ask:<request>:`. Since `;` follows `:`, the index can find them.
    """
    rows = db.read(
        "select entry from log where button > ? and button < ? and not undone order by id",
        [f"ask:{request}:", f"ask:{request};"],
    )
    return [LogEntry.model_validate_json(entry) for (entry,) in rows]


def mark_undone(db: Draft, id: int, *, undone: bool) -> None:
    db.write("update log set undone = ? where id = ?", [undone, id])


def entries(db: Draft, channel: int, encounter: int) -> list[tuple[LogEntry, bool]]:
    """An encounter's entries in order, each with whether it has been undone."""
    rows = db.read(
        "select entry, undone from log where channel = ? and encounter = ? order by id",
        [channel, encounter],
    )
    return [(LogEntry.model_validate_json(entry), bool(undone)) for entry, undone in rows]


def last_active(db: Draft, seconds: int) -> list[tuple[int, int]]:
    """The channels and encounters that saw something public in the log's last few seconds."""
    rows = db.read(
        """select distinct channel, encounter from log
        where id >= (select max(id) from log) - ?
        and encounter is not null and json_extract(entry, '$.public') != ''""",
        [seconds * _IDS_A_SECOND],
    )
    return list(rows)
