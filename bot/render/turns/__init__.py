"""The wording of what leads a table on: the call, offers, standing orders and the autopilot."""

from bot.render.turns import autopilot, intentions
