"""Plays each scenario by the blue button alone, through the real cogs, and prints its figures.

    python -m tools.blue [--seeds 200] [--show SEED] [PART OF A CASE'S NAME…]

It exits with 1 if a case is over its budget. Pictures are not drawn, since they change no tap.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.support.blue import CASES, GM_TAPS, per_turn, play_blue
from tests.support.direct import direct


async def play(case, seeds):
    with TemporaryDirectory() as folder:
        async with direct(Path(folder, "babcom.db"), pictures=False) as table:
            return [
                await play_blue(table, seed + 1, case.scenario, case.movement, seed)
                for seed in seeds
            ]


@click.command(help=__doc__)
@click.option("--seeds", default=200)
@click.option("--show", type=int, help="Print the messages of this one fight.")
@click.argument("names", nargs=-1)
def main(seeds, show, names):
    cases, over = [case for case in CASES if all(name in str(case) for name in names)], False
    print(
        "| Scenario | Movement | Fights | Players win | Turns | Player's taps | GM's | Messages |"
    )
    print("| --- " * 8 + "|")
    for case in cases:
        fights = asyncio.run(play(case, range(seeds) if show is None else [show]))
        if show is not None:
            print(*fights[0].transcript, sep="\n")
        figures, runs = per_turn(fights), len(fights)
        over |= any(map(float.__gt__, figures, map(float, (case.taps, GM_TAPS, case.messages))))
        wins, turns = sum(fight.won for fight in fights), sum(fight.turns for fight in fights)
        cells = [f"`{case.scenario}`", case.movement, f"{runs:,}", f"{100 * wins / runs:.0f}%"]
        cells += [f"{turns / runs:.1f}", *(f"{figure:.2f}" for figure in figures)]
        print(f"| {' | '.join(cells)} |", flush=True)
    sys.exit(over)


if __name__ == "__main__":
    main()
