"""The model before its first step, and the teacher's vectors that it is held to."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sentence_transformers.sentence_transformer.modules import Dense, Normalize

from training.release.recipe import Recipe
from training.release.targets import Teacher, backbone_teacher, parent_teacher, ridge
from training.release.vocabulary import kept_tokens
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.lora import add_adapters, set_factors
from xlsim_st.models.assemble import assemble, torch_part
from xlsim_st.models.backbone import fetch
from xlsim_st.models.delta import Delta
from xlsim_st.modules.fusion_head import FusionHead
from xlsim_st.modules.whitening import Whitening

_FREE_SIZE = 0.35  # the first length of the free dimensions, beside the held ones
_MAP_SAMPLE = 8000


def untrained(recipe: Recipe) -> Delta:
    vocabulary = np.array(kept_tokens(fetch(recipe.backbone), recipe.vocabulary), dtype=np.int32)
    return Delta(recipe.backbone, tuple(range(recipe.layers)), {"vocabulary": vocabulary}, recipe.prefix)


def _append_map(model: Any, pooled: torch.Tensor, targets: torch.Tensor) -> None:
    """A fixed whitening, then a trainable map that starts as the ridge regression onto `targets`."""
    size = pooled.shape[1]
    whitening = Whitening(size, shrinkage=0.5).fit(pooled)
    held = torch.linalg.solve(whitening.matrix, ridge(pooled - whitening.mean, targets))
    held *= size**0.5 / held.norm()
    free = torch.randn(size, size - held.shape[1])
    whitened = (pooled[:4096] - whitening.mean) @ whitening.matrix
    free *= _FREE_SIZE * (whitened @ held).norm() / (whitened @ free).norm().clamp(min=1e-9)
    _append(model, whitening, torch.cat([held, free], dim=1))


def _append(model: Any, whitening: Whitening, weight: torch.Tensor) -> None:
    model.append(whitening)
    model.append(
        Dense(*weight.shape, bias=False, activation_function=None, init_weight=weight.T.contiguous())
    )


def first_model(
    recipe: Recipe, lessons: Sequence[Lesson], work: Path, parent: Path | None
) -> tuple[Any, Teacher]:
    torch.manual_seed(recipe.seed)
    model = assemble(untrained(recipe), work / recipe.name / "backbone", device=None)
    del model[-1]
    add_adapters(model.transformers_model, recipe.rank, recipe.word_rank)
    inherited = Delta.load(parent) if parent else None
    if inherited:
        set_factors(model.transformers_model, {k: torch.tensor(x) for k, x in inherited.tensors.items()})
    if parent:
        teacher = parent_teacher(parent, lessons, work)
    else:
        teacher, pooled = backbone_teacher(recipe, lessons, work)
    rows, bank = teacher
    if inherited and len(inherited.layers) == recipe.layers:
        whitening = Whitening(model.get_embedding_dimension())
        whitening.load_state_dict(torch_part(inherited, "whitening"))
        _append(model, whitening, torch.eye(whitening.output_dimension))
    elif recipe.whitening:
        texts = list(rows)
        if parent:
            texts = texts[:: max(len(texts) // _MAP_SAMPLE, 1)]
            pooled = embed_texts(model, texts, "Fitting the first map")
        _append_map(model, pooled, bank[[rows[text] for text in texts]])
    model.append(Normalize())
    if recipe.head:
        model.append(FusionHead(model.get_embedding_dimension()))
    return model.to(model.device), teacher
