"""A delta's model in the shape that it is trained in."""

from pathlib import Path
from typing import Any

import torch

from xlsim_st.models import units
from xlsim_st.models.assemble import assemble
from xlsim_st.models.delta import Delta


class _Skipped(torch.nn.Module):
    """Stands for either half of a feed-forward block, and hands on the block's input."""

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return inputs[-1]


def lean_model(delta: Delta, scratch: Path) -> Any:
    """Up to the pooling, without pruned units or the last feed-forward block, which the map replaces."""
    model = assemble(delta, scratch, device=None)
    del model[-1]
    bert = model.transformers_model
    config = bert.config.to_dict()
    weights = {name: x.cpu().numpy() for name, x in bert.state_dict().items()}
    for name, weight in units.live(weights, config).items():
        if weight is not weights[name]:
            bert.get_parameter(name).data = torch.from_numpy(weight).to(model.device)
    for layer in bert.encoder.layer:
        attention = layer.attention.self
        attention.num_attention_heads = len(attention.query.bias) // units.unit_size(config, "heads")
    bert.encoder.layer[-1].intermediate = bert.encoder.layer[-1].output = _Skipped()
    return model
