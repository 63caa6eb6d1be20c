"""What a task needs of a model, whichever backend runs it."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from xlsim_st.errors import InputError
from xlsim_st.models.calibration import Calibration
from xlsim_st.runtime.batching import token_batches

_CHUNK = 4096  # sentences tokenised and sorted at a time


class Reading(NamedTuple):
    """All that one forward pass tells of a text."""

    vector: np.ndarray  # of unit length
    states: np.ndarray  # [layer, token, width], without padding and special tokens
    offsets: np.ndarray  # [token, 2]: where each of those tokens stands in the text


def refit_command(model: str) -> str:
    return f"xlsim train PAIRS --model {shlex.quote(model)} --out DIR --epochs 0"


class Encoder(ABC):
    """Turns strings, already normalised, into unit vectors."""

    name: str
    dimension: int
    max_tokens: int
    stored_calibration: Calibration
    judge_file: Path | None = None
    batch_tokens = 1024
    progress = False  # whether a long call draws a bar on standard error

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Names the weights and the tokenizer. Vectors of different fingerprints must not be mixed."""

    @abstractmethod
    def token_counts(self, texts: Sequence[str]) -> list[int]:
        """Each text's length in tokens. Above `max_tokens`, the model does not read its end."""

    @abstractmethod
    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        """The vectors of one batch, of any norm."""

    def read_batch(self, texts: Sequence[str], layers: Sequence[int]) -> list[Reading]:
        """The readings of one batch. Only an encoder that has a judge needs this."""
        raise NotImplementedError

    def read(self, texts: Sequence[str], layers: Sequence[int]) -> list[Reading]:
        """With the token states of `layers`, counted from 1. They are large, so pass a few hundred texts."""
        distinct = list(dict.fromkeys(texts))
        lengths = [min(n, self.max_tokens) for n in self.token_counts(distinct)]
        found: dict[str, Reading] = {}
        for batch in token_batches(lengths, max(self.batch_tokens, self.max_tokens)):
            chosen = [distinct[row] for row in batch]
            found.update(zip(chosen, self.read_batch(chosen, layers), strict=True))
        return [found[text] for text in texts]

    @cached_property
    def calibration(self) -> Calibration:
        """The thresholds, if they were fitted on these weights. Verdicts need them; vectors do not."""
        stored = self.stored_calibration
        if stored.fingerprint == self.fingerprint:
            return stored
        state = "were fitted on other weights" if stored.fingerprint else "are missing"
        raise InputError(f"no verdicts: the thresholds of {self.name} {state}. {self.how_to_refit()}")

    def how_to_refit(self) -> str:
        return f"Fit them with `{refit_command(self.name)}`, then use DIR as the model"

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """One float32 row for each text. A repeated text is encoded once."""
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        distinct = list(rows)
        vectors = np.empty((len(distinct), self.dimension), dtype=np.float32)
        with tqdm(
            total=len(distinct), unit="sentence", delay=2, leave=False, disable=not self.progress
        ) as bar:
            for start in range(0, len(distinct), _CHUNK):
                lengths = [
                    min(n, self.max_tokens) for n in self.token_counts(distinct[start : start + _CHUNK])
                ]
                for batch in token_batches(lengths, max(self.batch_tokens, self.max_tokens)):
                    batch = [start + row for row in batch]
                    vectors[batch] = self.embed_batch([distinct[row] for row in batch])
                    bar.update(len(batch))
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return vectors if len(distinct) == len(texts) else vectors[[rows[text] for text in texts]]


def readings(
    vectors: np.ndarray, states: Sequence[np.ndarray], offsets: Sequence[np.ndarray]
) -> list[Reading]:
    """Take a batch apart. A layer's states are padded, [text, token, width], or packed, [token, width]."""
    vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    found, start = [], 0
    for row, spans in enumerate(offsets):
        kept = np.flatnonzero(spans[:, 1] > spans[:, 0])  # special tokens stand for no text
        layers = [layer[row, kept] if layer.ndim == 3 else layer[start + kept] for layer in states]
        found.append(Reading(vectors[row], np.stack(layers), spans[kept]))
        start += len(spans)
    return found
