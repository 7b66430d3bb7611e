"""`/encounter log`: the report so far, and the whole log as a file."""

from bot.render.outcome import Reply
from bot.render.post import File, say
from bot.render.text import plain
from bot.sitting import Sitting, chore
from bot.store import channels, log


@chore("encounter log")
def show_log(sitting: Sitting) -> Reply:
    record = sitting.require_latest()
    return Reply(private=say("The whole log is attached.", files=[log_file(sitting, record)]))


def log_file(sitting: Sitting, record: channels.Record) -> File:
    gm, lines = sitting.is_gm_of(record), []
    for entry, undone in log.entries(sitting.db, sitting.channel.id, record.id):
        if text := "\n".join(filter(None, [entry.public, entry.secret if gm else ""])):
            lines += [
                f"[turn {entry.turn}] {entry.user_name}{' (undone)' * undone}",
                plain(text),
                "",
            ]
    return File("log.txt", "\n".join(lines).encode())
