import shutil
from datetime import datetime

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from tests.formats.office.files import CASES, cells, edit, ods, ods_cell, ods_row, pairs, workbook
from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.formats.office.shown import CHINESE_FORMATS, shown
from xlsim_st.formats.registry import read_table

TEA, WATER = ["茶", "چاي"], ["水", "سۇ"]


def test_rows_have_the_numbers_that_excel_shows(tmp_path):
    rows = [["对照表"], [], [None, "序号", "维文", "中文", "日期"]]
    path = workbook(tmp_path / "a.xlsx", data=[*rows, [None, 7.0, "چاي", "茶_x000D_", datetime(2020, 3, 4)]])
    (pair,) = read_document(edit(path, '<dimension ref="A1:E4"', '<dimension ref="A1:A1"'))
    assert (pair.zh.words, pair.origin.row, pair.origin.id, pair.origin.sheet) == ("茶\r", 4, "7", "data")
    assert pair.fields["日期"] == "2020-03-04 0:00:00"


def test_a_formula_gives_its_result_or_else_its_text(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=[TEA, ["=A1", "چاي"], ["=山", "تاغ"], ["=A9", "سۇ"]])
    edit(path, '<c r="A2"><f>A1</f><v></v>', '<c r="A2" t="str"><f>A1</f><v>茶</v>')
    edit(path, '<c r="A4">', '<c r="A4" t="str">')
    assert [zh for zh, _ in pairs(path)] == ["茶", "茶", "=山", ""]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (45725, CHINESE_FORMATS[31], "2025年3月9日"),
        (45725, CHINESE_FORMATS[57], "2025年3月"),
        (45725, CHINESE_FORMATS[14], "2025/3/9"),
        (45725, r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "2025年3月9日"),
        (45725, '[$-804]m"月"d"日" aaaa;@', "3月9日 星期日"),
        (45724, '"周"aaa', "周六"),
        (0.375, CHINESE_FORMATS[55], "上午9时00分"),
        (0.625, "h:mm AM/PM", "3:00 PM"),
        (1.5, "[h]:mm", "36:00"),
        (0.055, "0.0%", "5.5%"),
        (1234567.891, "#,##0.00", "1,234,567.89"),
        (1234.5, '_ "¥"* #,##0.00_ ', "¥1,234.50"),
        (123456, r'0\.0,"万"', "12.3万"),
        (7, "000", "007"),
        (650102199001011, "General", "650102199001011"),
        (0.1 + 0.2, "General", "0.3"),
        (-1, "yyyy", "-1"),
        (1e300, "yyyy", "1e+300"),
    ],
)
def test_a_number_is_read_as_shown(value, code, text):
    assert shown(value, code) == text


def test_dates_counted_from_1904(tmp_path):
    path = shutil.copy(CASES / "excel.xlsx", tmp_path)
    assert pairs(edit(path, "<workbookPr/>", '<workbookPr date1904="1"/>'))[1][0] == "2029年3月9日"


def test_dates_percentages_and_merged_sources_on_every_sheet():
    segments = list(read_document(CASES / "excel.xlsx"))
    assert [each.origin.sheet for each in segments] == ["通知"] * 7 + ["问答"] * 2
    assert [each.zh.words for each in segments[1:5]] == ["2025年3月8日", "5%", *["营业厅周末照常办公。"] * 2]
    assert segments[1].fields["交稿日期"] == "2025年3月9日"


@pytest.mark.parametrize(
    "name", ["xlsxwriter.xlsx", "libreoffice.xlsx", "libreoffice.xls", "libreoffice.ods"]
)
def test_one_workbook_as_programs_save_it(name):
    document = read_document(CASES / name)
    found = pairs(CASES / name)
    expected = [
        "成人一次2片。",
        "周末照常办公。",
        "周末照常办公。",
        "2025年3月8日",
        "5%",
        "¥1,234.50",
        "15:00",
    ]
    assert [zh for zh, _ in found[:7]] == expected
    assert found[7][1] == "چاي  ئىچىڭ.\nرەھمەت."
    assert found[8:] == [("茶很好。", "چاي ياخشى."), ("门开了。", "ئىشىك ئېچىلدى.")]
    assert [each.fields.get("备注") for each in document][7] == "网站"
    assert all(f"'{sheet}'" in "".join(document.notes) for sheet in ("封面", "统计", "旧稿"))
    assert pairs(CASES / name, sheet="旧稿") == [("旧的。", "كونا.")]


@pytest.mark.parametrize(
    "other",
    [
        [["Read me"]],
        [["姓名", "部门", "职务"], ["王明", "财务处", "会计"]],
        [["原文", "译文"], ["你好", "Good morning"]],
        [["章节", "中文字数", "维文字数"], ["第一章", 120, 300]],
        [["姓名", "部门"], *[["王明", "财务处"]] * 9, ["ئەلى", "ئىشخانا"]],
    ],
)
@pytest.mark.parametrize("columns", [None, "1,2", "中文,维文"])
def test_a_sheet_without_pairs_is_passed_over_with_a_note(tmp_path, other, columns):
    path = workbook(tmp_path / "a.xlsx", other=other, data=[["中文", "维文"], TEA])
    assert pairs(path, columns=columns) == [tuple(TEA)]
    assert "left out 'other'" in "".join(read_document(path, columns=columns).notes)


def test_a_sheet_that_is_not_translated_yet_is_checked(tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=[TEA], two=[["原文", "译文"], ["水"]])
    assert pairs(path) == [tuple(TEA), ("水", "")]


def test_a_sheet_in_doubt_is_named(tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=[TEA], two=[[*WATER, "كونا"]])
    with pytest.raises(InputError, match="sheet 'two': several columns could be the Uyghur"):
        read_document(path)


def test_one_sheet_by_name_or_number(tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=[TEA], two=[WATER])
    with pytest.raises(InputError, match="no sheet is named 'six'; it has 'Sheet', 'one', 'two'"):
        read_document(path, sheet="six")
    assert pairs(path, sheet="One") + pairs(path, sheet="3") == pairs(path) == [tuple(TEA), tuple(WATER)]


def test_a_header_of_two_tiers(tmp_path):
    rows = [["中文", "维文", "审校"], [None, None, "初审", "复审"], [*TEA, "王", "李"]]
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", data=rows))
    for merged in "A1:A2", "B1:B2", "C1:D1":
        book["data"].merge_cells(merged)
    book.save(tmp_path / "a.xlsx")
    assert pairs(tmp_path / "a.xlsx") == [tuple(TEA)]


def test_far_cells_add_no_columns_between(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", data=[TEA, WATER]))
    book["data"]["XFD1"].fill = book["data"]["A1048576"].fill = PatternFill("solid", fgColor="FFFF00")
    book["data"]["XFD2"] = " "
    book.save(tmp_path / "a.xlsx")
    assert cells(tmp_path / "a.xlsx") == [TEA, WATER]
    book["data"]["XFD2"] = "stray"
    book.save(tmp_path / "a.xlsx")
    table = read_table(tmp_path / "a.xlsx")
    assert (len(table.header), table.cell_at(2, 256), list(table)[1].cells[-1]) == (257, (2, 16383), "stray")


def test_rows_and_cells_without_addresses(tmp_path):
    row = '<row><c t="str"><v>水</v></c><c t="inlineStr"><is><t>سۇ</t><rPh><t>su</t></rPh></is></c></row>'
    path = edit(workbook(tmp_path / "a.xlsx", data=[TEA]), "</row>", f"</row>{row}")
    assert [(row.number, row.cells) for row in read_table(path)] == [(1, TEA), (2, WATER)]


def test_the_repeats_and_comments_of_an_ods(tmp_path):
    blank = '<table:table-cell table:number-columns-repeated="16382"/>'
    comment = "<office:annotation><text:p>看过</text:p></office:annotation>"
    path = ods(
        tmp_path / "a.ods",
        ods_row(*TEA, blank, settings='table:number-rows-repeated="2"'),
        ods_row(ods_cell("水").replace("<text:p>", f"{comment}<text:p>"), "سۇ"),
        ods_row(blank, settings='table:number-rows-repeated="1048573"'),
    )
    assert cells(path) == [TEA, TEA, WATER]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods", "docx"])
@pytest.mark.parametrize("content", ["", "<html><table><tr><td>茶</td></tr></table></html>"])
def test_a_file_that_is_not_what_its_name_says(tmp_path, suffix, content):
    (tmp_path / f"a.{suffix}").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=f"a.{suffix}: not an? .*damaged or password-protected"):
        read_document(tmp_path / f"a.{suffix}")
