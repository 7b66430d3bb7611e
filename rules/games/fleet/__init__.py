"""Babylon 5 for Full Thrust, by Marshall Grover."""

from rules.games.fleet import railguns
from rules.play.game import Game

GAME = Game(answers={"railguns": railguns.intercept})
