"""One script at two tables, of which the second also has secrets. Players must get the same."""

from collections import Counter
from difflib import unified_diff
from functools import lru_cache
from itertools import count

from bot.render.text import escape
from bot.store import undo_steps
from bot.store.documents import load
from bot.store.draft import Draft
from rules.basics.names import fold
from rules.rulebook import REFEREE
from rules.state.fleet.battle import Mine
from tests.bot.stateful.watch import Watch, as_typed
from tests.support.direct import GM, Answer

REVEALING = ("unit reveal", "jump arrive")
"""The commands that are there to bring a hidden unit, or all of a hidden group, into sight."""
_load = lru_cache(maxsize=1)(load)


class Leak(AssertionError):
    """A player could tell the two tables apart."""


class Parted(Exception):
    """A secret has acted on what players see, so the tables are twins no longer."""


def received(answer, user, insiders):
    """Everything in an answer that reaches anyone else, as lines."""
    lines = ["its options are public"] * answer.shows_command
    for place, messages in (("message", answer.messages), ("board", answer.boards)):
        for message in (each for each in messages if each.reader not in insiders):
            lines.append(
                f"{'edited' if message.is_an_edit else 'new'} {place} for {message.reader}"
            )
            lines += [*message.content.splitlines(), "embed", *message.embed.splitlines()]
            lines += map(repr, [*message.buttons, message.blue, [*message.menus], *message.choices])
            lines += [f"pings {message.pings}", *message.alt_texts]
            for name, content in message.files.items():
                lines += [
                    name,
                    *([hash(content)] if name.endswith(".png") else content.split(b"\n")),
                ]
    if user not in insiders:
        lines += [*answer.choices, answer.form and answer.form.to_dict()]
    return [*map(str, lines)]


class Twins(Watch):
    """It watches the plain table, and repeats each step at the other.

    Both get the same interaction ids and the same luck, so nothing needs to be normalised.
    """

    def __init__(self, other, direct, channel, source, figures):
        super().__init__(direct, channel, source, figures)
        self.other, other.names = other, direct.names
        self.insiders = {GM}
        """Whoever has ever been a GM here."""
        self.secret_ids = set()
        """The units that only the other table has."""
        self._numbers, self._secret_steps = count(1), set()
        self._counterparts = {}
        """What a GM has at the other table in place of a private button or a file."""

    @property
    def secret_units(self):
        return [unit for unit in self._other_units() if unit.id in self.secret_ids]

    def _other_units(self):
        record = self.other.channel(self.channel).latest
        return _load(record.document).units if record else []

    async def call(self, user, name, options=None):
        options = options or {}
        if user in self.insiders and not await self._means_the_same(user, name, options):
            return Answer(refused=True)
        theirs = {k: self._counterparts.get(v, v) for k, v in options.items()}
        return await self._at_both(
            user,
            lambda: Watch.call(self, user, name, options),
            lambda: self.other.call(user, self.channel, name, theirs),
        )

    async def click(self, user, label, custom_id, answers=None):
        theirs = self._counterparts.get(custom_id, custom_id)
        name = "undo" if label == "Undo" else "unit reveal" if "Reveal" in label else label
        if name == "undo" and "panel:" in custom_id and self._secret_ahead(name):
            return Answer(refused=True)
        if user in self.insiders and not (
            theirs and await self._means_the_same(user, name, answers or {})
        ):
            return Answer(refused=True)

        async def click_there():
            answer = await self.other.click(user, self.channel, theirs, answers)
            if not self.running and (anyway := dict(answer.buttons).get("End it anyway")):
                # The GM was warned in private that hidden units would fight on.
                self._begin(next(self._numbers))
                answer = await self.other.click(user, self.channel, anyway)
                answer.shows_command = "panel:" not in custom_id
            return answer

        here = lambda: Watch.click(self, user, label, custom_id, answers)  # noqa: E731
        return await self._at_both(user, here, click_there)

    async def suggest(self, user, name, option, options):
        choices = await super().suggest(user, name, option, options)
        if user not in self.insiders:
            theirs = await self.other.suggest(user, self.channel, name, option, options)
            self._require_alike(choices, theirs.choices, f"suggestions for /{name} {option}")
        return choices

    async def in_secret(self, name, options, button=None):
        """A GM's step at the other table alone, of which players must get nothing at all."""
        known = {unit.id for unit in self._other_units()}
        self._secret_steps.add(self._begin(next(self._numbers)))
        if button:
            answer = await self.other.click(self.gms[0], self.channel, button)
        else:
            answer = await self.other.call(self.gms[0], self.channel, name, options)
        self.transcript.append(f"In secret: {as_typed(name, options)}")
        self.transcript[-1] += "".join(f"\n      {s}" for s in answer.text.splitlines()[:4])
        self.secret_ids |= {unit.id for unit in self._other_units()} - known
        traces = received(answer, self.gms[0], self.insiders)
        if traces and self._splashed(name, answer):
            raise Parted("a blast")
        self._require_alike([], traces, "a secret step")
        self.figures.checked["secret steps"] += not answer.refused
        return answer

    async def _at_both(self, user, here, there):
        """What a GM is refused at the plain table could only be an order for the secrets."""
        number = next(self._numbers)
        self._begin(number)
        plain = await here()
        if plain.refused and user in self.insiders:
            return plain
        self._begin(number)
        other = await there()
        self.insiders |= set(self.gms)
        self._pair(plain, other)
        if other.refused and user in self.insiders:
            raise Parted("a refusal that only the GM saw")
        self._require_alike(*(received(a, user, self.insiders) for a in (plain, other)), "a step")
        self.figures.checked["steps at both tables"] += 1
        return plain

    def _begin(self, number):
        """Returns the id of the next interaction, at either table."""
        self.direct.source.seed(f"{self.channel} {number}")
        self.direct.ids, self.other.ids = count(1000 * number), count(1000 * number)
        return 1000 * number

    def _require_alike(self, plain, other, what):
        if plain != other and self._a_mine_has_acted():
            raise Parted("a mine")
        if plain != other:
            changes = unified_diff(plain, other, "without secrets", "with them", lineterm="", n=2)
            raise Leak("\n".join([f"Players can tell from {what}:", *(c[:300] for c in changes)]))

    def _splashed(self, name, answer):
        """Whether the GM was told that an attack among the secrets reached a unit in sight."""
        attack = name in REFEREE.moves and REFEREE.moves[name].flags.attack
        return attack and any(escape(unit.name) in answer.text for unit in self.encounter.units)

    def _a_mine_has_acted(self):
        """A hidden one has gone off under a ship in sight, or the other way about."""
        spent = {mine.id for mine in self.encounter.all(Mine) if mine.spent}
        mines = [unit for unit in self._other_units() if isinstance(unit, Mine)]
        return any(mine.spent and not mine.hidden and mine.id not in spent for mine in mines)

    def _pair(self, plain, other):
        """A private button is known by its label. One with no counterpart is never pressed."""
        controls, files = [], []
        for answer in (plain, other):
            private = [message for message in answer.messages if message.reader in self.insiders]
            seen, found = Counter(), {}
            for label, id in (each for m in private for each in m.buttons + m.choices):
                seen[label] += 1
                found[label, seen[label]] = id
            controls.append(found)
            files.append([file for message in private for file in message.files.items()])
        self._counterparts |= {id: controls[1].get(key) for key, id in controls[0].items()}
        self._counterparts |= {a: b for a in files[0] for b in files[1] if a[0] == b[0]}

    async def _means_the_same(self, user, name, options):
        """Whether a GM's order is the same order at both tables, once it has been made ready."""
        if name in ("undo", "redo"):
            return user not in self.gms or not self.running or await self._clear_the_way(name)
        typed = {
            fold(part) for v in options.values() if isinstance(v, str) for part in v.split(",")
        }
        typed = {part.partition(" at ")[0] for part in typed}
        names = {unit.id: fold(unit.name) for unit in self.encounter.units}
        seen = [unit for unit in self.encounter.units if not unit.hidden and name not in REVEALING]
        groups = {fold(group) for unit in seen for group in unit.groups}
        for unit in self._other_units():
            if names.get(unit.id) != fold(unit.name) and typed & {
                fold(unit.name),
                names.get(unit.id),
            }:
                return False
            if unit.id in self.secret_ids and typed & {*map(fold, unit.groups)} - groups:
                return False
        return True

    async def _clear_the_way(self, name):
        """The GM first steps past the secret changes that lie in between."""
        while self._secret_ahead(name):
            await self.in_secret(name, {})
        return self._ahead(self.direct, name) == self._ahead(self.other, name)

    def _secret_ahead(self, name):
        return self._ahead(self.other, name) in self._secret_steps

    def _ahead(self, table, name):
        """The entry that undo or redo would cross."""
        find = undo_steps.to_undo if name == "undo" else undo_steps.to_redo
        step = find(Draft(table.db), self.record.id)
        return step and step.entry
