"""How likely a word is in Uyghur, English or Russian, from counts of short runs of letters."""

import gzip
import json
import math
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

COUNTS = Path(__file__).with_name("letter_counts.json.gz")
EDGE = " "
_ALPHABET_SIZE = 35


class LetterModel:
    """A Witten-Bell n-gram model over the letters of one word. Costs are in nats."""

    def __init__(self, counts: dict[str, int]) -> None:
        self._counts = counts
        self._memory = max(map(len, counts)) - 1
        self._totals: Counter[str] = Counter()
        self._kinds: Counter[str] = Counter()
        for run, count in counts.items():
            self._totals[run[:-1]] += count
            self._kinds[run[:-1]] += 1
        self._probability = lru_cache(maxsize=1 << 17)(self._interpolate)

    def _interpolate(self, run: str) -> float:
        shorter = self._probability(run[1:]) if len(run) > 1 else 1 / _ALPHABET_SIZE
        total, kinds = self._totals[run[:-1]], self._kinds[run[:-1]]
        # Rare runs are not stored, so what they counted goes to the shorter context as well.
        spare = kinds + max(0, self._counts.get(run[:-1], 0) - total)
        return (self._counts.get(run, 0) + spare * shorter) / (total + spare) if total else shorter

    def cost(self, before: str, letters: str) -> float:
        """The cost of `letters` after `before`. `EDGE` stands at either end of a word."""
        total = 0.0
        for letter in letters:
            before = before[-self._memory :] + letter
            total -= math.log(self._probability(before))
        return total


@cache
def letter_model(language: str) -> LetterModel:
    """The shipped model for "ug" (in Arabic script), "en" or "ru"."""
    return LetterModel(json.loads(gzip.decompress(COUNTS.read_bytes()))[language])
