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
from tests.support.direct import NAMES, direct

HERE = Path(__file__).parent
DATABASE = "babcom.db.gz"

GAMES = {
    "freighter-rescue": """
        GM /encounter start scenario:freighter-rescue movement:impulse
        GM /house rule:typed-dice value:gm
        Susan /unit claim unit:Alpha 1
        GM /unit add type:Starfury name:Ace pilot:14
        GM /homebrew save unit:Ace name:Veteran Starfury
        GM /unit remove unit:Ace
        GM /unit add type:Nial name:Ghost side:Minbari hidden:True
        GM /flight leader:Alpha 1 tactics:12
        GM /next
        GM /move unit:Raider 1 toward:Freighter force:True
        GM /dogfight attacker:Alpha 1 target:Raider 1 range:3 dice:2 3 1 1 1 1 1 1 1 5 force:True
        Susan /roll expression:2d6 hidden:True
    """,
    "raider-ambush": """
        GM /encounter start scenario:raider-ambush movement:vector
        GM /unit add type:Veteran Starfury name:Ace
        GM /next
        GM /autopilot side:Raiders whole-turn:True
    """,
    "missile-run": """
        GM /encounter start scenario:missile-run
        Susan /unit claim unit:Delta 1
        GM /next
        GM /missile launch ship:Platform target:Sunhawk range:60
        Susan /dogfight target:Salvo 1 dice:6 5
        GM /unit edit unit:Delta 1 fortune:2
        GM /unit damage unit:Delta 1 amount:99
    """,
    "corridor-firefight": """
        GM /encounter start scenario:corridor-firefight
        GM /character add name:Zack ability:11 endurance:4 weapon:RF16 side:Security
        Susan /unit claim unit:Zack
        GM /next
        Susan /fire target:Thug 1, Thug 2 dice:4 3 1 6 6
        GM /grenade type:stun gas targets:Zack, Officer 1 thrower:Thug 3 rounds:2
    """,
    "shadow-ambush": """
        GM /encounter start scenario:shadow-ambush
        Warren /unit claim unit:Agamemnon
        Warren /design name:Kestrel mass:30 thrust:4 tech:1 jump:3 weapons:1x2 B PFS pdaf:2
        GM /next
        Warren /jump open
        Warren /telepath range:18 dice:3 4 5 3
        Warren /volley ship:Agamemnon target:Shadow range:11 arc:fore
    """,
    "bomber-strike": """
        GM /encounter start scenario:bomber-strike
        Susan /unit claim unit:Beta
        GM /next
        Susan /freespace lock target:Lucifer range:9
        GM /next
        GM /freespace hit target:Alpha damage:12 facing:port
        Susan /freespace launch range:5
    """,
}
"""Each is played in a channel of its own. Any other scenario is only started."""

_LAST_STEPS = ("GM /roll expression:3d6", "GM /next", "GM /undo")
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


async def _type(table, channel, step):
    name, line = step.strip().split(" ", 1)
    (user,) = [user for user in NAMES if NAMES[user] == name]
    answer = await table.type(user, channel, line)
    assert not answer.refused, f"{step}: {answer.text}"
    return answer


async def _play(table, channel, scenario, folder):
    script = GAMES.get(scenario, f"GM /encounter start scenario:{scenario}")
    states = []
    for step in [*script.strip().splitlines(), *_LAST_STEPS]:
        answer = await _type(table, channel, step)
        if step == _LAST_STEPS[0]:
            again = dict(answer.buttons)["Again"]
        if not states or table.encounter(channel) != states[-1]:
            states.append(table.encounter(channel))
    _, content = (await _type(table, channel, "GM /encounter export")).file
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
            for channel, scenario in enumerate(GAMES | Catalogue().scenarios, 1)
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
