"""Cuts a paragraph and its translation into the passages that are judged one by one."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from xlsim_st.finding import Span
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.sentence_path import Group, matched_groups, with_omissions
from xlsim_st.text.sentences import split_sentences

_CLAUSE = re.compile(r"\S.*?(?:[，；：、،؛]|[,;:](?=\s)|\Z)", re.DOTALL)
_NEAR = 2  # groups between a passage that is missing and one that is added, if they are to count as moved


def _fitting(text: str, span: Span, encoder: Encoder) -> Iterator[Span]:
    """A sentence that the model cannot read whole is cut between clauses, into pieces of half its reach."""
    clauses = [found.span() for found in _CLAUSE.finditer(text, *span)]
    start, held = span[0], 0
    for (first, _), count in zip(clauses, encoder.token_counts([text[a:b] for a, b in clauses]), strict=True):
        if held and held + count > encoder.max_tokens / 2:
            yield start, first
            start, held = first, 0
        held += count
    yield start, span[1]


def sentences(text: str, too_long: bool, encoder: Encoder) -> list[Span]:
    """Line breaks are often mere wrapping, so they part sentences only in a text that has to be parted."""
    unwrapped = text if too_long else re.sub(r"\s", " ", text)
    spans, end = [], 0
    for sentence in split_sentences(unwrapped):
        start = unwrapped.index(sentence, end)
        spans.append((start, end := start + len(sentence)))
    if not too_long:
        return spans
    counts = encoder.token_counts([text[start:end] for start, end in spans])
    return [
        piece
        for span, count in zip(spans, counts, strict=True)
        for piece in (_fitting(text, span, encoder) if count > encoder.max_tokens else [span])
    ]


def _bounds(groups: Sequence[Group]) -> Group:
    zh, ug = ([rows for rows in side if rows] for side in zip(*groups, strict=True))
    return range(zh[0].start, zh[-1].stop), range(ug[0].start, ug[-1].stop)


def counterparts(
    zh: np.ndarray, ug: np.ndarray, zh_spans: Sequence[Span], ug_spans: Sequence[Span]
) -> list[Group]:
    """Every sentence in a group, by the sentences' vectors. One side of a group may be empty.

    A sentence that is missing near one that is added was mistranslated or moved, so they are judged together.
    """
    lengths = ([end - start for start, end in spans] for spans in (zh_spans, ug_spans))
    groups: list[Group] = []
    for group in with_omissions(matched_groups(zh, ug, *lengths), len(zh), len(ug)):
        groups.append(group)
        for back in range(2, min(_NEAR + 2, len(groups)) + 1):
            if not all(group) and [*map(bool, group)] == [not rows for rows in groups[-back]]:
                groups[-back:] = [_bounds(groups[-back:])]
                break
    return groups
