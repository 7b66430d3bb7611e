"""What teaches the games: `/help`, `/rules` and the hints."""

from bot.render.guide import help
