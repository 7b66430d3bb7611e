"""Puts the bot together from its settings, its store and its cogs."""

from functools import partial
from random import Random, SystemRandom

from bot.app.jobs.workers import Workers
from bot.app.panels.building import SIMULATE
from bot.chat.client import Babcom
from bot.cogs import add_all, simulation
from bot.host.settings import Settings
from bot.store.database import Store


def assemble(settings: Settings, source: Random | None = None) -> Babcom:
    """A worker would get a copy of a seeded `source`, and repeat its dice, so that has none."""
    store, workers = Store(settings.db), Workers(0 if source else settings.workers)
    dice = source or SystemRandom()
    bot = Babcom(store, workers, add_all, dice, board_delay=settings.board_delay)
    bot.dispatcher.long_jobs[SIMULATE] = partial(simulation.run, party=True)
    return bot
