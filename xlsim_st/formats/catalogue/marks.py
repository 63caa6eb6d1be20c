"""Where the markup inside a text belongs once the text has been corrected."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate
from os.path import commonprefix
from typing import NamedTuple

import regex

from xlsim_st.finding import Span
from xlsim_st.segment import Text

_TOKEN = regex.compile(r"(?s)\p{Han}|%[\d$.]{0,9}[a-zA-Z]|\{{1,2}\w{0,60}\}{1,2}|[^\W\p{Han}]+|.")
_COMPARED = 600  # tokens; a longer change is shared out by length, since the comparison is not linear
_REACH = 15  # characters that a line break may move to find a space


class Mark(NamedTuple):
    at: int
    role: str = "alone"
    width: int = 0  # 1 for a break, which is read as one blank character


def _shared(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    """The runs of tokens that both have: where each starts in the one and in the other, and its length."""
    head = len(commonprefix([old, new]))  # type: ignore[list-item]
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # type: ignore[list-item]
    was, now = old[head : len(old) - tail], new[head : len(new) - tail]
    runs = []
    if max(len(was), len(now)) <= _COMPARED:
        blocks = SequenceMatcher(" ".__eq__, was, now, autojunk=False).get_matching_blocks()
        runs = [(head + one, head + other, size) for one, other, size in blocks if size]
    return [(0, 0, head), *runs, (len(old) - tail, len(new) - tail, tail)]


class _Moves:
    def __init__(self, old: str, new: str) -> None:
        was, now = _TOKEN.findall(old), _TOKEN.findall(new)
        edges, self.edges = ([0, *accumulate(map(len, tokens))] for tokens in (was, now))
        ends = [(one + step, other + step) for one, other, size in _shared(was, now) for step in (0, size)]
        self.old, self.new = [edges[one] for one, _ in ends], [self.edges[other] for _, other in ends]

    def to(self, at: int, late: bool) -> int:
        """`late` puts the mark after any words that were inserted where it stood."""
        first, last = bisect_left(self.old, at), bisect_right(self.old, at)
        if first < last:
            return self.new[last - 1 if late else first]
        start, end = self.new[first - 1 : first + 1]
        if first % 2:  # inside a shared run
            return start + at - self.old[first - 1]
        share = (at - self.old[first - 1]) / (self.old[first] - self.old[first - 1])
        place = start + share * (end - start)
        after = bisect_left(self.edges, place)
        return min(self.edges[max(after - 1, 0) : after + 1], key=lambda edge: abs(edge - place))


def _break_near(text: str, at: int, earliest: int) -> Span:
    near = range(max(earliest, at - _REACH), min(len(text), at + _REACH))
    blanks = [(text[each] != "\n", abs(each - at), each) for each in near if text[each] in " \n\t"]
    return (min(blanks)[2], min(blanks)[2] + 1) if blanks else (at, at)


def placed(old: str, marks: Sequence[Mark], new: str) -> list[Span]:
    """The stretch of `new` that each mark takes up. They keep their order, and stay by the same words.

    >>> placed("press Save now", [Mark(6, "open"), Mark(10, "close")], "please press Keep now")
    [(13, 13), (17, 17)]
    """
    if not marks:
        return []
    moves = _Moves(old, new)
    wrapped = marks[0].at == 0 and marks[-1].at == len(old)
    spans = [(0, 0)]
    for mark in marks:
        at = moves.to(mark.at, late=mark.role == "open" or bool(mark.width))
        if mark.at == len(old) and (wrapped or mark.role == "alone") and (old or mark.role == "close"):
            at = len(new)
        elif mark.at == 0 and wrapped:
            at = 0
        at = max(at, spans[-1][1])
        spans.append(_break_near(new, at, spans[-1][1]) if mark.width else (at, at))
    return spans[1:]


def between(old: str, marks: Sequence[Mark], new: str) -> list[str]:
    """The new words before, between and after the marks."""
    edges = [0, *(edge for span in placed(old, marks, new) for edge in span), len(new)]
    return [new[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def corrected(text: Text, words: str, other: Text) -> Text:
    """New words with their codes as a corrected file will have them: `other`'s, if there was no text."""
    model = text if text.words.strip() or text.codes else other
    marks = [
        Mark(code.at, code.role, code.role == "alone" and model.words.startswith("\n", code.at))
        for code in model.codes
    ]
    spans = zip(model.codes, placed(model.words, marks, words), strict=True)
    return Text(words, tuple(replace(code, at=start) for code, (start, _) in spans))
