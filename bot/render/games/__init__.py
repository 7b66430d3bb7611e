"""The wording of each game."""

from bot.render.games import fighters, firefight, fleet, freespace, missiles
