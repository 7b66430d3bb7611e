"""What the buttons of each person's latest panel do. A new panel takes the last one's place."""

from pydantic import BaseModel

from bot.store.draft import Draft
from bot.store.log import StoredButton


class Panel(BaseModel):
    id: int
    """That of the interaction which drew it."""
    encounter: int | None
    page: StoredButton
    """The order that draws it again."""
    buttons: list[StoredButton]


def find(db: Draft, channel: int, user: int) -> Panel | None:
    sql = "select panel from panels where channel = ? and user = ?"
    row = db.read(sql, [channel, user]).first()
    return row and Panel.model_validate_json(row[0])


def put(db: Draft, channel: int, user: int, panel: Panel) -> None:
    values = [channel, user, panel.model_dump_json()]
    db.write("insert or replace into panels values (?, ?, ?)", values)
