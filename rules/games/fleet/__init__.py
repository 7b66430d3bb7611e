"""The fleet game."""

from rules.play.game import Game

GAME = Game()
