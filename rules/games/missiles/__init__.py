"""Missiles for The Babylon Project, by Jeff Hiatt."""

from rules.play.game import Game

GAME = Game()
