"""What a GM writes on a unit reaches no player."""

import json

import pytest

from tests.releases.fixtures import HERE, unpack
from tests.support.direct import GM, SUSAN, direct

LOOKS = "/unit show unit:Alpha 1", "/encounter show", "/encounter log", "/encounter export"


@pytest.fixture
def opened(tmp_path):
    return direct(tmp_path / "babcom.db")


async def all_seen_by(table, user):
    answers = [await table.type(user, 1, line) for line in LOOKS]
    files = [
        file.decode("latin-1") for a in answers for m in a.messages for file in m.files.values()
    ]
    alt_texts = [text for a in answers for m in a.messages for text in m.alt_texts if text]
    return "\n".join([*(answer.text for answer in answers), *files, *alt_texts])


def public(answer):
    return [message.text for message in answer.messages + answer.boards if message.reader is None]


@pytest.mark.parametrize(
    ("edit", "shown"),
    [("field:note value:A Psi Corps plant", "GM's note: A Psi"), ("field:appears value:77", "77")],
)
async def test_a_secret_edit_leaves_no_trace_for_players(opened, edit, shown):
    async with opened as table:
        await table.type(GM, 1, "/encounter start scenario:freighter-rescue")
        before = await all_seen_by(table, SUSAN)
        for line in f"/unit edit unit:Alpha 1 {edit}", "/undo", "/redo":
            answer = await table.type(GM, 1, line)
            assert (answer.refused, answer.shows_command, public(answer)) == (False, False, [])
        assert await all_seen_by(table, SUSAN) == before
        assert shown in await all_seen_by(table, GM)


async def test_the_rest_of_an_edit_is_posted_apart_from_its_options(opened):
    async with opened as table:
        await table.type(GM, 1, "/encounter start scenario:freighter-rescue")
        answer = await table.type(GM, 1, "/unit edit unit:Alpha 1 pilot:13 field:note value:Zzspy")
        assert not answer.shows_command
        assert public(answer)[0] == "GM edit of **Alpha 1** · pilot 11 → **13**"
        assert "Zzspy" in answer.text
        assert "Zzspy" not in "".join(public(answer)) + await all_seen_by(table, SUSAN)


async def test_a_types_note_stays_public_and_a_saved_type_takes_no_gms_note(opened):
    async with opened as table:
        await table.type(GM, 1, "/encounter start scenario:freighter-rescue")
        await table.type(GM, 1, "/unit edit unit:Alpha 1 field:sheet.note value:Red nose art")
        await table.type(GM, 1, "/unit edit unit:Alpha 1 field:note value:Zzspy")
        await table.type(GM, 1, "/homebrew save unit:Alpha 1 name:Ace")
        for name in "Alpha 1", "Ace":
            shown = (await table.type(SUSAN, 1, f"/unit show unit:{name}")).text
            assert "Red nose art" in shown
            assert "Zzspy" not in shown


async def test_a_note_from_the_first_release_becomes_private(opened):
    export = json.loads(unpack(HERE / "1.0" / "freighter-rescue.json.gz"))
    first, second = (unit["sheet"] for unit in export["encounter"]["units"][:2])
    first |= {"note": "Zzspy", "house": ["rows", "note"]}
    second |= {"note": "From the catalogue", "house": ["rows"]}
    async with opened as table:
        await table.type(GM, 1, "/encounter import", file=("old.json", json.dumps(export).encode()))
        seen = await all_seen_by(table, SUSAN)
        assert "From the catalogue" in seen
        assert "Zzspy" not in seen
        assert "GM's note: Zzspy" in await all_seen_by(table, GM)
