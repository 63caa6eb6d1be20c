"""An untrained judge for any encoder, with every part that a shipped one has."""

import numpy as np

from xlsim_st.fit.judge.trainer import fresh_weights
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.judge.judge import LENGTHS, WAYS


def seen(odds, agreements, lengths):
    """As `observed` gives it, for pairs of which the network says nothing but `odds`."""
    return np.column_stack([odds, np.zeros((len(odds), WAYS - 2))]), agreements, lengths


def plain_verdict(slope=1.0, bias=0.0):
    """Only the first way counts."""
    verdict = np.zeros((len(LENGTHS), WAYS, WAYS + 1))
    verdict[:, 0, 0], verdict[:, 0, -1], verdict[:, 1:, -1] = slope, bias, -1000
    return verdict


def tiny_judge(fingerprint, layers=(1, 2), width=32, compared=8, bias=0.0):
    """Its doubt is the network's log odds plus `bias`."""
    rng = np.random.default_rng(0)
    weights = fresh_weights(len(layers), compared) | {
        "space.zh": 0.1 * rng.normal(size=(len(layers), 1, width)),
        "space.ug": 0.1 * rng.normal(size=(len(layers), 1, width)),
        "space.matrix": rng.normal(size=(len(layers), width, compared)),
        "verdict": plain_verdict(bias=bias),
    }
    return JudgeFile(fingerprint, layers, {name: x.astype(np.float32) for name, x in weights.items()})
