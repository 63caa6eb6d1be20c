"""The length class and the sentiment class of a sentence, written as a prefix."""

import json
from bisect import bisect
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from xlsim_st.text.lengths import Counts
from xlsim_st.text.sentiment import BUCKETS, chinese_sentiment, uyghur_sentiment
from xlsim_st.text.spelling import clean

FILE_NAME = "prefix.safetensors"
DEFAULT_RULES = Path(__file__).with_name(FILE_NAME)
LENGTHS = ("short", "medium", "long")


@dataclass(frozen=True, eq=False)
class PrefixRules:
    """Each `*_cuts` holds the two thresholds between three classes. `weights` is the Uyghur classifier."""

    per_letter: float
    per_word: float
    length_cuts: list[float]
    chinese_cuts: list[float]
    uyghur_cuts: list[float]
    weights: np.ndarray = field(repr=False)

    @classmethod
    def read(cls, path: str | Path = DEFAULT_RULES) -> Self:
        with safe_open(path, "np") as file:
            weights, settings = file.get_tensor("weights"), json.loads(file.metadata()["settings"])
        if weights.shape != (BUCKETS,):
            raise ValueError(f"{path}: expected {BUCKETS} weights, got shape {weights.shape}")
        return cls(**settings, weights=weights)

    def settings(self) -> dict[str, object]:
        return {item.name: getattr(self, item.name) for item in fields(self) if item.name != "weights"}

    def write(self, path: Path) -> None:
        path.write_bytes(save({"weights": self.weights}, {"settings": json.dumps(self.settings())}))

    def length_class(self, text: str) -> str:
        length = Counts.of(clean(text)).length(self.per_letter, self.per_word)
        return LENGTHS[bisect(self.length_cuts, length)]

    def sentiment_class(self, text: str) -> int:
        """-1, 0 or 1, by the language that makes up more of the text; 0 where it has neither."""
        text = clean(text).strip()
        counts = Counts.of(text)
        if not counts.han and not counts.words:
            return 0
        if counts.han >= counts.words:
            return bisect(self.chinese_cuts, chinese_sentiment(text)) - 1
        return bisect(self.uyghur_cuts, uyghur_sentiment(text, self.weights)) - 1

    def prefix(self, text: str, length: bool = True, sentiment: bool = True) -> str:
        """Such as "short -1: ". Length is a word, so that no digit of it is taken for the sentence's."""
        classes = [self.length_class(text)] if length else []
        classes += [str(self.sentiment_class(text))] if sentiment else []
        return " ".join(classes) + ": " if classes else ""
