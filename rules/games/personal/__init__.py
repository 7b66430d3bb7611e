"""The personal game."""

from rules.play.game import Game

GAME = Game()
