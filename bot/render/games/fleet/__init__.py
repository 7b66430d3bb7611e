"""The wording of fleet battles."""

from bot.render.games.fleet import fire, jump, labels, turn, units
