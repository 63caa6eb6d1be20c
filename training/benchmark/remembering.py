"""An encoder that embeds each sentence once, however many measures ask for it."""

from collections.abc import Callable, Sequence

import numpy as np

from xlsim_st.runtime.encoder import Encoder, Reading


class Remembering(Encoder):
    """Stands for `inner`, whose vectors come from `embed` if that is given."""

    def __init__(self, inner: Encoder, embed: Callable[[Sequence[str]], np.ndarray] | None = None) -> None:
        self.inner, self.embed = inner, embed or inner
        self.name, self.dimension, self.max_tokens = inner.name, inner.dimension, inner.max_tokens
        self.calibration = self.stored_calibration = inner.stored_calibration
        self.judge_file = inner.judge_file
        self.known: dict[str, np.ndarray] = {}

    @property
    def fingerprint(self) -> str:
        return self.inner.fingerprint

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        return self.inner.token_counts(texts)

    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        if new := sorted(set(texts) - self.known.keys()):
            self.known.update(zip(new, self.embed(new), strict=True))
        return np.array([self.known[text] for text in texts], dtype=np.float32).reshape(-1, self.dimension)

    def read(self, texts: Sequence[str], layers: Sequence[int]) -> list[Reading]:
        return self.inner.read(texts, layers)

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        return self.embed_batch(texts)
