import json

import pytest

MEMORY = """<tmx version="1.4"><body>
<tu tuid="1"><tuv xml:lang="zh"><seg>{}</seg></tuv><tuv xml:lang="ug"><seg>{}</seg></tuv></tu>
</body></tmx>"""


@pytest.fixture
def add(xlsim, tmp_path):
    def run(name, text, *options, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return xlsim("index", tmp_path / name, "--out", tmp_path / "索引", *options)

    return run


@pytest.fixture
def search(xlsim, tmp_path):
    def run(*arguments):
        status, out, err = xlsim("search", tmp_path / "索引", *arguments, "--json")
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return run


def test_a_plain_list(add, search):
    assert add("句子.txt", "我来，你去\n\n大山\n好茶\n")[0] == 0
    assert search("چوڭ تاغ", "好茶", "--top", 1) == [
        {"query": "چوڭ تاغ", "rank": 1, "text": "大山", "score": 1, "fields": {}},
        {"query": "好茶", "rank": 1, "text": "好茶", "score": 1, "fields": {}},
    ]
    assert len(search("大山")) == 3
    assert len(search("大山", "--min-score", 0.5)) == 1


def test_an_faq_searches_questions_and_returns_answers(add, search, xlsim, tmp_path):
    add("faq.csv", "问题,答案\n大山,好茶\n好茶,新书\n", "--encoding", "gb18030", encoding="gb18030")
    assert [(hit["text"], hit["fields"]) for hit in search("好茶", "--min-score", 0.5)] == [
        ("好茶", {"答案": "新书"})
    ]
    assert "wrote 1 row(s), replacing 1; it now holds 2" in add("faq.csv", "问题,答案\n好茶,小猫\n")[2]
    assert xlsim("search", tmp_path / "索引", "好茶", "--top", 1)[1].split() == [
        "好茶",
        "1.",
        "1.000",
        "好茶",
        "答案:",
        "小猫",
    ]


def test_a_memory_answers_either_language_with_each_row_once(add, search):
    add("memory.tsv", "ug\tzh\nمەن كەلدى\t我来了\nچوڭ تاغ\t大山\n")
    assert [hit["rank"] for hit in search("我来了")] == [1, 2]
    assert search("我来了")[0]["fields"] == {"ug": "مەن كەلدى"}
    assert search("Men keldi")[0]["fields"] == {"zh": "我来了"}


@pytest.mark.parametrize(
    ("header", "options", "rows"),
    [("id", [], 1), ("序号", [], 2), ("id", ["--no-id"], 2), ("sku", ["--id", "sku"], 1)],
)
def test_which_column_is_an_id(add, search, header, options, rows):
    for text in ("大山", "好茶"):
        assert add("rows.csv", f"{header},text\n1,{text}\n", *options)[0] == 0
    assert len(search("好茶")) == rows


def test_a_memorys_units_are_replaced_by_tuid(add, search):
    add("a.tmx", MEMORY.format("大山", "چوڭ تاغ"))
    add("b.tmx", MEMORY.format("好茶", "ياخشى چاي"))
    assert len(search("大山")) == 1


def test_a_column_by_number(add, search):
    add("rows.tsv", "1\t大山\t好茶\n2\t我来\t新书\n3\t小猫\t大门\n", "--columns", "3")
    assert {hit["text"] for hit in search("好茶")} == {"好茶", "新书", "大门"}


def test_the_index_remembers_its_model(add, search, xlsim, tmp_path):
    add("list.txt", "大山\n", "--model", "small")
    assert "re-embedding" not in add("list.txt", "好茶\n")[2] + xlsim("search", tmp_path / "索引", "大山")[2]
    assert "re-embedding 2" in xlsim("search", tmp_path / "索引", "大山", "--model", "base")[2]


def test_bad_input(add, xlsim, tmp_path):
    folder = tmp_path / "索引"
    assert "holds no index" in xlsim("search", folder, "大山")[2]
    assert "has no column 'x'" in add("list.txt", "大山\n", "--columns", "x")[2]
    assert not folder.exists()
    assert (
        "neither an index nor an empty folder" in xlsim("index", tmp_path / "list.txt", "--out", tmp_path)[2]
    )
    add("list.txt", "大山\n")
    for arguments in ([" "], ["大山", "--top", 0], ["大山", "--min-score", "nan"]):
        assert xlsim("search", folder, *arguments)[0] == 2
