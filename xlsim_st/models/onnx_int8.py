"""Eight-bit arithmetic for an ONNX graph, with a scale for each token.

onnxruntime's own dynamic scheme has one scale for a whole batch. A transformer's few huge activations then
blur every other token, and a sentence's vector changes with its neighbours.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# x86 without VNNI adds two products in sixteen bits: 2 * 255 * 64 fits, and eight-bit weights would not.
_WEIGHT_LIMIT, _LIMIT = 64, 127
_BALANCE = 0.5


class _Rewriter:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.quantized: dict[str, tuple[str, str]] = {}

    def constant(self, value: Any) -> str:
        self.constants.append(
            numpy_helper.from_array(np.asarray(value), f"int8_constant_{len(self.constants)}")
        )
        return str(self.constants[-1].name)

    def apply(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"int8_value_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def integers(self, weight: np.ndarray, axis: int, limit: int) -> tuple[str, np.ndarray]:
        scales = np.maximum(np.abs(weight).max(axis=axis, keepdims=True), 1e-12) / limit
        return self.constant(np.rint(weight / scales).astype(np.int8)), scales

    def lookup(self, node: Any, table: np.ndarray) -> None:
        integers, scales = self.integers(table, 1, _LIMIT)
        rows = self.apply("Cast", self.apply("Gather", integers, node.input[1]), to=TensorProto.FLOAT)
        self.apply(
            "Mul", rows, self.apply("Gather", self.constant(scales), node.input[1]), output=node.output[0]
        )

    def product(self, node: Any, weight: np.ndarray, spread: np.ndarray) -> None:
        tokens = node.input[0]
        # A few input channels are far larger than the rest; the weight takes over part of that.
        balance = np.maximum(spread, max(np.median(spread), 1e-6)) ** -_BALANCE
        step, zero = np.float32(1 / _LIMIT), self.constant(np.uint8(128))
        if tokens not in self.quantized:
            level = self.apply("Mul", tokens, self.constant(balance))
            size = self.apply("ReduceMax", self.apply("Abs", level), self.constant(np.array([-1])))
            size = self.apply("Add", size, self.constant(np.float32(1e-12)))
            unit = self.apply("Mul", level, self.apply("Reciprocal", size))
            self.quantized[tokens] = self.apply("QuantizeLinear", unit, self.constant(step), zero), size
        rounded, size = self.quantized[tokens]
        integers, scales = self.integers(weight / balance[:, None], 0, _WEIGHT_LIMIT)
        sums = self.apply("Cast", self.apply("MatMulInteger", rounded, integers, zero), to=TensorProto.FLOAT)
        scaled = self.apply("Mul", sums, self.constant(step * scales[0]))
        self.apply("Mul", scaled, size, output=node.output[0])


def quantize(model: Any, spreads: Iterator[np.ndarray], target: Path) -> None:
    """Write `model` with its embedding tables and the dense layers of its transformer in integers.

    `spreads` gives the size of each input channel of those layers, in the order that they run.
    """
    graph, rewriter = model.graph, _Rewriter()
    matrices = {
        tensor.name: tensor
        for tensor in graph.initializer
        if len(tensor.dims) == 2 and tensor.data_type == TensorProto.FLOAT
    }
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in matrices:
            rewriter.product(node, numpy_helper.to_array(matrices[node.input[1]]), next(spreads))
        elif node.op_type == "Gather" and node.input[0] in matrices:
            rewriter.lookup(node, numpy_helper.to_array(matrices[node.input[0]]))
        else:
            rewriter.nodes.append(node)
    used = {name for node in rewriter.nodes for name in node.input}
    constants = [tensor for tensor in (*graph.initializer, *rewriter.constants) if tensor.name in used]
    graph = helper.make_graph(rewriter.nodes, graph.name, graph.input, graph.output, constants)
    onnx.save(helper.make_model(graph, ir_version=model.ir_version, opset_imports=model.opset_import), target)
