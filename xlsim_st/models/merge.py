"""A backbone with a delta applied, in NumPy. Both backends are built from this."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer, normalizers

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


def _weights(path: Path, delta: Delta, width: int) -> dict[str, np.ndarray]:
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
            if kind == "weight" and (factors := delta.part(full)):
                # In double precision, so that every machine arrives at the same fingerprint.
                change = factors["up"].astype(np.float64) @ factors["down"].astype(np.float64)
                weight = np.add(change, weight, out=change).astype(np.float32)
            found.append(((depth, _ORDER.index(module), kind == "bias"), f"{full}.{kind}", weight))
    return {name: weight for _, name, weight in sorted(found, key=lambda each: each[0])}


def merge(delta: Delta) -> Merged:
    source = fetch(delta.backbone)
    kept = delta.tensors["vocabulary"].tolist()
    config = json.loads((source / "config.json").read_bytes())
    config.pop("_name_or_path", None)
    config |= {"vocab_size": len(kept), "num_hidden_layers": len(delta.layers)}
    tokenizer = _tokenizer(source, kept)
    weights = _weights(source / "model.safetensors", delta, config["hidden_size"])
    return Merged(config, weights, tokenizer, min(MAX_TOKENS, config["max_position_embeddings"]))
