"""Tokenises a text once, though its length, its ids and its offsets are asked for in turn."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from xlsim_st.finding import Span

_KEPT = 2_000_000  # characters, of the texts whose tokens are remembered
_OVERHEAD = 50  # what remembering a text costs, as if in characters
_CHUNK = 512  # texts given to the tokenizer at a time, whose own results are large

Encode = Callable[[list[str]], Iterable[tuple[Sequence[int], Sequence[Span]]]]


class _Tokenised(NamedTuple):
    length: int  # before the cut
    ids: np.ndarray
    offsets: np.ndarray


class Tokens:
    """`encode` gives each text's ids and offsets, with the special tokens, uncut and unpadded."""

    def __init__(self, encode: Encode, max_tokens: int, pad_id: int) -> None:
        self._encode, self._max_tokens, self._pad_id = encode, max_tokens, pad_id
        self._known: dict[str, _Tokenised] = {}
        self._size = 0

    def _cut(self, row: Sequence[object]) -> np.ndarray:
        """A cut sentence keeps its closing token."""
        return np.array([*row[: min(len(row), self._max_tokens) - 1], *row[-1:]], dtype=np.int32)

    def _of(self, texts: Sequence[str]) -> list[_Tokenised]:
        known = self._known  # replaced and never emptied, so that threads can share it
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for start in range(0, len(new), _CHUNK):
            chunk = new[start : start + _CHUNK]
            for text, (ids, offsets) in zip(chunk, self._encode(chunk), strict=True):
                known[text] = _Tokenised(len(ids), self._cut(ids), self._cut(offsets))
        self._size += sum(len(text) + _OVERHEAD for text in new)
        if self._size > _KEPT and new:
            self._known = {text: known[text] for text in texts}
            self._size = sum(len(text) + _OVERHEAD for text in self._known)
        return [known[text] for text in texts]

    def counts(self, texts: Sequence[str]) -> list[int]:
        return [each.length for each in self._of(texts)]

    def offsets(self, texts: Sequence[str]) -> list[np.ndarray]:
        return [each.offsets for each in self._of(texts)]

    def padded(self, texts: Sequence[str]) -> dict[str, np.ndarray]:
        """A model's two inputs."""
        rows = [each.ids for each in self._of(texts)]
        lengths = np.array([len(row) for row in rows])
        mask = np.arange(lengths.max()) < lengths[:, None]
        ids = np.full(mask.shape, self._pad_id, dtype=np.int64)
        ids[mask] = np.concatenate(rows)
        return {"input_ids": ids, "attention_mask": mask.astype(np.int64)}
