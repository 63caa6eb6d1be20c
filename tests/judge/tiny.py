"""An untrained judge for any encoder, with every part that a shipped one has."""

import numpy as np

from xlsim_st.fit.judge.trainer import fresh_weights
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.judge.judge import LENGTHS


def tiny_judge(fingerprint, layers=(1, 2), width=32, compared=8, bias=0.0):
    """Its doubt is the network's log odds plus `bias`."""
    rng = np.random.default_rng(0)
    weights = fresh_weights(len(layers), compared) | {
        "space.zh": 0.1 * rng.normal(size=(len(layers), 1, width)),
        "space.ug": 0.1 * rng.normal(size=(len(layers), 1, width)),
        "space.matrix": rng.normal(size=(len(layers), width, compared)),
        "verdict": np.tile([1.0, 0.0, bias], (len(LENGTHS), 1)),
    }
    return JudgeFile(fingerprint, layers, {name: x.astype(np.float32) for name, x in weights.items()})
