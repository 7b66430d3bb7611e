"""The wording of firefights."""

from bot.render.games.firefight import actions, deck, grenades, labels, people, setback, wounds
