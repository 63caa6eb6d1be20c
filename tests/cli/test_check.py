import csv
import json
import os
import re
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from unittest.mock import ANY

import openpyxl
import pytest

from xlsim_st.formats.registry import FORMATS, read_table
from xlsim_st.runtime import encoders

ROOT = Path(__file__).parents[2]
AWKWARD = "茶</script><img src=x>\x1b[2J\u202e"
ROWS = [
    ["id", "维文", "中文", "score"],
    ["a", "چاي ياخشى", "茶好", "=1+1"],
    ["b", "چاي ياخشى", "茶不好", "-0.5"],
    ["c", "", AWKWARD, "#N/A"],
]
HEADER = ["id", "维文", "中文", "score (input)", "row", "score", "verdict", "reason", "risk", "findings"]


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
    assert "row 3 (b)  conflict" in out and "row 2 (a)" not in out
    assert r"\x1b[2J\u202e" in out


def test_the_riskiest_rows_come_first_and_the_rest_are_counted(xlsim, tmp_path):
    rows = [*[["茶不好", "چاي ياخشى"]] * 22, ["我家新书好 3", "مەن ئۆي يېڭى كىتاب ياخشى 5"]]
    first, second, *_, rest, totals = xlsim("check", save(tmp_path / "a.csv", rows))[1].split("\n\n")
    assert first.startswith("row 23  conflict") and second.startswith("row 1  conflict")
    assert "【3】" in first and "error [quantity] numbers differ: 3, 5" in first
    assert rest.startswith("and 3 more") and "quantity 1" in totals


def test_colour_takes_the_place_of_brackets(xlsim, tmp_path, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = xlsim("check", save(tmp_path / "a.csv", [["茶好 3", "چاي ياخشى 5"]]), "--ignore", "meaning")[1]
    assert "茶好 \x1b[1;4;31m3\x1b[0m" in out and "【" not in out


def lines_of(xlsim, *arguments):
    return [json.loads(line) for line in xlsim("check", *arguments, "--json")[1].splitlines()]


def test_json_lines(xlsim, pairs):
    first, second, third = lines_of(xlsim, pairs)
    assert first.pop("risk") < 0.5 <= second["risk"]
    assert first == dict(
        zh="茶好",
        ug="چاي ياخشى",
        score=1.0,
        verdict="match",
        reason=None,
        findings=[],
        file=str(pairs),
        row=2,
        id="a",
    )
    assert (third["zh"], third["score"], third["verdict"]) == (AWKWARD, None, "unchecked")
    assert third["findings"] == [
        {"check": "empty", "severity": "error", "message": "empty: no Uyghur text", "zh": [[0, 26]], "ug": []}
    ]


def test_the_locale_changes_only_what_is_drawn_for_people(xlsim, pairs, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    english, chinese = "empty: no Uyghur text", "空白：没有维吾尔文"
    for name, expected in (("a.csv", english), ("a.xml", english), ("a.html", chinese)):
        assert chinese in xlsim("check", pairs, "--out", tmp_path / name)[1]
        assert expected in (tmp_path / name).read_text(encoding="utf-8")
    assert lines_of(xlsim, pairs)[2]["reason"] == english
    assert english in xlsim("check", pairs, "--lang", "en")[1]


def test_lang_changes_every_message(xlsim, pairs, tmp_path):
    line = lines_of(xlsim, pairs, "--lang", "ug", "--out", tmp_path / "a.csv")[2]
    assert line["reason"] == line["findings"][0]["message"] == "بوش: ئۇيغۇرچە تېكىست يوق"
    assert f"unchecked,{line['reason']}" in (tmp_path / "a.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--ignore", "meaning"], 1),
        (["--ignore", "meaning, empty"], 0),
        (["--ignore", "meaning", "--ignore", "empty"], 0),
        (["--ignore", "meaning,emtpy"], 2),
    ],
)
def test_ignore(xlsim, tmp_path, options, status):
    path = save(tmp_path / "a.csv", [*ROWS[:3], ["c", "", "山", ""]])
    assert xlsim("check", path, "--strict", *options)[0] == status


def test_a_warning_is_shown_and_passes(xlsim, tmp_path):
    status, out, _ = xlsim("check", save(tmp_path / "a.csv", [["茶好", "چاي  ياخشى"]]), "--strict")
    assert status == 0 and "warning [spacing] doubled space" in out


def test_glossary(xlsim, tmp_path):
    path, terms = (
        save(tmp_path / "a.csv", ROWS[:2]),
        save(tmp_path / "t.csv", [["zh", "ug"], ["茶", "قەھۋە"]]),
    )
    assert lines_of(xlsim, path, "--glossary", terms)[0]["findings"][0]["check"] == "glossary"
    assert "also an input" in xlsim("check", path, "--glossary", terms, "--out", terms)[2]


def test_help_names_every_format(xlsim):
    words = re.findall(r"\.\w+", xlsim("check", "--help")[1])
    assert {suffix for each in FORMATS for suffix in each.suffixes} <= set(words)


@pytest.mark.parametrize(("row", "status"), [(1, 0), (2, 1), (3, 1)])
def test_strict(xlsim, tmp_path, row, status):
    assert xlsim("check", save(tmp_path / "a.csv", [*ROWS[:2], ROWS[row]]), "--strict")[0] == status


def test_csv_out(xlsim, pairs, tmp_path):
    out = tmp_path / "new" / "结果.csv"
    assert xlsim("check", pairs, "--out", out)[0] == 0
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    header, first, second, third = csv.reader(out.read_text(encoding="utf-8-sig").splitlines())
    assert (header, first) == (HEADER, ["a", "چاي ياخشى", "茶好", "'=1+1", "2", "1.0", "match", "", ANY, ""])
    assert second[:4] == ROWS[2]
    assert third == [
        *ROWS[3],
        "4",
        "",
        "unchecked",
        "empty: no Uyghur text",
        "0.9",
        "[empty] empty: no Uyghur text",
    ]


@pytest.mark.parametrize("name", ["once.xlsx", "once.csv"])
def test_an_output_can_be_checked_again(xlsim, pairs, tmp_path, name):
    before = lines_of(xlsim, pairs, "--out", tmp_path / name)
    for again, line in zip(lines_of(xlsim, tmp_path / name), before, strict=True):
        assert (again["zh"], again["ug"], again["findings"]) == (line["zh"], line["ug"], line["findings"])


def test_xlsx_out_holds_no_formula(xlsim, pairs, tmp_path):
    xlsim("check", pairs, "--out", tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert [cell.value for cell in sheet[1]] == HEADER
    assert [cell.value for cell in sheet[2]] == [*ROWS[1], 2, 1, "match", None, ANY, None]
    assert sheet["D2"].data_type == sheet["D4"].data_type == "s"
    assert sheet["B2"].alignment.readingOrder == 2
    assert sheet.auto_filter.ref == "A1:J4"


def test_xlsx_out_keeps_numbers_and_dates(xlsim, tmp_path):
    book, row = openpyxl.Workbook(), ["茶", "چاي", 7, datetime(2020, 3, 4), "007"]
    book.active.append(row)
    book.active["C1"].number_format = "000"
    book.save(tmp_path / "a.xlsx")
    xlsim("check", tmp_path / "a.xlsx", "--out", tmp_path / "b.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook(tmp_path / "b.xlsx").active[1][:5]] == row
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
    assert [row["cells"] for row in rows] == ROWS[1:]
    assert "<img" not in page and "://" not in page


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("句对.csv", "also an input"),
        ("link.csv", "also an input"),
        ("a.pdf", "ends in .csv, .xlsx"),
        ("a.po", "the input with notes"),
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


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.html", "a.xml"])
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


@pytest.mark.parametrize("options", [["--json"], []])
def test_a_closed_pipe_loses_neither_the_output_nor_the_status(pairs, tmp_path, options):
    with command("check", pairs, *options, "--strict", "--out", tmp_path / "a.csv") as process:
        process.stdout.close()
    assert (process.returncode, read_table(tmp_path / "a.csv").size) == (1, 3)
