import json

import docx
import pytest

from xlsim_st.formats.document import read_document


@pytest.fixture
def files(tmp_path):
    (tmp_path / "zh.txt").write_text("我来。大山。\n\n好茶。\n", encoding="utf-8")
    (tmp_path / "ug.txt").write_text("مەن كەلدى.\nچوڭ تاغ.\n", encoding="utf-8")
    return tmp_path / "ug.txt", tmp_path / "zh.txt"


def test_json_with_and_without_splitting(xlsim, files):
    status, out, err = xlsim("align", *files, "--json")
    assert (status, len(out.splitlines())) == (0, 3)
    assert "2 pair(s); 1 sentence(s) only in Chinese" in err
    paired, omitted = map(json.loads, xlsim("align", *files, "--json", "--no-split")[1].splitlines())
    assert list(paired.values()) == ["我来。大山。", "مەن كەلدى. چوڭ تاغ.", [1], [1, 2], 1, "match", None, []]
    reason = "empty: no Uyghur text"
    assert omitted == {
        "zh": "好茶。",
        "ug": "",
        "zh_lines": [3],
        "ug_lines": [],
        "score": None,
        "verdict": "unchecked",
        "reason": reason,
        "findings": [{"check": "empty", "severity": "error", "message": reason, "zh": [[0, 3]], "ug": []}],
    }


def test_plain_output_has_the_verdicts(xlsim, files):
    files[1].write_text("我来。不大山。好茶。", encoding="utf-8")
    _, out, err = xlsim("align", *files)
    assert [line.split("\t")[3] for line in out.splitlines()] == ["match", "conflict", "unchecked"]
    assert "1 of the pairs did not pass the checks: 1 conflict" in err


@pytest.mark.parametrize("name", ["out.tsv", "out.tmx"])
@pytest.mark.parametrize(
    ("zh", "sides"),
    [
        ("我来。大山。好茶。", [("我来。", "مەن كەلدى."), ("大山。", "چوڭ تاغ."), ("好茶。", "")]),
        ("大山。", [("", "مەن كەلدى."), ("大山。", "چوڭ تاغ.")]),
        ("好茶。", [("好茶。", ""), ("", "مەن كەلدى."), ("", "چوڭ تاغ.")]),
    ],
)
def test_an_omission_reaches_every_file_and_fails_its_check(xlsim, files, tmp_path, name, zh, sides):
    files[1].write_text(zh, encoding="utf-8")
    assert xlsim("align", *files, "--out", tmp_path / name)[0] == 0
    assert [(each.zh.words, each.ug.words) for each in read_document(tmp_path / name)] == sides
    assert xlsim("check", "--strict", tmp_path / name)[0] == 1


def test_two_word_documents(xlsim, tmp_path):
    zh, ug = docx.Document(), docx.Document()
    zh.add_heading("新书")
    zh.add_paragraph("我来。\n大山。")
    zh.add_table(1, 1).cell(0, 0).text = "好茶。"
    for text in ("يېڭى كىتاب", "", "مەن كەلدى. چوڭ تاغ.", "ياخشى چاي."):
        ug.add_paragraph(text)
    zh.save(tmp_path / "zh.docx")
    ug.save(tmp_path / "ug.DOCX")
    groups = map(
        json.loads, xlsim("align", tmp_path / "ug.DOCX", tmp_path / "zh.docx", "--json")[1].splitlines()
    )
    assert [(each["zh"], each["zh_lines"], each["ug_lines"], each["verdict"]) for each in groups] == [
        ("新书", [1], [1], "match"),
        ("我来。", [2], [3], "match"),
        ("大山。", [2], [3], "match"),
        ("好茶。", [3], [4], "match"),
    ]
