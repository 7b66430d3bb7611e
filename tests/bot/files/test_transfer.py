"""`/encounter export` and `/encounter import`."""

import json

import discord

ROSTER = ("fleet.csv", b"name,type,side,count,hidden\nBeta,Starfury,Earth,2,\nLurker,Frazi,,,yes\n")


async def exported(person):
    answer = await person("/encounter export")
    assert not answer.public
    (file,) = (await answer.files()).items()
    return file


async def test_an_export_comes_back_exactly_after_a_question_and_a_restart(rescue):
    gm = rescue.gm
    await gm("/house rule:fire-arc value:90")
    await gm("/next")
    await rescue.susan("/dogfight target:Raider 1 range:3 dice:2 3")
    await gm("/unit add type:Frazi name:Lurker hidden:True")
    before, file = await rescue.encounter(), await exported(gm)
    assert file[0] == "freighter-rescue.json"
    await gm("/unit remove unit:Raiders")
    await gm("/house rule:fire-arc value:60")

    question = await gm("/encounter import", file=file)
    assert "An encounter is running" in question.private
    assert await rescue.encounter() != before
    await rescue.restart()
    answer = await gm.click(question, "End it and start anew")

    assert await rescue.encounter() == before
    assert await exported(gm) == file
    assert "Imported at turn 1. House rules are now fire-arc 90." in answer.public
    assert "Lurker" not in rescue.susan.sees()
    assert "Alpha 1" in await rescue.susan("/unit show")


async def test_a_players_export_holds_no_secret_and_imports(rescue):
    clean = await exported(rescue.susan)
    await rescue.gm("/unit add type:Frazi name:Lurker side:Ambush hidden:True")
    assert await exported(rescue.susan) == clean
    assert "Only the GM" in await rescue.susan.refused("/encounter import", file=clean)

    await rescue.gm("/encounter end")
    assert await exported(rescue.susan) == clean
    assert "Freighter rescue begins" in (await rescue.susan("/encounter import", file=clean)).public
    assert "Turn 1" in await rescue.susan("/next")


async def test_a_roster_joins_the_encounter_as_one_undo_step(rescue):
    before = await rescue.encounter()
    assert "Only the GM" in await rescue.susan.refused("/encounter import", file=ROSTER)
    answer = await rescue.gm.add_roster(ROSTER)
    assert "Beta 1, Beta 2" in answer.public
    assert "Lurker" in answer.private
    assert "Beta 2" in rescue.board
    await rescue.gm.click(answer, "Undo")
    assert await rescue.encounter() == before
    assert "Lurker" not in rescue.susan.sees()


async def test_a_roster_starts_an_encounter_and_names_the_columns_it_ignored(table):
    file = ("a.csv", b"Type;Pilot;Notes\nStarfury;13;late\n")
    preview = await table.susan("/encounter import", file=file)
    assert "I did not read the column “Notes” (“late”)" in preview.private
    assert "Run by" in (await table.susan.click(preview, "Add")).public
    assert (await table.unit("Starfury 1")).sheet.pilot == 13


async def test_one_bad_row_imports_nothing(table):
    file = ("a.csv", b"name,type\nAlpha,Starfury\n\nBeta,Starfurry\n")
    cause = "Row 4: There is no type called “Starfurry”"
    assert cause in await table.gm.refused("/encounter import", file=file)
    await table.gm("/encounter start")
    assert cause in await table.gm.refused("/encounter import", file=file)


async def test_a_ship_takes_no_pilot(table):
    answer = await table.gm.refused("/encounter import", file=("a.csv", b"type,pilot\nFreighter,9"))
    assert answer == "Row 2: Freighter has no pilot's skill. Leave that cell blank."


async def test_a_large_file_is_refused_before_it_is_downloaded(table, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    for command in ("/encounter import", "/homebrew import"):
        file = "a", b" " * (10 * 2**20 + 1)
        assert "limit is 10 MiB" in await table.gm.refused(command, file=file)


async def test_250_units_go_in_by_roster_and_come_back_by_export(table):
    rows = "".join(f"{'W' * 28} {n},Starfury,Side {n}\n" for n in range(250))
    await table.gm.add_roster(("a.csv", f"name,type,side\n{rows}".encode()))
    before, file = await table.encounter(), await exported(table.gm)
    assert "The file lists the rest" in await table.gm("/encounter end")
    await table.gm("/encounter import", file=file)
    assert len(before.units) == 250
    assert await table.encounter() == before


async def test_no_encounter_grows_past_what_an_export_can_hold(rescue, monkeypatch):
    _, content = file = await exported(rescue.gm)
    size = len(json.dumps(json.loads(content)["encounter"], separators=",:"))
    monkeypatch.setattr("rules.files.export.LARGEST_ENCOUNTER", size + 100)
    assert "could no longer be exported" in await rescue.gm.refused("/unit add type:Starfury")
    assert "Alpha 1" in (await rescue.gm("/unit edit unit:Alpha 1 fortune:30")).public

    monkeypatch.setattr("rules.files.export.LARGEST_ENCOUNTER", size // 2)
    assert "is removed" in await rescue.gm("/unit remove unit:Raider 1")
    await rescue.gm("/encounter end")
    assert "could no longer be exported" in await rescue.gm.refused("/encounter import", file=file)


async def test_a_question_mark_does_not_unhide_a_rosters_hidden_units(table):
    text = b"Name,Type,Side,Hidden?\nAlpha,Starfury,Earth,no\nLurker,Deltawing,Raiders,yes\n"
    await table.gm.add_roster(("a.csv", text))
    assert (await table.unit("Lurker")).hidden
    assert "Lurker" not in table.susan.sees()


async def test_every_roster_is_shown_in_private_first_and_is_added_once(rescue):
    file = (
        "a.csv",
        b"name,type,side,notes\nLurker,Nial,Minbari,arrives late; players must not know\n",
    )
    before, preview = await rescue.encounter(), await rescue.gm("/encounter import", file=file)
    assert (preview.public, preview.buttons) == ("", ["Add", "Add hidden"])
    assert "Minbari: Lurker · Nial" in preview.private
    assert await rescue.encounter() == before
    assert not (await rescue.gm.click(preview, "Add hidden")).public
    assert "added already" in (await rescue.gm.click(preview, "Add")).private
    assert (await rescue.unit("Lurker")).hidden
    assert "Lurker" not in rescue.susan.sees()


async def test_keep_suggests_the_last_encounters_sides_without_its_secrets(rescue):
    await rescue.gm("/unit add type:Frazi side:Ambush hidden:True")
    await rescue.gm("/encounter end")
    assert await rescue.susan.suggestions("/encounter start", "keep") == ["Earth", "Raiders"]
    assert "Ambush" in await rescue.gm.suggestions("/encounter start", "keep")
