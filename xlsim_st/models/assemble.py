"""Builds a whole model from a backbone and a delta."""

import json
import re
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Normalize, Transformer
from tokenizers import Tokenizer, normalizers
from transformers import PreTrainedTokenizerFast

from xlsim_st.models.backbone import fetch
from xlsim_st.models.delta import Delta
from xlsim_st.modules.fusion_head import FusionHead
from xlsim_st.modules.pooling import PenultimateMeanPooling
from xlsim_st.modules.whitening import Whitening
from xlsim_st.text import spelling

MAX_TOKENS = 256
_SPECIAL = {f"{role}_token": f"[{role.upper()}]" for role in ("pad", "unk", "cls", "sep", "mask")}


def _tokenizer(source: Path, kept: list[int], max_tokens: int) -> PreTrainedTokenizerFast:
    """The backbone's WordPiece over the kept tokens, with the spelling clean-up in front."""
    state = json.loads((source / "tokenizer.json").read_bytes())
    new_id = {old: new for new, old in enumerate(kept)}
    state["model"]["vocab"] = {
        token: new_id[old] for token, old in state["model"]["vocab"].items() if old in new_id
    }
    for token in state["added_tokens"]:
        token["id"] = new_id[token["id"]]
    for token in state["post_processor"]["special_tokens"].values():
        token["ids"] = [new_id[old] for old in token["ids"]]
    own = Tokenizer.from_str(json.dumps(state))
    own.normalizer = normalizers.Sequence([*spelling.steps(), own.normalizer])
    return PreTrainedTokenizerFast(tokenizer_object=own, model_max_length=max_tokens, **_SPECIAL)


def _weights(source: Path, delta: Delta) -> dict[str, torch.Tensor]:
    weights = {}
    with safe_open(source / "model.safetensors", "pt") as file:
        for name in file.keys():  # noqa: SIM118
            layer = re.match(r"encoder\.layer\.(\d+)", name)
            if name.endswith("position_ids") or (layer and int(layer[1]) not in delta.layers):
                continue
            weight = file.get_tensor(name)
            if layer:
                name = f"encoder.layer.{delta.layers.index(int(layer[1]))}{name[layer.end() :]}"
            if "word_embeddings" in name:
                weight = weight[delta.tensors["vocabulary"].long()]
            if name.endswith(".weight") and (factors := delta.part(name.removesuffix(".weight"))):
                # In double precision, so that every machine arrives at the same fingerprint.
                weight = (weight.double() + factors["up"].double() @ factors["down"].double()).float()
            weights[name] = weight
    return weights


def assemble(delta: Delta, scratch: Path, device: str | None = "cpu") -> SentenceTransformer:
    """The model in the plugin's own modules. Its weights may be mapped from files left in `scratch`."""
    source = fetch(delta.backbone)
    kept = delta.tensors["vocabulary"].tolist()
    config = json.loads((source / "config.json").read_bytes())
    config.pop("_name_or_path", None)
    config |= {"vocab_size": len(kept), "num_hidden_layers": len(delta.layers)}
    scratch.mkdir(parents=True, exist_ok=True)
    (scratch / "config.json").write_text(json.dumps(config))
    save_file(_weights(source, delta), scratch / "model.safetensors", {"format": "pt"})
    _tokenizer(source, kept, min(MAX_TOKENS, config["max_position_embeddings"])).save_pretrained(scratch)

    if delta.prefix:
        from xlsim_st.modules.feature_prefix import FeaturePrefix

        first = FeaturePrefix(str(scratch))
    else:
        first = Transformer(str(scratch))
    size = config["hidden_size"]
    # The layers above the pooled one are cut off, so the last that is left is the one to pool.
    modules: list[Any] = [first, PenultimateMeanPooling(size, layer=-1)]
    if whitening := delta.part("whitening"):
        size = whitening["matrix"].shape[1]
        modules.append(Whitening(*whitening["matrix"].shape))
        modules[-1].load_state_dict(whitening)
    modules.append(Normalize())
    if head := delta.part("head"):
        modules.append(FusionHead(size))
        modules[-1].classifier.load_state_dict(head)
    return SentenceTransformer(modules=modules, device=device)
