"""A GM and two players who press only the blue button, through the real cogs."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.render.text import escape
from tests.support.direct import GM, NAMES, SUSAN, WARREN

MOST_TAPS = 1500
GM_TAPS = 1.5


class Case(NamedTuple):
    """A fight, with the most that it may ask of a player and of the channel in a turn."""

    scenario: str
    movement: str
    taps: float
    messages: float = 8

    def __str__(self):
        return f"{self.scenario}-{self.movement}"


CASES = [
    Case("freighter-rescue", "none", 2),
    Case("freighter-rescue", "impulse", 3),
    Case("freighter-rescue", "vector", 3),
    Case("raider-ambush", "none", 2),
    Case("raider-ambush", "impulse", 3),
    Case("raider-ambush", "vector", 3),
    Case("corridor-firefight", "none", 2),
    Case("boarding-action", "none", 2),
    Case("bomber-strike", "none", 5, 12),
    Case("fighter-sweep", "none", 5, 12),
    *(
        Case(scenario, movement, 5, 12)
        for scenario in ("shadow-ambush", "narn-centauri", "earth-minbari")
        for movement in ("none", "vector")
    ),
    Case("missile-run", "none", 2),
    Case("missile-run", "vector", 3),
]


@dataclass
class Played:
    taps: Counter = field(default_factory=Counter)
    messages: int = 0
    turns: int = 0
    verdict: str = ""
    transcript: list = field(default_factory=list)

    won: bool = False


def per_turn(fights):
    """The busier player's taps, the GM's taps and the public messages, over all their turns."""
    turns = sum(fight.turns for fight in fights)
    return (
        sum(max(fight.taps[SUSAN], fight.taps[WARREN]) for fight in fights) / turns,
        sum(fight.taps[GM] for fight in fights) / turns,
        sum(fight.messages for fight in fights) / turns,
    )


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


async def play_blue(table, channel, scenario, movement, seed, autopilot=True):
    table.source.seed(seed)
    played, newest = Played(), None

    def hear(answer):
        nonlocal newest
        assert not answer.refused, "\n".join([*played.transcript[-6:], answer.text])
        public = [message for message in answer.messages if message.reader is None]
        assert public, "\n".join(["a tap did nothing:", *played.transcript[-6:], answer.text])
        played.messages += sum(not message.is_an_edit for message in public)
        played.transcript += [f"{m.text}\n{[label for label, _ in m.buttons]}" for m in public]
        newest = public[-1]

    async def press(user, label, id):
        """Returns the label of the last button that it took to move the game on."""
        played.taps[user] += 1
        played.transcript.append(f"\n{table.names[user]} [{label}]")
        answer = await table.click(user, channel, id)
        if "End it anyway" in dict(answer.buttons):
            return await press(user, *answer.messages[0].blue[0])
        hear(answer)
        return label

    options = {"scenario": scenario, "movement": movement, "autopilot": autopilot}
    hear(await table.call(GM, channel, "encounter start", options))
    for player in (SUSAN, WARREN):
        if join := dict(newest.buttons).get("Join"):
            await press(player, "Join", join)
    for _ in range(MOST_TAPS):
        ((label, id),) = newest.blue
        if await press(awaited(newest)[0], label, id) == "End with report":
            played.verdict = re.search(r"\*\*(.* wins?)\*\*: .*", newest.text)[0]
            ended = table.encounter(channel)
            played.turns, played.won = (
                ended.turn,
                ended.open_sides[0] in played.verdict.split("**")[1],
            )
            return played
    raise AssertionError("\n".join(["the fight never ended:", *played.transcript[-12:]]))
