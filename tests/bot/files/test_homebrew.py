"""`/homebrew`."""

import json
import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.direct

DOCS = Path(__file__).parents[3] / "docs" / "files.md"


async def template(person, line):
    ((name, content),) = (await (await person(line)).files()).items()
    return name, content


async def badger(person):
    name, content = await template(person, "/homebrew export name:Starfury")
    return name, content.replace(b'"Starfury"', b'"Badger"').replace(b"guns = 2", b"guns = 4")


async def test_every_file_in_the_docs_imports(table):
    examples = re.findall(
        r"^```(toml|json|csv)\n(.*?)^```", DOCS.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    toml, barge, roster, export = [(f"example.{end}", text.encode()) for end, text in examples]
    added = await table.susan("/homebrew import", file=toml)
    assert "Added Badger (fighter) and badger-patrol (scenario)" in added.private
    assert "Added Ore barge (ship)" in await table.susan("/homebrew import", file=barge)
    await table.gm("/encounter start scenario:badger-patrol")
    assert (await table.unit("Gamma 1")).tactics == 9
    await table.gm.add_roster(roster)
    assert len((await table.encounter()).units) == 5 + 13
    assert (await table.unit("Lurker")).hidden
    await table.gm("/encounter end")
    assert "Imported at turn 3" in await table.gm("/encounter import", file=export)


async def test_an_edited_template_becomes_a_type_that_outlives_a_restart(table):
    answer = await table.susan("/homebrew import", file=await badger(table.susan))
    assert "Added Badger" in answer.private
    assert "Aliases left out, as other types have them: Aurora" in answer
    await table.restart()
    assert "4 pulse guns" in await table.warren("/unit show unit:Badger")
    assert "Badger · fighter" in (await table.warren("/homebrew list")).private
    assert await table.susan.suggestions("/homebrew remove", "name") == ["Badger"]
    assert "Starfury" in await table.susan.suggestions("/homebrew export", "name", "star")


async def test_only_its_author_or_a_manager_changes_an_entry(table):
    file = await badger(table.susan)
    await table.susan("/homebrew import", file=file)
    assert "Only its author" in await table.warren("/homebrew import", file=file)
    assert "Only its author" in await table.warren("/homebrew remove name:Badger")
    assert "Replaced Badger" in await table.gm("/homebrew import", file=file)
    assert "Name a homebrew entry" in await table.susan("/homebrew remove name:,")
    removed = await template(table.susan, "/homebrew remove name:badger")
    assert "no homebrew here" in await table.susan("/homebrew list")
    assert "Added Badger" in await table.susan("/homebrew import", file=removed)


async def test_a_manager_overrides_a_built_in_from_an_edited_unit(rescue):
    await rescue.gm("/unit edit unit:Alpha 1 field:guns value:3")
    assert "Manage Server" in await rescue.susan.refused("/homebrew save unit:Alpha 1")
    assert "Overrode Starfury" in await rescue.gm("/homebrew save unit:Alpha 1")
    assert "overrides the built-in" in await rescue.gm("/homebrew list")
    await rescue.gm("/unit add type:Aurora name:New")
    assert [(await rescue.unit(name)).sheet.guns for name in ("New", "Alpha 2")] == [3, 2]
    assert "built-in figures are back" in await rescue.gm("/homebrew remove name:Starfury")
    assert "2 pulse guns" in await rescue.gm("/unit show unit:Starfury")


async def test_a_player_cannot_save_a_hidden_unit(rescue):
    await rescue.gm("/unit hide unit:Freighter")
    assert "no unit called" in await rescue.susan.refused("/homebrew save unit:Freighter name:Mine")


async def test_a_file_with_one_refused_entry_imports_nothing(table):
    _, starfury = await template(table.susan, "/homebrew export name:Aurora")
    _, own = await badger(table.susan)
    assert "is built in" in await table.susan("/homebrew import", file=("a.toml", own + starfury))
    assert "no homebrew here" in await table.susan("/homebrew export")


async def test_removing_a_type_warns_of_the_scenarios_that_need_it(table):
    _, own = await badger(table.gm)
    plan = b'[[scenarios]]\nname = "patrol"\nunits = [{type = "Badger"}]\n'
    await table.gm("/homebrew import", file=("a.toml", own + plan))
    assert "patrol cannot start without" in await table.gm("/homebrew remove name:Badger")


async def test_a_full_shelf_lists_exports_and_takes_no_more(table):
    def ships(*names):
        types = [{"kind": "ship", "name": name, "rows": [1]} for name in names]
        return "ships.json", json.dumps({"types": types}).encode()

    await table.gm("/homebrew import", file=ships(*(f"Barge {n}" for n in range(500))))
    assert "500 of at most 500" in await table.gm("/homebrew list")
    everything = await template(table.gm, "/homebrew export format:json")
    assert len(json.loads(everything[1])["types"]) == 500
    assert "Replaced" in await table.gm("/homebrew import", file=everything)
    assert "at most 500" in await table.gm("/homebrew import", file=ships("One more"))


async def test_an_oversized_entry_is_refused(table):
    units = [{"type": "Frazi", "figures": {"note": "x" * 600}}] * 120
    file = "a.json", json.dumps({"scenarios": [{"name": "saga", "units": units}]}).encode()
    assert "saga is over 64 KiB" in await table.gm("/homebrew import", file=file)
