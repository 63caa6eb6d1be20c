"""How the time of `mine`, apart from encoding, grows with the input, and how many exact pairs it keeps.

No held-out corpus is large enough, so the input is many draws of the mining benchmark. Each draw's lines end
in a tag of its own, and its vectors are the model's with the signs of a random half of the dimensions turned.
Cosines within a draw are then the real ones, and two draws are unrelated.
"""

import re
import time
import warnings
import zlib
from collections.abc import Sequence
from functools import cache
from itertools import islice, product
from string import ascii_uppercase
from typing import Any

import numpy as np

from training.benchmark.remembering import Remembering
from training.benchmark.tasks import SIDE, hidden
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.neighbours import comparisons
from xlsim_st.tasks.mine import mine

SIZES = (20_000, 200_000)
_TAG = re.compile(r" ?QX([A-Z]{3})")

Pool = Sequence[tuple[str, str]]


@cache
def _signs(tag: str, dimension: int) -> np.ndarray:
    return np.random.default_rng(zlib.crc32(tag.encode())).choice(np.array([-1, 1], np.float32), dimension)


class _Turned(Remembering):
    """Keeps the time that it takes. It has no judge, whose time is linear and would flatter the ratio."""

    def __init__(self, inner: Encoder) -> None:
        super().__init__(inner)
        self.judge_file, self.seconds = None, 0.0

    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        start = time.perf_counter()
        vectors = super().embed_batch([_TAG.sub("", text).strip() for text in texts])
        for vector, text in zip(vectors, texts, strict=True):
            vector *= _signs("".join(_TAG.findall(text)), self.dimension)
        self.seconds += time.perf_counter() - start
        return vectors


def drawn(pool: Pool, size: int) -> tuple[list[str], list[str]]:
    """`size` lines a side. A smaller input is the start of a larger one."""
    zh, ug = [], []
    for seed, letters in enumerate(islice(product(ascii_uppercase, repeat=3), -(-size // SIDE))):
        one, other, _ = hidden(pool, seed)
        zh += [f"{text} QX{''.join(letters)}" for text in one]
        ug += [f"{text} QX{''.join(letters)}" for text in other]
    return zh[:size], ug[:size]


def measure(encoder: Encoder, pool: Pool, sizes: tuple[int, int] = SIZES) -> dict[str, Any]:
    """The smaller input is searched exactly, so `kept` is the share of its pairs that the larger gives."""
    if comparisons(sizes[0], sizes[0]) != sizes[0] ** 2:
        raise ValueError(f"expected a first size that is searched exactly, got {sizes[0]}")
    turned, runs, found = _Turned(encoder), {}, []
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".* has no judge")
        mine(*drawn(pool, SIDE), turned)  # loads the word lists, which would pad the first time
        for size in sizes:
            zh, ug = drawn(pool, size)
            turned.seconds, start = 0.0, time.perf_counter()
            pairs = mine(zh, ug, turned)
            seconds = time.perf_counter() - start - turned.seconds
            runs[str(size)] = {"seconds": round(seconds, 2), "pairs": len(pairs)}
            found.append({(pair.zh_line, pair.ug_line) for pair in pairs if pair.zh_line <= sizes[0]})
    (exact, large), (first, second) = found, runs.values()
    return {
        "model": encoder.name,
        "runs": runs,
        "ratio": round(second["seconds"] / first["seconds"], 1),
        "kept": round(100 * len(exact & large) / len(exact), 2),
        "added": round(100 * len(large - exact) / len(exact), 2),
    }
