import docx
import pytest

from tests.formats.office.files import (
    CASES,
    changed_parts,
    corrected,
    pairs,
    parts,
    run,
    word,
    word_cell,
    word_table,
)
from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.formats.docx import paragraphs

HEADER, TEA, WATER = ("中文", "维文"), ("茶", "چاي"), ("水", "سۇ")
DELETED = "<w:del><w:r><w:delText>12</w:delText><w:tab/></w:r></w:del>"
BOX = f"<w:txbxContent><w:p>{run('框')}</w:p></w:txbxContent>"
BOXES = (
    f"<mc:Choice><w:drawing>{BOX}</w:drawing></mc:Choice><mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback>"
)


@pytest.mark.parametrize("name", ["leaflet.docx", "libreoffice.docx"])
def test_a_table_under_a_title(name):
    assert pairs(CASES / name) == pairs(CASES / "leaflet.csv")
    assert [each.origin.row for each in read_document(CASES / name)] == list(range(2, 26))


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (f"{run('共')}{DELETED}<w:ins>{run('24')}</w:ins>{run('片')}", "共24片"),
        (f"<w:moveFrom>{run('茶')}</w:moveFrom>{run('喝')}<w:moveTo>{run('茶')}</w:moveTo>", "喝茶"),
        (f"{run('第12')}<w:r><w:br/><w:t>30</w:t><w:tab/><w:noBreakHyphen/></w:r>", "第12\n30\t-"),
        (f"<w:p>{run('茶')}</w:p><w:p>{run('水')}</w:p><w:p/>", "茶\n水"),
        (f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('茶')}</w:p><w:p>{run('水')}</w:p>", "茶水"),
        (f"<w:hyperlink><w:smartTag>{run('茶')}</w:smartTag></w:hyperlink>", "茶"),
        (f"<w:sdt><w:sdtContent>{run('茶')}</w:sdtContent></w:sdt>", "茶"),
        (f"<w:r><w:instrText>PAGE</w:instrText></w:r>{run('茶')}{run('藏', '<w:vanish/>')}", "茶"),
        (f"<w:r><w:ruby><w:rt>{run('chá')}</w:rt><w:rubyBase>{run('茶')}</w:rubyBase></w:ruby></w:r>", "茶"),
        (f'<w:p><w:pPr><w:tabs><w:tab w:pos="9"/></w:tabs></w:pPr>{run("茶")}</w:p>', "茶"),
    ],
)
def test_a_cell_reads_as_word_shows_it_and_can_be_corrected(tmp_path, content, text):
    path = word(tmp_path / "a.docx", word_table(HEADER, (content, "چاي")))
    assert pairs(path) == [(text, "چاي")]
    for new in f"新{text}。", "水\n\t山 ", text.replace("\n", ""), "":
        assert pairs(corrected(path, tmp_path, {0: {"zh": new}})) == [(new, "چاي")]


def test_merged_cells_and_deleted_rows(tmp_path):
    table = word_table(
        [word_cell("对照表", '<w:gridSpan w:val="3"/>')],
        ("序号", *HEADER),
        ("1", word_cell("茶", '<w:vMerge w:val="restart"/>'), "چاي"),
        ("2", word_cell("", "<w:vMerge/>"), "چايلار"),
        ("<w:trPr><w:del/></w:trPr>", "3", "山", "تاغ"),
        ('<w:trPr><w:gridBefore w:val="1"/></w:trPr>', *WATER),
    )
    path = word(tmp_path / "a.docx", table)
    assert pairs(path) == [TEA, ("茶", "چايلار"), WATER]
    assert [zh for zh, _ in pairs(corrected(path, tmp_path, {1: {"zh": "红茶"}}))] == ["红茶", "红茶", "水"]


def test_every_table_of_pairs_is_read(tmp_path):
    nested = word_table([word_table(WATER[::-1]) + "<w:p/>"])
    path = word(tmp_path / "a.docx", word_table(("审核人", "王明")) + word_table(HEADER, TEA) + nested)
    assert [each.origin.sheet for each in read_document(path)] == ["table 2", "table 4"]
    assert (pairs(path), pairs(path, sheet="4")) == ([TEA, WATER], [WATER])


def test_paragraphs_for_aligning(tmp_path):
    box = f"<w:p>{run('见')}<w:r><mc:AlternateContent>{BOXES}</mc:AlternateContent></w:r></w:p>"
    path = word(
        tmp_path / "a.docx", f"<w:p>{run('标题')}{DELETED}</w:p><w:p/>{box}{word_table(('茶', '水'))}"
    )
    assert paragraphs(path) == ["标题", "", "见", "框", "茶", "水"]


def test_running_text_goes_to_align(tmp_path):
    with pytest.raises(InputError, match="holds no table; `xlsim align`"):
        read_document(word(tmp_path / "a.docx", f"<w:p>{run('茶')}</w:p>"))


def test_a_correction_keeps_formatting_and_paragraphs(tmp_path):
    content = f"<w:p>{run('一次')}{run('2', '<w:b/>')}{run('片')}</w:p><w:p>{run('饭后')}{DELETED}</w:p>"
    empty = "<w:p><w:pPr><w:bidi/><w:rPr><w:i/></w:rPr></w:pPr></w:p>"
    path = word(tmp_path / "a.docx", word_table(HEADER, (content, empty)))
    out = corrected(path, tmp_path, {0: {"zh": "每次3片\n请饭后服", "ug": "چاي"}})
    assert changed_parts(path, out) == ["word/document.xml"]
    zh, ug = docx.Document(out).tables[0].rows[1]._tr.tc_lst
    assert [[each.text for each in block.r_lst] for block in zh.p_lst] == [["每次", "3", "片"], ["请饭后服"]]
    assert zh.xpath(".//w:r[w:rPr/w:b]")[0].text == "3"
    assert ug.xpath(".//w:r[w:rPr/w:i][w:rPr/w:rtl]")[0].text == "چاي"
    assert DELETED in parts(out)["word/document.xml"].decode()


def test_a_correction_that_word_cannot_hold(tmp_path):
    with pytest.raises(InputError, match=r"row 2: this type of file cannot hold '\\x07'"):
        corrected(CASES / "leaflet.docx", tmp_path, {0: {"ug": "\a"}})
    assert not list((tmp_path / "out").iterdir())
