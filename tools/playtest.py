"""Plays each scenario through the real cogs in several ways, and prints how good a game it is.

    python -m tools.playtest [--fights 200] [--show SEED] [--way WAY] [PART OF A CASE'S NAME…]

It exits with 1 if a figure misses its aim. Pictures are not drawn, since they change no tap.
"""

import asyncio
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.support.direct import direct
from tests.support.playtest import CASES, HEADINGS, Case, Played, figures, play


async def _fights(case: Case, way: str, seeds: range) -> list[Played]:
    with TemporaryDirectory() as folder:
        async with direct(Path(folder, "babcom.db"), pictures=False) as table:
            table.bot.boards.enabled = False
            return [await play(table, seed + 1, case, seed, way) for seed in seeds]


def fights(case: Case, way: str, seeds: range) -> list[Played]:
    return asyncio.run(_fights(case, way, seeds))


@click.command(help=__doc__)
@click.option("--fights", "count", default=200, help="For each case and way of playing.")
@click.option("--show", type=int, help="Print the messages of this one fight.")
@click.option("--way", "only", multiple=True, help="Play only in this way, besides by blue.")
@click.argument("names", nargs=-1)
def main(count: int, show: int | None, only: tuple[str, ...], names: tuple[str, ...]) -> None:
    cases, missed = [case for case in CASES if all(name in str(case) for name in names)], False
    if show is not None:
        (fight,) = fights(cases[0], only[0] if only else "blue", range(show, show + 1))
        print(*fight.transcript, sep="\n")
        return
    print(f"| {' | '.join(HEADINGS)} |\n{'| --- ' * len(HEADINGS)}|")
    with ProcessPoolExecutor() as pool:
        started = [
            {
                way: [pool.submit(fights, case, way, range(half, count, 2)) for half in (0, 1)]
                for way in case.ways
                if way == "blue" or not only or way in only
            }
            for case in cases
        ]
        for case, by_way in zip(cases, started, strict=True):
            played = {
                way: [f for job in jobs for f in job.result()] for way, jobs in by_way.items()
            }
            row = figures(case, played)
            missed |= not all(is_met for _, is_met in row)
            cells = [text if is_met else f"**{text}**" for text, is_met in row]
            print(f"| `{case.scenario}` | {case.movement} | {' | '.join(cells)} |", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
