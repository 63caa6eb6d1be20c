import csv
import json
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from xlsim_st.formats.registry import read_table
from xlsim_st.runtime import encoders

ROOT = Path(__file__).parents[2]
AWKWARD = "茶</script><img src=x>\x1b[2J\u202e"
ROWS = [
    ["id", "维文", "中文", "score"],
    ["a", "چاي ياخشى", "茶好", "=1+1"],
    ["b", "چاي ياخشى", "茶不好", "-0.5"],
    ["c", "", AWKWARD, "#N/A"],
]
HEADER = ["id", "维文", "中文", "score (input)", "row", "score", "verdict", "reason"]


def save(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


@pytest.fixture
def pairs(tmp_path):
    return save(tmp_path / "句对.csv", ROWS)


def test_the_summary_shows_the_worst_pairs_as_text(xlsim, pairs):
    status, out, _ = xlsim("check", pairs)
    assert status == 0
    assert out.endswith("3 pairs: 1 match, 1 conflict, 0 unrelated, 1 unchecked\n")
    assert "row 3 (b)  conflict" in out and "row 2" not in out
    assert r"\x1b[2J\u202e" in out


def test_the_summary_counts_what_it_leaves_out(xlsim, tmp_path):
    assert "and 2 more unrelated" in xlsim("check", save(tmp_path / "a.csv", [["茶", "تاغ"]] * 7))[1]


def test_json_lines(xlsim, pairs):
    lines = [json.loads(line) for line in xlsim("check", pairs, "--json")[1].splitlines()]
    assert lines[0] == dict(zh="茶好", ug="چاي ياخشى", score=1.0, verdict="match", reason=None, row=2, id="a")
    assert [line["verdict"] for line in lines] == ["match", "conflict", "unchecked"]
    assert (lines[2]["zh"], lines[2]["score"]) == (AWKWARD, None)


@pytest.mark.parametrize(("row", "status"), [(1, 0), (2, 1), (3, 1)])
def test_strict(xlsim, tmp_path, row, status):
    assert xlsim("check", save(tmp_path / "a.csv", [*ROWS[:2], ROWS[row]]), "--strict")[0] == status


def test_csv_out(xlsim, pairs, tmp_path):
    out = tmp_path / "new" / "结果.csv"
    assert xlsim("check", pairs, "--out", out)[0] == 0
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    header, first, second, third = csv.reader(out.read_text(encoding="utf-8-sig").splitlines())
    assert (header, first) == (HEADER, ["a", "چاي ياخشى", "茶好", "'=1+1", "2", "1.0", "match", ""])
    assert second[:4] == ROWS[2]
    assert third == [*ROWS[3], "4", "", "unchecked", "empty: no Uyghur text"]


def test_an_output_can_be_checked_again(xlsim, pairs, tmp_path):
    xlsim("check", pairs, "--out", tmp_path / "once.xlsx")
    assert xlsim("check", tmp_path / "once.xlsx", "--json")[1] == xlsim("check", pairs, "--json")[1]


def test_xlsx_out_holds_no_formula(xlsim, pairs, tmp_path):
    xlsim("check", pairs, "--out", tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert [cell.value for cell in sheet[1]] == HEADER
    assert [cell.value for cell in sheet[2]] == [*ROWS[1], 2, 1, "match", None]
    assert sheet["D2"].data_type == sheet["D4"].data_type == "s"
    assert sheet["B2"].alignment.readingOrder == 2
    assert sheet.auto_filter.ref == "A1:H4"


def test_xlsx_out_keeps_numbers_and_dates(xlsim, tmp_path):
    book, row = openpyxl.Workbook(), ["茶", "چاي", 7, datetime(2020, 3, 4), "007"]
    book.active.append(row)
    book.active["C1"].number_format = "000"
    book.save(tmp_path / "a.xlsx")
    xlsim("check", tmp_path / "a.xlsx", "--out", tmp_path / "b.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook(tmp_path / "b.xlsx").active[2][:5]] == row
    assert next(read_table(tmp_path / "b.xlsx").rows).cells[2] == "007"


def test_a_units_id_gets_a_column(xlsim, tmp_path):
    unit = '<trans-unit id="u1"><source>茶</source><target>چاي</target></trans-unit>'
    (tmp_path / "a.xlf").write_text(f"<xliff>{unit}</xliff>", encoding="utf-8")
    xlsim("check", tmp_path / "a.xlf", "--out", tmp_path / "a.csv")
    assert next(read_table(tmp_path / "a.csv").rows).cells[:3] == ["u1", "茶", "چاي"]


def test_html_out_holds_every_row_as_data(xlsim, pairs, tmp_path):
    xlsim("check", pairs, "--out", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    rows = json.loads(page.partition('type="application/json">')[2].partition("</script>")[0])
    assert [row[:4] for row in rows] == ROWS[1:]
    assert "<img" not in page and "://" not in page


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("句对.csv", "also an input"),
        ("link.csv", "also an input"),
        ("a.pdf", "ends in .csv, .xlsx"),
        ("folder.csv", "got a folder"),
        ("句对.csv/a.csv", "cannot write in"),
        ("a.xlsx", "row 5 has a cell above Excel's 32,767"),
    ],
)
def test_a_bad_out_fails_before_the_model_loads(xlsim, pairs, tmp_path, monkeypatch, out, message):
    monkeypatch.setattr(encoders, "open_encoder", None)
    before = save(pairs, [*ROWS, ["d", "چاي", "茶" * 40_000]]).read_bytes()
    os.link(pairs, tmp_path / "link.csv")
    (tmp_path / "folder.csv").mkdir()
    status, _, error = xlsim("check", pairs, "--out", tmp_path / out)
    assert (status, pairs.read_bytes()) == (2, before)
    assert message in error


def test_a_bad_last_row_fails_before_the_model_loads(xlsim, pairs, monkeypatch):
    monkeypatch.setattr(encoders, "open_encoder", None)
    pairs.write_bytes(pairs.read_bytes() + "d,,茶\n".encode() * 2000 + b"\xff")
    status, out, error = xlsim("check", pairs, "--json")
    assert (status, out) == (2, "")
    assert "line 2005" in error


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.html"])
def test_an_interrupt_leaves_the_old_output(xlsim, pairs, tmp_path, monkeypatch, word_encoder, name):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(word_encoder, "embed_batch", interrupt)
    (tmp_path / name).write_text("old")
    assert xlsim("check", pairs, "--out", tmp_path / name)[0] == 130
    assert (tmp_path / name).read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_the_example_file(xlsim):
    assert "10 pairs" in xlsim("check", ROOT / "examples" / "pairs.csv")[1]


def command(*arguments):
    """The command in a process of its own, in an ASCII locale, where importing torch fails."""
    script = (
        "import sys; sys.modules['torch'] = None; sys.path.insert(0, 'tests'); import conftest;"
        "from xlsim_st import cli; from xlsim_st.runtime import encoders;"
        "encoders.open_encoder = lambda *_, **__: conftest.WordEncoder(); sys.exit(cli.main())"
    )
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    arguments = [sys.executable, "-c", script, *arguments]
    return subprocess.Popen(arguments, cwd=ROOT, env=os.environ | locale, stdout=subprocess.PIPE)


def test_output_is_utf8_in_any_locale(pairs, tmp_path):
    out, _ = command("check", pairs, "--out", tmp_path / "结果.html").communicate()
    assert "茶不好" in out.decode()
    assert "茶不好" in (tmp_path / "结果.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_closed_pipe_loses_neither_the_output_nor_the_status(pairs, tmp_path):
    with command("check", pairs, "--json", "--strict", "--out", tmp_path / "a.csv") as process:
        process.stdout.close()
    assert (process.returncode, read_table(tmp_path / "a.csv").size) == (1, 3)
