"""From a trained model to the delta that ships: one linear map, ordered dimensions, and thresholds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from training.benchmark import measures
from training.benchmark.remembering import Remembering
from training.benchmark.sets import Sets
from training.benchmark.tasks import mining
from training.release.recipe import Recipe
from training.release.start import untrained
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.frozen import freeze_encoder
from xlsim_st.fit.lora import factors
from xlsim_st.fit.softmax_loss import find_head
from xlsim_st.fit.thresholds import fit_verdict
from xlsim_st.models.assemble import assemble
from xlsim_st.models.calibration import Calibration
from xlsim_st.models.delta import Delta
from xlsim_st.runtime.torch_encoder import TorchEncoder


def _ordering(vectors: torch.Tensor, recipe: Recipe) -> tuple[torch.Tensor, tuple[int, ...]]:
    """A map that puts the strongest directions first, for `truncate_dim`, and where the free ones land.

    It turns the held and the free dimensions separately, so that the read-out can tell them apart.
    """
    held = recipe.topic_dimensions
    blocks = vectors[:, :held], vectors[:, held:]
    turn = torch.block_diag(*(torch.linalg.eigh(block.T @ block).eigenvectors for block in blocks))
    strength = (vectors @ turn).norm(dim=0)
    strength[held:] *= recipe.meaning_scale
    order = strength.argsort(descending=True)
    return turn[:, order], tuple((order >= held).nonzero().flatten().tolist())


def to_delta(model: Any, recipe: Recipe, sample: Sequence[str], parent: Path | None) -> Delta:
    """`sample` is training text. A model with a parent has learnt the parent's order of dimensions."""
    start = untrained(recipe)
    tensors = factors(model.transformers_model)
    free = Delta.load(parent).calibration.meaning_dimensions if parent else ()
    if recipe.whitening:
        whitening, dense = model[2], model[3]
        matrix = (whitening.matrix @ dense.linear.weight.T).detach().cpu()
        if not parent:
            turn, free = _ordering(embed_texts(model, sample, "Ordering the dimensions"), recipe)
            matrix = matrix @ turn
        matrix[:, list(free)] *= recipe.meaning_scale
        tensors |= {"whitening.mean": whitening.mean.cpu(), "whitening.matrix": matrix}
    if head := find_head(model):
        # It was trained on vectors scaled to coordinates of about 1, and is shipped for unit vectors.
        weight = head.classifier.weight * head.embedding_dimension**0.5
        tensors |= {"head.weight": weight.detach().cpu(), "head.bias": head.classifier.bias.detach().cpu()}
    arrays = {name: x.detach().cpu().numpy() for name, x in tensors.items()}
    return replace(start, tensors=start.tensors | arrays, calibration=Calibration(meaning_dimensions=free))


def quick_encoder(delta: Delta, scratch: Path) -> Remembering:
    model = assemble(delta, scratch, device=None)
    inner = TorchEncoder(model)
    freeze_encoder(model.transformers_model)
    return Remembering(inner, lambda texts: embed_texts(model, texts, "Validating").numpy())


def calibrate(
    encoder: Remembering, start: Calibration, sets: Sets, strings: list[tuple[str, str]]
) -> Calibration:
    """Fit every threshold on validation data. `strings` are the short pairs to mine among."""
    zh, ug = measures.quad_pairs([quad for quads in sets.quads.values() for quad in quads])
    encoder.calibration = fit_verdict(
        start, encoder(zh), encoder(ug), np.resize(measures.QUAD_LABELS, len(zh))
    )
    margins = [mining(encoder, strings, seed=seed)["best_threshold"] for seed in range(5)]
    return replace(encoder.calibration, margin=round(float(np.median(margins)), 3))
