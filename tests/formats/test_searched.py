import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.table.searched import searched_columns

ZH, UG = ["我来", "你去"], ["مەن كەلدى", "سەن باردى"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"column 1": ["hello", "world"]}, ["column 1"]),
        ({"id": ["a", "b"], "答案": ZH, "问题": ZH}, ["问题"]),
        ({"question": ZH, "answer": UG}, ["question"]),
        ({"question_zh": ZH, "question_ug": UG, "answer_zh": ZH}, ["question_zh", "question_ug"]),
        ({"column 1": ZH, "column 2": ZH}, ["column 1"]),
        ({"column 1": ["交通", "交通"], "column 2": ZH, "column 3": ZH}, ["column 2"]),
        ({"备注": ZH, "ug": UG, "en": ["I came", "You went"], "zh": ZH}, ["ug", "zh"]),
        ({"审校": ZH, "原文": ZH, "译文": UG}, ["原文", "译文"]),
    ],
)
def test_finds_the_columns(columns, expected):
    assert searched_columns(list(columns), list(zip(*columns.values(), strict=True)), "file") == expected


@pytest.mark.parametrize("cells", [ZH, ["1", "2"]])
def test_asks_where_it_cannot_tell(cells):
    with pytest.raises(InputError, match="file: .*x, y, z.*--columns"):
        searched_columns(["x", "y", "z"], [[cell] * 3 for cell in cells], "file")


def test_ids_and_answers_do_not_stand_in_for_missing_questions():
    with pytest.raises(InputError, match="question is empty"):
        searched_columns(["id", "question", "answer"], [["1", "", "我来"]], "file")
    assert searched_columns(["id", "answer"], [["1", "我来"]], "file") == ["answer"]
