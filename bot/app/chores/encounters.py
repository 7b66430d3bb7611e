"""Showing an encounter, ending it and resuming it."""

from collections.abc import Sequence
from typing import Annotated

from bot.app import chronicle
from bot.app.chores import archive
from bot.app.chores.archive import Earlier
from bot.app.chores.confirming import AsksFirst
from bot.app.chores.report import Report
from bot.app.transaction import Chore, Transaction
from bot.render.encounter.board import board
from bot.render.notices import Announcement, Whisper
from bot.render.post import Button, Post, say
from bot.render.text import escape, names
from bot.store import channels
from rules.basics.refusal import Refusal
from rules.campaign.missing import Missing
from rules.engine.endings import verdict_on
from rules.engine.events import Event
from rules.engine.inputs import Unlisted, between
from rules.engine.orders import Manner
from rules.games.shared.hiding import RevealUnits
from rules.leading.calls import call_of
from rules.leading.order_of_play import LEAD
from rules.rulebook import REFEREE
from rules.state.encounter import Encounter
from rules.state.unit import Unit


def stop(transaction: Transaction) -> list[Event]:
    """End the running encounter, if there is one. Waiting decisions first take their defaults."""
    if (record := transaction.running) is None:
        return []
    transaction.reload()
    scene, before = transaction.scene, chronicle.standing(transaction)
    events = REFEREE.take_defaults(scene)
    if events:
        transaction.save_scene()
        chronicle.note_turning_points(transaction, before, [])
    chronicle.close_chapter(transaction, record)
    transaction.ledger.dismiss(record.id)
    record.running = False
    transaction.save_document(record, record.document)
    return [event for event in events if scene.gm or not event.holds_a_secret]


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


class End(AsksFirst, verb="encounter end"):
    """GM: end the encounter, with a report."""

    checks: Unlisted[bool] = False
    """Whether it asks first unless the fight is settled, as a button must"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        scene = transaction.scene
        scene.require_gm("end the encounter")
        record = transaction.require_running()
        if self.checks and not LEAD.due(scene).verdict:
            warning = "The fight is not settled. `/encounter resume` can reopen it."
            if question := self.ask_first(record.id, warning, "End it now"):
                return question
        elif self.checks and _goes_on_unseen(scene.encounter):
            return [Whisper(_not_over(scene.encounter))]
        defaults = stop(transaction)
        asked = {event.person.id for event in defaults if isinstance(event, Missing)}
        aboard = (
            p for u in transaction.scene.encounter.units for p in transaction.scene.party.aboard(u)
        )
        missing = [Missing(p) for p in aboard if p.fate == "missing" and p.id not in asked]
        return [*defaults, *Report(transaction, record).at_the_end(), *missing]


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


class Resume(AsksFirst, verb="encounter resume"):
    """Reopen an encounter that has ended."""

    encounter: Earlier | None = None
    """Which one. By default your last"""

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
            if question := self.ask_before_replacing(running, "End it and resume"):
                return question
        defaults = stop(transaction)
        transaction.channel.latest = record
        channels.save_channel(transaction.db, transaction.channel)
        record.running = True
        transaction.revive(record, record.document)
        transaction.reload()
        name = escape(transaction.scene.encounter.name)
        return [*defaults, Announcement(say(f"**{name}** resumes."))]
