"""Fills in any command's options from its definition, mostly with values that will work."""

import re

from discord import AppCommandOptionType as Option

from tests.bot.stateful.messages import AWKWARD
from tests.support.direct import NAMES
from tests.support.sheets import IVANOVA, KEFFER

_DISTANCES = ("1", "2", "3", "3", "4.5", "5", "6", "9", "12", "20")
_PLACES = ("0", "1", "-2", "3.5", "5", "-8")
_USUAL = {
    "range": _DISTANCES,
    "radius": _DISTANCES,
    "speed": _DISTANCES,
    "x": _PLACES,
    "y": _PLACES,
    "name": AWKWARD,
    "reason": AWKWARD,
    "text": AWKWARD,
    "rename": AWKWARD,
    "sheet": (IVANOVA, KEFFER, "Piloting 5", "Fortune 1/4", "P12", "H<zx = 9", "Endurance 1"),
    "expression": ("2d6", "4d6kh3+2", "d20", "100d100", *(f"d6 {name}" for name in AWKWARD[:12])),
    "orders": ("F1", "F2", "F3 S1 F2", "P1 F1", "S1", "B1", "L1", "R1 F1"),
    "rows": ("3 3 3 4", "1 1 1 1", "1", "9 9"),
    "thresholds": ("6 5 4", "2 2 2", "4"),
    "telepaths": ("10", "12 8", "none"),
    "hex": ("0101", "0507", "1210"),
    "value": ("0", "0", "1", "1", "2", "3", "6", "12", "99", "true", "false", "none", *AWKWARD[:4]),
}
"""For text with no suggestions, by the option's name. Any other gets a small number."""
_ODD = ("0", "-1", "9999", "1e9", "nan", "0.001", ",", "none", "all", "1 at 2", *AWKWARD)
_CHANCE = {"force": 0.12, "hidden": 0.1, "dice": 0.25, "modifier": 0.12}
"""How often an optional option is given, where that is not the usual."""


class Typist:
    def __init__(self, source, suggest):
        self._source, self._suggest = source, suggest

    async def fill(self, user, command, files, refusal="", refused=()):
        """After a refusal, an option that it names is mostly added, or dropped if it was given."""
        source, options = self._source, {}
        keenness = source.choice([0.1, 0.25, 0.5])
        for option in command.parameters:
            name = option.display_name
            chance = _CHANCE.get(name, 2 * keenness if option.autocomplete else keenness)
            if re.search(rf"\b{name}\b", refusal):
                chance = 0.3 if name in refused or name == "force" else 0.8
            if name == "runs":
                options[name] = 1
            elif option.type is Option.attachment:
                options[name] = source.choice(files)
            elif option.required or source.random() < chance:
                options[name] = await self._value(user, command, option, options)
        return {name: value for name, value in options.items() if value is not None}

    async def fill_form(self, user, blanks, commands):
        """A form's blanks are named as its move's options are, so they are filled as those are."""
        wanted = {name.rstrip("_").replace("_", "-") for name in blanks}
        fitting = [c for c in commands if wanted <= {o.display_name for o in c.parameters}]
        if not fitting:  # Its move is made only by a button, such as Sell it for…
            return dict.fromkeys(blanks, "1")
        command, answers = self._source.choice(fitting), dict.fromkeys(blanks, "")
        options = {option.display_name.replace("-", "_"): option for option in command.parameters}
        for name, required in blanks.items():
            if required or self._source.random() < 0.5:
                value = await self._value(user, command, options[name.rstrip("_")], {})
                answers[name] = str("1" if value is None else value)[:200]
        return answers

    async def _value(self, user, command, option, options):
        source = self._source
        if option.choices:
            return source.choice(option.choices).value
        match option.type:
            case Option.boolean:
                return source.random() < 0.75
            case Option.user:
                return source.choice(list(NAMES))
            case Option.integer | Option.number:
                return self._number(option)
        text = await self._text(user, command, option, options)
        return text and text[: option.max_value]

    def _number(self, option):
        least = -99 if option.min_value is None else option.min_value
        most = 99 if option.max_value is None else option.max_value
        if self._source.random() < 0.06:
            return self._source.choice([least, min(most, 30) if option.name == "count" else most])
        usual = self._source.choice([0, 1, 1, 1, 2, 2, 3, 4, 6, 9, 12, 30])
        return max(least, min(most, usual))

    async def _text(self, user, command, option, options):
        source, name = self._source, option.display_name
        if source.random() < 0.03:
            return source.choice(_ODD)
        if name == "dice":
            faces = source.choice(["123456", "123456", "6", "1", "56"])
            return " ".join(source.choices(faces, k=source.randint(1, 12)))
        offered = []
        if option.autocomplete:
            offered = await self._suggest(user, command.qualified_name, name, options)
            if not (offered or option.required or name in _USUAL):
                return None
        if not offered or (name in ("name", "side") and source.random() < 0.3):
            return source.choice(_USUAL.get(name, AWKWARD if offered else ("1", "2", "3")))
        likeliest = offered[: source.choice([2, 5, 25, 25])]
        if option.max_value > 200 and source.random() < 0.25:
            return ", ".join(source.choices(likeliest, k=source.randint(2, 3)))
        return source.choice(likeliest)
