"""Aligns two documents in order, with omissions and merges, and checks each group."""

import warnings
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from tqdm import tqdm

from xlsim_st.checks.checker import CHUNK, Checker
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.runtime import encoders
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.lengths import too_long
from xlsim_st.runtime.sentence_path import matched_groups, with_omissions
from xlsim_st.segment import Segment, Text
from xlsim_st.tasks.arguments import lines
from xlsim_st.text.prepared import prepare
from xlsim_st.text.sentences import split_sentences
from xlsim_st.text.sides import chinese_first
from xlsim_st.text.spelling import clean
from xlsim_st.text.wrapping import gap, unwrapped


class Counterparts(NamedTuple):
    """Sentences that translate each other, with their line numbers from 1. An omission has an empty side."""

    zh: str
    ug: str
    zh_lines: list[int]
    ug_lines: list[int]


@dataclass(frozen=True)
class AlignedGroup:
    """Counterparts, and what `check` says of them."""

    zh: str
    ug: str
    zh_lines: list[int]
    ug_lines: list[int]
    score: float | None
    verdict: str
    reason: str | None
    findings: list[Finding]


def _spaced(pieces: Sequence[str]) -> list[str]:
    """Each piece with what joins it to the one before."""
    return [gap(before, piece) + piece for before, piece in zip(["", *pieces], pieces, strict=False)]


def _sentences(given: Sequence[str]) -> Iterator[tuple[str, list[int]]]:
    """Each with the numbers of its lines. A cell or a paragraph of Word can hold line breaks of its own."""
    rows = [(number, row) for number, line in enumerate(given, 1) for row in line.splitlines() or [""]]
    for paragraph in unwrapped([row for _, row in rows]):
        pieces = _spaced([rows[at][1].strip() for at in paragraph])
        text, ends, end = "".join(pieces), list(accumulate(map(len, pieces))), 0
        for sentence in split_sentences(text):
            end = (start := text.index(sentence, end)) + len(sentence)
            on = paragraph[bisect_right(ends, start) : bisect_right(ends, end - 1) + 1]
            yield sentence, [rows[at][0] for at in on]


class _Document:
    def __init__(self, given: Sequence[str], split: bool, uyghur: bool) -> None:
        found = _sentences(given) if split else ((line, [number]) for number, line in enumerate(given, 1))
        self._sentences = [each for each in found if clean(each[0]).strip()]
        # A link on a line of its own has only itself to be matched by.
        self.read = [prepare(text, uyghur).text.strip() or text for text, _ in self._sentences]

    def text(self, rows: range) -> str:
        return "".join(_spaced([text for text, _ in self._sentences[rows.start : rows.stop]]))

    def lines(self, rows: range) -> list[int]:
        return sorted(
            {number for _, numbers in self._sentences[rows.start : rows.stop] for number in numbers}
        )


def counterparts(
    zh: Sequence[str], ug: Sequence[str], encoder: Encoder, split: bool = True
) -> list[Counterparts]:
    """Every sentence of both lists of lines, once and in order. Without `split`, a line is a sentence."""
    left, right = _Document(zh, split, uyghur=False), _Document(ug, split, uyghur=True)
    groups = []
    if left.read and right.read:
        lengths = [*map(len, left.read)], [*map(len, right.read)]
        groups = matched_groups(encoder(left.read), encoder(right.read), *lengths)
    return [
        Counterparts(left.text(a), right.text(b), left.lines(a), right.lines(b))
        for a, b in with_omissions(groups, len(left.read), len(right.read))
    ]


def _unchecked(groups: Sequence[Counterparts], encoder: Encoder, reason: str) -> Iterator[AlignedGroup]:
    for group in groups:
        texts, score = [prepare(group.zh).text, prepare(group.ug, uyghur=True).text], None
        if all(texts) and not too_long(texts, encoder):
            score = round(float(encoder(texts).prod(axis=0).sum()), 4)
        yield AlignedGroup(*group, score, "unchecked", reason, [])


def align_lines(
    zh: Sequence[str], ug: Sequence[str], encoder: Encoder, split: bool = True
) -> list[AlignedGroup]:
    """The counterparts, checked. Aligning needs no thresholds: a model without them loses only verdicts."""
    groups = counterparts(zh, ug, encoder, split)
    try:
        _ = encoder.calibration
    except InputError as error:
        warnings.warn(str(error), stacklevel=2)
        return list(_unchecked(groups, encoder, "no verdicts: the model has no thresholds for its weights"))
    segments = (Segment(Text(each.zh), Text(each.ug)) for each in groups)
    results = tqdm(
        Checker(encoder).results(segments),
        desc="checking",
        total=len(groups),
        unit="group",
        miniters=CHUNK,
        delay=2,
        leave=False,
        disable=not encoder.progress,
    )
    return [
        AlignedGroup(*group, result.score, result.verdict, result.reason, result.findings)
        for group, (_, result) in zip(groups, results, strict=True)
    ]


def align(
    zh: str | Iterable[str],
    ug: str | Iterable[str],
    model: Any = "base",
    *,
    split: bool = True,
    backend: str | None = None,
    device: str | None = None,
) -> list[AlignedGroup]:
    """Align two documents in order. Each is a string or a list of lines.

    Each result has `zh`, `ug`, `zh_lines`, `ug_lines` (from 1; one is empty for an omission), `score`,
    `verdict`, `reason` and `findings`. With `split=False` a line is one sentence. `model` is what `load`
    takes or returns.
    """
    sides = chinese_first(lines(zh, "zh"), lines(ug, "ug"))
    return align_lines(*sides, encoders.open_encoder(model, device=device, backend=backend), split)
