"""Fitting a model's thresholds on held-out pairs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlsim_st.models.calibration import Calibration

_STRETCHES = (1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0)
_STEPS = np.linspace(-1, 1, 801)


def _accuracies(scores: np.ndarray, labels: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """The balanced accuracy of accepting a score from each threshold up."""
    missed, refused = (
        np.searchsorted(np.sort(scores[rows]), thresholds) / rows.sum() for rows in (labels, ~labels)
    )
    return (1 - missed + refused) / 2


def best_threshold(scores: np.ndarray, labels: np.ndarray) -> float:
    """The threshold of the highest balanced accuracy on these very pairs."""
    return float(scores[_accuracies(scores, labels, scores).argmax()])


def steady_threshold(scores: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """A threshold for new pairs, and its accuracy: the peak of a smoothed curve, to resist noise."""
    kernel = np.exp(-0.5 * (np.arange(-40, 41) / 12) ** 2)
    curve = np.convolve(_accuracies(scores, labels, _STEPS), kernel / kernel.sum(), mode="same")
    return round(float(np.median(_STEPS[curve >= curve.max() - 1e-4])), 3), float(curve.max())


def fit_verdict(
    start: Calibration,
    zh: np.ndarray,
    ug: np.ndarray,
    labels: np.ndarray,
    stretches: Sequence[float] = _STRETCHES,
) -> Calibration:
    """Fit the read-out and both thresholds on the unit vectors of true pairs and changed ones."""
    candidates = []
    for stretch in stretches if start.meaning_dimensions else (1.0,):
        candidate = replace(start, meaning_weight=stretch)
        threshold, accuracy = steady_threshold(candidate.agreement(zh, ug), labels)
        candidates.append((accuracy, replace(candidate, match=threshold)))
    fitted = max(candidates, key=lambda scored: scored[0])[1]
    rng = np.random.default_rng(0)
    strangers = (zh[rng.integers(len(zh), size=5000)] * ug[rng.integers(len(ug), size=5000)]).sum(axis=1)
    own = (zh * ug).sum(axis=1)
    related, _ = steady_threshold(np.concatenate([own, strangers]), np.arange(len(own) + 5000) < len(own))
    return replace(fitted, related=min(related, fitted.match), cosine=steady_threshold(own, labels)[0])
