"""Aligns two documents in order, with omissions and merges."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import regex

from xlsim_st.runtime import encoders
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.lengths import too_long
from xlsim_st.runtime.sentence_path import Group, matched_groups, with_omissions
from xlsim_st.runtime.shards import SHARD
from xlsim_st.tasks.arguments import lines
from xlsim_st.text.scripts import normalize, normalize_uyghur
from xlsim_st.text.sentences import split_sentences
from xlsim_st.text.sides import chinese_first

_NEEDS_NO_SPACE = regex.compile(r"[\p{Han}\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f”’…]")


@dataclass(frozen=True)
class AlignedGroup:
    """Sentences that translate each other, with their line numbers from 1 and their cosine.

    In an omission one side is empty. `score` is None there, and for a side longer than the model reads.
    """

    zh: str
    ug: str
    zh_lines: list[int]
    ug_lines: list[int]
    score: float | None


class _Document:
    def __init__(self, lines: Sequence[str], split: bool, spell: Callable[[str], str]) -> None:
        self.sentences: list[str] = []
        self.numbers: list[int] = []
        self.spelt: list[str] = []
        for number, line in enumerate(lines, 1):
            for sentence in split_sentences(line) if split else [line]:
                if spelt := spell(sentence).strip():
                    self.sentences.append(sentence)
                    self.numbers.append(number)
                    self.spelt.append(spelt)

    def text(self, rows: range) -> str:
        return _joined(self.sentences[rows.start : rows.stop])

    def lines(self, rows: range) -> list[int]:
        return sorted(set(self.numbers[rows.start : rows.stop]))


def _joined(sentences: Sequence[str]) -> str:
    text = ""
    for sentence in sentences:
        chinese = _NEEDS_NO_SPACE.match(text[-1:]) and regex.search(r"\p{Han}", text + sentence)
        text += sentence if chinese or not text else f" {sentence}"
    return text


def _group_vectors(
    document: _Document, vectors: np.ndarray, groups: Sequence[range], encoder: Encoder
) -> np.ndarray:
    """The vector of each group's whole text, or NaN where the model cannot read it all."""
    texts = [_joined(document.spelt[rows.start : rows.stop]) for rows in groups]
    merged = [at for at, rows in enumerate(groups) if len(rows) > 1]
    found = vectors[[rows.start for rows in groups]]
    found[merged] = encoder([texts[at] for at in merged])
    found[list(too_long(texts, encoder))] = np.nan
    return found


def align_lines(
    zh: Sequence[str], ug: Sequence[str], encoder: Encoder, split: bool = True
) -> list[AlignedGroup]:
    """Every sentence of both lists of lines, once and in order. Without `split`, a line is a sentence."""
    left, right = _Document(zh, split, normalize), _Document(ug, split, normalize_uyghur)
    scores: dict[Group, float | None] = {}
    if left.spelt and right.spelt:
        zh_vectors, ug_vectors = encoder(left.spelt), encoder(right.spelt)
        groups = matched_groups(zh_vectors, ug_vectors, [*map(len, left.spelt)], [*map(len, right.spelt)])
        for start in range(0, len(groups), SHARD):
            chunk = groups[start : start + SHARD]
            first = _group_vectors(left, zh_vectors, [rows for rows, _ in chunk], encoder)
            second = _group_vectors(right, ug_vectors, [rows for _, rows in chunk], encoder)
            for group, cosine in zip(chunk, (first * second).sum(axis=1).tolist(), strict=True):
                scores[group] = None if np.isnan(cosine) else round(cosine, 4)
    return [
        AlignedGroup(left.text(a), right.text(b), left.lines(a), right.lines(b), scores.get((a, b)))
        for a, b in with_omissions(list(scores), len(left.spelt), len(right.spelt))
    ]


def align(
    zh: str | Iterable[str], ug: str | Iterable[str], model: Any = "base", *, split: bool = True
) -> list[AlignedGroup]:
    """Align two documents in order. Each is a string or a list of lines.

    Each result has `zh`, `ug`, `zh_lines`, `ug_lines` (from 1; one is empty for an omission) and `score`.
    With `split=False` a line is one sentence. `model` is what `load` takes or returns.
    """
    return align_lines(*chinese_first(lines(zh, "zh"), lines(ug, "ug")), encoders.open_encoder(model), split)
