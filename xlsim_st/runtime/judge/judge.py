"""A model's judge, ready to weigh pairs."""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xlsim_st.errors import InputError
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.batching import token_batches
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.judge import network
from xlsim_st.runtime.judge.tokens import Tokens

Inputs = tuple[Tokens, Tokens, np.ndarray]
_BATCH_TOKENS, _IN_A_STRETCH = 1200, 0.15
# In tokens of both sides. The weights `verdict` hold a table for each; those between are interpolated.
LENGTHS = (10, 28, 70, 140)
WAYS = 3  # to be a conflict: by one word, by a stretch, and by the vectors


class Judgement(NamedTuple):
    """Log odds that something is wrong."""

    pair: float  # by the network alone
    zh: np.ndarray  # [token, 2], as in `network.Scores`
    ug: np.ndarray
    alignment: np.ndarray

    @property
    def signs(self) -> tuple[float, float]:
        """`pair`, which one word can set, and the weight of the longest stretch that has no counterpart."""
        heaviest = 0.0
        for side in self.zh, self.ug:
            lone = ((1 + np.tanh((side + (1, 0)) / 2)) / 2).prod(axis=1)
            totals = np.cumsum([0, *(lone - _IN_A_STRETCH)])
            heaviest = max(heaviest, (totals - np.minimum.accumulate(totals)).max())
        return self.pair, float(heaviest**0.5)


def judgements(weights: network.Weights, pairs: Sequence[Inputs]) -> list[Judgement]:
    found = {}
    for rows in token_batches([sum(pair[2].shape[1:]) for pair in pairs], _BATCH_TOKENS):
        scores = network.scores(np, weights, *network.batch([pairs[row] for row in rows]))
        for row, (pair, zh, ug, alignment) in zip(rows, zip(*scores, strict=True), strict=True):
            height, width = pairs[row][2].shape[1:]
            found[row] = Judgement(float(pair), zh[:height], ug[:width], alignment[:height, :width])
    return [found[row] for row in range(len(pairs))]


def nearness(lengths: np.ndarray) -> np.ndarray:
    """Each length's share in each of LENGTHS."""
    return np.stack(
        [np.interp(np.log(lengths), np.log(LENGTHS), one) for one in np.eye(len(LENGTHS))], axis=-1
    )


def evidence(signs: np.ndarray, agreements: np.ndarray) -> np.ndarray:
    """The last column is for the bias."""
    return np.column_stack([signs, 10 * (1 - agreements), np.ones_like(agreements)])


def doubts(
    weights: network.Weights, signs: np.ndarray, agreements: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    """The network's signs weighed with the vectors' read-out. A pair above 0 is a conflict."""
    ways = np.einsum("pl,lwe,pe->pw", nearness(lengths), weights["verdict"], evidence(signs, agreements))
    return np.logaddexp.reduce(ways, axis=1)


@lru_cache(maxsize=4)
def _loaded(path: Path, changed: int) -> JudgeFile:
    judge = JudgeFile.load(path)
    matrix = judge.weights.get("space.matrix", np.zeros((0, 0, 0)))
    expected = network.shapes(len(judge.layers), matrix.shape[-1]) | {"verdict": (len(LENGTHS), WAYS, 4)}
    expected |= {f"space.{side}": (len(judge.layers), 1, *matrix.shape[1:2]) for side in ("zh", "ug")}
    if any(
        name not in judge.weights or judge.weights[name].shape != shape for name, shape in expected.items()
    ):
        raise InputError(f"{path} is damaged, or is not an xlsim judge")
    return judge


def own_judge(encoder: Encoder) -> JudgeFile | None:
    """The judge that was trained on this very model, if it has one."""
    judge = _loaded(path, path.stat().st_mtime_ns) if (path := encoder.judge_file) else None
    return judge if judge and judge.fingerprint == encoder.fingerprint else None


def judge_or_warn(encoder: Encoder) -> JudgeFile | None:
    if not (judge := own_judge(encoder)):
        warnings.warn(
            f"{encoder.name} has no judge for its weights, so meaning is judged by the vectors alone, "
            "which miss more and name no words",
            stacklevel=2,
        )
    return judge
