"""The story so far: in a screenful, and in full as a file."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.render.campaign.people import standing
from bot.render.post import File, Post, say
from bot.render.text import MessageLimit, bold, dotted, duration, escape, plain, small
from bot.render.turns.intentions import verdict_text
from rules.analysis.after_action import losses
from rules.basics.refusal import count, listing
from rules.engine.endings import Verdict
from rules.state.campaign import NOTE_LENGTH, Chapter, Moment, Note, Passage, Person
from rules.state.encounter import Encounter

SCREEN = MessageLimit(1300, 90)
"""For the story itself. The party's lines follow it."""
MOST_PEOPLE = 10
MOST_SIDES = 6
NOW_ITS_GM = small(
    "You are now the GM of this channel's campaign, so that nobody else can take it or erase this."
)
NO_LOSS = "It ended with no loss."
_BRIEF_NOTE = 160
_DEEDS = {
    "destroyed": "was destroyed",
    "shot down": "was shot down",
    "down": "went down",
    "captured": "was captured",
    "ejected": "ejected",
    "escaped": "escaped",
    "held": "was held by a telepath",
    "dead": "died",
    "setback": "had a Setback",
    "recovered": "was back on their feet",
    "rescued": "was rescued",
}


def forces(encounter: Encounter) -> str:
    """`Earth 5, Raiders 4 (2 hidden)`."""
    sides = Counter(unit.side for unit in encounter.units)
    hidden = sum(unit.hidden for unit in encounter.units)
    strengths = listing((f"{escape(side)} {n}" for side, n in sides.items()), "and", MOST_SIDES)
    return dotted(strengths, hidden and f"{hidden} hidden")


def ending_of(view: Encounter, verdict: Verdict | None) -> tuple[str, ...]:
    """As plain text, which the story keeps."""
    sides = [side for side in losses(view) if side.lost][:MOST_SIDES]
    lost = dotted(*(f"{side.side} lost {side.lost} of {side.strength}" for side in sides))
    lines = [verdict and plain(verdict_text(verdict)), lost]
    return tuple(line[:NOTE_LENGTH] for line in lines if line)


def latest(story: Sequence[Passage]) -> Sequence[Passage]:
    """The last fight that the table saw, with what led up to it and what has followed."""
    fights = [place for place, each in enumerate(story) if each.fight and not each.fight.secret]
    return story[fights[-2] + 1 :] if fights[1:] else story


def _heading(fight: Chapter) -> list[str]:
    length = duration(fight.turns)
    title = dotted(bold(fight.name), length, fight.running and "still going on")
    ending = [*map(escape, fight.ending)]
    if not (ending or fight.running):
        ending = [NO_LOSS]
    return [dotted(title, fight.secret and "no player saw it"), *ending]


def _line(told: Note | Moment, *, brief: bool) -> str:
    """With a plain bullet, since a markdown list would take in the headings that follow it."""
    mark = "(secret) " if told.secret else ""
    if isinstance(told, Note):
        is_long = brief and len(told.text) > _BRIEF_NOTE
        text = told.text[: _BRIEF_NOTE - 1] + "…" if is_long else told.text
        return f"• {mark}{escape(told.author_name)}: {escape(text)}"
    when = f"Turn {told.turn}: " if told.turn else ""
    if told.deed not in _DEEDS:
        return f"• {mark}{when}{escape(told.who)} {told.deed} {escape(told.cause or '')}."
    if told.deed == "held" and told.cause:
        hold = f"held {escape(told.who)} for {count(told.turns, 'turn')}"
        return f"• {mark}{when}{escape(told.cause)} {hold}."
    link = "at" if told.deed == "setback" else "by"
    cause = f" {link} {escape(told.cause)}" if told.cause else ""
    deed = "was put down" if cause and told.deed == "down" else _DEEDS[told.deed]
    crew = f", with {listing(map(escape, told.crew), 'and')} aboard" if told.crew else ""
    return f"• {mark}{when}{escape(told.who)} {deed}{cause}{crew}."


def _weight(told: Note | Moment, party: set[str]) -> int:
    """What matters most to the players is the last to be left out."""
    if isinstance(told, Note) or told.who in party or told.crew:
        return 2
    return int(told.cause in party or told.deed not in ("destroyed", "shot down", "down"))


def _lines(story: Sequence[Passage], party: set[str], least: int, *, brief: bool) -> Iterator[str]:
    for passage in story:
        if passage.fight:
            yield from _heading(passage.fight)
        elif passage is not story[0]:
            yield "**Then**"
        kept = [told for told in passage.lines if _weight(told, party) >= least]
        if brief:  # Plain kills follow the turning points, of which the last blow is one.
            kept.sort(key=lambda told: not _weight(told, party) and told is not passage.lines[-1])
        yield from (_line(told, brief=brief) for told in kept)


def _screenful(story: Sequence[Passage], people: Sequence[Person]) -> list[str]:
    """Lesser turning points go first, and then the oldest lines."""
    party = {person.name for person in people}
    whole = [*_lines(story, party, 0, brief=True)]
    for least in range(3):
        lines = [*_lines(story, party, least, brief=True)]
        if len(pages := SCREEN.pages(reversed(lines))) == 1:
            break
    shown = pages[0][::-1]
    return [*shown, small("The file has the rest.")] if len(shown) < len(whole) else shown


def _file(name: str, title: str, story: Sequence[Passage], people: Sequence[Person]) -> File:
    told = (line for each in story for line in (*_lines([each], set(), 0, brief=False), ""))
    lines = [escape(title), "", *told, *map(standing, people)]
    return File(name, plain("\n".join(lines)).encode())


def recap(
    title: str, story: Sequence[Passage], shown: Sequence[Passage], people: Sequence[Person]
) -> Post:
    present = [person for person in people if person.fate != "retired"]
    present.sort(key=lambda person: (bool(person.fate), -person.chosen))
    party = sorted(present[:MOST_PEOPLE], key=people.index)
    return say(
        dotted(bold(title), "the story so far" if shown == story else "last time"),
        *(_screenful(shown, people) or ["Nothing has happened yet. `/note` adds a line."]),
        "**The party**" if party else None,
        *map(standing, party),
        files=[_file("recap.txt", title, story, people)],
    )


def secrets_in(
    title: str, story: Sequence[Passage], shown: Sequence[Passage], people: Sequence[Person]
) -> Post:
    """It repeats no line that the table has just been given."""
    lines = [_line(told, brief=True) for each in shown for told in each.lines if told.secret]
    return say(
        "**Your copy**, with the secrets.",
        *SCREEN.pages(reversed(lines))[0][::-1],
        files=[_file("secret-recap.txt", title, story, people)],
    )
