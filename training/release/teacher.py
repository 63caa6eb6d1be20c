"""What the untouched backbone makes of each training sentence, computed once and kept on disk."""

import json
import uuid
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.base.modules import Module
from tqdm import tqdm

from xlsim_st.atomic import staged
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.frozen import freeze_encoder
from xlsim_st.modules.pooling import PenultimateMeanPooling

_SHARD = 4096


def stored_vectors(folder: Path, texts: Sequence[str], load: Callable[[], Any]) -> torch.Tensor:
    """The vectors of `texts` under the model that `load` gives, encoding only those new to `folder`."""
    known: dict[str, torch.Tensor] = {}
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, "pt") as shard:
            known.update(zip(json.loads(shard.metadata()["texts"]), shard.get_tensor("vectors"), strict=True))
    if missing := sorted(set(texts) - known.keys()):
        model = load()
        for start in tqdm(range(0, len(missing), _SHARD), desc="Encoding for the teacher"):
            part = missing[start : start + _SHARD]
            vectors = embed_texts(model, part).half()
            with staged(folder / f"{uuid.uuid4().hex}.safetensors") as draft:
                save_file({"vectors": vectors}, draft, {"texts": json.dumps(part)})
            known.update(zip(part, vectors, strict=True))
    return torch.stack([known[text] for text in texts]).float()


class _WithLayerMeans(Module):
    """Puts the means of the last two layers after the model's own vector, so one pass gives all three."""

    def forward(self, features: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        own = features["sentence_embedding"]
        means = [
            PenultimateMeanPooling(own.shape[1], n)(dict(features))["sentence_embedding"] for n in (-2, -1)
        ]
        return features | {"sentence_embedding": torch.cat([own, *means], dim=1)}

    def save(self, output_path: str, *args: Any, **kwargs: Any) -> None:
        raise TypeError("this module only observes the teacher and is not saved")


def backbone_vectors(work: Path, backbone: str, texts: Sequence[str]) -> tuple[torch.Tensor, ...]:
    """The backbone's sentence vectors, the means of its penultimate layer, and those of its last."""

    def load() -> SentenceTransformer:
        model = SentenceTransformer(backbone, config_kwargs={"output_hidden_states": True}, token=False)
        freeze_encoder(model.transformers_model)
        return model.append(_WithLayerMeans())

    return stored_vectors(work / "teacher" / Path(backbone).name, texts, load).chunk(3, dim=1)
