"""A backbone with a delta applied, in NumPy. Both backends are built from this."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer, normalizers

from xlsim_st.models import last_layer, units
from xlsim_st.models.backbone import fetch
from xlsim_st.models.delta import Delta
from xlsim_st.text import spelling

MAX_TOKENS = 256
_ROWS = 32768  # of the backbone's word table, read at a time: LaBSE's whole table is 1.5 GB
# As they stand in a BERT's `state_dict`, which is the order that the fingerprint takes them in.
_ORDER = (
    "embeddings.word_embeddings",
    "embeddings.position_embeddings",
    "embeddings.token_type_embeddings",
    "embeddings.LayerNorm",
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "attention.output.LayerNorm",
    "intermediate.dense",
    "output.dense",
    "output.LayerNorm",
    "pooler.dense",
)
_NAME = re.compile(r"(?:encoder\.layer\.(\d+)\.)?(.+)\.(weight|bias)")


class Merged(NamedTuple):
    config: dict[str, Any]
    weights: dict[str, np.ndarray]
    tokenizer: Tokenizer
    max_tokens: int


def _tokenizer(source: Path, kept: list[int]) -> Tokenizer:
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
    return own


def _rows(path: Path, name: str, kept: np.ndarray, width: int) -> np.ndarray:
    rows = np.empty((len(kept), width), np.float32)
    for block in np.unique(kept // _ROWS).tolist():
        inside = kept // _ROWS == block
        start, end = block * _ROWS, int(kept[inside].max()) + 1
        with safe_open(path, "np") as file:  # anew, so that the pages already read are let go
            rows[inside] = file.get_slice(name)[start:end][kept[inside] - start]
    return rows


def _backbone(path: Path, delta: Delta, width: int) -> units.Weights:
    found = []
    with safe_open(path, "np") as file:
        for match in filter(None, map(_NAME.fullmatch, file.keys())):
            name, (layer, module, kind) = match[0], match.groups()
            if layer and int(layer) not in delta.layers:
                continue
            if module == "embeddings.word_embeddings":
                weight = _rows(path, name, delta.tensors["vocabulary"], width)
            else:
                weight = file.get_tensor(name)
            depth = delta.layers.index(int(layer)) if layer else len(delta.layers) if "pooler" in name else -1
            full = f"encoder.layer.{depth}.{module}" if layer else module
            found.append(((depth, _ORDER.index(module), kind == "bias"), f"{full}.{kind}", weight))
    return {name: weight for _, name, weight in sorted(found, key=lambda each: each[0])}


def _update(weights: units.Weights, delta: Delta) -> None:
    for name, weight in weights.items():
        module, _, kind = name.rpartition(".")
        part = delta.part(module)
        if kind == "weight" and "up" in part:
            # In double precision, so that every machine arrives at the same fingerprint.
            change = part["up"].astype(np.float64) @ part["down"].astype(np.float64)
            weights[name] = np.add(change, weight, out=change).astype(np.float32)
        elif kind == "bias" and "shift" in part:
            weights[name] = weight + part["shift"]


def merge(delta: Delta) -> Merged:
    source = fetch(delta.backbone)
    kept = delta.tensors["vocabulary"].tolist()
    config = json.loads((source / "config.json").read_bytes())
    config.pop("_name_or_path", None)
    config |= {"vocab_size": len(kept), "num_hidden_layers": len(delta.layers)}
    tokenizer = _tokenizer(source, kept)
    weights = _backbone(source / "model.safetensors", delta, config["hidden_size"])
    for layer, kind in units.blocks(config):
        if (chosen := delta.tensors.get(f"{layer}.{kind}")) is not None:
            units.keep(weights, layer, kind, units.channels(chosen, units.unit_size(config, kind)))
    _update(weights, delta)
    if linear := delta.part("fold"):
        last_layer.fold(weights, f"encoder.layer.{len(delta.layers) - 1}", **linear)
        config["hidden_dropout_prob"] = 0.0  # in fine-tuning it would drop that block's constant channels
    config["intermediate_size"] = max(len(x) for name, x in weights.items() if "intermediate" in name)
    max_tokens = min(MAX_TOKENS, config["max_position_embeddings"])
    return Merged(config, units.padded(weights, config), tokenizer, max_tokens)
