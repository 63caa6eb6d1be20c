"""The paper's softmax classifier over two sentence vectors."""

from typing import Any, Self

import torch
from sentence_transformers.base.modules import Module

from .weights import load_with_weights

HEADS = {"uv": 2, "uv_diff": 3, "diff": 1}


class FusionHead(Module):
    """Holds the classifier inside the model and passes vectors through unchanged.

    As a part of the model it is saved, restored, clipped and kept in step across processes with the
    other weights, none of which the stock trainer does for a layer that lives in a loss.
    """

    config_keys = ["embedding_dimension", "head"]

    def __init__(self, embedding_dimension: int, head: str = "uv_diff") -> None:
        super().__init__()
        if head not in HEADS:
            raise ValueError(f"expected head to be one of {', '.join(HEADS)}, got {head!r}")
        self.embedding_dimension = embedding_dimension
        self.head = head
        self.classifier = torch.nn.Linear(HEADS[head] * embedding_dimension, 2)

    def fuse(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        """The classifier's input."""
        parts = {"uv": [u, v], "uv_diff": [u, v, (u - v).abs()], "diff": [(u - v).abs()]}[self.head]
        return torch.cat(parts, dim=-1)

    def logits(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        """For each pair, the scores of the labels 0 (dissimilar) and 1 (similar)."""
        return self.classifier(self.fuse(u, v).to(self.classifier.weight.dtype))

    def forward(self, features: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        if self.training and torch.is_grad_enabled():
            # DistributedDataParallel averages only the gradients of weights that the output depends on.
            features["fusion_head"] = self.classifier.weight.sum() + self.classifier.bias.sum()
        return features

    def save(self, output_path: str, *args: Any, **kwargs: Any) -> None:
        self.save_config(output_path)
        self.save_torch_weights(output_path)

    @classmethod
    def load(cls, model_name_or_path: str, subfolder: str = "", **kwargs: Any) -> Self:
        return load_with_weights(cls, model_name_or_path, subfolder, kwargs)
