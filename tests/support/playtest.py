"""A GM and two players play a scenario through the real cogs, in one of several ways."""

import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import median
from typing import NamedTuple

from bot.render.text import escape, plain
from rules.analysis.after_action import scores
from rules.games.firefight.actions import STRUCK, THROWN
from rules.state.catalogue import Catalogue
from tests.support.direct import GM, NAMES, SUSAN, WARREN

MOST_TAPS = 1500
PLAYERS = SUSAN, WARREN
NOT_OFFERS = "More…", "Details", "Choose…", "Join", "Again"
MOVING = "move", "write orders", "act"
"""The tasks at which someone who never moves or steers gives the order to hold."""


def _figure(pattern, line, otherwise=0):
    found = re.search(pattern, line)
    return int(found[1]) if found else otherwise


TRICKS = {
    "best shot": lambda line: _figure(r"(\d+)%", line) + _figure(r"about (\d+) damage ·", line),
    "safest": lambda line: (
        -_figure(r"risks about (\d+)", line, 9 * ("in the arc" in line or "seen by" in line))
    ),
    "burst": lambda line: "burst at" in line,
    "throw": lambda line: "grenade at" in line,
}
"""Each takes the offer whose line it scores the highest, and the blue one in a tie."""


class Case(NamedTuple):
    scenario: str
    movement: str
    tricks: tuple[str, ...] = ("best shot", "safest")
    choices: int = 8
    """The least that the less busy player should have, in the median fight."""

    def __str__(self):
        return f"{self.scenario}-{self.movement}"

    @property
    def is_on_its_map(self):
        plan = Catalogue().scenario(self.scenario)
        return self.movement == (plan.map or plan.movement) != "none"

    @property
    def ways(self):
        return ["blue", "random", "still", *self.tricks] if self.is_on_its_map else ["blue"]


CASES = [
    *(
        Case(scenario, movement)
        for scenario in ("freighter-rescue", "raider-ambush", "asteroid-chase")
        for movement in ("none", "impulse", "vector")
    ),
    Case("corridor-firefight", "none"),
    Case("boarding-action", "none"),
    *(
        Case(scenario, "deck", ("best shot", "safest", "burst", "throw"), choices=3)
        for scenario in ("corridor-firefight", "boarding-action", "cargo-bay")
    ),
    Case("bomber-strike", "none"),
    Case("fighter-sweep", "none"),
    Case("bomber-strike", "hex"),
    Case("fighter-sweep", "hex"),
    *(
        Case(scenario, movement)
        for scenario in ("shadow-ambush", "narn-centauri", "earth-minbari", "missile-run")
        for movement in ("none", "vector")
    ),
]


@dataclass
class Played:
    taps: Counter = field(default_factory=Counter)
    choices: Counter = field(default_factory=Counter)
    attacked: set = field(default_factory=set)
    """The players who did."""
    dealt: int = 0
    sides_damage: int = 0
    """What the two players dealt, and what their whole side did."""
    messages: int = 0
    turns: int = 0
    verdict: str = ""
    transcript: list = field(default_factory=list)
    won: bool = False


def waiting_line(text):
    """It is the first line of a message that pings, and otherwise the last."""
    first, last = text.partition("\n")[0], text.rpartition("\n")[2]
    return first if first.startswith("Waiting on ") else last if "waiting on " in last else ""


def awaited(message, people=NAMES):
    """The people that its call names, by a mention or in words."""
    names = waiting_line(message.text)
    assert names, f"this message has no call: {message.text}"
    users = {each: user for user in people for each in (f"<@{user}>", escape(people[user]))}
    return [users[each] for each in re.findall("|".join(map(re.escape, users)), names)]


def offers_on(message):
    """Each button that is an offer, with the line of the text that gives its figures."""
    lines = plain(message.text).replace("▸ ", "").splitlines()
    return [
        (label, id, next((line for line in reversed(lines) if line.startswith(label)), label))
        for label, id in message.buttons
        if label not in NOT_OFFERS and not label.endswith("…")
    ]


class _Fight:
    def __init__(self, table, channel, seed, way):
        self.table, self.channel, self.way = table, channel, way
        self.played, self.call, self.source = Played(), None, Random(seed)

    def hear(self, answer):
        played = self.played
        assert not answer.refused, "\n".join([*played.transcript[-6:], answer.text])
        public = [message for message in answer.messages if message.reader is None]
        assert public, "\n".join(["a tap did nothing:", *played.transcript[-6:], answer.text])
        played.messages += sum(not message.is_an_edit for message in public)
        played.transcript += [f"{m.text}\n{[label for label, _ in m.buttons]}" for m in public]
        self.call = public[-1]
        is_over = "has ended" in self.call.text
        assert self.call.blue or is_over, "\n".join(["no blue button:", *played.transcript[-6:]])

    async def press(self, user, label, id):
        self.played.taps[user] += label != "Go on"  # That pause is for the GM's own sake.
        self.played.transcript.append(f"\n{self.table.names[user]} [{label}]")
        answer = await self.table.click(user, self.channel, id)
        if {"End it anyway", "Begin anyway"} & dict(answer.buttons).keys():
            await self.press(user, *answer.messages[0].buttons[-1])
        else:
            self.hear(answer)
        return label

    async def take_a_go(self):
        """The GM always presses blue. Looking behind Choose… is not counted as a tap."""
        user, shown = awaited(self.call)[0], self.call
        if user == GM:
            return await self.press(user, *shown.blue[0])
        if choose := dict(shown.buttons).get("Choose…"):
            (shown,) = (await self.table.click(user, self.channel, choose)).messages
        offers = offers_on(shown)
        self.played.choices[user] += len({line for _, _, line in offers}) > 1
        if self.way == "still" and await self._hold(user):
            return None
        if self.way in ("blue", "still"):
            return await self.press(user, *self.call.blue[0])
        score = TRICKS.get(self.way) or (lambda _line: self.source.random())
        label, id, _ = max(offers, key=lambda offer: score(offer[2]))
        return await self.press(user, label, id)

    async def _hold(self, user):
        """Returns whether that answered the call."""
        line, before = waiting_line(self.call.text), self.table.channel(self.channel).latest.seats
        if not any(f" to {task}" in line for task in MOVING) or "/decide/" in before.called[0]:
            return False
        unit = next(id for id, player in before.claims.items() if player == user)
        order = self.table.encounter(self.channel).intentions.standing.get(unit)
        if order and order.duty == "hold" and not order.alarmed:
            return False
        is_on_hexes = self.table.encounter(self.channel).movement == "hex"
        line = "/move orders:hold" if is_on_hexes else "/standing orders:hold course"
        answer = await self.table.type(user, self.channel, line)
        if not answer.refused:
            self.hear(answer)
        return not answer.refused

    def note_attacks(self):
        """A turn's marks are read as it ends, before the GM's tap clears them."""
        encounter, seats = (
            self.table.encounter(self.channel),
            self.table.channel(self.channel).latest.seats,
        )
        for unit in encounter.units:
            if (
                unit.id in seats.claims
                and {"fired", "firecon", "attacked", THROWN, STRUCK} & unit.used.keys()
            ):
                self.played.attacked.add(seats.claims[unit.id])
        return encounter, seats

    def sum_up(self, encounter, seats):
        played, side = self.played, encounter.open_sides[0]
        played.verdict = re.search(r"\*\*(.* wins?)\*\*: .*", self.call.text)[0]
        played.turns, played.won = encounter.turn, side in played.verdict.split("**")[1]
        for score in (each for each in scores(encounter) if each.unit.side == side):
            played.sides_damage += score.damage
            if player := seats.claims.get(score.unit.id):
                played.dealt += score.damage
                played.attacked.add(player)
        return played


async def play(table, channel, case, seed, way="blue", autopilot=True):
    table.source.seed(seed)
    fight = _Fight(table, channel, seed, way)
    options = {"scenario": case.scenario, "movement": case.movement, "autopilot": autopilot}
    fight.hear(await table.call(GM, channel, "encounter start", options))
    for player in PLAYERS:
        if join := dict(fight.call.buttons).get("Join"):
            await fight.press(player, "Join", join)
    for _ in range(MOST_TAPS):
        if fight.call.blue[0][0] in ("Next turn", "End with report"):
            state = fight.note_attacks()
        if await fight.take_a_go() == "End with report":
            return fight.sum_up(*state)
    raise AssertionError("\n".join(["the fight never ended:", *fight.played.transcript[-12:]]))


HEADINGS = [
    *("Scenario", "Map", "Choices", "Idle", "Damage", "Turns"),
    *("Taps", "GM's", "Messages", "Blue", "Random", "Still", "Trick"),
]


def figures(case, by_way):
    """Each cell of a case's row, with whether it meets its aim."""
    blue, mapped, impulses = by_way["blue"], case.is_on_its_map, case.movement == "impulse"
    wins = {way: 100 * sum(f.won for f in each) / len(each) for way, each in by_way.items()}
    turns = sum(fight.turns for fight in blue)
    choices = median(min(fight.choices[each] for each in PLAYERS) for fight in blue)
    idle = 100 * sum(len(fight.attacked) < 2 for fight in blue) / len(blue)
    share = 100 * sum(f.dealt for f in blue) / max(1, sum(f.sides_damage for f in blue))
    length = median(fight.turns for fight in blue)
    taps = sum(max(fight.taps[each] for each in PLAYERS) for fight in blue) / turns
    gms, messages = (
        sum(n) / turns for n in zip(*((f.taps[GM], f.messages) for f in blue), strict=True)
    )
    trick = max((wins[way] for way in case.tricks if way in wins), default=None)

    def rival(won, most):
        return ("", True) if won is None else (f"{won:.0f}%", won <= wins["blue"] + most)

    return [
        (f"{choices:g}", not mapped or choices >= case.choices),
        (f"{idle:.0f}%", idle <= 5),
        (f"{share:.0f}%", not mapped or share >= 50),
        (f"{length:g}", not mapped or 3 <= length <= 8),
        (f"{taps:.1f}", taps <= (8 if impulses else 6)),
        (f"{gms:.2f}", gms <= 1.5),
        (f"{messages:.1f}", messages <= (18 if impulses else 12)),
        (f"{wins['blue']:.0f}%", not mapped or 55 <= wins["blue"] <= 80),
        rival(wins.get("random"), -10),
        rival(wins.get("still"), -10),
        rival(trick, 5),
    ]
