"""From a trained model to the delta that ships: one linear map, ordered dimensions, and thresholds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from training.benchmark import measures
from training.benchmark.remembering import Remembering
from training.benchmark.sets import Sets
from training.benchmark.tasks import mining
from training.release.recipe import Recipe
from training.release.start import Student
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.frozen import freeze_encoder
from xlsim_st.fit.lora import factors
from xlsim_st.fit.softmax_loss import find_head
from xlsim_st.fit.thresholds import fit_verdict
from xlsim_st.models.calibration import Calibration
from xlsim_st.models.delta import Delta
from xlsim_st.models.loading import load
from xlsim_st.runtime.encoders import open_encoder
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


def _with_factors(start: Delta, learnt: dict[str, torch.Tensor]) -> dict[str, np.ndarray]:
    """Where `start` has an update of its own, the learnt one widens it."""
    tensors = dict(start.tensors)
    for name, factor in learnt.items():
        parts = [tensors[name], factor.numpy()] if name in tensors else [factor.numpy()]
        tensors[name] = np.concatenate(parts, axis=int(name.endswith(".up")))
    return tensors


def to_delta(student: Student, recipe: Recipe, sample: Sequence[str]) -> Delta:
    """`sample` is training text. A model with a parent or a tutor has learnt its order of dimensions."""
    model, start, _ = student
    whitening, dense = model[2], model[3]
    matrix = (whitening.matrix @ dense.linear.weight.T).detach().cpu()
    free = start.calibration.meaning_dimensions
    if not free:
        turn, free = _ordering(embed_texts(model, sample, "Ordering the dimensions"), recipe)
        matrix = matrix @ turn
    matrix[:, list(free)] *= recipe.meaning_scale
    tensors = {"fold.mean": whitening.mean, "fold.matrix": matrix}
    if head := find_head(model):
        # It was trained on vectors scaled to coordinates of about 1, and is shipped for unit vectors.
        weight = head.classifier.weight.unflatten(1, (-1, recipe.dimensions)) * recipe.dimensions**0.5
        weight = torch.nn.functional.pad(weight, (0, len(matrix) - recipe.dimensions)).flatten(1)
        tensors |= {"head.weight": weight, "head.bias": head.classifier.bias}
    arrays = _with_factors(start, factors(model.transformers_model))
    arrays |= {name: x.detach().cpu().numpy() for name, x in tensors.items()}
    return replace(start, tensors=arrays, calibration=Calibration(meaning_dimensions=free))


def quick_encoder(delta: Delta, path: Path) -> Remembering:
    """Saves `delta` at `path`, and opens it as a user would. Torch runs in its fastest number format."""
    delta.save(path)
    inner = open_encoder(path, progress=True)
    if not isinstance(inner, TorchEncoder):
        return Remembering(inner)
    model = load(path)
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
