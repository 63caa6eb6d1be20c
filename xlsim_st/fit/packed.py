"""A BERT encoder that trains at the cost of its real tokens, whatever the mix of lengths in a batch."""

from typing import Any

import torch
from transformers.modeling_outputs import BaseModelOutputWithPastAndCrossAttentions

from xlsim_st.runtime.batching import token_batches

_BLOCK = 400


class PackedEncoder(torch.nn.Module):
    """Stands in for `encoder`, without dropout in attention. Padding must be on the right.

    Dense layers see the real tokens as one matrix. Attention sees padded blocks of sentences of like length.
    """

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.layer = encoder.layer
        self.restore = lambda: encoder
        self.shallow = 0.0  # the share of steps in which only the upper half of the layers learns
        self.order = torch.empty(0)  # for hooks: where each of a layer's rows stands in the last padded batch

    def forward(self, tokens: torch.Tensor, attention_mask: torch.Tensor | None = None, **_: Any) -> Any:
        real = torch.ones_like(tokens[..., 0]).bool() if attention_mask is None else attention_mask[:, 0, 0]
        real = real if real.dtype == torch.bool else real == 0
        lengths = real.sum(1).tolist()
        places = torch.arange(real.numel(), device=real.device).view_as(real)
        blocks = [places[rows, : lengths[rows[0]]] for rows in token_batches(lengths, _BLOCK)]
        masks = [torch.where(real.flatten()[block], 0, -torch.inf)[:, None, None] for block in blocks]
        padded = torch.cat([block.flatten() for block in blocks])
        filled = real.flatten()[padded]
        order, spread, gathered = padded[filled], filled.cumsum(0) - 1, filled.nonzero().flatten()
        rows, self.order = tokens.flatten(0, 1).index_select(0, order), order
        learning = torch.is_grad_enabled()
        lowest = len(self.layer) // 2 if learning and self.shallow and torch.rand(()) < self.shallow else 0
        for depth, layer in enumerate(self.layer):
            with torch.set_grad_enabled(learning and depth >= lowest):
                context = _attend(layer.attention.self, rows, spread, masks).index_select(0, gathered)
                rows = layer.attention.output(context, rows)
                rows = layer.output(layer.intermediate(rows), rows)
        output = torch.zeros_like(tokens).flatten(0, 1).index_copy(0, order, rows.to(tokens.dtype))
        return BaseModelOutputWithPastAndCrossAttentions(last_hidden_state=output.view_as(tokens))


def _attend(
    attention: Any, rows: torch.Tensor, spread: torch.Tensor, masks: list[torch.Tensor]
) -> torch.Tensor:
    sizes = [mask.numel() for mask in masks]
    parts = [
        dense(rows).index_select(0, spread).split(sizes)
        for dense in (attention.query, attention.key, attention.value)
    ]
    contexts = []
    for mask, *block in zip(masks, *parts, strict=True):
        shape = len(mask), mask.shape[-1], attention.num_attention_heads, -1
        query, key, value = (part.view(shape).transpose(1, 2) for part in block)
        # Spelt out, since the fused kernel's backward pass is slow on a CPU.
        weights = ((query @ key.mT).float() * query.shape[-1] ** -0.5 + mask).softmax(-1)
        contexts.append((weights.to(value.dtype) @ value).transpose(1, 2).reshape(mask.numel(), -1))
    return torch.cat(contexts)
