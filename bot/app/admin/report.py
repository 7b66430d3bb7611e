"""The after-action report, with the whole log as a file."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby
from zipfile import ZIP_DEFLATED, ZipFile

from bot.app.admin import lookup
from bot.app.admin.lookup import Earlier
from bot.app.replays import whole_fight
from bot.app.transaction import AdminCommand, Transaction, encounter_of
from bot.render.encounter.report import brief_report, full_report
from bot.render.post import PLAY, File, Post, say
from bot.render.reply import Announcement, Whisper
from bot.render.text import bold, dotted, duration, escape, plain, small
from bot.render.turns.intentions import verdict_text
from bot.store import log
from bot.store.channels import Record
from bot.store.log import LogEntry
from rules.engine.endings import turns_fought
from rules.engine.events import Event
from rules.engine.orders import LOOK
from rules.turns.goes import TURN_ORDER

LARGEST_TEXT = 8 * 2**20
"""A longer log is zipped, since Discord takes files of 10 MiB."""

_SMALL = re.compile(r"^(> )?-# ")
_MENTION = re.compile(r"<@([0-9]+)>")


class ShowLog(AdminCommand, verb="encounter log", flags=LOOK):
    """Get the report so far and the whole log, privately."""

    encounter: Earlier | None = None
    """Which one. By default the one that you are in, or else your last"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        record = lookup.find_encounter(transaction, self.encounter)
        report = Report(transaction, record)
        return [Whisper(report.copy(gm=transaction.is_gm_of(record) and report.has_secrets))]


class Report:
    def __init__(self, transaction: Transaction, record: Record) -> None:
        self._transaction, self._record = transaction, record
        self._encounter = encounter_of(transaction.db, record)
        self._verdict = TURN_ORDER.due(transaction.scene_of(record)).verdict
        self._entries = log.entries(transaction.db, transaction.channel.id, record.id)
        authors = {entry.user: entry.user_name for entry, _ in self._entries}
        self._names = record.seats.names | authors

    @property
    def has_secrets(self) -> bool:
        hidden = any(unit.hidden for unit in self._encounter.units)
        return hidden or any(entry.secret for entry, _ in self._entries)

    def copy(self, *, gm: bool) -> Post:
        return say(
            self._title(),
            verdict_text(self._verdict) if self._verdict else None,
            *brief_report(self._encounter.view(gm=gm), self._record.seats.players),
            small("The GM's copy, with all that was hidden.") if gm else None,
            files=[_attachment("gm-log" if gm else "log", self._text(gm=gm))],
        )

    def at_the_end(self) -> Sequence[Event]:
        """The GM's copy repeats no line that the table has just been given."""
        public = self.copy(gm=False)
        private = self.copy(gm=True) if self.has_secrets else say()
        private.lines = [line for line in private.lines if line not in public.lines]
        public.buttons.append(PLAY)
        public.files += whole_fight(self._transaction, self._record, self._encounter.view(gm=False))
        if self._encounter.turn and not self._verdict:
            public.lines.append(small("It was not settled. `/encounter resume` reopens it."))
        return [Announcement(public), Whisper(private)]

    def _title(self) -> str:
        state = "so far" if self._record.running else "has ended"
        turns = turns_fought(self._encounter.in_sight())
        return dotted(f"{bold(self._encounter.name)} {state}", duration(turns))

    def _text(self, *, gm: bool) -> str:
        report = full_report(self._encounter.view(gm=gm), self._record.seats.players)
        text = "\n".join([self._title(), "", *report, "", *_log_lines(self._entries, gm=gm)])
        return plain(_MENTION.sub(self._name, text))

    def _name(self, mention: re.Match[str]) -> str:
        return escape(self._names.get(int(mention[1]), "a player"))


def _log_lines(entries: Sequence[tuple[LogEntry, bool]], *, gm: bool) -> Iterator[str]:
    seen = [(entry, undone) for entry, undone in entries if entry.public or (gm and entry.secret)]
    for turn, group in groupby(seen, lambda pair: pair[0].turn):
        yield f"TURN {turn}" if turn else "FREE PLAY"
        for entry, undone in group:
            parts = {"": (entry.public, entry.public_details)}
            if gm:
                parts[" (secret)"] = entry.secret, entry.secret_details
            for mark, (text, details) in parts.items():
                if text:
                    yield f"{escape(entry.user_name)}{mark}{' (undone)' if undone else ''}:"
                    yield from _indented(text, "  ")
                    yield from _indented(details, "    ")
            yield ""


def _indented(markdown: str, indent: str) -> list[str]:
    return [indent + _SMALL.sub(r"\1", line) for line in markdown.splitlines()]


def _attachment(name: str, text: str) -> File:
    content = text.encode()
    if len(content) <= LARGEST_TEXT:
        return File(f"{name}.txt", content)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.txt", content)
    return File(f"{name}.zip", packed.getvalue())
