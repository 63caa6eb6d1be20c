import openpyxl
import pytest
from openpyxl.cell.rich_text import TextBlock

from tests.formats.office.files import (
    CASES,
    cells,
    changed_parts,
    corrected,
    edit,
    ods,
    ods_cell,
    ods_row,
    pack,
    pairs,
    parts,
    workbook,
)
from xlsim_st.finding import Finding
from xlsim_st.formats.document import read_document
from xlsim_st.formats.office.marks import COLOURS
from xlsim_st.formats.sheet import marked, write_sheet
from xlsim_st.formats.write_back import write_annotated, write_corrected

TEA, WATER = ["茶", "چاي"], ["水", "سۇ"]
NAMES = ["row", "score", "verdict", "reason"]
WRONG = Finding("quantity", "error", "数字不同：两片", zh=((4, 5),), ug=((19, 20),))
pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")  # by the reading openpyxl
SHEETS = ["xl/worksheets/sheet2.xml", "xl/worksheets/sheet3.xml"]


def annotated(path, out, findings=(WRONG,)):
    """With the findings on the first row."""
    document = read_document(path)
    results = []
    for place, segment in enumerate(document):
        found = () if place else findings
        values = (0.5, "conflict", found[0].message) if found else (0.9, "match", None)
        results.append((segment.origin, found, dict(zip(NAMES, (segment.origin.row, *values), strict=True))))
    write_annotated(document, out, results)
    return out


def sheet_of(path, name):
    return openpyxl.load_workbook(path, rich_text=True, data_only=True)[name]


def runs(cell):
    return (
        [each for each in cell.value if isinstance(each, TextBlock)] if isinstance(cell.value, list) else []
    )


def coloured(cell, severity="error"):
    return [run.text for run in runs(cell) if run.font.color and run.font.color.rgb == COLOURS[severity]]


@pytest.mark.parametrize("name", ["xlsxwriter.xlsx", "libreoffice.xlsx"])
def test_a_checked_workbook_is_that_workbook_with_our_columns(tmp_path, name):
    out = annotated(CASES / name, tmp_path / "out.xlsx")
    assert changed_parts(CASES / name, out) == SHEETS
    sheet = sheet_of(out, "通知")
    assert [cell.value for cell in sheet["A2:H2"][0]] == ["中文", "维文", "字数", "备注", *NAMES]
    assert [cell.value for cell in sheet["C3:H3"][0]] == [7, None, 3, 0.5, "conflict", WRONG.message]
    assert (sheet["H2"].font.b, sheet["B3"].fill.fgColor.rgb, sheet.auto_filter.ref) == (
        True,
        "FFFFFF00",
        "A2:H10",
    )
    assert sorted(map(str, sheet.merged_cells.ranges)) == ["A1:D1", "A4:A5"]
    assert openpyxl.load_workbook(out)["通知"]["C3"].value == "=LEN(A3)"
    assert pairs(out) == pairs(CASES / name)
    assert sheet_of(out, "问答").auto_filter.ref is None  # its Excel table has one


def test_wrong_words_are_coloured_and_keep_their_font(tmp_path):
    sheet = sheet_of(annotated(CASES / "xlsxwriter.xlsx", tmp_path / "out.xlsx"), "通知")
    assert (coloured(sheet["A3"]), coloured(sheet["B3"])) == (["2"], ["3"])
    assert [run.text for run in runs(sheet["A3"]) if run.font.b] == ["2", "片"]
    assert {(run.font.rFont, run.font.sz) for run in runs(sheet["B3"])} == {("UKIJ Tuz", 14)}


def test_a_date_in_a_built_in_chinese_format_stays_one(tmp_path):
    out = annotated(CASES / "excel.xlsx", tmp_path / "out.xlsx")
    assert cells(out, sheet="通知")[1][2] == "2025年3月9日"
    assert parts(out)["xl/styles.xml"] == parts(CASES / "excel.xlsx")["xl/styles.xml"]


def test_checking_our_output_again_replaces_columns_and_colours(tmp_path):
    first = annotated(CASES / "xlsxwriter.xlsx", tmp_path / "1.xlsx")
    assert changed_parts(first, annotated(first, tmp_path / "2.xlsx")) == []
    sheet = sheet_of(annotated(first, tmp_path / "3.xlsx", ()), "通知")
    assert [cell.value for cell in sheet["E3:I3"][0]] == [3, 0.9, "match", None, None]
    assert [(run.text, bool(run.font.b)) for run in runs(sheet["A3"])][1] == ("2片", True)
    assert sheet["B3"].value == "چوڭلار بىر قېتىمدا 3 تال ئىچىدۇ."


def test_a_sheet_without_a_header_is_checked_again_too(tmp_path):
    path = workbook(tmp_path / "0.xlsx", data=[TEA, WATER])
    again = annotated(annotated(path, tmp_path / "1.xlsx"), tmp_path / "2.xlsx")
    assert cells(again) == [[*TEA, "1", "0.5", "conflict", WRONG.message], [*WATER, "2", "0.9", "match", ""]]


def test_the_users_own_score_is_kept(tmp_path):
    path = workbook(tmp_path / "0.xlsx", data=[["zh", "ug", "score"], [*TEA, 5]])
    again = annotated(annotated(path, tmp_path / "1.xlsx"), tmp_path / "2.xlsx")
    header, row = sheet_of(again, "data").values
    assert (header, row[2:5]) == (("zh", "ug", "score (input)", *NAMES), (5, 2, 0.5))


def test_a_macro_workbook_becomes_a_plain_one_under_that_name(tmp_path):
    plain = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
    path = edit(workbook(tmp_path / "a.xlsm", data=[TEA]), plain, openpyxl.xml.constants.XLSM)
    assert plain.encode() in parts(annotated(path, tmp_path / "b.xlsx"))["[Content_Types].xml"]
    assert b"macroEnabled" in parts(annotated(path, tmp_path / "b.xlsm"))["[Content_Types].xml"]


def test_a_new_workbook_has_the_wrong_words_in_colour(tmp_path):
    findings = [Finding("a", "error", "", zh=((0, 2), (3, 4))), Finding("b", "warning", "", zh=((1, 6),))]
    text = "=茶 水\r好_x0041_"
    write_sheet(tmp_path / "a.xlsx", ["zh", "ug"], [[marked(text, findings, "zh"), "چاي"]], wide=[0])
    assert coloured(sheet_of(tmp_path / "a.xlsx", "check")["A2"]) == ["=茶", " 水"]
    assert pairs(tmp_path / "a.xlsx") == [(text, "چاي")]


@pytest.mark.parametrize("name", ["xlsxwriter.xlsx", "libreoffice.xlsx", "libreoffice.ods"])
def test_corrections_reach_their_cells_and_no_others(tmp_path, name):
    texts = {
        0: {"zh": "成人每次3片。"},
        2: {"zh": "周末休息。"},
        7: {"zh": "=请喝水"},
        9: {"ug": " يېڭى\t<&>\nقۇر"},
    }
    expected = [list(pair) for pair in pairs(CASES / name)]
    expected[0][0], expected[7][0], expected[9][1] = texts[0]["zh"], texts[7]["zh"], texts[9]["ug"]
    expected[1][0] = expected[2][0] = texts[2]["zh"]  # one merged cell
    out = corrected(CASES / name, tmp_path, texts)
    assert [list(pair) for pair in pairs(out)] == expected
    if name.endswith("xlsx"):
        assert changed_parts(CASES / name, out) == SHEETS
        assert "".join(run.text for run in runs(sheet_of(out, "通知")["A3"]) if run.font.b) == "3片"
    else:
        assert changed_parts(CASES / name, out) == ["content.xml"]
        assert "片</text:span>" in parts(out)["content.xml"].decode()


def test_no_correction_changes_no_byte(tmp_path):
    assert corrected(CASES / "excel.xlsx", tmp_path, {}).read_bytes() == (CASES / "excel.xlsx").read_bytes()


def test_a_corrected_formula_leaves_the_others_working(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=[["茶", "=C1", "چاي"], ["水", "=C2", "سۇ"], ["山", "تاغ"]])
    edit(
        path,
        '<c r="B1"><f>C1</f><v></v>',
        '<c r="B1" t="str"><f t="shared" si="0" ref="B1:B2">C1</f><v>چاي</v>',
    )
    edit(path, '<c r="B2"><f>C2</f><v></v>', '<c r="B2" t="str"><f t="shared" si="0"/><v>سۇ</v>')
    link = '<Relationship Id="c" Type="x/calcChain" Target="calcChain.xml"/>'
    contents = parts(path) | {"xl/calcChain.xml": b"<calcChain/>"}
    links = "xl/_rels/workbook.xml.rels"
    pack(path, contents | {links: contents[links].replace(b"</Rel", link.encode() + b"</Rel")})
    document = read_document(path, columns="1,2")
    (out,) = write_corrected(document, tmp_path / "out", {next(iter(document)).origin: {"ug": "يېڭى"}})
    assert [cell.value for cell in openpyxl.load_workbook(out)["data"]["B"]] == ["يېڭى", "=C2", "تاغ"]
    assert not any("calcChain" in name or b"calcChain" in part for name, part in parts(out).items())


def test_a_missing_cell_is_made(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=[["zh", "ug", "note"], [*TEA, "a"], ["水", None, "b"]])
    assert cells(corrected(path, tmp_path, {1: {"ug": "سۇ"}}))[1] == [*WATER, "b"]


def test_one_of_an_ods_files_repeated_rows_is_corrected(tmp_path):
    twice = ods_cell("茶", 'table:number-columns-repeated="2"')
    path = ods(
        tmp_path / "a.ods", ods_row("zh", "ug"), ods_row(twice, settings='table:number-rows-repeated="3"')
    )
    assert cells(corrected(path, tmp_path, {1: {"ug": "چاي"}})) == [["茶", "茶"], TEA, ["茶", "茶"]]
