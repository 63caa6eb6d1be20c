"""An untrained judge for any encoder, with every part that a shipped one has."""

import numpy as np

from xlsim_st.fit.judge.cases import Sample
from xlsim_st.fit.judge.trainer import fresh_weights
from xlsim_st.fit.judge.verdict import observed
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.judge.judge import LENGTHS, evidence
from xlsim_st.runtime.judge.tokens import links, tokens_of


def seen(odds, agreements, lengths):
    """As `observed` gives it, for pairs of which the network says nothing but `odds`."""
    side = tokens_of("a", np.array([[0, 1]]), np.ones((1, 1, 4)))
    one = observed(fresh_weights(1, 4), [Sample(None, (side, side, links(side, side)), None, 1.0)])[0]
    said = np.zeros((len(odds), *one.shape[1:]))
    said.reshape(len(odds), -1)[:, 0] = odds
    return said, agreements, lengths


def tiny_judge(fingerprint, layers=(1, 2), width=32, compared=8, bias=0.0):
    """Its doubt is the network's log odds plus `bias`."""
    rng = np.random.default_rng(0)
    verdict = np.zeros((len(LENGTHS), evidence(*seen(*np.ones((3, 1)))[:2]).shape[1]))
    verdict[:, 0], verdict[:, -1] = 1, bias
    weights = fresh_weights(len(layers), compared) | {
        "space.zh": 0.1 * rng.normal(size=(len(layers), 1, width)),
        "space.ug": 0.1 * rng.normal(size=(len(layers), 1, width)),
        "space.matrix": rng.normal(size=(len(layers), width, compared)),
        "verdict": verdict,
    }
    return JudgeFile(fingerprint, layers, {name: x.astype(np.float32) for name, x in weights.items()})
