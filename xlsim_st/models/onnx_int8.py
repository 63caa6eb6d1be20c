"""Eight-bit arithmetic in an ONNX graph, with a scale for each token.

onnxruntime's own dynamic scheme has one scale for a whole batch. A transformer's few huge activations then
blur every other token, and a sentence's vector changes with its neighbours.
"""

from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

_LIMIT = 127
_BALANCE = 0.3  # chosen on FLORES dev, by the cosine with the float model's vectors
_ZERO = np.uint8(128)
RUNTIME = "com.microsoft"  # the domain of onnxruntime's fused operators


class Quantized(NamedTuple):
    """Rows of tokens, which are `(integers - _ZERO) * step / balance`."""

    integers: str
    step: str  # one for each token
    balance: np.ndarray  # one for each channel


def _size(rows: np.ndarray) -> np.ndarray:
    return np.abs(rows).max(axis=1, keepdims=True)


def _integers(weight: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row in integers, and its scale."""
    scales = np.maximum(sizes, 1e-12) / _LIMIT
    return np.rint(weight / scales).astype(np.int8), scales


class Int8Graph:
    """Collects nodes. An input is the name of a value, or else a constant."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant_{len(self.constants)}"))
        return str(self.constants[-1].name)

    def apply(self, operator: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        output = output or f"value_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def lookup(self, table: np.ndarray, ids: str) -> str:
        integers, scales = _integers(table, _size(table))
        rows = self.apply("Cast", self.apply("Gather", integers, ids), to=TensorProto.FLOAT)
        return self.apply("Mul", rows, self.apply("Gather", scales, ids))

    def quantize(self, tokens: str, spread: np.ndarray) -> Quantized:
        """`tokens` is [token, channel], and `spread` the usual size of each channel."""
        # A few channels are far larger than the rest; the weight takes over part of that.
        balance = (np.maximum(spread, max(np.median(spread), 1e-6)) ** -_BALANCE).astype(np.float32)
        level = self.apply("Mul", tokens, balance)
        high, low = (
            self.apply(each, level, np.array([1], np.int64), keepdims=0)
            for each in ("ReduceMax", "ReduceMin")
        )
        size = self.apply("Max", high, self.apply("Neg", low), np.float32(1e-12))
        step = self.apply("Mul", size, np.float32(1 / _LIMIT))
        zeros = self.apply("Expand", _ZERO, self.apply("Shape", step))
        integers = self.apply("QuantizeLinear", level, step, zeros, axis=0)
        return Quantized(integers, self.apply("Unsqueeze", step, np.array([1], np.int64)), balance)

    def product(self, tokens: Quantized, weight: np.ndarray) -> str:
        """`tokens @ weight.T`, in floats."""
        weight = weight / tokens.balance
        # x86 without VNNI adds two neighbouring products in sixteen bits, so their weights share eight.
        pairs = weight[:, :-1:2] + weight[:, 1::2]
        integers, scales = _integers(weight, np.maximum(_size(weight), _size(pairs)))
        inputs = tokens.integers, integers.T, np.float32(1), scales[:, 0], _ZERO
        return self.apply("Mul", self.apply("MatMulIntegerToFloat", *inputs, domain=RUNTIME), tokens.step)
