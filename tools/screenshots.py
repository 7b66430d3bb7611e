"""Remakes the docs' pictures at the practice table: `python -m tools.screenshots`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.direct import direct
from tests.support.playtest import Case, play
from tests.support.scene_shot import shoot
from tools.docs import DOCS

RESCUE = ["gm /encounter start scenario:freighter-rescue", "susan /unit claim unit:Alpha 1"]
HINTS_OFF = "gm /house rule:hints value:off"
TAPPED = [f"{RESCUE[0]} autopilot:True movement:impulse", HINTS_OFF, "susan [Join]", "gm [Begin]"]

PICTURES = {
    "call": ("susan", [*TAPPED, "susan [blue]"]),
    "panel": (
        "susan",
        [*TAPPED, "susan [blue]", "susan /play"],
    ),
    "board": (
        "susan",
        [
            *RESCUE,
            "warren /unit claim unit:Alpha 2",
            "gm /next",
            "gm /autopilot side:Raiders",
            "gm /af-fire targets:Raider 1, Raider 2 range:5 dice:6 3",
            "susan /encounter show",
        ],
    ),
    "sheet": (
        "susan",
        [
            *RESCUE,
            "gm /unit damage unit:Alpha 1 amount:5 dice:6 1 1 1 1 1 6 6 1 1",
            "susan /unit show",
        ],
    ),
    "deck": (
        "susan",
        [
            "gm /encounter start scenario:cargo-bay autopilot:True",
            HINTS_OFF,
            "susan [Join]",
            "gm [Begin]",
        ],
    ),
    "map": (
        "susan",
        [
            f"{RESCUE[0]} movement:vector",
            RESCUE[1],
            *["gm /next", "gm /move unit:Raider toward:Freighter"],
            "gm /move unit:Alpha toward:Raider 1",
            *["gm /next", "gm /move unit:Raider toward:Freighter"],
            "gm /unit damage unit:Raider 2 amount:2 dice:1 1 1 1 1 1 1 1",
            "susan /move toward:Raider 5",
            "susan /map around:Alpha 1",
        ],
    ),
}


async def save_a_replay(path):
    """The one in the report of a fight that is played by the blue button."""
    with TemporaryDirectory() as folder:
        async with direct(Path(folder, "babcom.db")) as table:
            await play(table, 1, Case("freighter-rescue", "impulse"), seed=1)
            path.write_bytes(table.answer.messages[0].files["replay.gif"])


async def main():
    (DOCS / "pictures").mkdir(exist_ok=True)
    for name, (viewer, steps) in PICTURES.items():
        path = DOCS / "pictures" / f"{name}.png"
        await shoot(path, viewer, steps, height=920)
        Image.open(path).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(
            path, optimize=True
        )
    await save_a_replay(DOCS / "pictures" / "replay.gif")


if __name__ == "__main__":
    asyncio.run(main())
