"""Rosters as spreadsheets save them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from rules.basics.refusal import Refusal
from rules.files.export import read_import

ROWS = [
    ["Name", "Type", "Team", "Number"],
    ["Zoé", "Starfury", "Loyalists", 4],
    [7, "Nial", "Rebels", 3],
]
CSV = "\n".join(",".join(map(str, row)) for row in ROWS)
_XML = "http://schemas.openxmlformats.org"
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(tabs):
    def cell(value):
        text = f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return text if isinstance(value, str) else f"<c><v>{value}</v></c>"

    sheets = links = ""
    parts = {}
    for number, (name, rows) in enumerate(tabs.items(), 1):
        state = "hidden" if name == "Reserves" else "visible"
        sheets += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>'
        kind = f"{_XML}/officeDocument/2006/relationships/worksheet"
        links += f'<Relationship Id="r{number}" Type="{kind}" Target="worksheets/{number}.xml"/>'
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        parts[f"xl/worksheets/{number}.xml"] = (
            f"<worksheet><sheetData>{body}</sheetData></worksheet>"
        )
    space = f'xmlns:r="{_XML}/officeDocument/2006/relationships"'
    parts["xl/workbook.xml"] = f"<workbook {space}><sheets>{sheets}</sheets></workbook>"
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    kind = f"{_XML}/officeDocument/2006/relationships/officeDocument"
    root = f'<Relationship Id="r" Type="{kind}" Target="xl/workbook.xml"/>'
    return zipped(parts | {"_rels/.rels": f"<Relationships>{root}</Relationships>"})


def ods(rows):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{each}="{_OASIS}:{each}:1.0"' for each in ("office", "table", "text"))
    table = f'<table:table table:name="One">{body}</table:table>'
    table = f"<office:spreadsheet>{table}</office:spreadsheet>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body>{table}</office:body>"
            "</office:document-content>",
        }
    )


def test_team_and_number_are_the_side_and_the_count():
    rows = read_import("a.csv", CSV.encode()).rows.values()
    assert [(row.side, row.count) for row in rows] == [("Loyalists", 4), ("Rebels", 3)]


@pytest.mark.parametrize(
    "file", [("a.XLSX", xlsx({"One": ROWS})), ("a.ods", ods(ROWS))], ids=["xlsx", "ods"]
)
def test_a_workbook_reads_as_its_csv_does(file):
    assert read_import(*file) == read_import("a.csv", CSV.encode())


def test_the_roster_is_the_first_tab_in_sight_that_has_a_header_and_the_others_are_named():
    tabs = {"Reserves": ROWS[:2], "Read me": [["Hello"]], "Blank": [], "Fight": ROWS}
    roster = read_import("a.xlsx", xlsx(tabs))
    assert (len(roster.rows), roster.ignored) == (2, ["the tab “Reserves”", "the tab “Read me”"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CSV.encode(), "cannot open"),
        (zipped({"word/document.xml": "<w/>"}), "cannot open"),
        (xlsx({"One": []}), "is empty"),
        (zipped({"xl/workbook.xml": " " * (21 * 2**20)}), "over 20 MiB"),
    ],
    ids=["text", "document", "empty", "huge"],
)
def test_what_is_no_roster_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_import("a.xlsx", content)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иванова", "cp1251"), ("Łukasz Żółć", "cp1250"), ("影の船", "cp932"), ("Renée", "cp1252")],
)
def test_a_csv_in_a_windows_code_page_is_read(name, encoding):
    text = f"name,type,side\nAlpha,Starfury,Earth\n{name},Starfury,Earth\n"
    assert read_import("a.csv", text.encode(encoding)).rows[3].name == name
