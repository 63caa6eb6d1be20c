"""ICU's choices: `{count, plural, one {# file} other {# files}}`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from xlsim_st.finding import Span

HEAD = re.compile(
    r"\{\s{0,40}(\w{1,60})\s{0,9},\s{0,9}(plural|selectordinal|select)\s{0,9},(?:\s{0,9}offset:\d+)?"
)
_SELECTOR = re.compile(r"\s*+(=?[\w.-]++)\s*+\{")
_END = re.compile(r"\s*+\}")


class Choice(NamedTuple):
    name: str
    kind: str
    start: int
    end: int
    branches: list[tuple[str, Span]]  # each selector, and where its text is


def _closers(text: str) -> dict[int, int]:
    closers, opened = {}, []
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            closers[opened.pop()] = brace.start()
    return closers


def choices(text: str) -> Iterator[Choice]:
    """The well-formed choices, the outer ones first."""
    heads = list(HEAD.finditer(text))
    closers = _closers(text) if heads else {}
    for head in heads:
        at, branches = head.end(), []
        while (selector := _SELECTOR.match(text, at)) and (close := closers.get(selector.end() - 1)):
            branches.append((selector[1], (selector.end(), close)))
            at = close + 1
        if branches and (end := _END.match(text, at)):
            yield Choice(head[1], head[2], head.start(), end.end(), branches)
