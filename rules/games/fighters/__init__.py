"""Fighter combat for The Babylon Project, by Valamir."""

from rules.games.fighters import ejection
from rules.play.game import Game

GAME = Game(reactions=[ejection.offer_ejection], answers={"eject": ejection.eject})
