"""The wording of firefights."""

from bot.render.games.firefight import actions, grenades, labels, people, setback, wounds
