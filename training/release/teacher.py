"""What a model makes of each training sentence, computed once and kept on disk."""

import json
import uuid
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from tqdm import tqdm

from xlsim_st.atomic import staged
from xlsim_st.fit.forward import embed_texts
from xlsim_st.runtime.encoder import Encoder

_SHARD = 4096


def stored_vectors(folder: Path, texts: Sequence[str], load: Callable[[], Any]) -> torch.Tensor:
    """The vectors of `texts` under the model or `Encoder` that `load` gives. Only new ones are encoded."""
    known: dict[str, torch.Tensor] = {}
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, "pt") as shard:
            known.update(zip(json.loads(shard.metadata()["texts"]), shard.get_tensor("vectors"), strict=True))
    if missing := sorted(set(texts) - known.keys()):
        model = load()
        embed = model if isinstance(model, Encoder) else partial(embed_texts, model)
        for start in tqdm(range(0, len(missing), _SHARD), desc="Encoding"):
            part = missing[start : start + _SHARD]
            vectors = torch.as_tensor(embed(part)).half()
            with staged(folder / f"{uuid.uuid4().hex}.safetensors") as draft:
                save_file({"vectors": vectors}, draft, {"texts": json.dumps(part)})
            known.update(zip(part, vectors, strict=True))
    return torch.stack([known[text] for text in texts]).float()
