"""The wording of what several games share: dice, checks, hulls and ships."""

from bot.render.shared import checks, hulls, odds, rolls, ships
