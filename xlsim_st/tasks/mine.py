"""Finds translations in two unordered lists, by ratio margin (Artetxe and Schwenk, 2019)."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import faiss
import numpy as np

from xlsim_st.runtime import encoders
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.lengths import too_long
from xlsim_st.runtime.shards import Shards, digest
from xlsim_st.tasks.arguments import lines
from xlsim_st.text.numbers import number_conflict
from xlsim_st.text.scripts import normalize, normalize_uyghur
from xlsim_st.text.sides import chinese_first

NEIGHBOURS = 4
_NEIGHBOUR = np.dtype([("cosine", "<f4"), ("row", "<i8")])


@dataclass(frozen=True)
class MinedPair:
    """Two lines as they were given, their numbers from 1, and their cosine."""

    zh: str
    ug: str
    zh_line: int
    ug_line: int
    score: float


def _distinct(
    lines: Sequence[str], spell: Callable[[str], str], encoder: Encoder, side: str
) -> dict[str, int]:
    """Each normalised text with the position of its first line. Copies would crowd out its neighbours."""
    first: dict[str, int] = {}
    for at, line in enumerate(lines):
        if any(map(str.isalpha, text := spell(line))):
            first.setdefault(text, at)
    texts = list(first)
    if left_out := [first.pop(texts[at]) + 1 for at in too_long(texts, encoder)]:
        warnings.warn(
            f"left out {len(left_out)} {side} line(s) longer than the model's {encoder.max_tokens} tokens, "
            f"from line {min(left_out)}: put one sentence on a line",
            stacklevel=2,
        )
    return first


def _nearest(queries: np.ndarray, blocks: Sequence[np.ndarray]) -> np.ndarray:
    """Exact neighbours, a block at a time. Where there are too few, the row is -1."""
    heap = faiss.ResultHeap(len(queries), NEIGHBOURS, keep_max=True)
    start = 0
    for block in blocks:
        cosines, rows = faiss.knn(queries, block, NEIGHBOURS, faiss.METRIC_INNER_PRODUCT)
        heap.add_result(cosines, np.where(rows < 0, -1, rows + start))
        start += len(block)
    heap.finalize()
    found = np.empty(heap.D.shape, dtype=_NEIGHBOUR)
    found["cosine"], found["row"] = heap.D, heap.I
    return found


def _neighbours(
    key: str, queries: Sequence[np.ndarray], others: Sequence[np.ndarray], shards: Shards
) -> np.ndarray:
    return np.concatenate(
        list(shards.map(key, len(queries), lambda n: _nearest(queries[n], others), "searching"))
    )


def _candidates(
    forward: np.ndarray, backward: np.ndarray, related: float, threshold: float
) -> Iterator[tuple[float, float, int, int]]:
    """(margin, cosine, Chinese row, Uyghur row), by falling margin."""
    zh = np.concatenate([np.arange(len(forward)).repeat(NEIGHBOURS), backward["row"].ravel()])
    ug = np.concatenate([forward["row"].ravel(), np.arange(len(backward)).repeat(NEIGHBOURS)])
    cosines = np.concatenate([forward["cosine"].ravel(), backward["cosine"].ravel()])
    # In a short list the neighbours' cosines are near zero, which would give any pair a large ratio.
    floor = max(related, 0.05)
    zh, ug, cosines = (column[cosines >= floor] for column in (zh, ug, cosines))
    zh_crowd, ug_crowd = (np.maximum(side["cosine"], floor).mean(axis=1) for side in (forward, backward))
    margins = 2 * cosines / (zh_crowd[zh] + ug_crowd[ug])
    for at in np.argsort(-margins, kind="stable")[: np.count_nonzero(margins >= threshold)]:
        yield float(margins[at]), min(float(cosines[at]), 1.0), int(zh[at]), int(ug[at])


def ranked_pairs(
    zh: Sequence[str], ug: Sequence[str], encoder: Encoder, threshold: float, shards: Shards | None = None
) -> Iterator[tuple[float, MinedPair]]:
    """Pairs with their margins, best first. A higher threshold only cuts this list short."""
    shards = shards or Shards()
    zh_lines = _distinct(zh, normalize, encoder, "Chinese")
    ug_lines = _distinct(ug, normalize_uyghur, encoder, "Uyghur")
    zh_texts, ug_texts = list(zh_lines), list(ug_lines)
    if not zh_texts or not ug_texts:
        return
    zh_vectors, ug_vectors = shards.embed(zh_texts, encoder), shards.embed(ug_texts, encoder)
    forward = _neighbours(digest(encoder, zh_texts, ug_texts), zh_vectors, ug_vectors, shards)
    backward = _neighbours(digest(encoder, ug_texts, zh_texts), ug_vectors, zh_vectors, shards)
    if not shards.leads:
        return
    for margin, cosine, i, j in _candidates(forward, backward, encoder.calibration.related, threshold):
        zh_text, ug_text = zh_texts[i], ug_texts[j]
        if zh_text not in zh_lines or ug_text not in ug_lines:
            continue
        untranslated = normalize(ug[ug_lines[ug_text]]) == zh_text
        if not untranslated and not number_conflict(zh_text, ug_text):
            i, j = zh_lines.pop(zh_text), ug_lines.pop(ug_text)
            yield margin, MinedPair(zh[i], ug[j], i + 1, j + 1, round(cosine, 4))


def mine_lines(
    zh: Sequence[str],
    ug: Sequence[str],
    encoder: Encoder,
    threshold: float | None = None,
    shards: Shards | None = None,
) -> list[MinedPair]:
    """One-to-one pairs whose margin reaches `threshold` (by default the model's), in the Chinese order."""
    threshold = encoder.calibration.margin if threshold is None else threshold
    pairs = (pair for _, pair in ranked_pairs(zh, ug, encoder, threshold, shards))
    return sorted(pairs, key=lambda pair: pair.zh_line)


def mine(
    zh: str | Iterable[str], ug: str | Iterable[str], model: Any = "base", *, threshold: float | None = None
) -> list[MinedPair]:
    """Find the translations, one to one, among two unordered lists of sentences.

    Each result has `zh`, `ug`, `zh_line`, `ug_line` (from 1) and `score`. `threshold` is the least ratio
    margin, by default the model's own. `model` is what `load` takes or returns.
    """
    return mine_lines(
        *chinese_first(lines(zh, "zh"), lines(ug, "ug")), encoders.open_encoder(model), threshold
    )
