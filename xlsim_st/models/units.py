"""A layer's heads and neurons. A stock BERT gives every layer as many, so pruned ones stand as zeros."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

Weights = dict[str, np.ndarray]
#: The dense layers that feed each kind of unit, and the one that reads it.
BLOCKS = {
    "heads": (
        ("attention.self.query", "attention.self.key", "attention.self.value"),
        "attention.output.dense",
    ),
    "neurons": (("intermediate.dense",), "output.dense"),
}


def unit_size(config: Mapping[str, Any], kind: str) -> int:
    return int(config["hidden_size"] // config["num_attention_heads"]) if kind == "heads" else 1


def channels(units: np.ndarray, size: int) -> np.ndarray:
    """
    >>> channels(np.array([0, 2]), 2).tolist()
    [0, 1, 4, 5]
    """
    return (units.astype(np.int64)[:, None] * size + np.arange(size)).flatten()


def blocks(config: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    return ((f"encoder.layer.{n}", kind) for n in range(config["num_hidden_layers"]) for kind in BLOCKS)


def _axes(layer: str, kind: str) -> dict[str, int]:
    feeders, reader = BLOCKS[kind]
    fed = {f"{layer}.{name}.{part}": 0 for name in feeders for part in ("weight", "bias")}
    return fed | {f"{layer}.{reader}.weight": 1}


def keep(weights: Weights, layer: str, kind: str, kept: np.ndarray) -> None:
    """Cut one block down to the channels in `kept`."""
    for name, axis in _axes(layer, kind).items():
        weights[name] = weights[name].take(kept, axis)


def padded(weights: Weights, config: Mapping[str, Any]) -> Weights:
    """In the shapes that `config` gives."""
    whole = dict(weights)
    for layer, kind in blocks(config):
        size = config["hidden_size" if kind == "heads" else "intermediate_size"]
        for name, axis in _axes(layer, kind).items():
            if missing := size - whole[name].shape[axis]:
                whole[name] = np.pad(
                    whole[name], [(0, missing * (at == axis)) for at in range(whole[name].ndim)]
                )
    return whole


def live(weights: Weights, config: Mapping[str, Any]) -> Weights:
    """Without the units that nothing reads, which change no output."""
    cut = dict(weights)
    for layer, kind in blocks(config):
        size = unit_size(config, kind)
        read = cut[f"{layer}.{BLOCKS[kind][1]}.weight"].any(axis=0).reshape(-1, size).any(axis=1)
        if read.any() and not read.all():
            keep(cut, layer, kind, channels(np.flatnonzero(read), size))
    return cut
