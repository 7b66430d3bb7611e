"""What making a release's fixtures and testing against them have in common."""

import gzip
from pathlib import Path

from bot.app.admin_commands import ADMIN_COMMANDS
from rules.rulebook import REFEREE

HERE = Path(__file__).parent
BEFORE_MAPS = HERE / "1.0", HERE / "1.1"
DATABASE = "babcom.db.gz"
DECLARED = REFEREE.moves | ADMIN_COMMANDS


def pack(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def unpack(path):
    return gzip.decompress(path.read_bytes())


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


def kept(released, today):
    """Today's plain data, cut down to the fields that the release's has."""
    if isinstance(released, dict) and isinstance(today, dict):
        if today.get("grenades") == "unlimited":  # Until version 3, that went without saying.
            today = today | {"grenades": None}
        return {name: kept(value, today.get(name)) for name, value in released.items()}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return [*map(kept, released, today)]
    return today


def interface(table):
    """The names that people's habits depend on."""
    return {
        "commands": {
            name: [option.display_name for option in command.parameters]
            for name, command in sorted(table.commands.items())
        },
    }
