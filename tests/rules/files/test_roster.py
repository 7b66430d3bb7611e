"""Rosters read the same however a spreadsheet saved them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.refusal import Refusal
from rules.files.roster import read_roster
from rules.files.upload import Upload

PLAIN = """\
name,type,side,pilot,count
Alpha,Starfury,Earth,12,4
Zoé,Starfury,Earth,13,1
Na’Toth,Frazi,Narn Regime,,1
,Freighter,Earth,,
"""
UNITS = [
    ("Alpha", "Starfury", "Earth", {"pilot": 12}, 4),
    ("Zoé", "Starfury", "Earth", {"pilot": 13}, 1),
    ("Na’Toth", "Frazi", "Narn Regime", {}, 1),
    (None, "Freighter", "Earth", {}, 1),
]


def read(content):
    content = content.encode() if isinstance(content, str) else content
    return read_roster(Upload.of("roster.csv", content))


def units(content):
    return [(m.name, m.type, m.side, m.figures, m.count) for m in read(content).rows.values()]


def each_row(change):
    return "".join(change(line.split(",")) + "\n" for line in PLAIN.splitlines())


WINDOWS = PLAIN.replace("\n", "\r\n")
SAVED = {
    "plain": PLAIN,
    "Excel CSV": WINDOWS.encode("cp1252"),
    "Excel CSV UTF-8": WINDOWS.encode("utf-8-sig"),
    "Excel in Europe": WINDOWS.replace(",", ";").replace(";12;", ";12,00;").encode("cp1252"),
    "Excel Unicode text": WINDOWS.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.rstrip(),
    "separator line": "sep=;\n" + PLAIN.replace(",", ";"),
    "title rows": 'Fleet list,,,,\n"By type, then side",,,,\n,,,,\n' + PLAIN,
    "a title that is a heading": "Type\n\n" + PLAIN,
    "blank rows": PLAIN.replace("\n", "\n,,,,\n\n  \n"),
    "repeated header": PLAIN.replace("Zoé", "name,type,side,pilot,count\nZoé"),
    "headings as typed": PLAIN.replace("name,type", " NAME , Type:").replace("count", "Qty"),
    "reversed columns": each_row(lambda cells: ",".join(reversed(cells))),
    "all quoted": each_row(lambda cells: ",".join(f'"{cell}"' for cell in cells)),
    "spaced": each_row(", ".join),
    "empty margins": each_row(lambda cells: f",{','.join(cells)},,"),
    "short rows": each_row(lambda cells: ",".join(cells).rstrip(",")),
    "markdown": each_row(lambda cells: f"| {' | '.join(cells)} |").replace("\n", "\n|--|--|\n", 1),
    "formatted numbers": PLAIN.replace("12,4", "1.2E+01,4.0").replace("13", "１３"),
    "a total": PLAIN + "Total,,,,7\n",
    "totals by side": PLAIN.replace("Na’", ",,Earth subtotal,,5\nNa’") + ",TOTAL:,,,7\n",
    "longer headings": PLAIN.replace("name,", "Unit name,").replace("pilot", "Pilot (skill)"),
    "an aligned markdown rule": PLAIN.replace("\n", "\n:--,--:\n", 1),
    "dashes for blanks": PLAIN.replace("Earth,,", "Earth,-,n/a"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_is_saved(way):
    assert units(SAVED[way]) == UNITS


def test_only_the_type_is_required():
    assert units("Type\nStarfury\n") == [(None, "Starfury", None, {}, 1)]


def test_other_columns_are_named_and_may_hold_anything():
    roster = read('type,Notes,cuont\nStarfury,"late, and\n""lost""",4\nFrazi,,\n')
    assert [each.partition(" (")[0] for each in roster.ignored] == [
        "the column “Notes”",
        "the column “cuont”",
    ]
    assert {row: units.type for row, units in roster.rows.items()} == {2: "Starfury", 3: "Frazi"}


def test_whatever_is_not_read_is_named():
    roster = read("sep=,\nFleet list\nname,type,,count\nAlpha,Starfury,late,4\nTotal,,,4\n")
    assert roster.ignored[0].startswith("column C (")
    assert roster.ignored[1:] == ["row 2 (“Fleet list”)", "row 5 (“Total 4”)"]


def test_a_unit_may_be_called_total():
    assert units("name,type\nTotal,Starfury\n") == [("Total", "Starfury", None, {}, 1)]


def test_a_plain_heading_beats_a_longer_one():
    roster = read("Name (old),name,type\nAlfa,Alpha,Starfury\n")
    assert (roster.rows[2].name, roster.ignored) == ("Alpha", ["the column “Name (old)” (“Alfa”)"])


@pytest.mark.parametrize("heading", ["Hidden?", "HIDDEN (y/n)", "Hidden Y/N", "Is hidden?", "Hide"])
@pytest.mark.parametrize("yes", ["yes", "TRUE", "x", "✓", "Hidden"])
def test_the_hidden_column_is_read_however_it_is_put(heading, yes):
    roster = read(f"Type,{heading}\nStarfury,no\nDeltawing,{yes}\nFrazi,\n")
    assert [units.hidden for units in roster.rows.values()] == [False, True, False]
    assert roster.ignored == []


def test_a_roster_over_1_mib_is_refused():
    with pytest.raises(Refusal, match="limit is 1 MiB"):
        read(PLAIN + "\n" * 2**20)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Alpha,Starfury\n", "header row with a column called type"),
        ("Title\nname,type\n", "no units below its header in row 2"),
        ("type,name,Name\nStarfury,a,b\n", "Row 1: there are two name columns"),
        ("name,type,count\n\nAlpha,Starfury,4\nBeta,,4\n", "Row 4: Its type is missing"),
        ("type,pilot\nStarfury,Ivanova\n", "Row 2: pilot: “Ivanova” is not a whole number"),
        ("type;count\nStarfury;2,5\n", "Row 2: count: “2,5” is not a whole number"),
        ("type;count\nStarfury;1.000\n", "Row 2: count: “1.000” is not a whole number"),
        ("type,count\nStarfury,0\n", "Row 2: count: must be at least 1"),
        ("type,count\nStarfury,200\nFrazi,51\n", "Row 3: An encounter holds at most 250"),
        ("type,hidden\nStarfury,maybe\n", "Row 2: hidden: must be yes or no"),
        ("type,name\nStarfury,Smith, John\n", "Row 2: “John” is past the last column"),
        ('type,notes\nStarfury,"open\nFrazi,\n', "Row 2 has a cell that does not end"),
        (f"type,name\nStarfury,{'x' * 33}\n", "Row 2: name: a name has at most 32"),
    ],
)
def test_a_bad_roster_is_refused_with_its_row_and_cause(text, cause):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert cause in str(refused.value)


@given(st.lists(st.sampled_from([*',;\t"\n\r\0 é4', "type", "count", "Starfury"]), max_size=30))
def test_any_text_gives_units_or_a_refusal(pieces):
    try:
        roster = read("type,count\n" + "".join(pieces))
    except Refusal:
        return
    assert all(units.type for units in roster.rows.values())
