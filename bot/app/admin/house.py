"""Showing and setting a channel's house rules."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from bot.app.transaction import AdminCommand, Transaction
from bot.render.post import Button, say
from bot.render.reply import Announcement, Whisper
from bot.render.text import small
from bot.store import channels
from rules.basics.house import EFFECTS, House, values
from rules.basics.names import begins, pick
from rules.basics.refusal import Refusal
from rules.engine.events import Event
from rules.engine.scene import Scene
from rules.engine.suggestions import Suggest, Typed, one_of
from rules.state.firefight.characters import Character


class _NewDefault(NamedTuple):
    key: str
    """What a channel stores once it has been told."""
    rule: str
    value: str
    button: str
    note: str


_NEW_DEFAULTS = (
    _NewDefault(
        "wound table",
        "wounds",
        "table",
        "Use the house wound table (GM)",
        "Hits here are only recorded. `/house rule:wounds value:table` uses our wound table.",
    ),
    _NewDefault(
        "automation",
        "automation",
        "on",
        "Turn automation on (GM)",
        "Automation is off here, so nobody is pinged for their go and nothing routine is done "
        "unasked. `/house rule:automation value:on` changes that.",
    ),
)


def _values(_scene: Scene, typed: Typed) -> Iterable[str]:
    """Each names its rule, since the list may still be showing when another rule is chosen."""
    rules = sorted(EFFECTS, key=lambda rule: not begins(rule, typed.get("rule") or rule))
    return [f"{rule}: {value}" for rule in rules for value in values(rule)]


class HouseRules(AdminCommand, verb="house"):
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
        is_off = channel.house.setting(rule) == "off"
        return [Announcement(say(news, small("When it is on: " * is_off + EFFECTS[rule])))]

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


def offer_new_defaults(transaction: Transaction) -> list[Event]:
    """An upgrade leaves some channels playing as they did. Each is told once, as a fight starts."""
    scene, record = transaction.scene, transaction.require_running()
    is_firefight = bool(scene.encounter.in_sight().all(Character))
    offers = list[Event]()
    for key, rule, value, label, note in _NEW_DEFAULTS:
        matters = is_firefight or rule != "wounds"
        if matters and scene.house.setting(rule) != value and key not in record.seats.told:
            record.seats.told.append(key)
            channels.save_seats(transaction.db, record)
            switch = Button(label, HouseRules.order(rule=rule, value=value))
            offers.append(Announcement(say(small(note), buttons=[switch])))
    return offers


class MakeStrict(AdminCommand, verb="strict table", command=False):
    """The two house rules for players who fight each other."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        return [
            *HouseRules(rule="sequence", value="strict").run(transaction),
            *HouseRules(rule="typed-dice", value="gm").run(transaction),
        ]
