"""Showing and setting a channel's house rules."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from bot.app.transaction import Chore, Transaction
from bot.render.notices import Announcement, Whisper
from bot.render.post import Button, say
from bot.render.text import small
from bot.store import channels
from rules.basics.house import EFFECTS, House, values
from rules.basics.names import begins, pick
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed, one_of
from rules.state.personal import Character

_WOUND_TABLE = "wound table"


def _values(_scene: Scene, typed: Typed) -> Iterable[str]:
    """Each names its rule, since the list may still be showing when another rule is chosen."""
    rules = sorted(EFFECTS, key=lambda rule: not begins(rule, typed.get("rule") or rule))
    return [f"{rule}: {value}" for rule in rules for value in values(rule)]


class HouseRules(Chore, verb="house"):
    """Show this channel's house rules, or set one."""

    rule: Annotated[str, one_of(*EFFECTS)] | None = None
    """Which house rule"""
    value: Annotated[str, Suggest(_values)] | None = None
    """GM: its new value"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        channel = transaction.channel
        rule, value = self._setting()
        if rule is None:
            return [Whisper(say(*(line for r in EFFECTS for line in _lines(channel.house, r))))]
        if value is None:
            return [Whisper(say(*_lines(channel.house, rule)))]
        transaction.require_gm_or_manager("change house rules")
        channel.house = channel.house.changed(rule, value)
        channels.save_channel(transaction.db, channel)
        news = f"House rule `{rule}` is now **{channel.house.setting(rule)}**"
        return [Announcement(say(news, small(EFFECTS[rule])))]

    def _setting(self) -> tuple[str | None, str | None]:
        """The rule and its value. As it is suggested, a value names its own rule."""
        named, _, value = (self.value or "").rpartition(":")
        rules = [pick(typed, EFFECTS, "house rule") for typed in (self.rule, named) if typed]
        if len(set(rules)) > 1:
            raise Refusal(f"That is a value of {rules[1]}, not of {rules[0]}. Choose it again.")
        if self.value is not None and not rules:
            raise Refusal("Add the rule option, to say which house rule takes that value.")
        return rules[0] if rules else None, self.value and value.strip()


def _lines(house: House, rule: str) -> list[str]:
    others = ", ".join(value for value in values(rule) if value != house.setting(rule))
    return [f"`{rule}`: **{house.setting(rule)}** (or {others})", small(EFFECTS[rule])]


NO_HINTS = HouseRules.order(rule="hints", value="off")


def offer_wound_table(transaction: Transaction) -> list[Event]:
    """A channel that only records hits is told of the table once, as a firefight starts."""
    scene, record = transaction.scene, transaction.require_running()
    on_foot = scene.encounter.in_sight().all(Character)
    if scene.house.wounds == "table" or _WOUND_TABLE in record.seats.told or not on_foot:
        return []
    record.seats.told.append(_WOUND_TABLE)
    channels.save_seats(transaction.db, record)
    order = HouseRules.order(rule="wounds", value="table")
    switch = Button("Use the house wound table (GM)", order, stays=True)
    note = "Hits here are only recorded. `/house rule:wounds value:table` uses our wound table."
    return [Announcement(say(small(note), buttons=[switch]))]
