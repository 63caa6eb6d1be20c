"""Errors of the kinds that translators make, written by a model into public translations."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .records import Record
from .written import FOLDER

Span = tuple[int, int]
KINDS = ("omit", "add", "name", "word", "role")  # and `same`, a harmless rewording


class Changed(NamedTuple):
    """One side of a pair, before and after an edit. A span is empty where the other text has more words."""

    before: str
    after: str
    old: tuple[Span, ...]
    new: tuple[Span, ...]


class Error(NamedTuple):
    """Held-out errors change one side. Those for training change both, and so give a true pair too."""

    record: Record
    kind: str
    zh: Changed
    ug: Changed


def changed(text: str, splices: Sequence[tuple[int, int, str]]) -> Changed:
    """
    >>> changed("门开着", [(0, 1, "窗户")])
    Changed(before='门开着', after='窗户开着', old=((0, 1),), new=((0, 2),))
    """
    after, done, new = "", 0, []
    for start, end, replacement in splices:
        after += text[done:start]
        new.append((len(after), len(after) + len(replacement)))
        after, done = after + replacement, end
    return Changed(text, after + text[done:], tuple((start, end) for start, end, _ in splices), tuple(new))


def written_errors(by_line: Mapping[int, Record], split: str, corpus: str) -> Iterator[Error]:
    for path in sorted((FOLDER / split).glob(f"{corpus}-errors*.jsonl")):
        for edit in map(json.loads, path.read_bytes().splitlines()):
            if record := by_line.get(edit["line"]):
                yield Error(
                    record, edit["kind"], changed(record.zh, edit["zh"]), changed(record.ug, edit["ug"])
                )
