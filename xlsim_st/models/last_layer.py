"""Writes a model's linear map into its last feed-forward block, so that no library can leave it out.

Mean pooling commutes with an affine map, so the block applies the map to each token:

- GELU(x) - GELU(-x) = x, so two neurons carry each dimension.
- The block's input is shrunk, which makes its residual connection negligible.
- Two huge constant channels fix the deviation that the last layer norm divides by, and a third cancels the
  mean that it removes. Their gain is 0, so they read as 0.
"""

import numpy as np

RESERVED = 3  # channels
_SHRINK, _GAIN, _BALLAST = 32, 16, 16384  # within half precision's range


def fold(weights: dict[str, np.ndarray], layer: str, mean: np.ndarray, matrix: np.ndarray) -> None:
    """Make `layer` give `(x - mean) @ matrix`, where x is the output of its attention block."""
    width, size = matrix.shape
    bias = (-mean.astype(np.float64) @ matrix.astype(np.float64)).astype(np.float32)
    carry = np.eye(width, size, dtype=np.float32)
    carry[-RESERVED] = -1
    ballast, gain = np.zeros((2, width), np.float32)
    ballast[-2:] = _BALLAST, -_BALLAST
    gain[:size] = _BALLAST * (2 / width) ** 0.5 / _GAIN
    block = {
        "attention.output.LayerNorm.weight": weights[f"{layer}.attention.output.LayerNorm.weight"] / _SHRINK,
        "attention.output.LayerNorm.bias": weights[f"{layer}.attention.output.LayerNorm.bias"] / _SHRINK,
        "intermediate.dense.weight": _SHRINK * np.concatenate([matrix.T, -matrix.T]),
        "intermediate.dense.bias": np.concatenate([bias, -bias]),
        "output.dense.weight": _GAIN * np.concatenate([carry, -carry], axis=1),
        "output.dense.bias": ballast,
        "output.LayerNorm.weight": gain,
        "output.LayerNorm.bias": np.zeros_like(gain),
    }
    weights.update({f"{layer}.{name}": np.ascontiguousarray(x) for name, x in block.items()})
