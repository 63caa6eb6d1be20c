"""A `FeaturePrefix` that trains its top layers and remembers what the lower ones give."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from xlsim_st.fit.forward import mixed_precision
from xlsim_st.fit.lora import add_adapters
from xlsim_st.fit.packed import PackedEncoder
from xlsim_st.modules.feature_prefix import FeaturePrefix
from xlsim_st.runtime.batching import token_batches

States = dict[tuple[int, ...], torch.Tensor]


def _through(layers: Sequence[torch.nn.Module], hidden: torch.Tensor, lengths: Sequence[int]) -> torch.Tensor:
    """Run padded token vectors through `layers`, in groups of like length."""
    output = torch.zeros_like(hidden)
    with mixed_precision(hidden.device):
        for rows in token_batches(lengths, 1200):
            width = lengths[rows[0]]
            padding = torch.arange(width) >= torch.tensor([lengths[row] for row in rows])[:, None]
            part = hidden[rows, :width]
            for layer in layers:
                part = layer(part, -1e4 * padding[:, None, None])
            output[rows, :width] = part.float()
    return output


def _packed(layers: Sequence[torch.nn.Module], hidden: torch.Tensor, lengths: Sequence[int]) -> torch.Tensor:
    """The same at the cost of the real tokens, and without dropout."""
    real = torch.arange(hidden.shape[1]) < torch.tensor(lengths)[:, None]
    encoder = PackedEncoder(SimpleNamespace(layer=torch.nn.ModuleList(layers))).eval()
    with mixed_precision(hidden.device):
        return encoder(hidden, real[:, None, None]).last_hidden_state


class TopLayers(FeaturePrefix):
    """The embeddings and the first `frozen` layers run once for each text, without dropout, into `states`.

    Runs on one backbone may share `states`. Layers above `layer` (-1 or -2) are not run at all.
    With a `rank`, the top layers learn low-rank updates in place of their weights.
    """

    def __init__(self, name: str, frozen: int, layer: int, rank: int, states: States, **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        layers = list(self.model.encoder.layer)
        self.lower, self.upper = layers[:frozen], layers[frozen : len(layers) + layer + 1]
        self.layer, self.states = layer, states
        self.through = _packed if rank else _through
        self.model.embeddings.requires_grad_(False)
        if rank:
            add_adapters(self.model, rank)
        for part in (*(set(layers) - set(self.upper)), self.model.pooler):
            part.requires_grad_(False)

    @torch.no_grad()
    def _remember(self, keys: list[tuple[int, ...]]) -> None:
        for part in (self.model.embeddings, *self.lower):
            part.eval()
        ids = pad_sequence([torch.tensor(key) for key in keys], True, self.tokenizer.pad_token_id)
        hidden = self.through(self.lower, self.model.embeddings(input_ids=ids), [len(key) for key in keys])
        self.states.update({key: row[: len(key)].half() for key, row in zip(keys, hidden, strict=True)})

    def forward(self, features: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        lengths = features["attention_mask"].sum(1).tolist()
        keys = [tuple(ids[:n]) for ids, n in zip(features["input_ids"].tolist(), lengths, strict=True)]
        place = {key: at for at, key in enumerate(dict.fromkeys(keys))}
        if new := [key for key in place if key not in self.states]:
            self._remember(new)
        hidden = pad_sequence([self.states[key] for key in place], True).float()
        tokens = self.through(self.upper, hidden, [len(key) for key in place])[[place[key] for key in keys]]
        # Whichever layer the pooling counts back to, it finds the one that was asked for.
        features.update(token_embeddings=tokens, all_layer_embeddings=(tokens,) * -self.layer)
        return features
