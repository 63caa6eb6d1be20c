import json
import sqlite3
from contextlib import closing
from pathlib import Path
from shutil import copytree

import openpyxl
import pytest

MEMORY = """<tmx version="1.4"><body>
<tu tuid="1"><tuv xml:lang="zh"><seg>{}</seg></tuv><tuv xml:lang="ug"><seg>{}</seg></tuv></tu>
</body></tmx>"""
FIRST, SECOND = "id,text\n1,大山\n2,好茶\n3,新书\n", "id,text\n1,小猫\n2,大门\n3,我来\n"


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def add(xlsim):
    def run(name, text, *options, encoding="utf-8", status=0):
        Path(name).parent.mkdir(exist_ok=True)
        if isinstance(text, str):
            Path(name).write_text(text, encoding=encoding)
        else:
            book = openpyxl.Workbook(write_only=True)
            for title, lines in text.items():
                sheet = book.create_sheet(title)
                for line in lines.split():
                    sheet.append(line.split(","))
            book.save(name)
        before = status and Path("索引/index.sqlite").read_bytes()
        code, _, err = xlsim("index", name, "--out", "索引", *options)
        assert code == status, err
        assert not status or Path("索引/index.sqlite").read_bytes() == before
        return err

    return run


@pytest.fixture
def search(xlsim):
    def run(*arguments):
        status, out, err = xlsim("search", "索引", *arguments, "--json")
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return run


@pytest.fixture
def held(search):
    return lambda: {hit["text"] for hit in search("水", "--top", 100)}


def test_a_plain_list(add, search, tmp_path):
    add("句子.txt", "我来，你去\n\n大山\n好茶\n")
    first, second = search("چوڭ تاغ", "好茶", "--top", 1)
    assert first.pop("id").startswith("text:")
    assert first == {
        **{"query": "چوڭ تاغ", "rank": 1, "text": "大山", "score": 1, "fields": {}, "is_answer": True},
        **{"findings": [], "counterpart": None, "source": str(tmp_path / "句子.txt")},
    }
    assert second["text"] == "好茶"
    assert len(search("大山")) == 3
    assert len(search("大山", "--min-score", 0.5)) == 1


def test_an_faq_searches_questions_and_returns_answers(add, xlsim):
    err = add("faq.csv", "问题,答案\n大山在哪里？,请带身份证到一楼服务台办理。\n好茶,新书\n", encoding="gbk")
    assert "gb18030" in err.lower() and "Searched columns: 问题" in err
    lines = xlsim("search", "索引", "好茶")[1].splitlines()
    assert [line.split() for line in lines[:3]] == [["好茶"], ["1.", "1.000", "好茶"], ["答案:", "新书"]]
    assert lines[3].endswith("(not an answer)")


def test_a_memory_answers_either_language_with_each_row_once(add, search):
    add("memory.tsv", "ug\tzh\nمەن كەلدى\t我来了\nچوڭ تاغ\t大山\n")
    assert [hit["rank"] for hit in search("我来了")] == [1, 2]
    assert search("我来了")[0]["fields"] == {"ug": "مەن كەلدى"}
    assert search("Men keldi")[0]["counterpart"] == "我来了"


def test_mnemonics_are_not_searched(add, search):
    add("menu.tsv", "id\tzh\tug\nsave\t保存\tساقلاش\nsearch\t搜索(&S)\tئىزدە(&S)\n")
    assert [hit["fields"]["id"] for hit in search("保存(&S)", "ساق&لاش", "--top", 1)] == ["save", "save"]


@pytest.mark.parametrize(
    ("header", "options", "id_"),
    [("id", [], "1"), ("序号", [], "text"), ("id", ["--no-id"], "text"), ("sku", ["--id", "sku"], "1")],
)
def test_which_column_is_an_id(add, search, header, options, id_):
    add("rows.csv", f"{header},text\n1,大山\n", *options)
    assert search("好茶")[0]["id"].split(":")[0] == id_


def test_a_column_by_number(add, held):
    add("rows.tsv", "1\t大山\t好茶\n2\t我来\t新书\n3\t小猫\t大门\n", "--columns", "3")
    assert held() == {"好茶", "新书", "大门"}


def test_files_that_share_ids_keep_their_rows_until_one_replaces(add, held):
    add("a/memory.tmx", MEMORY.format("大山", "چوڭ تاغ"))
    err = add("b/memory.tmx", MEMORY.format("好茶", "ياخشى چاي"))
    assert f"Shares 1 id(s) with {Path('a/memory.tmx').resolve()}" in err and "now holds 2" in err
    assert "now holds 1" in add("b/memory.tmx", MEMORY.format("好茶", "ياخشى چاي"), "--replace")
    assert held() <= {"好茶", "ياخشى چاي"}


def test_faqs_that_share_a_question_keep_both_answers(add, search):
    add("a.csv", "问题,答案\n大山,好茶\n")
    assert "Shares 1 id(s)" in add("b.csv", "问题,答案\n大山,新书\n")
    assert [hit["fields"]["答案"] for hit in search("大山")] == ["好茶", "新书"]


def test_a_corrected_file(add, held):
    add("a.csv", FIRST + "4,小猫\n5,我来\n")
    err = add("./a.csv", "id,text\n1,大山\n2,好水\n3,\n4,小猫\n5,我来\n6,你去\n")
    assert "added 1 row(s), changed 1, removed 1, left 3 unchanged; it now holds 5" in err
    assert "changed 2: 好水" in err and "removed 3: 新书" in err
    assert held() == {"大山", "好水", "小猫", "我来", "你去"}


def test_a_reworded_question_among_renumbered_rows(add, held):
    add("faq.csv", "序号,问题,答案\n1,大山,花\n2,好茶,鱼\n3,新书,马\n")
    add("faq.csv", "序号,问题,答案\n1,小猫,雨\n2,大山,花\n3,好茶,鱼\n4,好书,马\n")
    assert held() == {"小猫", "大山", "好茶", "好书"}


def test_a_reused_name_can_replace_its_rows_and_no_others(add, held):
    add("other.csv", "id,text\n1,你去\n")
    add("a.csv", FIRST)
    err = add("a.csv", SECOND, status=2)
    assert "3 of the 3 row(s)" in err and "--replace" in err and "--add" in err
    add("a.csv", SECOND, "--replace")
    assert held() == {"小猫", "大门", "我来", "你去"}


def test_rows_kept_by_add_outlive_the_next_indexing(add, held):
    add("a.csv", FIRST)
    assert "a.csv (earlier 1)" in add("a.csv", SECOND, "--add")
    add("a.csv", SECOND)
    assert len(held()) == 6


@pytest.mark.parametrize(("option", "rows"), [("--replace", 2), ("--add", 5)])
def test_a_moved_file(add, option, rows):
    add("a.csv", FIRST)
    moved = "id,text\n1,大山\n2,好茶\n"
    assert "repeats 2 of the 3 row(s)" in add("b/a.csv", moved, status=2)
    assert f"now holds {rows}" in add("b/a.csv", moved, option)
    assert f"now holds {rows}" in add("b/a.csv", moved)


@pytest.mark.parametrize(("option", "rows"), [("--replace", 5), ("--add", 7)])
def test_ids_of_format_1(add, option, rows):
    copytree(Path(__file__).parents[1] / "fixtures/index-format-1", "索引")
    assert "shares 2 id(s) with rows of format 1" in add("a.csv", SECOND, status=2)
    assert f"now holds {rows}" in add("a.csv", SECOND, option)
    assert f"now holds {rows}" in add("a.csv", SECOND)


def test_each_sheet_is_a_source(add, held, xlsim):
    book = {"一": FIRST, "二": SECOND, "数": "x,y 1,2 3,4"}
    assert "left out the sheet 数" in add("a.xlsx", book, "--replace")
    assert "now holds 6" in add("a.xlsx", book, "--sheet", "二")
    assert "2 sources hold the id '1'" in xlsim("index", "a.xlsx", "--out", "索引", "--remove", 1)[2]
    assert xlsim("index", "a.xlsx", "--sheet", "二", "--out", "索引", "--remove", 1)[0] == 0
    assert "[二] would change or go" in add("a.xlsx", {"一": FIRST}, status=2)
    add("a.xlsx", {"一": FIRST}, "--replace")
    assert held() == {"大山", "好茶", "新书"}


def test_indexing_a_file_again_mends_its_rows(add, held, xlsim):
    add("a.csv", FIRST)
    with closing(sqlite3.connect("索引/index.sqlite")) as database:
        database.executescript("UPDATE rows SET cells = '7'")
    assert "a.csv again to mend it" in xlsim("search", "索引", "大山")[2]
    assert "is damaged" in add("b.csv", SECOND, status=2)
    add("a.csv", FIRST)
    assert held() == {"大山", "好茶", "新书"}


def test_remove(add, held, xlsim):
    add("a.csv", FIRST + "4,你去\n")
    add("b.csv", SECOND)
    Path("b.csv").unlink()
    for ids, message in ((4, 1), "2 sources hold the id '1'"), ((4, 9), "no row has the id '9'"):
        status, _, err = xlsim("index", "--out", "索引", "--remove", *ids)
        assert status == 2 and message in err
    assert "removed 1 row(s); it now holds 6" in xlsim("index", "--out", "索引", "--remove", 4)[2]
    assert xlsim("index", "b.csv", "--out", "索引", "--remove", 1, 2)[0] == 0
    assert held() == {"大山", "好茶", "新书", "我来"}


def test_where(add, search):
    add("faq.csv", "问题,类别,city\n大山,甲,a\n好茶,乙,a\n新书,乙,b\n小猫,丙,b\n")
    assert [hit["text"] for hit in search("大山", "--top", 1, "--where", "类别=乙", "--where", "city=b")] == [
        "新书"
    ]
    assert len(search("大山", "--where", "类别=乙", "--where", "类别＝丙")) == 3


def test_standard_input_is_answered_line_by_line(add, xlsim, monkeypatch, capsys):
    def lines():
        yield "大山\r\n"
        assert json.loads(capsys.readouterr().out)["text"] == "大山"
        yield from ("\n", "好茶")

    add("a.csv", FIRST)
    monkeypatch.setattr("sys.stdin", lines())
    assert json.loads(xlsim("search", "索引", "-", "--top", 1, "--json")[1])["text"] == "好茶"


def test_the_index_remembers_its_model(add, xlsim):
    add("a.txt", "大山\n", "--model", "small")
    assert "re-embedding" not in add("b.txt", "好茶\n") + xlsim("search", "索引", "大山")[2]
    assert "re-embedding 2" in xlsim("search", "索引", "大山", "--model", "base")[2]


def test_bad_input(add, xlsim):
    Path("list.txt").write_text("大山\n", encoding="utf-8")
    assert (
        "holds no index"
        in xlsim("search", "索引", "大山")[2] + xlsim("index", "--out", "索引", "--remove", 1)[2]
    )
    assert "has no column 'x'" in xlsim("index", "list.txt", "--out", "索引", "--columns", "x")[2]
    assert "expected a FILE" in xlsim("index", "--out", "索引")[2]
    assert not Path("索引").exists()
    assert "neither an index nor an empty folder" in xlsim("index", "list.txt", "--out", ".")[2]
    add("list.txt", "大山\n")
    for options in (
        ["--top", 0],
        ["--min-score", "nan"],
        ["--where", "x"],
        ["--where", "x=1"],
        ["-"],
        [" "],
        ["\udcff"],
    ):
        assert xlsim("search", "索引", "大山", *options)[0] == 2
