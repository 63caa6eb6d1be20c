"""Running a model quickly while training: batches of like length, in bfloat16 where that is faster."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

import torch
from sentence_transformers.util import batch_to_device
from tqdm import tqdm

from xlsim_st.fit.frozen import has_fast_bfloat16
from xlsim_st.fit.packed import PackedEncoder
from xlsim_st.runtime.batching import token_batches

Features = dict[str, Any]
_BUDGET = 1200


def mixed_precision(device: torch.device) -> AbstractContextManager[Any]:
    return torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device))


def _by_length(features: Features) -> Iterator[tuple[list[int], Features]]:
    lengths = features["attention_mask"].sum(1).tolist()
    for rows in token_batches(lengths, _BUDGET):
        width = lengths[rows[0]]
        yield rows, {k: v[rows, :width] if torch.is_tensor(v) else v for k, v in features.items()}


def embed_features(model: torch.nn.Module, features: Features) -> torch.Tensor:
    """The sentence vectors of one padded batch, with gradients, at the cost of its real tokens."""
    order, vectors = [], []
    with mixed_precision(features["input_ids"].device):
        if torch.is_grad_enabled() and any(isinstance(part, PackedEncoder) for part in model.modules()):
            return model(features)["sentence_embedding"].float()
        for rows, part in _by_length(features):
            order += rows
            vectors.append(model(part)["sentence_embedding"].float())
    return torch.cat(vectors)[torch.tensor(order).argsort()]


@torch.no_grad()
def embed_texts(model: Any, texts: Sequence[str], progress: str | None = None) -> torch.Tensor:
    """Sentence vectors on the CPU, without gradients or dropout."""
    training = model.training
    model.eval()
    distinct = sorted(set(texts), key=lambda text: (len(text.encode()), text))
    vectors = []
    for start in tqdm(range(0, len(distinct), 512), desc=progress, disable=None if progress else True):
        features = batch_to_device(model.preprocess(distinct[start : start + 512]), model.device)
        vectors.append(embed_features(model, features).cpu())
    model.train(training)
    row = {text: index for index, text in enumerate(distinct)}
    return torch.cat(vectors)[[row[text] for text in texts]]
