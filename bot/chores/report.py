"""The after-action report, with the whole log as a file."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby
from zipfile import ZIP_DEFLATED, ZipFile

from bot.render.outcome import Reply
from bot.render.post import File, Post, say
from bot.render.report import brief_report, full_report, length
from bot.render.text import dotted, escape, plain
from bot.sitting import Sitting, chore
from bot.store import log
from bot.store.channels import Record
from bot.store.log import Entry
from rules.state.encounter import Encounter

LARGEST_TEXT = 8 * 2**20
"""A longer log is zipped, since Discord takes files of 10 MiB."""

_MENTION = re.compile(r"<@([0-9]+)>")


@chore("encounter log")
def show_log(sitting: Sitting) -> Reply:
    record = sitting.require_latest()
    told = Report(sitting, record)
    return Reply(private=(sitting.is_gm_of(record) and told.secret_copy()) or told.open_copy())


class Report:
    def __init__(self, sitting: Sitting, record: Record) -> None:
        self._record = record
        self._encounter = Encounter.model_validate_json(record.document)
        self._entries = log.entries(sitting.db, sitting.channel.id, record.id)
        self._names = {entry.user: entry.user_name for entry, _ in self._entries}

    def open_copy(self) -> Post:
        view, claims = self._encounter.view(gm=False), self._record.seats.claims
        file = _attachment("log", self._text(gm=False))
        return say(self._title(), *brief_report(view, claims), files=[file])

    def secret_copy(self) -> Post | None:
        """The GM's copy, if it would say any more."""
        text, claims = self._text(gm=True), self._record.seats.claims
        if text == self._text(gm=False):
            return None
        return say(
            self._title(),
            *brief_report(self._encounter, claims),
            "-# The GM's copy, with hidden units and hidden rolls.",
            files=[_attachment("gm-log", text)],
        )

    def _title(self) -> str:
        state = "so far" if self._record.running else "has ended"
        return dotted(f"**{escape(self._encounter.name)}** {state}", length(self._encounter))

    def _text(self, *, gm: bool) -> str:
        report = full_report(self._encounter.view(gm=gm), self._record.seats.claims)
        text = "\n".join([self._title(), "", *report, "", *_log_lines(self._entries, gm=gm)])
        return plain(_MENTION.sub(self._name, text))

    def _name(self, mention: re.Match[str]) -> str:
        """Discord tells the bot a name only when that person acts."""
        return escape(self._names.get(int(mention[1]), "a player"))


def _log_lines(entries: Sequence[tuple[Entry, bool]], *, gm: bool) -> Iterator[str]:
    seen = [(entry, undone) for entry, undone in entries if entry.public or (gm and entry.secret)]
    for turn, group in groupby(seen, lambda pair: pair[0].turn):
        yield f"TURN {turn}" if turn else "FREE PLAY"
        for entry, undone in group:
            parts = {"": (entry.public, entry.public_details)}
            if gm:
                parts[" (secret)"] = entry.secret, entry.secret_details
            for mark, (text, details) in parts.items():
                if text:
                    yield f"{escape(entry.user_name)}{mark}{' (undone)' * undone}:"
                    yield from _indented(text, "  ")
                    yield from _indented(details, "    ")
            yield ""


def _indented(markdown: str, indent: str) -> list[str]:
    return [indent + line.removeprefix("-# ") for line in markdown.splitlines()]


def _attachment(name: str, text: str) -> File:
    content = text.encode()
    if len(content) <= LARGEST_TEXT:
        return File(f"{name}.txt", content)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.txt", content)
    return File(f"{name}.zip", packed.getvalue())
