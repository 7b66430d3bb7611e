"""Makes a release's fixtures: `python -m tools.release 1.1`.

Run it once, on the code that is released. After that its folder in `tests/releases` never changes,
and the tests there prove that every later version still opens what is in it.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.formats.versions import VERSION
from tests.formats.today import digest, released_digests
from tests.releases.fixtures import HERE
from tools import formats
from tools.release import buttons, campaign, games


async def make(folder):
    if VERSION not in released_digests():
        formats.record()
    folder.mkdir()
    (folder / "format.json").write_text(json.dumps({"version": VERSION, "shapes": digest(VERSION)}))
    with TemporaryDirectory() as scratch:
        for part in (games, buttons, campaign):
            await part.make(folder, Path(scratch))


asyncio.run(make(HERE / sys.argv[1]))
