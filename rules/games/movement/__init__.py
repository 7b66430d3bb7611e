"""The map: impulse and vector movement for The Babylon Project, and Full Thrust's own."""

from rules.games.movement import moves
from rules.play.game import Game

GAME = Game(end_turn=[moves.coast], start_turn=[moves.drift])
