"""`/play`: choosing a panel, and keeping what its buttons do."""

from collections.abc import Sequence

from bot.app.admin.history import Latest, undo_button
from bot.app.buttons import store_buttons
from bot.app.panels.building import Building, building_page
from bot.app.panels.gm import gm_panel, onlooker_panel
from bot.app.panels.lobby import lobby
from bot.app.panels.turn_buttons import Part, in_parts, page
from bot.app.panels.unit import choices_page, habits_page, unit_panel
from bot.app.transaction import AdminCommand, Transaction
from bot.render.post import Post
from bot.render.reply import Whisper
from bot.render.text import escape, small
from bot.store import panels
from bot.store.log import StoredButton
from bot.store.panels import Panel
from rules.basics.model import Name
from rules.engine import lookup
from rules.engine.events import Event
from rules.engine.inputs import OwnUnit, Unlisted
from rules.engine.orders import CommandFlags, Order
from rules.engine.scene import Scene
from rules.games.firefight.attack_builder import AttackDraft
from rules.state.unit import Unit
from rules.turns.calls import Call, call_of
from rules.turns.next_turn import is_for


class Play(AdminCommand, verb="play", flags=CommandFlags(audience="caller", unlogged=True)):
    """Open your panel: whose go it is, and all that you can do. Start here."""

    unit: OwnUnit | None = None
    """Whose panel. By default your own unit's, or the GM's"""
    seat: Unlisted[int | None] = None
    """That unit's id"""
    table: Unlisted[bool] = False
    """The GM's panel, even for a GM who plays a unit"""
    part: Unlisted[Part | None] = None
    """Another of that unit's pages"""
    draft: Unlisted[AttackDraft | None] = None
    """The attack that is being put together on that unit's panel"""
    building: Unlisted[Building | None] = None
    """How far the GM has come in building a fight"""
    side: Unlisted[Name | None] = None
    """The name of a side to add units to"""
    menu: Unlisted[str | None] = None
    """A long menu that is shown from further down"""
    start: Unlisted[int] = 0
    """How many of its choices are passed over"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        return [Whisper(self.panel(transaction))]

    def panel(self, transaction: Transaction, note: str = "", latest: Latest | None = None) -> Post:
        """`latest` finds the step to undo, if the transaction has changed which that is."""
        scene, record = transaction.scene, transaction.running
        if self.unit:
            scene.require_encounter()
        if self.part == "build" and (scene.gm or not record):
            state = self.building or Building()
            state = state.but(adds_to=self.side or state.adds_to)
            post = building_page(scene, call_of(scene) if record else None, state)
            shown = state.to()
        elif record:
            post, shown = self._drawn(transaction, latest)
        else:
            post, shown = lobby(transaction), page()
        if note:
            post.lines.insert(0, small(escape(note)))
        drawn_by = Order(verb=self.verb, inputs=self.model_dump(mode="json"))
        post.buttons = [in_parts(control, drawn_by) for control in post.buttons]
        caller, buttons = transaction.caller, list[StoredButton]()
        store_buttons(post, f"panel:{caller.interaction}", buttons)
        kept = Panel(
            id=caller.interaction,
            encounter=record.id if record else None,
            page=StoredButton(order=shown, once=False),
            buttons=buttons,
        )
        transaction.store_channel()
        panels.put(transaction.db, caller.channel, caller.user, kept)
        return post

    def _drawn(self, transaction: Transaction, latest: Latest | None) -> tuple[Post, Order]:
        """The panel, and the page that it comes back to after a tap."""
        scene = transaction.scene
        call, undo = call_of(scene), undo_button(transaction, latest)
        chosen = self._chosen(scene)
        if self.part == "choices":
            return choices_page(scene, call), page(part="choices")
        if chosen and self.part == "habits":
            return habits_page(scene, chosen), page(chosen.id, part="habits")
        if chosen:
            # One of a player's units gives way to whichever of theirs is due next.
            gives_way = scene.owns(chosen) and not scene.gm
            post = unit_panel(scene, call, chosen, undo, self.draft)
            return post, page(None if gives_way else chosen.id)
        wants_the_gms = self.table and scene.gm
        if not wants_the_gms and (unit := _likeliest(scene, call)):
            return unit_panel(scene, call, unit, undo), page()
        if scene.gm:
            return gm_panel(scene, call, undo), page(table=self.table)
        return onlooker_panel(scene, call), page()

    def _chosen(self, scene: Scene) -> Unit | None:
        if self.unit:
            unit = lookup.find(scene, self.unit, Unit)
            scene.require_control(unit)
            return unit
        seen = scene.encounter.visible(gm=scene.gm)
        return next((u for u in seen if u.id == self.seat and (scene.gm or scene.owns(u))), None)


def _likeliest(scene: Scene, call: Call) -> Unit | None:
    """A unit of the caller's own: one that is due, or else one that is still in the fight.

    A GM whose other units are due, or who has lost their own, gets the GM's panel.
    """
    due = [each.go for each in call.lines if is_for(scene, each.go)]
    if own := [go.unit for go in due if scene.owns(go.unit)]:
        return own[0]
    units = [unit for unit in scene.encounter.visible(gm=False) if scene.owns(unit)]
    if scene.gm:
        units = [] if due else [unit for unit in units if not unit.out]
    return min(units, key=lambda unit: (bool(unit.out), unit.ammunition), default=None)
