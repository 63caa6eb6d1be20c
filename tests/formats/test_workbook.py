import zipfile
from datetime import datetime

import openpyxl
import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document


def save(path, **sheets):
    book = openpyxl.Workbook()  # its first sheet stays empty
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def edit(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in text for text in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text.replace(old, new))


def test_rows_have_the_numbers_that_excel_shows(tmp_path):
    rows = [
        ["对照表"],
        [],
        [None, "序号", "维文", "中文", "日期"],
        [None, 7.0, "چاي", "茶_x000D_", datetime(2020, 3, 4)],
    ]
    path = save(tmp_path / "a.xlsx", data=rows)
    edit(path, '<dimension ref="A1:E4"', '<dimension ref="A1:A1"')
    (pair,) = read_document(path)
    assert (*pair[:4], pair.fields["日期"]) == ("茶\r", "چاي", 4, "7", "2020-03-04")


def test_a_formula_gives_its_result_or_else_its_text(tmp_path):
    path = save(tmp_path / "a.xlsx", data=[["茶", "چاي"], ["=A1", "چاي"], ["水", "سۇ"], ["=山", "تاغ"]])
    edit(path, '<c r="A2"><f>A1</f>', '<c r="A2" t="str"><f>A1</f><v>茶</v>')
    assert [pair.zh for pair in read_document(path)] == ["茶", "茶", "水", "=山"]


def test_several_tables_need_the_option(tmp_path):
    path = save(tmp_path / "a.xlsx", one=[["茶", "چاي"]], two=[["水", "سۇ"]])
    with pytest.raises(InputError, match=r"\(one, two\); choose one with --sheet"):
        read_document(path)
    with pytest.raises(InputError, match="no sheet is named 'six'; it has Sheet, one, two"):
        read_document(path, sheet="six")
    assert [pair.zh for sheet in ("one", "3") for pair in read_document(path, sheet=sheet)] == ["茶", "水"]


def test_a_cover_sheet_is_passed_over_with_a_warning(tmp_path):
    path = save(tmp_path / "a.xlsx", cover=[["Read me"]], data=[["茶", "چاي"]])
    with pytest.warns(UserWarning, match="only the sheet data"):
        assert len(read_document(path)) == 1


def test_a_file_that_is_no_workbook(tmp_path):
    (tmp_path / "a.xlsx").write_text("zh,ug")
    with pytest.raises(InputError, match="a.xlsx: not an XLSX workbook"):
        read_document(tmp_path / "a.xlsx")
