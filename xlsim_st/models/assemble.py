"""Builds a whole `SentenceTransformer` from a backbone and a delta."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.numpy import save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Normalize, Transformer
from transformers import PreTrainedTokenizerFast

from xlsim_st.models.delta import Delta
from xlsim_st.models.merge import merge
from xlsim_st.modules.fusion_head import FusionHead
from xlsim_st.modules.pooling import PenultimateMeanPooling
from xlsim_st.modules.whitening import Whitening

_SPECIAL = {f"{role}_token": f"[{role.upper()}]" for role in ("pad", "unk", "cls", "sep", "mask")}


def torch_part(delta: Delta, module: str) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(x) for name, x in delta.part(module).items()}


def assemble(delta: Delta, scratch: Path, device: str | None = "cpu") -> SentenceTransformer:
    """The model in the plugin's own modules. Its weights may be mapped from files left in `scratch`."""
    config, weights, tokenizer, max_tokens = merge(delta)
    scratch.mkdir(parents=True, exist_ok=True)
    (scratch / "config.json").write_text(json.dumps(config))
    save_file(weights, scratch / "model.safetensors", {"format": "pt"})
    del weights
    wrapped = PreTrainedTokenizerFast(tokenizer_object=tokenizer, model_max_length=max_tokens, **_SPECIAL)
    wrapped.save_pretrained(scratch)

    if delta.prefix:
        from xlsim_st.modules.feature_prefix import FeaturePrefix

        first = FeaturePrefix(str(scratch))
    else:
        first = Transformer(str(scratch))
    size = config["hidden_size"]
    # The layers above the pooled one are cut off, so the last that is left is the one to pool.
    modules: list[Any] = [first, PenultimateMeanPooling(size, layer=-1)]
    if whitening := torch_part(delta, "whitening"):
        size = whitening["matrix"].shape[1]
        modules.append(Whitening(*whitening["matrix"].shape))
        modules[-1].load_state_dict(whitening)
    modules.append(Normalize())
    if head := torch_part(delta, "head"):
        modules.append(FusionHead(size))
        modules[-1].classifier.load_state_dict(head)
    return SentenceTransformer(modules=modules, device=device)
