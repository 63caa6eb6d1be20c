"""Users' text on a terminal."""

import os
import re
from collections.abc import Sequence
from itertools import groupby
from typing import TextIO

from xlsim_st.finding import Finding
from xlsim_st.segment import Side

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_STYLES = {"error": "1;4;31", "warning": "4;33"}  # underlined, so that a marked space shows
_WIDTH = 300  # characters of a side
_STRETCHES = 41  # of a side, marked or not
_CONTEXT = 8  # characters beside a marked space or stop

Stretch = tuple[str, str | None]  # some words, and the severity that they are marked with


def printable(text: str) -> str:
    """One line, with escape sequences and direction overrides spelled out rather than obeyed."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def short(text: str, width: int = _WIDTH) -> str:
    """Cut from the middle, since a Uyghur sentence ends with its negation."""
    return printable(text if len(text) <= width else f"{text[: width // 2]} … {text[-width // 2 :]}")


def has_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    forced = os.environ.get("FORCE_COLOR", "") not in ("", "0")
    return forced or (stream.isatty() and os.environ.get("TERM") != "dumb")


def _stretches(text: str, findings: Sequence[Finding], side: Side) -> list[Stretch]:
    marks: list[str | None] = [None] * len(text)
    for finding in sorted(findings, key=lambda each: each.severity == "error"):
        for start, end in getattr(finding, side):
            marks[start:end] = [finding.severity] * len(marks[start:end])
    stretches: list[Stretch] = []
    done = 0
    for severity, run in groupby(marks):
        if len(stretches) == _STRETCHES:
            return [*stretches, (text[done:], None)]
        start, done = done, done + len(list(run))
        stretches.append((text[start:done], severity))
    return stretches


def _bracketed(stretches: list[Stretch], at: int) -> str:
    words = stretches[at][0]
    if any(map(str.isalnum, words)):
        return f"【{short(words)}】"
    before = stretches[at - 1][0][-_CONTEXT:] if at else ""
    after = stretches[at + 1][0][:_CONTEXT] if at + 1 < len(stretches) else ""
    return f"{printable(before)}【{short(words)}】{printable(after)}"


def side_lines(text: str, findings: Sequence[Finding], side: Side, colour: bool) -> list[str]:
    """One side, shortened around its marked words.

    Without colour they are repeated on a second line, unless they are the whole of it. The sentence itself
    stays unbroken, to be searched for.

    >>> side_lines("茶不好", [Finding("meaning", "error", "", zh=((1, 2),))], "zh", colour=False)
    ['茶不好', '  ^ 【不】']
    """
    if not text.strip():
        return []
    stretches = _stretches(text, findings, side)
    width = _WIDTH if len(text) <= _WIDTH else max(_WIDTH // len(stretches), 60)
    line = "".join(
        f"\x1b[{_STYLES[severity]}m{short(words)}\x1b[0m"
        if severity and colour
        else short(words, _WIDTH if severity else width)
        for words, severity in stretches
    )
    marked = [_bracketed(stretches, at) for at, (_, severity) in enumerate(stretches) if severity]
    return [line, f"  ^ {'  '.join(marked)}"] if marked and len(stretches) > 1 and not colour else [line]
