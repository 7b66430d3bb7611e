"""What every message must satisfy: Discord's limits, and users' text shown as text."""

import re

AWKWARD = (
    "A*zx*",
    "B__zx__",
    "C||zx||",
    "D`zx",
    "E```zx",
    "F~~zx~~",
    "G[zx](https://zx.example)",
    "H<zx:1>",
    "# zx",
    "> zx",
    "-# zx",
    "@everyone",
    "<@999>",
    "<@&999>",
    "Back\\slash",
    "Two\nlines",
    "Na'Toth",
    "Иванова",
    "白い星",
    "نجمة",
    "🚀" * 32,
    "I" + "*zx" * 10,
    "W" * 32,
    "Far too long " * 15,
    "7",
    "Raider",
)
"""Names to type. Each piece of markup in them comes just before `zx`, so it can be traced."""

_CODE = re.compile(r"^(?:> )*```\n.*?\n(?:> )*```$", re.DOTALL | re.MULTILINE)
_LIVE = re.compile(
    r"(?<!\\)[*_~|`\[<]zx|^(?:\*\*)?# zx|@everyone|(?<!\\)<@&?999|https://zx|Two\nlines",
    re.MULTILINE,
)
_ESCAPED = re.compile(r"\\[*_~|`\[<]zx")
_ESCAPED_TWICE = re.compile(r"\\\\[*_~|`\[<]zx")


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def _markup(text):
    """The commonest pieces, counted apart from the bot's own count."""
    prose = re.sub(r"\\.", "", _CODE.sub("`code`", text))
    paired = sum(map(prose.count, ["**", "~~", "`"])) // 2
    return paired + sum(map(prose.count, ["🎲", "🚀", "\n-# ", "<@"]))


def assert_fits(message):
    ids = [id for _, id in message.buttons]
    assert all(0 < len(menu) <= 25 for menu in message.menus.values()), "a menu that does not fit"
    assert all(0 < _length(text) <= 100 for c in message.choices for text in c), "a choice too long"
    assert all(_length(text) <= 1024 for text in message.alt_texts), (
        "alt text over 1,024 characters"
    )
    assert len(message.blue) <= 1, "two blue buttons"
    assert message.text.strip() or message.files, "an empty message"
    assert _length(message.content) <= 2000, "content over 2,000 characters"
    assert _length(message.embed) <= 4096, "an embed over 4,096 characters"
    assert _markup(message.text) < 200, "more markup than the client draws"
    assert len(set(ids)) == len(ids) <= 25, "too many buttons, or two alike"
    assert all(len(id) <= 100 for id in ids), "a button's id over 100 characters"
    assert all(0 < _length(label) <= 80 for label, _ in message.buttons), (
        "a label that does not fit"
    )
    assert len(message.files) <= 10, "over 10 files"
    assert sum(map(len, message.files.values())) <= 10 * 2**20, "files over 10 MiB"


def assert_form_fits(form):
    assert 0 < _length(form.title) <= 45, "a form's title that does not fit"
    assert 0 < len(form.children) <= 5, "a form with no blank, or over five"
    assert all(len(label.text) <= 45 for label in form.children), "a blank's name that is too long"


def assert_choices_fit(choices):
    assert len(choices) <= 25, "over 25 suggestions"
    assert all(0 < _length(choice) <= 100 for choice in choices), "a suggestion that does not fit"


def assert_text_stays_text(message):
    assert not message.mentions.everyone, "everyone may be pinged"
    assert not message.mentions.roles, "roles may be pinged"
    assert message.mentions.users is not True, "anyone may be pinged"
    prose = _CODE.sub("", message.text)
    pinged = {str(user.id) for user in message.mentions.users or ()}
    assert {*re.findall(r"(?<!\\)<@([0-9]+)>", prose)} <= pinged, "a mention that does not ping"
    assert not _LIVE.search(prose), f"live markup: {message.text!r}"
    assert not _ESCAPED_TWICE.search(prose), f"escaped twice: {message.text!r}"
    labels = [label for label, _ in message.buttons + message.choices]
    for bare in [*_CODE.findall(message.text), *labels, *message.alt_texts]:
        assert not _ESCAPED.search(bare), f"escaped where there is no markup: {bare!r}"
    assert "`zx" not in "".join(_CODE.findall(message.text)), "a backtick inside a code block"
