"""The map: impulse and vector movement for The Babylon Project, and Full Thrust's own."""

from rules.games.movement import drifting, sights
from rules.play.game import Game

GAME = Game(end_turn=[drifting.coast], start_turn=[drifting.drift], reactions=[sights.offer_shots])
