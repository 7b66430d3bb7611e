"""Discord's client drops all that follows about the 200th piece of markup in a message."""

import pytest

from bot.render.text import MessageLimit
from tests.bot.stateful.messages import assert_fits
from tests.support.direct import GM, direct


@pytest.fixture
def opened(tmp_path):
    return direct(tmp_path / "babcom.db")


@pytest.mark.parametrize("fighters", [105, 240], ids=["short enough", "too long as well"])
async def test_a_long_order_of_initiative_is_cut_and_attached_whole(opened, fighters):
    async with opened as table:
        await table.type(GM, 1, "/encounter start")
        await table.type(GM, 1, f"/unit add type:Starfury name:A count:{fighters}")
        await table.type(GM, 1, "/next")
        (message,) = (await table.type(GM, 1, "/initiative")).messages
    assert_fits(message)
    assert message.text.endswith("The whole reply is attached.")
    assert message.files["reply.txt"].decode().count("🎲") == fighters


async def test_a_board_that_is_short_but_full_of_emoji_is_paged(opened):
    async with opened as table:
        await table.type(GM, 1, "/encounter start")
        (board,) = (await table.type(GM, 1, f"/unit add type:Nial name:{'🚀' * 9} count:30")).boards
        links = [id for label, id in board.buttons if label.startswith("Page")]
        pages = [(await table.click(GM, 1, id)).messages[0] for id in links]
    for message in (board, *pages):
        assert_fits(message)
        assert not message.files
    assert sum(page.text.count("🚀") for page in pages) == 9 * 30


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("**a** b **c**", 2),
        ("**🎲 ~~1~~**", 3),
        ("-# `/next` <@1> </next:2>", 4),
        ("```\n**a** 🎲\n```", 1),
        (r"\*\*a\*\* \`b\` ■□ → **c**", 1),
        ("☄️ ▪️", 2),
    ],
)
def test_what_counts_as_a_piece(text, pieces):
    assert MessageLimit(100, pieces).holds(text)
    assert not MessageLimit(100, pieces - 1).holds(text)


def test_a_cut_keeps_whole_lines_and_closes_a_code_block():
    assert MessageLimit(100, 3).cut("**a**\n**b**\nc **d**\ne", "-# cut") == "**a**\n**b**\n-# cut"
    assert (
        MessageLimit(20, 9).cut("```\nab\ncd\nefghijklmnop\n```", "cut") == "```\nab\ncd\n```\ncut"
    )
