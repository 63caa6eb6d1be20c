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
from xlsim_st.runtime.judge.threads import one_thread
from xlsim_st.runtime.judge.tokens import SURE_LINKS, Tokens

Inputs = tuple[Tokens, Tokens, np.ndarray]
_BATCH_TOKENS, _IN_A_STRETCH, _SURE = 1200, 0.15, 0.9
# In tokens of both sides. The weights `verdict` hold a table for each; those between are interpolated.
LENGTHS = (10, 28, 70, 140)
WAYS = 4  # to be a conflict: by each of a judgement's signs, and by the vectors


class Judgement(NamedTuple):
    """Log odds that something is wrong."""

    pair: float  # by the network alone; one word can set it
    zh: np.ndarray  # [token, 2], as in `network.Scores`
    ug: np.ndarray
    links: np.ndarray

    @property
    def signs(self) -> tuple[float, float, float]:
        """Of a wrong word, of a stretch with no counterpart, and of words that are there but misplaced.

        A word that the judge merely does not know raises the first, and seldom the others.
        """
        stretch = misplaced = 0.0
        linked = self.links[SURE_LINKS].max(axis=0) > _SURE
        for side, answered in (self.zh, linked.any(axis=1)), (self.ug, linked.any(axis=0)):
            wrong, lone = _chance(side).T
            totals = np.cumsum([0, *(_chance(side[:, 0] + 1) * lone - _IN_A_STRETCH)])
            stretch = max(stretch, (totals - np.minimum.accumulate(totals)).max())
            misplaced += (wrong * (1 - lone))[answered].sum()
        return self.pair, float(stretch**0.5), float(2 * misplaced**0.5)


def _chance(odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(odds / 2)) / 2


def judgements(weights: network.Weights, pairs: Sequence[Inputs]) -> list[Judgement]:
    found = {}
    for rows in token_batches([sum(pair[2].shape[1:]) for pair in pairs], _BATCH_TOKENS):
        with one_thread():
            scores = network.scores(np, weights, *network.batch([pairs[row] for row in rows]))
        for row, (pair, zh, ug) in zip(rows, zip(*scores, strict=True), strict=True):
            links = pairs[row][2]
            found[row] = Judgement(float(pair), zh[: links.shape[1]], ug[: links.shape[2]], links)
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
    expected = network.shapes(len(judge.layers), matrix.shape[-1]) | {
        "verdict": (len(LENGTHS), WAYS, WAYS + 1)
    }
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
