"""Showing an encounter, ending it and resuming it."""

from collections.abc import Sequence
from typing import Annotated

from bot.app import chronicle
from bot.app.chores import archive
from bot.app.chores.archive import Earlier
from bot.app.chores.confirming import confirm_replacing
from bot.app.chores.report import Report
from bot.app.transaction import Chore, Transaction
from bot.render.encounter.board import board
from bot.render.notices import Announcement, Whisper
from bot.render.post import Button, Post, say
from bot.render.text import escape, names
from bot.store import channels
from bot.store.channels import Record
from rules.basics.refusal import Refusal
from rules.engine.endings import verdict_on
from rules.engine.events import Event
from rules.engine.inputs import Unlisted, between
from rules.engine.orders import Manner
from rules.games.shared.hiding import RevealUnits
from rules.leading.calls import call_of
from rules.state.encounter import Encounter
from rules.state.unit import Unit


def stop(transaction: Transaction, record: Record) -> None:
    chronicle.close_chapter(transaction, record)
    record.running = False
    transaction.save_document(record, record.document)
    transaction.ledger.seat(record.id, set())


class ShowBoard(Chore, verb="encounter show", manner=Manner(read_only=True)):
    """Show the board."""

    page: Annotated[int, between(0, 999)] = 0
    """Which page of a large fight"""
    hidden: bool = False
    """GM: show it privately, with the hidden units"""
    public: Unlisted[bool] = True

    def run(self, transaction: Transaction) -> Sequence[Event]:
        record, scene = transaction.require_running(), transaction.scene
        if self.hidden:
            scene.require_gm("see hidden units")
        view, call = scene.encounter.view(gm=self.hidden), call_of(scene, suggest=False)
        post = board(view, record.seats, call, record.id, self.page, gm=self.hidden)
        return [Announcement(post) if self.public and not self.hidden else Whisper(post)]


class End(Chore, verb="encounter end"):
    """GM: end the encounter, with a report."""

    by_verdict: Unlisted[bool] = False
    """Whether it is because the call said that the fight is settled"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        transaction.scene.require_gm("end the encounter")
        record, encounter = transaction.require_running(), transaction.scene.encounter
        if self.by_verdict and _goes_on_unseen(encounter):
            return [Whisper(_not_over(encounter))]
        stop(transaction, record)
        return Report(transaction, record).at_the_end()


def _lurking(encounter: Encounter) -> list[Unit]:
    return [unit for unit in encounter.units if unit.hidden and unit.can_fight]


def _goes_on_unseen(encounter: Encounter) -> bool:
    """Whether hidden units undo the verdict that players see, or bring about another."""
    seen, whole = (verdict_on(each, turn_over=True) for each in (encounter.in_sight(), encounter))
    if whole is None or seen is None:
        return whole is None
    return bool(_lurking(encounter)) and (whole.reason, whole.unit) != (seen.reason, seen.unit)


def _not_over(encounter: Encounter) -> Post:
    """The call would only bring the GM back here, so this has the blue button that moves on."""
    hidden = _lurking(encounter)[:6]
    order = RevealUnits.order(unit=", ".join(unit.name for unit in hidden)).pinned(*hidden)
    reveal = [Button("Reveal and fight on", order, "primary")] if hidden else []
    return say(
        f"The fight is not over while these are hidden: {names(hidden)}.",
        buttons=[*reveal, Button("End it anyway", End.order(), "danger")],
    )


class Resume(Chore, verb="encounter resume"):
    """Reopen an encounter that has ended."""

    encounter: Earlier | None = None
    """Which one. By default your last"""
    sure: Unlisted[bool] = False

    def run(self, transaction: Transaction) -> Sequence[Event]:
        record, caller = archive.find(transaction, self.encounter), transaction.caller
        transaction.ledger.require_may_run("resume an encounter")
        if record.running:
            raise Refusal("The encounter is still running. /encounter show gives the board.")
        if not (transaction.is_gm_of(record) or caller.manages_channel):
            raise Refusal("Only its GM or someone with Manage Channels can resume an encounter.")
        if running := transaction.running:
            if not (transaction.is_gm_of(running) or caller.manages_channel):
                raise Refusal(
                    "Someone else's encounter is running here. Ask them to end it, or take yours "
                    "to a thread with /encounter export and /encounter import."
                )
            if not self.sure:
                return [confirm_replacing(self, "End it and resume")]
            stop(transaction, running)
        transaction.channel.latest = record
        channels.save_channel(transaction.db, transaction.channel)
        record.running = True
        transaction.revive(record, record.document)
        transaction.reload()
        return [Announcement(say(f"**{escape(transaction.scene.encounter.name)}** resumes."))]
