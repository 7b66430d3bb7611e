"""The wording of the Freespace conversion."""

from bot.render.games.freespace import flights, labels, missiles, ships, shots
