"""A GM who makes secrets at one table, and plays with them where they touch nothing in sight."""

from rules.basics.names import fold, stem
from rules.engine.suggestions import Actor, Enemy, Names
from rules.rulebook import REFEREE
from rules.state.catalogue import Catalogue
from rules.state.kinds import UNIT_KINDS
from rules.state.unit import Sheet
from tests.bot.stateful.twins import REVEALING
from tests.bot.stateful.typist import Typist
from tests.support.direct import WARREN

_SET_PIECES = """
    /lay-mine ship:{a} x:900 y:900 hidden:True
    /missile launch ship:{a} target:{b} range:40 hidden:True force:True
    /fighters launch ship:{a} hidden:True
    /grenade type:tear gas rounds:4 hidden:True
    /grenade type:stun gas targets:{a} rounds:4 hidden:True
    /unit edit unit:{a} fortune:2
    /unit edit unit:{a} field:appears value:99
    /unit edit unit:{seen} field:note value:{word}
    /unit damage unit:{a} amount:4
    /unit damage unit:{a} amount:30
    /unit remove unit:{a}
    /unit remove unit:{side}
    /unit edit unit:{a} side:{side}
    /encounter side side:{side}
    /objective side:{side} goal:destroy unit:{b}
    /objective side:{side} goal:protect unit:{b} turns:1
    /objective side:{side} goal:hold turns:1 allies:{seen_side}
    /objective side:{seen_side} goal:destroy unit:{a}
    /flight name:{word} members:{a} leader:{a} tactics:14
    /roll expression:3d6 {word} hidden:True
    /setback names:{seen}, {a} reason:{word}
    /npc create name:{word} sheet:Charm 5, Gear: 1 dummy
    /standing unit:{a} orders:break off
    /standing unit:{a} orders:close on target:{seen}
    /status unit:{a} name:{word} turns:1
""".strip().splitlines()
"""`a` and `b` are hidden units, and `side` is hidden entirely."""
_TRIES = 3


class Plotter:
    def __init__(self, twins, source):
        self._twins, self._source = twins, source
        self._typist = Typist(source, self._suggest)
        self._side = self._word()
        self._types = {}
        for sheet in Catalogue().all(Sheet):
            if sheet.kind in UNIT_KINDS:
                self._types.setdefault(sheet.kind, []).append(sheet.name)

    def _word(self):
        return "Xq" + "".join(self._source.choices("abcdefghijklmnop", k=4))

    async def set_up(self):
        """A hidden side, reinforcements for one in sight, and something from any game."""
        seen = self._seen()
        for like in self._source.sample(seen, min(2, len(seen))):
            await self._add(like.kind, name=self._word(), side=self._side)
            await self._add(like.kind, name=stem(like.name), side=like.side, count=2)
        await self._add(self._source.choice(sorted(self._types)), name=self._word())
        for unit in self._twins.secret_units[:2]:
            await self._twins.in_secret("unit claim", {"unit": unit.name, "player": WARREN})
        for line in self._source.sample(_SET_PIECES, 12):
            await self._play(line)

    async def plot(self):
        luck, seen = self._source.random(), self._seen()
        if luck < 0.1 or len(self._twins.secret_units) < 2:
            side = self._source.choice([self._side, self._word(), *(unit.side for unit in seen)])
            await self._add(self._source.choice(sorted(self._types)), name=self._word(), side=side)
        elif luck < 0.4:
            await self._play(self._source.choice(_SET_PIECES))
        elif luck < 0.5:
            await self._use_a_panel()
        else:
            await self._improvise()

    def _seen(self):
        return [unit for unit in self._twins.encounter.units if not unit.hidden]

    async def _add(self, kind, **options):
        """On a map it stands among the others. A mine is laid where nobody will pass."""
        twins, source = self._twins, self._source
        options |= {"type": source.choice(self._types.get(kind, ["Starfury"])), "hidden": True}
        known = set(twins.secret_ids)
        await twins.in_secret("unit add", options)
        for unit in twins.secret_units if twins.encounter.movement != "none" else ():
            if unit.id not in known:
                spot = {axis: str(source.randint(-9, 9) + 900 * unit.ammunition) for axis in "xy"}
                await twins.in_secret("place", {"unit": unit.name} | spot)

    async def _play(self, line):
        """With each hidden unit in turn, until one is of a kind that can do it."""
        twins, source, seen = self._twins, self._source, self._seen()
        units = source.sample(twins.secret_units, len(twins.secret_units))
        if not (units[1:] and seen):
            return
        words = {"seen": source.choice(seen).name, "seen_side": source.choice(seen).side}
        words |= {"side": self._side, "word": self._word()}
        name, options = twins.other.read(line.strip())
        for a in units[: 4 if "{a}" in line else 1]:
            b = source.choice([unit for unit in units if unit is not a])
            filled = {
                key: value.format(a=a.name, b=b.name, **words) if isinstance(value, str) else value
                for key, value in options.items()
            }
            if not (await twins.in_secret(name, filled)).refused:
                return

    async def _use_a_panel(self):
        """A hidden unit's, for any move that is neither an attack nor about a unit in sight."""
        twins, source = self._twins, self._source
        panel = await twins.in_secret("play", {"unit": source.choice(twins.secret_units).name})
        avoided = ["Reveal", "arrive", *(unit.name for unit in twins.encounter.units)]
        moves = panel.messages[0].menus.get("Other moves", {})
        if labels := [label for label in moves if not any(word in label for word in avoided)]:
            label = source.choice(labels)
            await twins.in_secret(f"[{label}]", {}, moves[label])

    async def _improvise(self):
        """Any move in the tree that names units, with hidden units in every part."""
        twins, source = self._twins, self._source
        moves = [
            move
            for verb, move in REFEREE.moves.items()
            if verb in twins.other.commands and verb not in REVEALING
            if any(_parts(move)) and any(map(move.is_for, twins.secret_units))
        ]
        move, refusal, options = source.choice(moves), "", {}
        command = twins.other.commands[move.verb]
        for _ in range(_TRIES):
            options = await self._typist.fill(twins.gms[0], command, [], refusal, options)
            for part in _parts(move):
                cast = [unit for unit in twins.secret_units if isinstance(unit, part.suggest.kinds)]
                options[part.name.replace("_", "-")] = source.choice(
                    cast or twins.secret_units
                ).name
            options |= {o.name: True for o in command.parameters if o.name in ("hidden", "force")}
            answer = await twins.in_secret(move.verb, options)
            if not answer.refused:
                return
            refusal = answer.text

    async def _suggest(self, user, name, option, options):
        twins = self._twins
        choices = (await twins.other.suggest(user, twins.channel, name, option, options)).choices
        shared = {fold(text) for u in twins.encounter.units for text in (u.name, *u.groups)}
        return [choice for choice in choices if fold(choice) not in shared]


def _parts(move):
    """The options that must be filled, lest they default to a unit in sight."""
    named = [option for option in move.options() if isinstance(option.suggest, Names)]
    return [o for o in named if o.required or isinstance(o.suggest, Actor | Enemy)]
