"""Showing, ending, resuming and erasing an encounter, and naming its GMs."""

from collections.abc import Sequence
from typing import Annotated

from bot.app import story
from bot.app.admin import lookup
from bot.app.admin.confirming import AsksFirst
from bot.app.admin.lookup import Earlier
from bot.app.admin.report import Report
from bot.app.transaction import AdminCommand, Transaction
from bot.render.encounter.board import board
from bot.render.post import Button, Post, say
from bot.render.reply import Announcement, Erased, Whisper
from bot.render.text import escape, names
from bot.store import channels
from rules.basics.refusal import Refusal, count
from rules.campaign.fates import Missing, is_dying
from rules.engine.endings import verdict_on
from rules.engine.events import Event
from rules.engine.inputs import Unlisted, between
from rules.engine.orders import CommandFlags
from rules.games.shared.hiding import RevealUnits
from rules.rulebook import REFEREE
from rules.state.campaign import MOST_GMS
from rules.state.encounter import Encounter
from rules.state.unit import Unit
from rules.turns.calls import call_of
from rules.turns.goes import TURN_ORDER

_EVERYTHING = "This erases every encounter, log and house rule of this channel, for good."


def stop(transaction: Transaction) -> list[Event]:
    """End the running encounter, if there is one. Waiting decisions first take their defaults."""
    if (record := transaction.running) is None:
        return []
    transaction.reload()
    scene, before = transaction.scene, story.standing(transaction)
    events = REFEREE.take_defaults(scene)
    if events:
        transaction.save_scene()
        story.note_turning_points(transaction, before, [])
    story.close_chapter(transaction, record)
    transaction.records.dismiss(record.id)
    record.running = False
    transaction.save_document(record, record.document)
    return [event for event in events if scene.gm or not event.holds_a_secret]


class ShowBoard(AdminCommand, verb="encounter show", flags=CommandFlags(read_only=True)):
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
        if self.checks and not TURN_ORDER.due(scene).verdict:
            warning = "The fight is not settled. `/encounter resume` can reopen it."
            if question := self.ask_first(record.id, warning, "End it now"):
                return question
        elif self.checks and _goes_on_unseen(scene.encounter):
            return [Whisper(_not_over(scene.encounter))]
        defaults = stop(transaction)
        asked = {event.person.id for event in defaults if isinstance(event, Missing)}
        ended = transaction.scene
        aboard = [person for unit in ended.encounter.units for person in ended.party.aboard(unit)]
        unsettled = [person for person in aboard if person.fate == "missing" or is_dying(person)]
        missing = [Missing(person) for person in unsettled if person.id not in asked]
        return [*defaults, *Report(transaction, record).at_the_end(), *missing]


def _hidden_in_the_fight(encounter: Encounter) -> list[Unit]:
    return [unit for unit in encounter.units if unit.hidden and unit.can_fight]


def _goes_on_unseen(encounter: Encounter) -> bool:
    """Whether hidden units undo the verdict that players see, or bring about another."""
    seen, whole = (verdict_on(each, turn_over=True) for each in (encounter.in_sight(), encounter))
    if whole is None or seen is None:
        return whole is None
    return bool(_hidden_in_the_fight(encounter)) and (whole.reason, whole.unit) != (
        seen.reason,
        seen.unit,
    )


def _not_over(encounter: Encounter) -> Post:
    """Offers to reveal the hidden units, since the call itself would only offer to end again."""
    hidden = _hidden_in_the_fight(encounter)[:6]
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
        record, caller = lookup.find_encounter(transaction, self.encounter), transaction.caller
        transaction.records.require_may_run("resume an encounter")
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


class NameGm(AdminCommand, verb="encounter gm", command=False):
    """A GM names or removes a co-GM. A channel manager may take over, but only in public."""

    user: int
    name: str
    remove: bool = False

    def run(self, transaction: Transaction) -> Sequence[Event]:
        scene, caller, user = transaction.scene, transaction.caller, self.user
        transaction.require_running()
        gms = scene.seats.gms
        scene.seats.names[user] = self.name
        takes_over = user == caller.user and not self.remove
        if not scene.gm and not (caller.manages_channel and takes_over):
            raise Refusal("Only a GM can name GMs. Someone with Manage Channels can take over.")
        if self.remove:
            if user not in gms or len(gms) == 1:
                raise Refusal("Name a co-GM to remove. An encounter always keeps one GM.")
            if user == gms[0] != caller.user and not caller.manages_channel:
                raise Refusal("Only its first GM, or Manage Channels, can stand that GM down.")
            gms.remove(user)
            news = "is no longer a GM"
        elif user in gms:
            return [Whisper(say(f"GMs here: {escape(', '.join(map(scene.seats.name, gms)))}"))]
        elif not scene.gm:
            gms[:] = [user, *gms[: MOST_GMS - 1]]
            news = "**takes over** as GM"
        elif len(gms) >= MOST_GMS:
            raise Refusal(f"An encounter has at most {MOST_GMS} GMs. Remove one first.")
        else:
            gms.append(user)
            news = "is now a GM"
        transaction.save_scene()
        return [Announcement(say(f"{escape(self.name)} {news}."))]


class Forget(AsksFirst, verb="encounter forget"):
    """Erase your encounters here, or with Manage Channels all of them. It asks first."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, channel, caller = transaction.db, transaction.channel, transaction.caller
        transaction.records.require_may_run("erase encounters")
        held = channels.encounters(db, channel.id)
        own = [id for id, seats in held if seats.gms[0] == caller.user]
        if not (own or caller.manages_channel):
            raise Refusal(
                "You have started no encounter here. Only someone with Manage Channels can erase "
                "other people's."
            )
        whole = caller.manages_channel or len(own) == len(held)
        yours = f"the {count(len(own), 'encounter')} that you ran here"
        if whole:
            stays = " The campaign and its story stay." if transaction.records.id else ""
            warning = f"{_EVERYTHING}{stays}"
            question = self.ask_first(("all", [id for id, _ in held]), warning, "Erase it all")
        else:
            warning = f"This erases {yours}, for good. Others' stay."
            question = self.ask_first(own, warning, "Erase mine")
        if question:
            return question
        board = None
        if (running := transaction.running) and (whole or running.id in own):
            board = running.board
            transaction.records.dismiss(running.id)
        if whole:
            channels.erase_channel(db, channel.id)
            news = "This channel's encounters, logs and house rules are erased."
        else:
            for id in own:
                channels.erase_encounter(db, channel.id, id)
            news = f"{escape(caller.name)} erased their own encounters and logs."
        return [Announcement(say(news)), Erased(board)]
