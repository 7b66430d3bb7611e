"""`/ask`: the GM's request for a check, whose results gather in one message.

The request is in its buttons' orders, and each result in the log entry of the tap that made it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.app import story
from bot.app.transaction import AdminCommand, Transaction
from bot.render.campaign.checks import request_lines, reveal_controls, roll_line, roll_table
from bot.render.post import Button, Control, Link, Post, say
from bot.render.reply import Announcement, ForTheLog, Revision, Whisper
from bot.render.text import escape, small
from bot.store import log
from rules.analysis.after_action import TurningPoint
from rules.basics.model import Frozen
from rules.basics.names import unquote
from rules.basics.refusal import Query, Refusal, listing, quote
from rules.basics.task_checks import read_difficulty
from rules.campaign import finding, seats
from rules.campaign.checks import (
    Attribute,
    CheckResult,
    SkillName,
    push,
    remember,
    roll_check,
    roller_for,
    settled,
)
from rules.campaign.finding import PeopleNames
from rules.engine.events import Event
from rules.engine.inputs import Difficulty, Unlisted
from rules.engine.orders import LASTING
from rules.engine.scene import Scene
from rules.state.campaign import Person

MOST_ASKED = 20


class Request(Frozen):
    entry: int
    skill: str
    difficulty: int | None
    people: tuple[int, ...]
    hidden: bool

    def asked(self, scene: Scene) -> list[Person]:
        return [scene.party.people[id] for id in self.people if id in scene.party.people]

    def rolls(self, transaction: Transaction) -> dict[int | None, CheckResult]:
        """Each person's latest roll, by their id."""
        answers = log.answers(transaction.db, self.entry)
        return {tried.person: tried for entry in answers for tried in entry.rolls}

    def controls(self) -> list[Button]:
        """In the order in which the request's log entry keeps them."""
        request = self.model_dump(mode="json")

        def answer(label: str, **inputs: str) -> Button:
            return Button(label, Answer.order_from({"request": request, **inputs}), once=False)

        if self.hidden:
            last = Button("GM: results", Results.order_from({"request": request}), once=False)
        else:
            last = answer("Spend Fortune: +d6", how="fortune")
        roll = replace(answer("Roll"), style="primary")
        return [roll, answer("GM: roll the rest", how="rest"), last]

    def post(self, scene: Scene, rolls: dict[int | None, CheckResult]) -> Post:
        """It shows only the buttons that someone can still use."""
        people = self.asked(scene)
        waiting = any(person.id not in rolls for person in people)
        may_push = any(p.fortune and p.id in rolls and rolls[p.id].may_push for p in people)
        useful = (waiting, waiting, bool(rolls) if self.hidden else may_push)
        links: list[Control] = [
            Link(button.label, f"entry:{self.entry}:{place}", button.style)
            for place, button in enumerate(self.controls())
            if useful[place]
        ]
        lines = request_lines(self.skill, self.difficulty, people, rolls, hidden=self.hidden)
        return Post(recap=lines, buttons=links)


class Ask(AdminCommand, verb="ask"):
    """GM: ask players for a check. Each taps Roll, and the results gather in one message."""

    skill: SkillName
    """A skill or an attribute"""
    difficulty: Difficulty | None = None
    """A name, like Tricky, or a number"""
    names: PeopleNames | None = None
    """Characters or players. By default the whole party"""
    hidden: bool = False
    """Only you see the difficulty and the results"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        scene = transaction.scene
        people = finding.some(scene, self.names)
        finding.require_gm(scene, "ask for a check")
        unable = [f"{p.name} is {why}." for p in people if (why := seats.why_unable(p))]
        people = [person for person in people if not seats.why_unable(person)]
        if unable and (self.names or not people):
            raise Refusal(unable[0])
        if len(people) > MOST_ASKED:
            raise Refusal(f"A request is for {MOST_ASKED} characters at most. Name some of them.")
        abilities = [roller_for(scene, person).ability(scene, self.skill) for person in people]
        request = Request(
            entry=transaction.caller.interaction,
            skill=unquote(self.skill),
            difficulty=None if self.difficulty is None else read_difficulty(self.difficulty),
            people=tuple(person.id for person in people),
            hidden=self.hidden,
        )
        scene.notes.secret_inputs = self.hidden
        post = request.post(scene, {})
        post.lines, post.recap = post.recap[:1], post.recap[1:]
        post.lines += [small(escape(each)) for each in unable]
        post.pings = [person.player for person in people]
        asking = [Announcement(post), ForTheLog(buttons=request.controls())]
        if any(each.trained or each.parts for each in abilities):
            return asking
        unknown = f"None of their sheets has {escape(quote(request.skill))}. Is it spelt right?"
        return [*asking, Whisper(say(unknown))]


def ask_for_a_check() -> Button:
    asks = ("skill", "difficulty", "names", "hidden")
    return Button("Ask for a check…", Ask.order(skill=""), asks=asks)


class Answer(AdminCommand, verb="ask answer", flags=LASTING, command=False):
    """A tap on a request: to roll, to spend Fortune on a failure, or the GM's for the absent."""

    request: Unlisted[Request]
    how: Unlisted[Literal["roll", "fortune", "rest"]] = "roll"
    attribute: Attribute | None = None
    """The attribute to roll it with, or your total"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        scene, request = transaction.scene, self.request
        rolls = request.rolls(transaction)
        if self.how == "fortune":
            new = [push(scene, self._failure(scene, rolls)).tried]
        else:
            new = [self._roll(transaction, p) for p in self._rollers(scene, rolls)]
        transaction.save_scene()
        news = say() if request.hidden else say(*map(roll_line, new))
        shown = request.post(scene, rolls | {tried.person: tried for tried in new})
        key = f"ask:{request.entry}:{transaction.caller.interaction}"
        return [Announcement(news), Revision(shown), ForTheLog(key, rolls=new)]

    def _rollers(self, scene: Scene, rolls: dict[int | None, CheckResult]) -> list[Person]:
        asked = self.request.asked(scene)
        if self.how == "rest":
            finding.require_gm(scene, "roll for others")
        own = [person for person in asked if self.how == "rest" or person.player == scene.user]
        if not own:
            names = listing((person.name for person in asked), "and")
            raise Refusal(f"This is asked of {names}, and not of you.")
        if not (waiting := [person for person in own if person.id not in rolls]):
            raise Refusal("That has been rolled already.")
        return waiting

    def _roll(self, transaction: Transaction, person: Person) -> CheckResult:
        scene, request = transaction.scene, self.request
        who = roller_for(scene, person)
        found = who.ability(scene, request.skill)
        if not found.parts and self.how == "roll":
            try:
                found, who = settled(scene, who, request.skill, self.attribute)
            except Query as query:
                hint = f"Type {listing([*query.choices[:6], 'your total'])}"
                title = f"Which attribute for {request.skill}?"
                raise Query(hint, query.asks, title=title, at_once=True) from None
            remember(scene, who)
        ability = found.total if found.parts else None
        result = roll_check(scene, who, found.skill, ability, request.difficulty)
        if result.task.setback:
            setback = TurningPoint("setback", person.name, found.skill, request.hidden)
            story.note(transaction, setback)
        return result

    def _failure(self, scene: Scene, rolls: dict[int | None, CheckResult]) -> CheckResult:
        own = [p for p in self.request.asked(scene) if p.player == scene.user and p.id in rolls]
        failed = [person for person in own if rolls[person.id].may_push]
        if not failed:
            raise Refusal("Fortune is for a check of your own that has failed, once.")
        return rolls[max(failed, key=lambda person: person.fortune > 0).id]


class Results(AdminCommand, verb="ask results", flags=LASTING, command=False):
    """The GM reads the results of a hidden request."""

    request: Request

    def run(self, transaction: Transaction) -> Sequence[Event]:
        asked = log.find(transaction.db, transaction.channel.id, self.request.entry)
        user = transaction.caller.user
        if not (user in transaction.records.campaign.gms or (asked and asked.user == user)):
            raise Refusal("Only the GM can see these results.")
        rolls = [*self.request.rolls(transaction).values()]
        if not rolls:
            raise Refusal("Nobody has rolled yet.")
        return [Whisper(say(*roll_table(rolls), buttons=reveal_controls(rolls)))]
