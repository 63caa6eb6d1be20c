import json

import pytest

from xlsim_st.formats.registry import read_table


@pytest.fixture
def files(tmp_path):
    (tmp_path / "汉.txt").write_text("大山\n\n=我来\n小猫\n", encoding="utf-16")
    (tmp_path / "维.txt").write_text("مەن كەلدى\nپۇل يول\nچوڭ تاغ\n", encoding="utf-8")
    return tmp_path / "汉.txt", tmp_path / "维.txt"


def test_json_in_either_order(xlsim, files):
    status, out, err = xlsim("mine", *files, "--json")
    assert json.loads(out.splitlines()[0]) == {
        "zh": "大山",
        "ug": "چوڭ تاغ",
        "zh_line": 1,
        "ug_line": 3,
        "score": 1,
        "verdict": "match",
        "reason": None,
        "findings": [],
    }
    assert (status, out, err) == xlsim("mine", *files[::-1], "--json")
    assert "2 pair(s)" in err and "汉.txt: read as UTF-16" in err


def test_plain_output_and_the_threshold(xlsim, files):
    assert xlsim("mine", *files)[1].splitlines()[0] == "大山\tچوڭ تاغ\t1.000"
    assert xlsim("mine", *files, "--threshold", 3)[:2] == (0, "")


def test_refused_pairs_are_counted_or_marked(xlsim, files, tmp_path):
    files[0].write_text("大山\n我不来\n", encoding="utf-8")
    _, out, err = xlsim("mine", *files)
    assert len(out.splitlines()) == 1 and "1 more did not pass the checks: 1 conflict; see --all" in err
    assert [line.split("\t")[3] for line in xlsim("mine", *files, "--all")[1].splitlines()] == [
        "match",
        "conflict",
    ]
    refused = json.loads(xlsim("mine", *files, "--all", "--json")[1].splitlines()[1])
    assert (refused["findings"][0]["message"], refused["findings"][0]["zh"]) == (refused["reason"], [[0, 3]])
    for name in ("pairs.tsv", "pairs.tmx"):
        for extra, status in ([], 0), (["--all"], 1):
            xlsim("mine", *files, "--out", tmp_path / name, *extra)
            assert xlsim("check", "--strict", tmp_path / name)[0] == status


@pytest.mark.parametrize("name", ["pairs.tsv", "pairs.tmx"])
def test_writes_a_file_and_leaves_nothing_else(xlsim, files, tmp_path, name):
    assert xlsim("mine", *files, "--out", tmp_path / "new" / name)[:2] == (0, "")
    assert [row.cells[0] for row in read_table(tmp_path / "new" / name)] == ["大山", "=我来"]
    assert [path.name for path in (tmp_path / "new").iterdir()] == [name]


@pytest.mark.parametrize(
    "table", ['中文\n\n"大,山"\n', "序号,中文,日期\n1,小猫,2025-03-08\n2,大山,2025-03-09\n"]
)
def test_a_spreadsheet_with_one_column_of_text_keeps_its_row_numbers(xlsim, files, tmp_path, table):
    (tmp_path / "zh.csv").write_text(table, encoding="utf-8")
    assert json.loads(xlsim("mine", tmp_path / "zh.csv", files[1], "--json")[1])["zh_line"] == 3


def test_bad_input(xlsim, files, tmp_path):
    (tmp_path / "empty.txt").write_text("\n")
    (tmp_path / "two.csv").write_text("大山,好茶\n", encoding="utf-8")
    for arguments, message in [
        ((files[0], files[0]), "both Chinese"),
        ((files[0], tmp_path / "empty.txt"), "empty.txt: holds no text"),
        ((files[0], tmp_path / "absent.txt"), "no such file"),
        ((tmp_path / "two.csv", files[1]), "two.csv: expected plain text"),
        ((*files, "--out", files[0]), "also an input"),
    ]:
        status, _, err = xlsim("mine", *arguments)
        assert status == 2 and message in err
