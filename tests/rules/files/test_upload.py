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
        (b"PK\x03\x04" + bytes(range(256)), "spreadsheet as CSV"),
        (b" " * (2**20 + 1), "limit is 1 MiB"),
    ],
    ids=["nothing", "blank", "workbook", "large"],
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
    ("text", "cause"),
    [
        ('{\n"a": 1\n"b": 2}', "not valid JSON.*line 3"),
        ("a = 1\nb = Starfury", "not valid TOML.*line 2"),
        ('{"a": 1, "a": 2}', "“a” is given twice"),
        ('{"a": "\\ud800"}', "not valid JSON"),
        ('{"a": ' + "9" * 5000 + "}", "not valid JSON"),
    ],
    ids=["comma", "quotes", "repeat", "half a character", "digits"],
)
def test_bad_syntax_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        fields(text)
