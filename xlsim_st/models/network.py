"""A model as plain arrays: all that its ONNX graph is written from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from tokenizers import Tokenizer

from xlsim_st.errors import InputError
from xlsim_st.models import units
from xlsim_st.models.calibration import Calibration
from xlsim_st.models.delta import Delta
from xlsim_st.models.fingerprint import PROBES, digest, fingerprint, stored_calibration
from xlsim_st.models.merge import merge

_AFTER_PADDING = ("roberta", "xlm-roberta")  # BERTs whose positions are counted from past the padding id


class Linear(NamedTuple):
    weight: np.ndarray  # [outputs, inputs]
    bias: np.ndarray
    tanh: bool = False


def _unsupported(what: str) -> InputError:
    return InputError(f"ONNX cannot compute {what}: use base or small, or the torch backend")


def _array(tensor: Any) -> np.ndarray:
    return tensor.detach().float().cpu().numpy()


def _whitening(mean: np.ndarray, matrix: np.ndarray) -> Linear:
    return Linear(matrix.T, (-mean.astype(np.float64) @ matrix.astype(np.float64)).astype(np.float32))


def _linear(module: Any) -> Linear:
    kind = type(module).__name__
    if kind == "Whitening":
        return _whitening(_array(module.mean), _array(module.matrix))
    if kind != "Dense" or getattr(module, "use_residual", False):
        raise _unsupported(f"this model's {kind} module")
    if (activation := type(module.activation_function).__name__) not in ("Identity", "Tanh"):
        raise _unsupported(f"the activation {activation}")
    bias = _array(module.linear.bias) if module.bias else np.zeros(module.out_features, np.float32)
    return Linear(_array(module.linear.weight), bias, activation == "Tanh")


@dataclass(frozen=True)
class Network:
    """A BERT, a pooling, linear maps, and scaling to unit length."""

    config: dict[str, Any]  # `num_hidden_layers` ends at the pooled layer
    weights: dict[str, np.ndarray]  # under transformers' names
    tokenizer: Tokenizer  # pads and truncates
    pooling: str  # mean, cls or max
    maps: list[Linear]
    dimension: int
    fingerprint: str
    calibration: Calibration

    @cached_property
    def _live(self) -> units.Weights:
        return units.live(self.weights, self.config)

    def part(self, module: str) -> tuple[np.ndarray, np.ndarray]:
        """Its weight and bias, without the heads and neurons that were pruned."""
        return self._live[f"{module}.weight"], self._live[f"{module}.bias"]

    def heads(self, attention: str) -> int:
        return len(self.part(f"{attention}.query")[1]) // units.unit_size(self.config, "heads")

    def layers(self) -> list[str]:
        return [f"encoder.layer.{number}" for number in range(self.config["num_hidden_layers"])]

    def positions(self) -> np.ndarray:
        """What is added to a word's vector at each place that the tokenizer can fill."""
        first = self.config["pad_token_id"] + 1 if self.config["model_type"] in _AFTER_PADDING else 0
        truncation: Any = self.tokenizer.truncation
        table = self.weights["embeddings.position_embeddings.weight"][first:][: truncation["max_length"]]
        return table + self.weights["embeddings.token_type_embeddings.weight"][0]

    @classmethod
    def of_delta(cls, delta: Delta) -> Self:
        """Without torch, and with the fingerprint that `load` gives the same delta."""
        if delta.prefix:
            raise _unsupported("a feature prefix")
        config, weights, tokenizer, max_tokens = merge(delta)
        tokenizer.enable_truncation(max_tokens)
        tokenizer.enable_padding(pad_id=tokenizer.token_to_id("[PAD]") or 0)
        maps = [_whitening(**whitening)] if (whitening := delta.part("whitening")) else []
        dimension = len(maps[0].bias) if maps else config["hidden_size"]
        arrays = [*weights.values(), *(array for each in maps for array in (each.weight, each.bias))]
        probes = [encoding.ids for encoding in tokenizer.encode_batch(PROBES)]
        name = digest(arrays, tokenizer.get_vocab(), probes, None, dimension)
        calibration = replace(delta.calibration, fingerprint=name)
        return cls(config, weights, tokenizer, "mean", maps, dimension, name, calibration)

    @classmethod
    def of_model(cls, model: Any) -> Self:
        """From a `SentenceTransformer`, which is left as it is."""
        if hasattr(model[0], "prefixed"):
            raise _unsupported("a feature prefix")
        if model.prompts.get(model.default_prompt_name):
            raise _unsupported("a default prompt")
        config = model.transformers_model.config.to_dict() if model.transformers_model else {}
        kind, activation = config.get("model_type"), config.get("hidden_act")
        if kind not in ("bert", *_AFTER_PADDING) or activation != "gelu" or len(model) < 2:
            raise _unsupported("a model that is not a pooled BERT or RoBERTa with GELU")
        _, pooler, *rest = model
        pooling = "mean" if hasattr(pooler, "layer") else getattr(pooler, "pooling_mode", None)
        if pooling not in ("mean", "cls", "max"):
            raise _unsupported(f"the pooling {pooling or type(pooler).__name__}")
        config["num_hidden_layers"] = range(config["num_hidden_layers"] + 1)[getattr(pooler, "layer", -1)]
        while rest and type(rest[-1]).__name__ in ("Normalize", "FusionHead"):
            rest.pop()
        tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
        tokenizer.enable_truncation(model.max_seq_length)
        tokenizer.enable_padding(pad_id=model.tokenizer.pad_token_id, pad_token=model.tokenizer.pad_token)
        return cls(
            config,
            {name: _array(weight) for name, weight in model.transformers_model.state_dict().items()},
            tokenizer,
            pooling,
            [_linear(module) for module in rest],
            model.get_embedding_dimension(),
            fingerprint(model),
            stored_calibration(model, "the model"),
        )
