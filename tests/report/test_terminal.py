from types import SimpleNamespace

import pytest

from xlsim_st.finding import Finding
from xlsim_st.report.terminal import has_colour, side_lines


def marks(*spans, severity="error"):
    return [Finding("meaning", severity, "", zh=spans)]


def test_an_error_shows_over_a_warning():
    findings = marks((2, 4)) + marks((1, 3), severity="warning")
    assert side_lines("😀一二三四", findings, "zh", True) == [
        "😀\x1b[4;33m一\x1b[0m\x1b[1;4;31m二三\x1b[0m四"
    ]


def test_without_colour_the_sentence_is_whole_and_a_space_has_its_neighbours():
    assert side_lines("茶 ，很好", marks((1, 2), (3, 5)), "zh", False) == [
        "茶 ，很好",
        "  ^ 茶【 】，  【很好】",
    ]


def test_marked_words_cannot_carry_an_escape_sequence():
    assert side_lines("a\x1b[2J\n", marks((0, 5)), "zh", False) == [r"a\x1b[2J\n", r"  ^ 【a\x1b[2J】"]


def test_a_long_text_is_cut_around_its_marked_words():
    (line,) = side_lines("山" * 5000 + "不" + "水" * 5000, marks((5000, 5001)), "zh", True)
    assert "山\x1b[1;4;31m不\x1b[0m水" in line and len(line) < 300


def test_thousands_of_marks_stay_a_few_lines():
    spans = [(at, at + 1) for at in range(0, 20_000, 2)]
    assert len("".join(side_lines("山水" * 10_000, marks(*spans), "zh", False))) < 600


@pytest.mark.parametrize(
    ("terminal", "variables", "expected"),
    [
        (True, {}, True),
        (False, {}, False),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {"FORCE_COLOR": "1"}, True),
        (True, {"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
    ],
)
def test_when_there_is_colour(monkeypatch, terminal, variables, expected):
    for name in ("NO_COLOR", "FORCE_COLOR", "TERM"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert has_colour(SimpleNamespace(isatty=lambda: terminal)) == expected
