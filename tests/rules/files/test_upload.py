import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.refusal import Refusal
from rules.files.upload import Upload


def fields(text, name="file.txt"):
    return Upload.of(name, text.encode()).fields()


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\xa0`")))
def test_utf_8_is_never_taken_for_anything_else(name):
    text = f"type,name\nStarfury,{name}"
    assert Upload.of("a.csv", text.encode()).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ['{"name": "Zoé"}', 'name = "Zoé"\r\n'])
def test_json_and_toml_are_read_as_any_editor_saves_them(text, encoding):
    assert Upload.of("message.txt", text.encode(encoding)).fields() == {"name": "Zoé"}


@pytest.mark.parametrize(
    "text",
    ["a = 1\rb = 2\r", "a =\xa01\nb = 2", "```toml\na = 1\nb = 2\n```", '```\n{"a":1,"b":2}\n```'],
)
def test_text_copied_from_a_chat_or_a_page_is_read(text):
    assert fields(text) == {"a": 1, "b": 2}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"PK\x03\x04" + bytes(range(256)), "is not text"),
        ("name = 'Тень'".encode("utf-16")[:-1], "cut short"),
        (b" " * (10 * 2**20 + 1), "limit is 10 MiB"),
    ],
    ids=["nothing", "blank", "workbook", "cut", "large"],
)
def test_what_is_no_text_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        Upload.of("file", content)


def test_twenty_deep_is_allowed_and_brackets_in_text_do_not_count():
    assert fields('{"a":' * 20 + '"[[\\"[["' + "}" * 20)
    assert fields(f'# {"[" * 30}\na = \'{"[" * 30}\'\nb = """\n{"{" * 30}"""')["a"] == "[" * 30


@pytest.mark.parametrize(
    "text",
    [
        '{"a":' * 21 + "1" + "}" * 21,
        '{"a":' + "[" * 100_000,
        "# it's\na = " + "[" * 21 + "]" * 21,
        "a" + ".b" * 20 + " = 1",
        "[a" + ' . "b"' * 5000 + "]",
    ],
    ids=["objects", "unclosed", "arrays", "dotted key", "dotted table"],
)
def test_deeper_nesting_is_refused(text):
    with pytest.raises(Refusal, match="nested more than 20"):
        fields(text)


@pytest.mark.parametrize(
    "text",
    [
        '{"a": [1, 2,], "b": "x,]// /* y",\n}',
        '// it\'s "mine\n{"a": [1, /* or [3 */ 2], // two\n"b": "x,]// /* y", // last\n}',
    ],
    ids=["last commas", "comments"],
)
def test_json_may_have_comments_and_a_comma_after_the_last_item(text):
    assert fields(text) == {"a": [1, 2], "b": "x,]// /* y"}


def test_a_character_spelled_as_two_halves_is_read():
    assert fields(r'{"a": "\ud83d\ude80 \\ud800"}') == {"a": "🚀 \\ud800"}


SLIPS = {
    '{\n"a": 1\n"b": 2}': 'Line 3 is not valid JSON, near “"b": 2}”. A comma or a closing',
    '{"a": [1, 2\n\n': "Line 1 .* A comma or a closing bracket is missing",
    "/* one\ntwo */ {\nguns: 2}": "Line 3 .* Put the field's name in double quotes",
    '{"a" = 1}': "Line 1 .* Put a colon",
    '{"a": Starfury}': "Line 1 .*text in double quotes",
    '{"a": "open\n}': "Line 1 .* Close the text",
    "{“a”: 1}": "Line 1 .* curly quotes",
    r'{"a": "C:\games"}': "Line 1 .* backslash",
    '{"a": 1}\n{"b": 2}': "Line 2 .* after the last }",
    '{"name": "Badger", "a": 1, "a": 2}': "“a” is given twice in “Badger”. Remove one",
    '{"b": 0, "a": 1, "a": 2}': "“a” is given twice in the { } that starts with “b”",
    '{\n"a": "\\ud800"}': "Line 2 .* half of a character",
    '{"a": 1,\n"b": ' + "9" * 5000 + "}": "Line 2 .* too many figures",
    "a = 1\nb = Starfury": "Line 2 is not valid TOML, near “b = Starfury”. A value is a number",
    "a = 1\nb = “Starfury”": "Line 2 .* curly quotes",
    "a = 1\na = 2\n": "Line 2 .* given twice",
    "[types]\n[types]\n": "Line 2 .* start a new entry",
    "[[types]\n": "Line 1 .* brackets on both sides",
    "a = [1 2]": "Line 1 .* A comma or a closing bracket",
    'a = "open\nb = 1': "Line 1 .* Close the text",
    "a = 1\nguns: 2": "Line 2 .* one field a line",
    "a = 1\nb = " + "9" * 5000: "Line 2 .* too many figures",
}


@pytest.mark.parametrize("text", SLIPS, ids=lambda text: text[:30])
def test_a_slip_is_refused_with_its_line_and_its_cure(text):
    with pytest.raises(Refusal, match=SLIPS[text]):
        fields(text)


@given(st.lists(st.sampled_from([*"{}[]\"',:=\n\\#/*. a1", '"a"', "\\u", "//"]), min_size=1))
def test_no_slip_is_told_in_a_parsers_words(pieces):
    for name in ("a.json", "a.toml"):
        try:
            fields("".join(pieces), name)
        except Refusal as refusal:
            assert not re.search("Expect|Invalid|Illegal|Unclosed|column", str(refusal))  # noqa: PT017
