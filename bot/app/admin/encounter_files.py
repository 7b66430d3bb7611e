"""Encounters out to a file, and encounters and rosters in from one."""

from collections.abc import Sequence
from typing import Any, Literal

from bot.app.admin import lookup
from bot.app.admin.confirming import AsksFirst
from bot.app.admin.lookup import Earlier
from bot.app.admin.starting import begin, make_way, require_may_start
from bot.app.transaction import AdminCommand, Transaction
from bot.render.encounter.units import preview
from bot.render.post import Button, File, say
from bot.render.reply import Announcement, ForTheLog, Whisper
from bot.render.text import bold, escape, file_name, small
from bot.store import log
from rules.basics.house import EFFECTS
from rules.basics.refusal import Refusal, count
from rules.engine import spawning
from rules.engine.events import Event
from rules.engine.orders import SLOW, CommandFlags, Order
from rules.files.export import Export, export_from, read_import, write_export
from rules.files.roster import add_roster
from rules.games import CLOCK
from rules.rulebook import REFEREE
from rules.state.catalogue import UnitsWanted
from rules.state.seats import Seats
from rules.turns.next_turn import Situation


class ExportEncounter(AdminCommand, verb="encounter export", flags=CommandFlags(read_only=True)):
    """Get the encounter as a JSON file, privately. Only a GM's copy holds its secrets."""

    encounter: Earlier | None = None
    """Which one. By default the one that you are in, or else your last"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        record = lookup.find_encounter(transaction, self.encounter)
        gm = transaction.is_gm_of(record)
        whole = transaction.scene_of(record).encounter
        view = whole if gm else whole.view(gm=False)
        content = write_export(view, transaction.channel.house)
        post = say(
            f"{bold(view.name)}, with {count(len(view.units), 'unit')} and the house rules.",
            small("`/encounter import` brings it back, here or in any channel."),
            small("This is the GM's copy: it holds whatever is hidden.") if gm else None,
            files=[File(file_name(view.name, "json"), content)],
        )
        if not (gm and any(unit.id in whole.fleet.orders for unit in whole.visible(gm=False))):
            return [Whisper(post)]
        who = escape(transaction.caller.name)
        notice = say(
            f"{who} has exported the GM's copy, which **holds this turn's secret orders**."
        )
        return [Whisper(post), Announcement(notice)]


def order_for(name: str, content: bytes, transaction: Transaction) -> Order:
    transaction.db.require_worker()
    found = read_import(name, content)
    if isinstance(found, Export):
        return ImportEncounter.order(export=found.model_dump(mode="json"))
    rows = [(number, units.model_dump(mode="json")) for number, units in found.rows.items()]
    return ImportRoster.order(rows=rows, ignored=found.ignored)


class ImportEncounter(AsksFirst, verb="encounter import", flags=SLOW, command=False):
    """Bring back an export. Players keep the units that they hold here, if those are in it."""

    export: dict[str, Any]

    def run(self, transaction: Transaction) -> Sequence[Event]:
        channel = transaction.channel
        log.forget_prompts(transaction.db, channel.id, transaction.caller.user, self.verb)
        require_may_start(transaction)
        if question := self.ask_before_replacing(transaction.running):
            return question
        defaults = make_way(transaction)
        saved = export_from(self.export)
        encounter, house = saved.encounter, saved.house
        seats = channel.latest.seats if channel.latest else Seats()
        changes = [
            f"`{rule}` **{house.setting(rule)}**"
            for rule in EFFECTS
            if house.setting(rule) != channel.house.setting(rule)
        ]
        transaction.scene.encounter = encounter
        transaction.scene.house = channel.house = house
        news = f"Imported at turn {encounter.turn}." if encounter.turn else "Imported."
        if changes:
            news += f" House rules are now {', '.join(changes)}."
        started = spawning.Started(encounter.name, "", encounter.map)
        begun = begin(transaction, seats, encounter.units, news)
        return [*defaults, started, Situation(encounter, roster=True), *begun]


class ImportRoster(AdminCommand, verb="encounter roster", flags=SLOW, command=False):
    """A roster joins the running encounter in one undo step, or else starts one.

    Any column might hold a secret, so the roster is always shown in private first.
    """

    plays = True

    rows: list[tuple[int, dict[str, Any]]]
    ignored: list[str]
    add: Literal["as read", "hidden"] | None = None
    preview: int | None = None
    """The log entry that showed it. Both its buttons name that, so the roster is added once."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        scene = transaction.scene
        if transaction.running:
            scene.require_gm("add units")
        else:
            require_may_start(transaction)
            scene.seats, scene.running = Seats(gms=[scene.user]), True
        if self.add is None:
            return [self._preview(transaction)]
        key = f"roster:{self.preview}"
        if log.is_spent(transaction.db, key):
            raise Refusal("That roster has been added already.")
        hiding = {"hidden": True} if self.add == "hidden" else {}
        rows = [(number, row | hiding) for number, row in self.rows]
        if not transaction.running:
            events = CLOCK.settle(scene, [*spawning.start(scene), *add_roster(scene, rows)])
            return [*events, *begin(transaction, Seats()), ForTheLog(key)]
        events = CLOCK.settle(scene, add_roster(scene, rows)) + scene.notes.asides
        events += REFEREE.carry_on(scene).events
        transaction.save_scene(public=False)
        return [*events, ForTheLog(key)]

    def _preview(self, transaction: Transaction) -> Event:
        scene = transaction.scene
        added = add_roster(scene.for_babcom(scene.encounter.copied()), self.rows)
        wanted = [UnitsWanted.model_validate(row) for _, row in self.rows]
        post = preview([*zip(wanted, added, strict=True)], self.ignored)
        shown = dict(self, preview=transaction.caller.interaction)
        post.buttons = [
            Button("Add", self.order_from(shown | {"add": "as read"})),
            Button("Add hidden", self.order_from(shown | {"add": "hidden"})),
        ]
        return Whisper(post)
