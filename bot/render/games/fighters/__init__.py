"""The wording of fighter combat."""

from bot.render.games.fighters import craft, fire, initiative, labels
