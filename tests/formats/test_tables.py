import pytest

from xlsim_st.errors import InputError
from xlsim_st.formats.registry import read_table


@pytest.mark.parametrize(
    ("name", "text", "header", "first"),
    [
        ("a.csv", "常见问题\n\n问题,答案\n几点开门？,九点。\n", ["问题", "答案"], ["几点开门？", "九点。"]),
        ("a.csv", "سوئال,جاۋاب\nقاچان؟,ئەتە.\n", ["سوئال", "جاۋاب"], ["قاچان؟", "ئەتە."]),
        ("a.csv", "几点开门？,九点。\n在哪里？,二楼。\n", ["column 1", "column 2"], ["几点开门？", "九点。"]),
        ("a.txt", "text\n我来, 你去\n", ["text"], ["我来, 你去"]),
        ("a.txt", "我学中文\n你好\n", ["column 1"], ["我学中文"]),
        ("a.jsonl", '{"q": "在哪里？"}\n{"a": "二楼。"}\n', ["q", "a"], ["在哪里？", ""]),
    ],
)
def test_tables_of_one_language(tmp_path, name, text, header, first):
    (tmp_path / name).write_text(text, encoding="utf-8")
    table = read_table(tmp_path / name)
    assert (table.header, next(table.rows).cells) == (header, first)


def test_a_comma_in_a_list_does_not_cut_a_sentence_silently(tmp_path):
    (tmp_path / "a.csv").write_text("text\n我来\n你去\n他来, 我去\n", encoding="utf-8")
    with pytest.raises(InputError, match="row 4: .*put quotes"):
        read_table(tmp_path / "a.csv")


def test_a_long_table_is_counted_and_widened_to_its_last_row(tmp_path):
    (tmp_path / "a.tsv").write_text("我\tمەن\n" * 2000 + "我\tمەن\tnote\n", encoding="utf-8")
    table = read_table(tmp_path / "a.tsv")
    assert (table.size, len(table.sample), list(table)[-1].cells) == (2001, 500, ["我", "مەن", "note"])
