"""The wording of what several games share: dice, checks, hulls and ships."""

from bot.render.shared import dice, hulls, odds, ships
