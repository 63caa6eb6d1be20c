"""Low-rank updates of a transformer's dense layers and word vectors.

They are kept here, not taken from PEFT, because a shipped delta is exactly these factors, and because
a `FrozenLinear` beside each exact layer makes a CPU step much faster.
"""

from collections.abc import Iterator
from typing import Any

import torch
from torch.nn import functional

from xlsim_st.fit.frozen import FrozenLinear
from xlsim_st.fit.packed import PackedEncoder


class _Adapted(torch.nn.Module):
    """A frozen layer whose weight has `up @ down` added."""

    def __init__(self, layer: Any, rank: int) -> None:
        super().__init__()
        self.layer = layer
        rows, columns = layer.weight.shape
        self.up = torch.nn.Parameter(layer.weight.new_zeros(rows, rank))
        self.down = torch.nn.Parameter(torch.randn(rank, columns).to(layer.weight) / columns**0.5)


class _AdaptedLinear(_Adapted):
    def __init__(self, layer: Any, rank: int) -> None:
        super().__init__(layer, rank)
        self.frozen = FrozenLinear(layer)
        self.down.data *= layer.weight.any(0)  # a pruned head or neuron stays pruned

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        flat = tokens.flatten(0, -2).to(self.frozen.weight.dtype)
        output = self.frozen(flat)
        output.addmm_(flat @ self.down.T.to(flat.dtype), self.up.T.to(flat.dtype))
        return output.unflatten(0, tokens.shape[:-1])


class _AdaptedEmbedding(_Adapted):
    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.layer(ids) + functional.embedding(ids, self.up) @ self.down


def add_adapters(transformer: Any, rank: int, word_rank: int = 0) -> None:
    """Freeze `transformer` and give each dense layer of its encoder, and its word vectors, an update."""
    transformer.requires_grad_(False)
    for name, layer in list(transformer.encoder.named_modules()):
        if isinstance(layer, torch.nn.Linear):
            transformer.encoder.set_submodule(name, _AdaptedLinear(layer, rank))
    if not transformer.config.output_hidden_states:
        transformer.encoder = PackedEncoder(transformer.encoder)
    if word_rank:
        transformer.set_input_embeddings(_AdaptedEmbedding(transformer.get_input_embeddings(), word_rank))


def _adapted(transformer: Any) -> Iterator[tuple[str, _Adapted]]:
    return (
        (name, module) for name, module in list(transformer.named_modules()) if isinstance(module, _Adapted)
    )


def factors(transformer: Any) -> dict[str, torch.Tensor]:
    """The updates, as `<layer>.up` and `<layer>.down`."""
    return {
        f"{name}.{side}": getattr(module, side).detach().cpu()
        for name, module in _adapted(transformer)
        for side in ("up", "down")
    }


@torch.no_grad()
def merge_adapters(transformer: Any) -> None:
    """Add the updates to the exact weights, leaving a stock transformer."""
    for name, module in _adapted(transformer):
        module.layer.weight += module.up @ module.down
        transformer.set_submodule(name, module.layer)
    if isinstance(transformer.encoder, PackedEncoder):
        transformer.encoder = transformer.encoder.restore()
    transformer.requires_grad_(True)
