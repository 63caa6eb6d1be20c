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


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.tsv",
            'zh\tug\n茶\t"' + ("a" * 1000 + "\n") * 1000 + '"\n',
            "row 2: a cell is longer than the limit",
        ),
        (
            "a.tsv",
            'zh\tug\n茶\t"' + ("a" * 1000 + "\n") * 3000 + '"\n',
            "row 2: a cell is longer than the limit",
        ),
        (
            "a.csv",
            'zh,ug\n茶,"' + ("a" * 1000 + "\n") * 1000 + '"\n',
            "row 2: a cell is longer than the limit",
        ),
        ("a.csv", "a," * 200_000 + "\n茶,چاي\n", "row 1: has 200,001 columns, above the limit of 16,384"),
        (
            "a.tsv",
            "a\t" * 16_000 + "\n" + "茶\tچاي\n" * 1000,
            "10,000,000 cells for a table of more than 256",
        ),
        ("a.tsv", 'c"\t"d\n' * 5000, "too many quotes are not closed"),
        ("a.jsonl", '{"a":' * 101 + "1" + "}" * 101, "line 1: .*limit of 100 levels"),
        ("a.jsonl", "[" * 100_000, "line 1: .*limit of 100 levels"),
        ("a.jsonl", '{"' + "k" * 1001 + '": 1}', "a key is longer than the limit"),
    ],
    ids=range(9),
)
def test_a_table_past_a_limit(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / name)


def test_a_lone_quote_early_in_a_long_tsv_is_text(tmp_path):
    (tmp_path / "a.tsv").write_text('"' + ("茶" * 1000 + "\tچاي\n") * 2500, encoding="utf-8")
    table = read_table(tmp_path / "a.tsv")
    assert (table.size, next(table.rows).cells[0][:2]) == (2500, '"茶')


def test_the_guard_of_a_formula_is_not_text(tmp_path):
    (tmp_path / "a.csv").write_text("text\n'=1+1\n''=1+1\n'tis\n'-5\n", encoding="utf-8")
    assert [row.cells[0] for row in read_table(tmp_path / "a.csv")] == ["=1+1", "'=1+1", "'tis", "'-5"]
