"""Fits how the network and the vectors are weighed, and the threshold, at each length."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from xlsim_st.fit.judge.cases import Sample
from xlsim_st.runtime.judge.judge import doubts, evidence, judgements, nearness
from xlsim_st.runtime.judge.network import Weights

_ROUNDS, _SOFTNESS = 200, 0.25


def observed(weights: Weights, samples: Sequence[Sample]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The arguments of `doubts`."""
    signs = [each.signs for each in judgements(weights, [sample.inputs for sample in samples])]
    lengths = [sum(sample.inputs[2].shape[1:]) for sample in samples]
    return np.array(signs), np.array([sample.agreement for sample in samples]), np.array(lengths)


def fit_verdict(
    seen: tuple[np.ndarray, np.ndarray, np.ndarray], true: np.ndarray, allowed: np.ndarray, say: np.ndarray | float = 1
) -> np.ndarray:
    """`allowed` is the rate of false alarms to settle on for each true pair that sets it, else NaN.

    `say` is each pair's weight in how the evidence is combined.
    """
    shares, facts = nearness(seen[2]), evidence(*seen[:2])
    rows = []
    for share in shares.T:
        model = LogisticRegression().fit(facts[:, :-1], ~true, sample_weight=say * (share + 0.1))
        rows.append([*model.coef_[0], model.intercept_[0]])
    verdict, human = np.array(rows), ~np.isnan(allowed)
    for _ in range(_ROUNDS):
        alarms = (1 + np.tanh(doubts({"verdict": verdict}, *seen)[human] / _SOFTNESS)) / 2
        near = shares[human] + 0.02
        verdict[:, -1] -= 3 * (alarms - allowed[human]) @ near / near.sum(axis=0)
    return verdict.astype(np.float32)
