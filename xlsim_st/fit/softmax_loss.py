"""The paper's training objective."""

from collections.abc import Iterable
from typing import Any

import torch

from xlsim_st.modules.fusion_head import FusionHead


def find_head(model: torch.nn.Module) -> FusionHead | None:
    return next((module for module in model.modules() if isinstance(module, FusionHead)), None)


class FusionSoftmaxLoss(torch.nn.Module):
    """Cross-entropy of a linear classifier over two sentence vectors U and V, with labels 0 and 1.

    `head` picks the classifier's input: "uv" is [U;V], "uv_diff" is [U;V;|U-V|] and "diff" is [|U-V|].
    The classifier is appended to `model`, where it leaves the vectors alone and is saved with the rest.
    A model that already has one goes on training it.
    """

    def __init__(self, model: Any, head: str = "uv_diff") -> None:
        super().__init__()
        found = find_head(model)
        if found is None:
            found = FusionHead(model.get_embedding_dimension(), head).to(model.device)
            model.append(found)
        if found.head != head:
            raise ValueError(f"expected head={found.head!r}, which the model was trained with, got {head!r}")
        self.model = model
        self.head = found

    def forward(
        self, sentence_features: Iterable[dict[str, Any]], labels: torch.Tensor | None
    ) -> torch.Tensor:
        vectors = [self.model(features)["sentence_embedding"] for features in sentence_features]
        if len(vectors) != 2 or labels is None:
            raise ValueError(
                f"expected two text columns and a `label` column, got {len(vectors)} text columns"
            )
        if (strange := labels[(labels != 0) & (labels != 1)]).numel():
            raise ValueError(f"expected labels 0 and 1, got {strange[0].item():g}")
        return torch.nn.functional.cross_entropy(self.head.logits(*vectors), labels.view(-1).long())

    def get_config_dict(self) -> dict[str, Any]:
        return {"head": self.head.head}
