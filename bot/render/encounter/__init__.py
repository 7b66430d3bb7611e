"""The wording of an encounter as a whole, which draws on that of every game."""

from bot.render.encounter import board, turn, units
