"""Mean pooling of a hidden layer other than the last."""

from typing import Any

import torch
from sentence_transformers.base.modules import Module


class PenultimateMeanPooling(Module):
    """The mean of one layer's token vectors, padding left out.

    `layer` indexes the transformer's hidden states: -1 is the last layer, -2 the one before it.
    """

    config_keys = ["embedding_dimension", "layer"]

    def __init__(self, embedding_dimension: int, layer: int = -2) -> None:
        super().__init__()
        self.embedding_dimension = embedding_dimension
        self.layer = layer

    def on_model_ready(self, model: Any) -> None:
        if self.layer != -1 and model.transformers_model is not None:
            model.transformers_model.config.output_hidden_states = True

    def forward(self, features: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        tokens = self._tokens(features)
        mask = features["attention_mask"].unsqueeze(-1)
        # Summed in single precision, since a long sentence overflows half.
        total = (tokens * mask).sum(dim=1, dtype=torch.float32)
        features["sentence_embedding"] = (total / mask.sum(dim=1).clamp(min=1)).to(tokens.dtype)
        return features

    def _tokens(self, features: dict[str, Any]) -> torch.Tensor:
        if self.layer == -1:
            return features["token_embeddings"]
        layers = features.pop("all_layer_embeddings", None)
        if layers is None:
            raise ValueError("PenultimateMeanPooling needs a transformer with output_hidden_states=True")
        if not -len(layers) <= self.layer < len(layers):
            raise ValueError(f"expected a layer from {-len(layers)} to {len(layers) - 1}, got {self.layer}")
        return layers[self.layer]

    def get_embedding_dimension(self) -> int:
        return self.embedding_dimension

    def save(self, output_path: str, *args: Any, **kwargs: Any) -> None:
        self.save_config(output_path)
