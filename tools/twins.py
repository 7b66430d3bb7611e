"""The longer run of `tests/bot/stateful/test_twins.py`."""

import asyncio
import sys
import traceback
from collections import Counter

import click

from tests.bot.stateful.game import SETTINGS
from tests.bot.stateful.twin_game import play_twins
from tests.bot.stateful.watch import Figures


@click.command()
@click.option("--first", default=0, help="The first game's seed.")
@click.option("--games", default=len(SETTINGS))
@click.option("--steps", default=30, help="In each game.")
def main(first, games, steps):
    checked, faults = Counter(), 0
    for seed in range(first, first + games):
        figures = Figures()  # They steer a game, which must be the same when it is run alone.
        try:
            asyncio.run(play_twins(seed, figures, steps))
        except Exception:  # noqa: BLE001
            faults += 1
            print(traceback.format_exc(), flush=True)
        checked.update(figures.checked)
    print("Checked:", ", ".join(f"{times} {what}" for what, times in checked.items()))
    print(f"{faults} of {games} games hit a leak or a fault.")
    sys.exit(bool(faults))


main()
