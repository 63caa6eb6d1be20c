"""Fits how the network and the vectors are weighed, and the threshold, at each length."""

from collections.abc import Sequence

import numpy as np
import torch

from xlsim_st.fit.judge.cases import Sample
from xlsim_st.runtime.judge.judge import LENGTHS, WAYS, doubts, evidence, judgements, nearness
from xlsim_st.runtime.judge.network import Weights

_STEPS, _RATE, _ROUNDS, _SOFTNESS = 500, 0.05, 200, 0.25


def observed(weights: Weights, samples: Sequence[Sample]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The arguments of `doubts`."""
    signs = [each.signs for each in judgements(weights, [sample.inputs for sample in samples])]
    lengths = [sum(sample.inputs[2].shape[1:]) for sample in samples]
    return np.array(signs), np.array([sample.agreement for sample in samples]), np.array(lengths)


def _ways(*arrays: np.ndarray) -> np.ndarray:
    """Each way starts from one kind of evidence. All lengths share its slopes, and none is negative."""
    shares, facts, false, say = (torch.tensor(x, dtype=torch.float32) for x in arrays)
    slopes = (torch.eye(WAYS, facts.shape[1]) / 2).requires_grad_()
    biases = torch.zeros(len(LENGTHS), WAYS, requires_grad=True)
    optimizer = torch.optim.Adam([slopes, biases], _RATE)
    for _ in range(_STEPS):
        optimizer.zero_grad()
        odds = torch.logsumexp(facts @ slopes.T + shares @ biases, dim=1)
        torch.nn.functional.binary_cross_entropy_with_logits(odds, false, say).backward()
        optimizer.step()
        slopes.data.clamp_(min=0)
    return torch.cat([slopes.expand(len(LENGTHS), -1, -1), biases[..., None]], dim=-1).detach().numpy()


def fit_verdict(
    seen: tuple[np.ndarray, np.ndarray, np.ndarray],
    true: np.ndarray,
    allowed: np.ndarray,
    say: np.ndarray | float = 1,
) -> np.ndarray:
    """`allowed` is the rate of false alarms to settle on for each true pair that sets it, else NaN.

    `say` is each pair's weight in how the evidence is combined.
    """
    shares, facts = nearness(seen[2]), evidence(*seen[:2])[:, :-1]
    # Most translations are right, so a true pair counts double.
    verdict, human = _ways(shares, facts, ~true, say * (1.0 + true)), ~np.isnan(allowed)
    for _ in range(_ROUNDS):
        alarms = (1 + np.tanh(doubts({"verdict": verdict}, *seen)[human] / _SOFTNESS)) / 2
        near = shares[human] + 0.02
        verdict[..., -1] -= (3 * (alarms - allowed[human]) @ near / near.sum(axis=0))[:, None]
    return verdict.astype(np.float32)
