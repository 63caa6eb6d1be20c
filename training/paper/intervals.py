"""95% intervals, from resampling the held-out pairs and from the spread between training runs."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from training.paper.cells import Result
from xlsim_st.fit.evaluator import scores_from_counts

_RESAMPLES = 1000


def resampled_sums(values: np.ndarray, groups: Sequence[int]) -> np.ndarray:
    """Column sums: first of the rows as they are, then of each resample of whole groups.

    The same groups are always resampled alike, so differences between cells are paired.
    """
    names, index = np.unique(groups, return_inverse=True)
    totals = np.zeros((len(names), values.shape[1]))
    np.add.at(totals, index, values)
    picks = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)
    return np.vstack([totals.sum(0), picks @ totals])


def draws(result: Result, reading: str, split: str, metric: str) -> np.ndarray:
    """A metric in percent: as measured, then on each resample."""
    truth = result["truth"][split]
    labels, guesses = (
        np.array(list(text), int) for text in (truth["labels"], result["readings"][reading][split])
    )
    return (
        100 * scores_from_counts(*resampled_sums(np.eye(4)[2 * labels + guesses], truth["groups"]).T)[metric]
    )


def interval(runs: Sequence[np.ndarray]) -> list[float]:
    """The mean of the runs' `draws` with its bounds. Several runs add their t interval, in quadrature."""
    mean = np.mean(runs, axis=0)
    below, above = np.abs(np.percentile(mean[1:], [2.5, 97.5]) - mean[0])
    between = stats.t.ppf(0.975, len(runs) - 1) * stats.sem([run[0] for run in runs]) if len(runs) > 1 else 0
    bounds = mean[0], mean[0] - np.hypot(below, between), mean[0] + np.hypot(above, between)
    return [round(float(bound), 2) for bound in bounds]
