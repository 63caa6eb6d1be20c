"""A `Network` as an int8 ONNX graph.

Its inputs are padded, but every dense layer runs on the real tokens alone, one after another. Only attention
and pooling see them as padded sentences again.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper

from xlsim_st.models.network import Network
from xlsim_st.models.onnx_folder import OUTPUT
from xlsim_st.models.onnx_int8 import RUNTIME, Int8Graph
from xlsim_st.models.spreads import spreads

_OPSET, _IR_VERSION = 20, 9
_INPUTS = ("input_ids", "attention_mask")
_STATES = "last_hidden_state"


class Graph(Int8Graph):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network, self.width = network, network.config["hidden_size"]
        self._spreads = spreads(network)
        self._mask = self.apply("Cast", "attention_mask", to=TensorProto.INT32)
        flat = self._flat("attention_mask")
        self._real = self._flat(self.apply("NonZero", flat))  # where each real token stands in the batch
        rows = self.apply("Sub", self.apply("CumSum", flat, np.int64(0)), np.int64(1))
        self._rows = self.apply("Reshape", rows, self.apply("Shape", "attention_mask"))  # and the way back
        states = self._embeddings()
        self.states = []  # the name of each layer's output, [real token, width]
        for number, layer in enumerate(network.layers(), 1):
            self.states.append(states := self._layer(layer, states, f"layer_{number}"))
        self._tokens = self.apply("Gather", states, self._rows, output=_STATES)
        vectors = self._mapped(self._pooled())
        self.apply("LpNormalization", vectors, axis=1, p=2, output=OUTPUT)

    def _flat(self, value: str) -> str:
        return self.apply("Reshape", value, np.array([-1], np.int64))

    def _norm(self, name: str, first: str, second: str, output: str = "") -> str:
        inputs = self.apply("Add", first, second), *self.network.part(name)
        epsilon = float(self.network.config["layer_norm_eps"])
        return self.apply("LayerNormalization", *inputs, epsilon=epsilon, output=output)

    def _dense(self, name: str, tokens: str) -> str:
        weight, bias = self.network.part(name)
        return self.apply("Add", self.product(self.quantize(tokens, self._spreads[name]), weight), bias)

    def _embeddings(self) -> str:
        ids = self.apply("Gather", self._flat("input_ids"), self._real)
        places = self.apply("Mod", self._real, self.apply("Shape", "input_ids", start=1))
        words = self.lookup(self.network.weights["embeddings.word_embeddings.weight"], ids)
        return self._norm(
            "embeddings.LayerNorm", words, self.apply("Gather", self.network.positions(), places)
        )

    def _attention(self, name: str, states: str) -> str:
        weights, biases = zip(
            *(self.network.part(f"{name}.{x}") for x in ("query", "key", "value")), strict=True
        )
        tokens = self.quantize(states, self._spreads[f"{name}.query"])
        padded = [self.apply("Gather", self.product(tokens, weight), self._rows) for weight in weights]
        inputs = *padded, np.concatenate(biases), self._mask
        heads = self.network.heads(name)
        context = self.apply("MultiHeadAttention", *inputs, num_heads=heads, domain=RUNTIME)
        return self.apply("Gather", self.apply("Flatten", context, axis=2), self._real)

    def _layer(self, name: str, states: str, output: str) -> str:
        context = self._attention(f"{name}.attention.self", states)
        change = self._dense(f"{name}.attention.output.dense", context)
        states = self._norm(f"{name}.attention.output.LayerNorm", states, change)
        inner = self.apply("Gelu", self._dense(f"{name}.intermediate.dense", states))
        return self._norm(
            f"{name}.output.LayerNorm", states, self._dense(f"{name}.output.dense", inner), output
        )

    def _pooled(self) -> str:
        if self.network.pooling == "cls":
            return self.apply("Gather", self._tokens, np.int64(0), axis=1)
        if self.network.pooling == "max":  # padding repeats the token before it
            return self.apply("ReduceMax", self._tokens, np.array([1], np.int64), keepdims=0)
        shares = self.apply(
            "LpNormalization", self.apply("Cast", self._mask, to=TensorProto.FLOAT), axis=1, p=1
        )
        mean = self.apply("MatMul", self.apply("Unsqueeze", shares, np.array([1], np.int64)), self._tokens)
        return self.apply("Flatten", mean)

    def _mapped(self, vectors: str) -> str:
        for weight, bias, tanh in self.network.maps:
            vectors = self.apply("Add", self.apply("MatMul", vectors, weight.T), bias)
            vectors = self.apply("Tanh", vectors) if tanh else vectors
        return self.apply("Slice", vectors, *np.array([[0], [self.network.dimension], [-1]], np.int64))

    def _model(self, outputs: Mapping[str, list[str | int]]) -> Any:
        graph = helper.make_graph(
            self.nodes,
            "xlsim",
            [helper.make_tensor_value_info(name, TensorProto.INT64, ["batch", "tokens"]) for name in _INPUTS],
            [
                helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
                for name, shape in outputs.items()
            ],
            self.constants,
        )
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(RUNTIME, 1)]
        return helper.make_model(graph, ir_version=_IR_VERSION, opset_imports=opsets)

    def whole(self) -> Any:
        """From token ids to unit vectors, the one output."""
        return self._model({OUTPUT: ["batch", self.network.dimension]})

    def with_tokens(self) -> Any:
        """With the last layer's token states first, for libraries that pool for themselves."""
        if self.network.maps:
            raise ValueError("expected no map after the pooling, since those libraries would skip it")
        tokens: dict[str, list[str | int]] = {_STATES: ["batch", "tokens", self.width]}
        return self._model(tokens | {OUTPUT: ["batch", self.network.dimension]})
