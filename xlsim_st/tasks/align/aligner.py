"""`xlsim_st.align`: the vectors find the groups, and the checks read them."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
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
from xlsim_st.tasks.align.sentences import Sentences
from xlsim_st.tasks.align.widening import widened
from xlsim_st.tasks.arguments import lines
from xlsim_st.text.prepared import prepare
from xlsim_st.text.sides import chinese_first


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


def counterparts(
    zh: Sequence[str], ug: Sequence[str], encoder: Encoder, split: bool = True
) -> list[Counterparts]:
    """Every sentence of both lists of lines, once and in order. Without `split`, a line is a sentence."""
    left, right = Sentences(zh, split, uyghur=False), Sentences(ug, split, uyghur=True)
    groups = []
    if left.read and right.read:
        lengths = [*map(len, left.read)], [*map(len, right.read)]
        path = matched_groups(encoder(left.read), encoder(right.read), *lengths)
        groups = widened(path, (left, right), encoder)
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
