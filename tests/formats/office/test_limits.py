import struct

import pytest

from tests.formats.office.files import (
    CASES,
    edit,
    ods,
    ods_cell,
    ods_row,
    pack,
    pairs,
    parts,
    run,
    word,
    word_cell,
    word_table,
    workbook,
)
from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.formats.office import grid, package

TEA, WATER = ["茶", "چاي"], ["水", "سۇ"]


def refusal(path):
    with pytest.raises(InputError, match=path.name) as raised:
        read_document(path)
    return str(raised.value)


def text_cell(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (f'<row r="2000000000">{text_cell("a")}</row>', "row 2,000,000,000, outside the limit of 1,048,576"),
        (f"<row>{text_cell('a') * 200_000}</row>", "limit of 16,384 columns"),
        (f"<row>{'<c><v>1</v></c>' * 20_000}</row>", "limit of 16,384"),
        ('<row><c r="ZZZ2"><v>1</v></c></row>', "limit of 16,384"),
        (f"<row>{text_cell('a' * 1_000_001)}</row>", "row 2: a cell is longer than the limit of 1,000,000"),
        (f"<row>{text_cell('a' * 11_000_000)}</row>", "200 times its packed size"),
        ("<a>" * 10_000 + "</a>" * 10_000, "limit of 256 levels"),
    ],
    ids=range(7),
)
def test_a_workbook_past_a_limit(tmp_path, row, message):
    assert message in refusal(edit(workbook(tmp_path / "a.xlsx", data=[TEA]), "</row>", f"</row>{row}"))


def test_a_merge_of_a_whole_sheet_adds_no_rows(tmp_path):
    merges = '<mergeCells><mergeCell ref="A1:A1048576"/><mergeCell ref="C1:XFD1048576"/></mergeCells>'
    path = workbook(tmp_path / "a.xlsx", data=[TEA, [None, "سۇ"]])
    assert pairs(edit(path, "</row></sheetData>", f"</row></sheetData>{merges}")) == [
        tuple(TEA),
        ("茶", "سۇ"),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (ods_row(*TEA, settings='table:number-rows-repeated="2000000000"'), "limit of 1,048,576 rows"),
        (ods_row(*TEA, settings='table:number-rows-repeated="1000000"'), "1,000,000 merged or repeated"),
        (ods_row(ods_cell("茶", 'table:number-columns-repeated="2000000000"')), "limit of 16,384"),
        (ods_row('茶<text:s text:c="2000000000"/>'), "limit of 1,000,000 characters"),
        (ods_row("a" * 900_000, settings='table:number-rows-repeated="1000"'), "500,000,000 characters"),
        (ods_row(*TEA) * 100_000, "200 times its packed size"),
    ],
    ids=range(6),
)
def test_an_ods_past_a_limit(tmp_path, row, message):
    assert message in refusal(ods(tmp_path / "a.ods", row))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<w:p/>" * 2_000_000, "200 times its packed size"),
        (word_table([word_cell("茶", '<w:gridSpan w:val="2000000000"/>'), "چاي"]), "limit of 16,384"),
        (word_table([run("a" * 1_000_001), "چاي"]), "limit of 1,000,000 characters"),
        ("<w:sdt>" * 10_000 + "</w:sdt>" * 10_000, "limit of 256 levels"),
    ],
    ids=range(4),
)
def test_a_word_document_past_a_limit(tmp_path, body, message):
    assert message in refusal(word(tmp_path / "a.docx", body))


@pytest.mark.parametrize(
    ("module", "limit", "name", "message"),
    [
        (package, "MAX_UNPACKED", "excel.xlsx", "bytes, above the limit of 9"),
        (package, "MAX_ELEMENTS", "leaflet.docx", "or 9 XML elements"),
        (grid, "MAX_CELLS", "libreoffice.xls", "limit of 9 cells"),
    ],
)
def test_limits_on_size(monkeypatch, module, limit, name, message):
    monkeypatch.setattr(module, limit, 9)
    assert message in refusal(CASES / name)


def test_entities_are_not_expanded(tmp_path):
    contents = parts(CASES / "excel.xlsx")
    sheet = "xl/worksheets/sheet1.xml"
    contents[sheet] = b'<!DOCTYPE a [<!ENTITY e "text">]>' + contents[sheet].replace(b"<t>", b"<t>&e;")
    assert "declares XML entities" in refusal(pack(tmp_path / "a.xlsx", contents))


def test_an_xls_whose_sectors_form_a_loop(tmp_path):
    content = bytearray((CASES / "libreoffice.xls").read_bytes())
    entry = content.index("Workbook".encode("utf-16-le"))
    struct.pack_into("<ii", content, entry + 116, 0, 64)  # a small stream, from the first small sector
    table = 512 * (1 + struct.unpack_from("<i", content, 60)[0])
    struct.pack_into("<i", content, table, 0)
    (tmp_path / "a.xls").write_bytes(content)
    assert "form a loop" in refusal(tmp_path / "a.xls")
