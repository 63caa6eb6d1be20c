"""A `FeaturePrefix` that trains its top layers and remembers what the lower ones give."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from xlsim_st.fit.forward import mixed_precision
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


class TopLayers(FeaturePrefix):
    """The embeddings and the first `frozen` layers run once for each text, without dropout, into `states`.

    Runs on one backbone may share `states`. Layers above `layer` (-1 or -2) are not run at all.
    """

    def __init__(self, name: str, frozen: int, layer: int, states: States, **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        layers = list(self.model.encoder.layer)
        self.lower, self.upper = layers[:frozen], layers[frozen : len(layers) + layer + 1]
        self.layer, self.states = layer, states
        self.model.requires_grad_(False)
        for trained in self.upper:
            trained.requires_grad_(True)

    @torch.no_grad()
    def _remember(self, keys: list[tuple[int, ...]]) -> None:
        for part in (self.model.embeddings, *self.lower):
            part.eval()
        ids = pad_sequence([torch.tensor(key) for key in keys], True, self.tokenizer.pad_token_id)
        hidden = _through(self.lower, self.model.embeddings(input_ids=ids), [len(key) for key in keys])
        self.states.update({key: row[: len(key)].half() for key, row in zip(keys, hidden, strict=True)})

    def forward(self, features: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        lengths = features["attention_mask"].sum(1).tolist()
        keys = [tuple(ids[:n]) for ids, n in zip(features["input_ids"].tolist(), lengths, strict=True)]
        place = {key: at for at, key in enumerate(dict.fromkeys(keys))}
        if new := [key for key in place if key not in self.states]:
            self._remember(new)
        hidden = pad_sequence([self.states[key] for key in place], True).float()
        tokens = _through(self.upper, hidden, [len(key) for key in place])[[place[key] for key in keys]]
        # Whichever layer the pooling counts back to, it finds the one that was asked for.
        features.update(token_embeddings=tokens, all_layer_embeddings=(tokens,) * -self.layer)
        return features
