"""A cell is one training run. Tables share cells, and read each in several ways."""

from dataclasses import astuple, dataclass, replace
from typing import Any

Result = dict[str, Any]
FEATURES = ("none", "sentiment", "length", "both")
HEADS = {"uv": "[U;V]", "uv_diff": "[U;V;|U−V|]", "diff": "[|U−V|]"}


@dataclass(frozen=True)
class Cell:
    """`model` is encoder, uyghur_only, probe, bilstm_cnn, lstm_attention or word2vec."""

    model: str = "encoder"
    features: str = "none"
    head: str = "uv_diff"
    layer: str = "penultimate"
    regulariser: str = "plain"
    config: str = "paper"
    seed: int = 0

    @property
    def name(self) -> str:
        return "-".join(map(str, astuple(self)))

    @property
    def switches(self) -> dict[str, bool]:
        return {feature: self.features in (feature, "both") for feature in ("length", "sentiment")}

    def but(self, **changes: Any) -> "Cell":
        return replace(self, **changes)


FULL = Cell(features="both")
BEST = FULL.but(regulariser="backstitch")  # the paper's best, so nothing of ours is picked by its score
