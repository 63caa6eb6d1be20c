"""`--out` for inputs with several parts, and in the formats that carry findings."""

import csv
import json
from xml.etree import ElementTree

import openpyxl
import pytest

ZH, UG = "我家新书好 3", "مەن ئۆي يېڭى كىتاب ياخشى 5"
XLIFF = f"""<xliff version="1.2"><file source-language="zh" target-language="ug"><body>
<trans-unit id="good"><source>茶好</source><target>چاي ياخشى</target></trans-unit>
<trans-unit id="&lt;wrong&gt;"><source>{ZH}</source><target>{UG}</target></trans-unit>
<trans-unit id="spaced"><source>水好</source><target>سۇ  ياخشى</target></trans-unit>
<trans-unit id="locked" translate="no"><source>山</source></trans-unit>
</body></file></xliff>"""


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.xlf").write_text(XLIFF, encoding="utf-8")
    book = openpyxl.Workbook()
    for row in (["中文", "维文", "note"], ["茶好", "چاي ياخشى", "one"]):
        book.active.append(row)
    second = book.create_sheet("问答")
    for row in (["ug", "by", "zh", "note"], [UG, "Ali", ZH, "two"]):
        second.append(row)
    book.save(tmp_path / "a.xlsx")


def coloured(cell):
    return [block.text for block in cell.value if getattr(block, "font", None) and block.font.u]


def test_junit(xlsim):
    assert "1 skipped" in xlsim("check", "a.xlf", "--out", "a.xml")[1]
    (suite,) = ElementTree.parse("a.xml").getroot()
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["4", "1", "1"]
    assert [(case.get("name"), [child.tag for child in case]) for case in suite] == [
        ("row 2 (good)", []),
        ("row 3 (<wrong>)", ["failure"]),
        ("row 4 (spaced)", ["system-out"]),
        ("row 5 (locked)", ["skipped"]),
    ]
    assert suite[1][0].attrib == {"message": "numbers differ: 3, 5", "type": "quantity"}
    assert (suite[1].get("file"), suite[1].get("line")) == ("a.xlf", "3") and UG in suite[1][0].text


def test_junit_is_well_formed_whatever_the_text(xlsim, tmp_path):
    (tmp_path / "a.tsv").write_text("茶好\tچاي ياخشى\n山\x1b\x0b]]>\uffff\t\n", encoding="utf-8")
    xlsim("check", "a.tsv", "--out", "a.xml")
    assert r"山\x1b\x0b]]>" in ElementTree.parse("a.xml").find(".//failure").text


def test_sheets_are_named_and_share_one_table(xlsim, tmp_path):
    assert "问答, row 2  conflict" in xlsim("check", "a.xlsx", "--out", "a.csv")[1]
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row[:6] for row in csv.reader(file)] == [
            ["sheet", "中文", "维文", "note", "by", "row"],
            ["Sheet", "茶好", "چاي ياخشى", "one", "", "2"],
            ["问答", ZH, UG, "two", "Ali", "2"],
        ]
    lines = xlsim("check", "a.xlsx", "--json")[1].splitlines()
    assert [json.loads(line)["sheet"] for line in lines] == ["Sheet", "问答"]


def test_a_workbook_comes_back_with_our_columns_and_colours(xlsim):
    xlsim("check", "a.xlsx", "--out", "b.xlsx")
    book = openpyxl.load_workbook("b.xlsx", rich_text=True)
    header, row = book["问答"]
    assert book.sheetnames == ["Sheet", "问答"]
    assert (header[7].value, row[7].value) == ("reason", "numbers differ: 3, 5")
    assert (coloured(row[0]), coloured(row[2])) == (["5"], ["3"])


def test_a_new_workbook_has_the_colours_too(xlsim):
    xlsim("check", "a.xlf", "--out", "b.xlsx")
    row = openpyxl.load_workbook("b.xlsx", rich_text=True).active[3]
    assert (row[0].value, coloured(row[1]), coloured(row[2])) == ("<wrong>", ["3"], ["5"])


def test_xliff_comes_back_with_notes_in_the_language_asked_for(xlsim):
    xlsim("check", "a.xlf", "--out", "b.xlf", "--lang", "zh")
    units = ElementTree.parse("b.xlf").findall(".//trans-unit")
    assert units[0].find("note") is None
    assert "数字不一致：中文为 3，维吾尔文为 5" in units[1].findtext("note")
