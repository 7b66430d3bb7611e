"""The dice language of `/roll`, in which a roll is read rightly or refused. See docs/dice.md."""

from dataclasses import dataclass

from rules.basics.dice import Dice
from rules.basics.expression.parser import read_rolls
from rules.basics.expression.rolling import LineRoller, Series
from rules.basics.expression.syntax import RollSyntax


@dataclass(frozen=True)
class Expression:
    rolls: tuple[RollSyntax, ...]

    def roll(self, dice: Dice) -> tuple[Series, ...]:
        return tuple(map(LineRoller(dice).series, self.rolls))


def parse(text: str) -> Expression:
    return Expression(read_rolls(text))
