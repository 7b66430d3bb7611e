"""The freespace game."""

from rules.play.game import Game

GAME = Game()
