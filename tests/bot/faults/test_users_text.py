"""Users' text pings nobody, breaks no layout, and is never mistaken for another name."""

import pytest

from bot.render.text import escape, plain
from tests.support.table import markdown


@pytest.mark.parametrize(
    "text",
    ["@everyone <@&1> `z` **z ||z||", "# z\n> \u202e[z](http://z) _z"],
    ids=["pings", "layout"],
)
async def test_it_stays_text_wherever_it_is_shown(table, text):
    gm = table.gm
    await gm("/encounter start", name=text)
    await gm("/unit add type:Starfury count:2 fortune:1", name=text, side=text)
    await gm("/unit edit field:gun", unit=text, value=text)
    await gm("/dogfight dice:1 1", attacker=f"{text} 1", target=f"{text} 2")
    await gm("/unit damage amount:13", unit=f"{text} 2")
    await gm("/unit show", unit=f"{text} 1")
    await gm("/roll", expression=f"d6 for {text}")
    await gm("/check ability:9", skill=text)
    await gm.click(await gm("/setback", names=f"x{text}", reason=text), "Reveal")
    await gm.refused("/unit claim", unit=f"{text} 3")
    await gm("/next")
    await gm("/undo")
    shown = "\n".join(map(markdown, table.channel.history(viewer=gm.actor)))
    raw = ["@everyone", " <@&1>", "`z`", "**z", "||z||", "\u202e", "[z]", "://z", " _z"]
    assert [markup for markup in raw if markup in shown] == []
    assert not any(line.startswith("# ") for line in shown.splitlines())
    assert plain(escape(text)) in table.board
    sent = [r.json["data"] for r in table.env.http_requests if r.path.endswith("/callback")]
    assert all(reply["allowed_mentions"] == {"parse": []} for reply in sent)


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@&1>", r"\<@&1>"),
        ("`a` **b** ||c|| _d_ ~~e~~", r"\`a\` \*\*b\*\* \|\|c\|\| \_d\_ \~\~e\~\~"),
        ("# x", r"\# x"),
        ("> x", r"\> x"),
        ("1. x", r"1\. x"),
        ("[a](http://a.b)", "\\[a\\](http:\u200b//a.b)"),
        ("a\n\u202eb\\", "a b\\\\"),
        ("שלום", "\u2068שלום\u2069"),
    ],
)
def test_markup_is_escaped(text, escaped):
    assert escape(text) == escaped


async def test_like_names_are_told_apart(table):
    await table.gm("/encounter start")
    await table.gm("/unit add type:Starfury name:Alpha count:10")
    for name in ("G'Kar", "Na'Toth", "影", "Délenn"):
        await table.gm(f"/unit add type:Frazi name:{name}")
    for typed, name in {
        "alpha 1": "Alpha 1",
        "ALPHA10": "Alpha 10",
        "G’Kar": "G'Kar",
        "natoth": "Na'Toth",
        '"影"': "影",
        "delenn": "Délenn",
    }.items():
        assert (await table.susan(f"/unit show unit:{typed}")).text.startswith(f"{name} · ")
    assert "already" in await table.gm.refused("/unit add type:Frazi name:G’Kar")
    await table.gm("/unit remove unit:Alpha 1")
    assert "no unit called" in await table.gm.refused("/unit remove unit:Alpha 1")


async def test_a_monstrous_or_mistyped_roll_is_refused_in_private(rescue):
    seen = rescue.warren.sees()
    for expression in ("99999999d99999999", "9" * 400, "(" * 99 + "d6" + ")" * 99, "d6* my secret"):
        for hidden in (False, True):
            assert await rescue.susan.refused("/roll", expression=expression, hidden=hidden)
    assert rescue.warren.sees() == seen
