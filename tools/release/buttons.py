"""Plays the situations, and records their exports and the buttons that they leave."""

import json
import tomllib
from pathlib import Path

import tomli_w

from bot.store.backup import back_up
from rules.games import CLOCK
from tests.releases.fixtures import pack
from tests.support.direct import GM, direct
from tests.support.playtest import awaited
from tools.release import taps
from tools.release.situations import SCRIPTS, TEMPLATES, steps

_BY_HAND = Path(__file__).parents[2] / "tests/bot/stateful/homebrew.toml"
"""It leaves out every figure that has a default, as people's own files do."""
_CHOICES = 3


def controls(answer):
    """Its buttons, and the first few choices of each menu."""
    menus = [menu for message in answer.messages for menu in message.menus.values()]
    return answer.buttons + [choice for menu in menus for choice in [*menu.items()][:_CHOICES]]


async def play(table, channel, script, files):
    answer = None
    for user, line in steps(script):
        typed, _, attached = line.partition(" < ")
        if line == "[blue]":
            call = [message for message in answer.messages if message.reader is None][-1]
            answer = await table.click(awaited(call)[0], channel, call.blue[0][1])
        elif line.startswith("["):
            answer = await table.click(user, channel, dict(answer.buttons)[line[1:-1]])
        else:
            file = {"file": (attached, files[attached])} if attached else {}
            answer = await table.type(user, channel, typed, **file)
        assert not answer.refused, f"{line}: {answer.text}"
    return answer


async def _homebrew(table):
    """One entry of every kind, as files in each format and on the server's shelf."""
    _, template = (await table.type(GM, 0, f"/homebrew export name:{TEMPLATES}")).file
    library = tomllib.loads(template.decode())
    for entry in [*library["types"], *library["scenarios"]]:
        entry["name"] = f"Own {entry['name']}"
        entry.pop("aliases", None)
    files = {"every-kind.toml": tomli_w.dumps(library).encode()}
    files["by-hand.toml"] = _BY_HAND.read_bytes()
    for file in files.items():
        answer = await table.type(GM, 0, "/homebrew import", file=file)
        assert not answer.refused, answer.text
    _, files["shelf.json"] = (await table.type(GM, 0, "/homebrew export format:json")).file
    return files


def _require_every_decision(situations):
    fights = [each["export"]["encounter"] for each in situations.values() if "export" in each]
    waiting = {decision["kind"] for fight in fights for decision in fight["decisions"]}
    assert waiting == {*CLOCK.questions}, f"add a situation for {CLOCK.questions.keys() - waiting}"


async def make(folder, scratch):
    live, kept, situations = scratch / "situations.db", scratch / "kept.db", {}
    async with direct(live) as table:
        homebrew, exports = await _homebrew(table), {}
        # The script that imports a file comes after the one whose export it is.
        scripts = sorted((SCRIPTS | taps.SCRIPTS).items(), key=lambda each: "<" in each[1])
        for channel, (name, script) in enumerate(scripts, 1):
            answer = await play(table, channel, script, exports)
            buttons = [{"label": label, "id": id, "user": GM} for label, id in controls(answer)]
            situations[name] = {"channel": channel, "buttons": buttons}
            if table.channel(channel).latest:
                _, exports[f"{name}.json"] = (
                    await table.type(GM, channel, "/encounter export")
                ).file
                situations[name]["export"] = json.loads(exports[f"{name}.json"])
    _require_every_decision(situations)
    back_up(live, kept)
    pack(folder / "situations.db.gz", kept.read_bytes())
    pack(folder / "situations.json.gz", json.dumps(situations).encode())
    for name, content in homebrew.items():
        pack(folder / f"homebrew-{name}.gz", content)
