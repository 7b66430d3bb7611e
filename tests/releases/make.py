"""Makes a release's fixtures: `python -m tests.releases.make 1.0`.

Run it once, on the code that is released. After that its folder never changes, and
`test_releases.py` proves that every later version still opens what is in it.
"""

import asyncio
import gzip
import inspect
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.sitting import CHORES
from bot.store.backup import back_up
from rules.play.orders import ACTIONS
from rules.state.catalogue import Catalogue
from tests.support.direct import GM, direct
from tests.support.openings import opening

HERE = Path(__file__).parent
DATABASE = "babcom.db.gz"

_LAST_STEPS = ((GM, "/roll expression:3d6"), (GM, "/next"), (GM, "/undo"))
"""They leave every channel a button to press and a step to redo."""


def interface(table):
    """The names that stored buttons and people's habits depend on."""
    verbs = {name: verb for name, (verb, _) in ACTIONS.items()} | CHORES
    return {
        "verbs": {name: [*signature(verbs[name]).parameters][1:] for name in sorted(verbs)},
        "commands": {
            name: [option.display_name for option in command.parameters]
            for name, command in sorted(table.commands.items())
        },
    }


def signature(verb):
    return inspect.signature(verb.run)


def figures(encounter):
    """A few that mean the same whatever shape a later version gives the state."""
    return {
        "name": encounter.name,
        "turn": encounter.turn,
        "movement": encounter.movement,
        "decisions": [decision.kind for decision in encounter.decisions],
        "units": [_unit_figures(unit) for unit in encounter.units],
    }


def _unit_figures(unit):
    facts = [unit.name, unit.sheet.name, unit.side, f"fortune {unit.fortune}"]
    facts += [f"damage {unit.damage}"] if hasattr(unit, "damage") else []
    facts += ["at {:.1f} {:.1f}".format(*unit.position.point)] if unit.position else []
    return ", ".join(facts + ["hidden"] * unit.hidden + ["out"] * bool(unit.out))


async def _type(table, channel, user, line):
    answer = await table.type(user, channel, line)
    assert not answer.refused, f"{line}: {answer.text}"
    return answer


async def _play(table, channel, scenario, folder):
    states = []
    for step in [*opening(scenario), *_LAST_STEPS]:
        answer = await _type(table, channel, *step)
        if step == _LAST_STEPS[0]:
            again = dict(answer.buttons)["Again"]
        if not states or table.encounter(channel) != states[-1]:
            states.append(table.encounter(channel))
    _, content = (await _type(table, channel, GM, "/encounter export")).file
    _pack(folder / f"{scenario}.json.gz", content)
    stored, (*earlier, now, redone, _) = table.channel(channel), states
    return {
        "channel": channel,
        "house": stored.house.model_dump(mode="json"),
        "gms": stored.latest.seats.gms,
        "claims": sorted(map(list, stored.latest.seats.claims.items())),
        "again": again,
        "now": figures(now),
        "redone": figures(redone),
        "undone": figures(earlier[-1]),
        "steps": len(earlier),
    }


def _pack(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def _write(path, fields):
    """An entry on each line."""
    parts = [
        f"{json.dumps(part)}: {{\n"
        + ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        + "\n}"
        for part, entries in fields.items()
    ]
    path.write_text("{\n" + ",\n".join(parts) + "\n}\n")


async def _play_all(database, folder):
    async with direct(database) as table:
        games = {
            scenario: await _play(table, channel, scenario, folder)
            for channel, scenario in enumerate(sorted(Catalogue().scenarios), 1)
        }
        _write(folder / "games.json", games)
        _write(folder / "interface.json", interface(table))


def make(folder):
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        live, copy = Path(scratch, "live.db"), Path(scratch, "copy.db")
        asyncio.run(_play_all(live, folder))
        back_up(live, copy)
        _pack(folder / DATABASE, copy.read_bytes())


if __name__ == "__main__":
    make(HERE / sys.argv[1])
