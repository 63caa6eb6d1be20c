"""The space in which the judge compares tokens: the directions in which counterparts agree most."""

from collections.abc import Sequence

import numpy as np
import scipy.linalg

from xlsim_st.fit.judge.cases import Texts
from xlsim_st.fit.judge.readings import Readings

_WIDTH, _RIDGE, _NEARLY_BEST, _FOR_MEANS, _CHUNK = 224, 0.3, 0.9, 300, 100


def _counterparts(zh: np.ndarray, ug: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The states of tokens that choose each other, or nearly do, over all the layers."""
    first, second = (x / np.linalg.norm(x, axis=-1, keepdims=True) for x in (zh, ug))
    likeness = (first @ second.swapaxes(1, 2)).mean(axis=0)
    best = np.maximum(likeness.max(axis=0), likeness.max(axis=1, keepdims=True))
    rows, columns = np.nonzero(likeness >= _NEARLY_BEST * best)
    return zh[:, rows], ug[:, columns]


def fit_space(pairs: Sequence[Texts], readings: Readings) -> dict[str, np.ndarray]:
    """Canonical correlation, with one map for both languages after each one's mean is removed."""
    zh_mean, ug_mean = (
        np.concatenate([readings[text].states for text in side], axis=1).mean(axis=1, keepdims=True)
        for side in zip(*pairs[:_FOR_MEANS], strict=True)
    )
    layers, _, width = zh_mean.shape
    together, apart, count = np.zeros((layers, width, width)), np.zeros((layers, width, width)), 0
    for start in range(0, len(pairs), _CHUNK):
        found = [
            _counterparts(readings[zh].states - zh_mean, readings[ug].states - ug_mean)
            for zh, ug in pairs[start : start + _CHUNK]
        ]
        zh, ug = (np.concatenate(side, axis=1) for side in zip(*found, strict=True))
        for total, x in (together, zh + ug), (apart, zh - ug):
            total += x.swapaxes(1, 2) @ x
        count += zh.shape[1]
    matrices = []
    for shared, spread in zip((together - apart) / count, (together + apart) / count, strict=True):
        values, vectors = scipy.linalg.eigh(
            shared, spread + _RIDGE * np.trace(spread) / width * np.eye(width)
        )
        matrices.append((vectors * values.clip(min=0) ** 0.5)[:, ::-1][:, :_WIDTH])
    space = {"space.zh": zh_mean, "space.ug": ug_mean, "space.matrix": np.stack(matrices)}
    return {name: x.astype(np.float16).astype(np.float32) for name, x in space.items()}
