import json
import shutil
from dataclasses import replace

import openpyxl
import pytest

from xlsim_st.checks.baseline import Baseline
from xlsim_st.finding import Finding
from xlsim_st.segment import Code, Origin, Segment, Text

GOOD, NEGATED, EMPTY = "茶好,چاي ياخشى", "水不好,سۇ ياخشى", "大山,"
SEGMENT = Segment(Text("茶和水"), Text("چاي"), Origin("a.po", row=3))
FINDING = Finding("glossary", "error", "one wording", zh=((0, 1),))


@pytest.fixture
def run(xlsim, tmp_path, monkeypatch):
    """Checks rows strictly against the baseline, and gives the status and the line about the baseline."""
    monkeypatch.chdir(tmp_path)

    def check(rows, *options, name="a.csv"):
        if rows:
            (tmp_path / name).write_text("\n".join(["zh,ug", *rows]), encoding="utf-8")
        status, out, error = xlsim("check", name, "--strict", "--baseline", "b.json", *options)
        return status, out.splitlines()[-2] if out else error

    return check


def stored(tmp_path):
    return json.loads((tmp_path / "b.json").read_bytes())["accepted"]


def test_a_finding_is_known_by_its_check_texts_and_words():
    baseline = Baseline()
    baseline.accept(SEGMENT, FINDING)
    assert baseline.accepts(
        replace(SEGMENT, origin=Origin("b.po", row=9)), replace(FINDING, message="another")
    )
    assert not baseline.accepts(SEGMENT, replace(FINDING, zh=((2, 3),)))
    assert not baseline.accepts(SEGMENT, replace(FINDING, check="repeat"))
    assert not baseline.accepts(replace(SEGMENT, ug=Text("چاي.")), FINDING)
    assert not baseline.accepts(replace(SEGMENT, ug=Text("چاي", (Code(0, "1"),))), FINDING)


def test_the_models_spans_may_move():
    baseline = Baseline()
    baseline.accept(SEGMENT, replace(FINDING, check="meaning"))
    assert baseline.accepts(SEGMENT, replace(FINDING, check="meaning", zh=((0, 3),)))


def test_it_survives_reordering_and_lapses_with_the_text(run, tmp_path):
    assert run([GOOD, NEGATED, EMPTY], "--update-baseline") == (0, "Baseline: 2 accepted, 0 lapsed")
    before = (tmp_path / "b.json").read_bytes()
    assert before.decode().splitlines()[:2] == [
        '{"xlsim-baseline": 1, "accepted": [',
        '{"file": "a.csv", "check": "empty", "zh": "大山", "ug": "", "words": ["大山"]},',
    ]
    assert run([EMPTY, NEGATED, GOOD]) == (0, "Baseline: 2 accepted, 0 lapsed")
    assert run(None, "--update-baseline", "--lang", "ug")[0] == 0
    assert (tmp_path / "b.json").read_bytes() == before
    assert run([GOOD, NEGATED, "小山,"]) == (1, "Baseline: 1 accepted, 1 lapsed")
    assert run([GOOD, NEGATED], "--update-baseline") == (0, "Baseline: 1 accepted, 1 lapsed")
    assert [entry["check"] for entry in stored(tmp_path)] == ["meaning"]


def test_it_survives_a_moved_checkout_and_a_renamed_file(run, xlsim, tmp_path, tmp_path_factory):
    run([GOOD, EMPTY], "--update-baseline")
    moved = shutil.copytree(tmp_path, tmp_path_factory.mktemp("elsewhere") / "checkout")
    options = "--baseline", moved / "b.json"
    assert xlsim("check", (moved / "a.csv").rename(moved / "c.csv"), "--strict", *options)[0] == 0
    xlsim("check", moved / "c.csv", "--update-baseline", *options)
    assert [entry["file"] for entry in stored(moved)] == ["c.csv"]


def test_an_accepted_inconsistency_stays_so_on_the_other_row(run, xlsim):
    rows, options = [GOOD, "茶好,ياخشى چاي"], ("--baseline", "b.json", "--json")
    run(rows, "--update-baseline")
    assert run(rows[::-1]) == (0, "Baseline: 1 accepted, 0 lapsed")
    assert "consistency" not in xlsim("check", "a.csv", *options)[1]
    run([*rows, "茶好,ياخشى چاي ياخشى چاي"])
    assert xlsim("check", "a.csv", *options)[1].count('"consistency"') == 1


def test_a_run_leaves_other_files_and_ignored_checks_alone(run, tmp_path):
    run([GOOD, NEGATED], "--update-baseline")
    assert run([GOOD, EMPTY], "--update-baseline", name="c.csv") == (0, "Baseline: 1 accepted, 0 lapsed")
    assert run(None, "--update-baseline", "--ignore", "meaning") == (0, "Baseline: 0 accepted, 0 lapsed")
    assert [entry["file"] for entry in stored(tmp_path)] == ["a.csv", "c.csv"]


def test_a_run_on_one_sheet_leaves_the_others_alone(run, tmp_path):
    book = openpyxl.Workbook()
    for sheet, row in ((book.active, NEGATED), (book.create_sheet("second"), EMPTY)):
        for line in ("zh,ug", GOOD, row):
            sheet.append(line.split(","))
    book.save(tmp_path / "a.xlsx")
    run(None, "--update-baseline", name="a.xlsx")
    assert (
        run(None, "--update-baseline", "--sheet", "2", name="a.xlsx")[1] == "Baseline: 1 accepted, 0 lapsed"
    )
    assert [entry["sheet"] for entry in stored(tmp_path)] == ["Sheet", "second"]


def test_it_is_read_as_an_editor_on_windows_saves_it(run, tmp_path):
    run([GOOD, EMPTY], "--update-baseline")
    path = tmp_path / "b.json"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert run(None) == (0, "Baseline: 1 accepted, 0 lapsed")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"zh,ug", "not a baseline"),
        (b'{"name": "app"}', "not a baseline"),
        (b"\xff\xfe", "not a baseline"),
        (b'{"xlsim-baseline": 1, "accepted": [\n<<<<<<< HEAD', "line 2"),
        (b'{"xlsim-baseline": 2}', "upgrade xlsim"),
        (b'{"xlsim-baseline": 1, "accepted": [{"check": "tag", "zh": 1, "ug": ""}]}', "entry 1"),
    ],
)
def test_another_file_is_refused_and_kept(run, tmp_path, content, message):
    (tmp_path / "b.json").write_bytes(content)
    status, error = run([GOOD], "--update-baseline")
    assert (status, (tmp_path / "b.json").read_bytes()) == (2, content)
    assert message in error


def test_a_missing_baseline_is_refused(run, xlsim):
    assert run([GOOD]) == (2, "xlsim: --baseline b.json: no such file; add --update-baseline to write it\n")
    assert "needs --baseline" in xlsim("check", "a.csv", "--update-baseline")[2]
