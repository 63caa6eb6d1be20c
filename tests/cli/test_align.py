import json

import pytest

from xlsim_st.formats.registry import read_table


@pytest.fixture
def files(tmp_path):
    (tmp_path / "zh.txt").write_text("我来。大山。\n\n好茶。\n", encoding="utf-8")
    (tmp_path / "ug.txt").write_text("مەن كەلدى.\nچوڭ تاغ.\n", encoding="utf-8")
    return tmp_path / "ug.txt", tmp_path / "zh.txt"


def test_json_with_and_without_splitting(xlsim, files):
    status, out, err = xlsim("align", *files, "--json")
    assert (status, len(out.splitlines())) == (0, 3)
    assert "2 pair(s); 1 sentence(s) only in Chinese" in err
    assert [json.loads(line) for line in xlsim("align", *files, "--json", "--no-split")[1].splitlines()] == [
        {"zh": "我来。大山。", "ug": "مەن كەلدى. چوڭ تاغ.", "zh_lines": [1], "ug_lines": [1, 2], "score": 1},
        {"zh": "好茶。", "ug": "", "zh_lines": [3], "ug_lines": [], "score": None},
    ]


@pytest.mark.parametrize(("name", "rows"), [("out.tsv", 3), ("out.tmx", 2)])
def test_omissions_stay_in_a_table_and_out_of_a_memory(xlsim, files, tmp_path, name, rows):
    assert xlsim("align", *files, "--out", tmp_path / name)[0] == 0
    assert read_table(tmp_path / name).size == rows
