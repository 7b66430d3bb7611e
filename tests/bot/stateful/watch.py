"""One channel's play, with every promise checked after each step."""

from collections import Counter
from dataclasses import dataclass, field

from bot.store import campaigns
from bot.store.draft import Draft
from rules.state.encounter import Encounter
from tests.bot.stateful.messages import (
    assert_choices_fit,
    assert_fits,
    assert_form_fits,
    assert_text_stays_text,
)
from tests.bot.stateful.secrecy import Secrecy, assert_export_is_clean
from tests.support.direct import NAMES


@dataclass
class Figures:
    tried: Counter = field(default_factory=Counter)
    done: Counter = field(default_factory=Counter)
    """Commands by their names, and buttons by their labels in square brackets."""
    checked: Counter = field(default_factory=Counter)


def _is_stale(answer):
    """A tap on an old panel only draws the present one."""
    return "so nothing was done" in answer.text


def _uncrewed(encounter):
    """Outside their campaign, the characters' units carry on as NPCs."""
    units = [unit.model_copy(update={"crew": []}) for unit in encounter.units]
    return encounter.model_copy(update={"units": units})


def as_typed(start, options):
    shown = {k: v[0] if isinstance(v, tuple) else v for k, v in options.items()}
    return " ".join([start, *(f"{key}:{value}" for key, value in shown.items())])


class Watch:
    def __init__(self, direct, channel, source, figures):
        self.direct, self.channel, self.figures = direct, channel, figures
        self.secrecy = Secrecy(source)
        self.transcript = []
        self.record = None
        self.encounter = Encounter()
        self.people = {}
        """The campaign's characters, by id."""
        self.past, self.future, self._forgot = [], [], False
        """The documents and characters that undo and redo must bring back."""

    @property
    def gms(self):
        return self.record.seats.gms if self.record else []

    @property
    def players(self):
        return [user for user in NAMES if user not in self.gms]

    @property
    def running(self):
        return bool(self.record and self.record.running)

    async def call(self, user, name, options=None):
        options = options or {}
        line = as_typed(f"/{name}", options)
        work = self.direct.call(user, self.channel, name, options)
        answer = await self._step(user, name, line, work)
        if answer.shows_command:
            self.secrecy.assert_kept(None, line, "the options of a command answered in public")
        return answer

    async def click(self, user, label, custom_id, answers=None):
        work = self.direct.click(user, self.channel, custom_id, answers)
        line = as_typed(f"[{label}] {custom_id}", answers or {})
        answer = await self._step(user, f"[{label}]", line, work)
        if answer.form:
            assert_form_fits(answer.form)
        self.figures.checked["forms accepted"] += answers is not None and not answer.refused
        return answer

    async def suggest(self, user, name, option, options):
        choices = (await self.direct.suggest(user, self.channel, name, option, options)).choices
        assert_choices_fit(choices)
        self.secrecy.assert_kept(user, "\n".join(choices), f"suggestions for /{name} {option}")
        self.figures.checked["lists of suggestions"] += 1
        return choices

    async def _step(self, user, name, line, work):
        self.transcript.append(f"{NAMES[user]}: {line}")
        self.figures.tried[name] += 1
        writes, before, people = self.direct.writes, self.record, self.people
        answer = await work
        if answer.refused:
            self.transcript[-1] += f"  (refused: {answer.text})"
            assert self.direct.writes == writes, "a refusal changed the database"
            assert all(m.reader == user for m in answer.messages), "a refusal in public"
        else:
            self.transcript[-1] += "".join(f"\n      {s}" for s in answer.text.splitlines()[:8])
            self.figures.done[name] += 1
            self._load()
            self._follow_history(name, before, people, answer)
        if name == "[Reveal]" and not answer.refused:
            self.secrecy.publish(answer.text)
        for message in answer.messages + answer.boards:
            assert_fits(message)
            assert_text_stays_text(message)
            self.secrecy.assert_kept_in(message)
            self.figures.checked["messages"] += 1
        return answer

    def _load(self):
        self.record = self.direct.channel(self.channel).latest
        self.encounter = self.direct.encounter(self.channel) if self.record else Encounter()
        self.secrecy.follow(self.encounter, self.gms)
        sql = "select campaign from campaign_channels where channel = ?"
        (campaign,) = self.direct.db.execute(sql, [self.channel]).fetchone() or [None]
        stored = campaigns.people(Draft(self.direct.db), campaign)
        self.people = {person.id: person for person, _ in stored}
        self._assert_seated({person.id for person, fight in stored if fight})

    def _assert_seated(self, in_play):
        """Each character who is in play has one seat, and a unit of their own agrees with them."""
        units = self.encounter.units if self.running else []
        seats = [
            (u, self.people[s.person]) for u in units for s in u.crew if s.person in self.people
        ]
        assert sorted(person.id for _, person in seats) == sorted(in_play), "a seat lost or doubled"
        for unit, person in seats:
            if unit.kind in ("fighter", "character"):
                assert unit.fortune == person.fortune, "two pools of Fortune"
            if unit.kind == "character":
                assert tuple(unit.hits) == person.hits, "two lists of wounds"
        self.figures.checked["characters' seats"] += len(seats)

    def _follow_history(self, name, before, people, answer):
        """What befalls a character outside any step is never undone, so older steps must differ."""
        after, changed = self.record, not people.items() <= self.people.items()
        is_no_step = name == "campaign import" or not people.keys() <= self.people.keys()
        if not (before and after and before.id == after.id):
            self.past, self.future, self._forgot = [], [], False
        elif changed and (is_no_step or not before.running):
            self.past, self.future, self._forgot = [], [], True
        elif name in ("undo", "redo") or (name.startswith("[Undo") and not _is_stale(answer)):
            source, sink = (self.future, self.past) if name == "redo" else (self.past, self.future)
            assert source or self._forgot, f"{name} worked with no step to take"
            document, party = source.pop() if source else (after.document, {})
            assert after.document == document, f"{name} did not restore the exact state"
            assert party.items() <= self.people.items(), f"{name} did not restore the characters"
            sink.append((before.document, people))
            self.figures.checked["undos and redos"] += 1
        elif after.document != before.document or changed:
            assert not name.startswith("odds "), "a question changed the encounter"
            self.past, self.future = [*self.past, (before.document, people)], []

    async def assert_undoes(self):
        for name in ("undo", "redo"):
            assert not (await self.call(self.gms[0], name)).refused, f"{name} was refused"

    async def assert_round_trips(self):
        """The GM's export comes back whole in another channel, and a player's comes back too."""
        for user in [self.gms[0], *self.players[:1]]:
            file = (await self.call(user, "encounter export")).file
            elsewhere = -next(self.direct.ids)
            answer = await self.direct.call(user, elsewhere, "encounter import", {"file": file})
            assert not answer.refused, f"an export was refused: {answer.text}"
            if user in self.gms:
                assert _uncrewed(self.direct.encounter(elsewhere)) == _uncrewed(self.encounter), (
                    "the import differs"
                )
                houses = [self.direct.channel(id).house for id in (elsewhere, self.channel)]
                assert houses[0] == houses[1], "the imported house rules differ"
            else:
                assert_export_is_clean(file[1], self.encounter)
            self.figures.checked["round trips"] += 1

    async def seen_by(self, player):
        """All that a player can look up, to compare before and after a secret change."""
        seen = []
        for name in ("encounter show", "encounter log", "encounter export"):
            seen += [(m.text, m.files) for m in (await self.call(player, name)).messages]
        for name, option in (("unit show", "unit"), ("unit add", "side"), ("decide", "choice")):
            seen.append(await self.suggest(player, name, option, {}))
        return seen
