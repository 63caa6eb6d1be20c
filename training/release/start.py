"""The model before its first step, and the teacher's vectors that it is held to."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from sentence_transformers.sentence_transformer.modules import Dense, Normalize
from torch.nn.functional import normalize
from transformers import AutoConfig

from training.release.recipe import Recipe
from training.release.teacher import backbone_vectors, stored_vectors
from training.release.vocabulary import kept_tokens
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.frozen import freeze_encoder
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.lora import add_adapters, set_factors
from xlsim_st.modules.fusion_head import FusionHead
from xlsim_st.modules.whitening import Whitening
from xlsim_st.pretrained.assemble import assemble
from xlsim_st.pretrained.backbone import fetch
from xlsim_st.pretrained.delta import Delta
from xlsim_st.pretrained.loading import load
from xlsim_st.pretrained.shipped import cache_name

Teacher = tuple[Mapping[str, int], torch.Tensor]
_RIDGE = 0.01
_FREE_SIZE = 0.15  # the first length of the free dimensions, beside the held ones
_MAP_SAMPLE = 8000


def untrained(recipe: Recipe) -> Delta:
    vocabulary = torch.tensor(kept_tokens(fetch(recipe.backbone), recipe.vocabulary), dtype=torch.int32)
    return Delta(recipe.backbone, tuple(range(recipe.layers)), {"vocabulary": vocabulary}, recipe.prefix)


def _anchors(lessons: Sequence[Lesson]) -> list[tuple[str, str]]:
    """The unedited pairs. An untranslated sentence is paired with itself."""
    pairs: list[tuple[str, str]] = []
    for lesson in lessons:
        texts = [sentence.text for sentence in lesson.sentences]
        pairs.append((texts[0], texts[:2][-1]))
        if lesson.similarity is not None:
            pairs.append((texts[2], texts[3]))
    return list(dict.fromkeys(pairs))


def _pair_means(vectors: torch.Tensor) -> torch.Tensor:
    return normalize(normalize(vectors).unflatten(0, (-1, 2)).mean(1))


def backbone_teacher(recipe: Recipe, lessons: Sequence[Lesson], work: Path) -> tuple[Teacher, torch.Tensor]:
    """Both sides of a pair are held to their mean, which is nearer the truth than either side's own vector.

    Also returns the untrained model's pooled vector of each of the teacher's sentences.
    """
    texts = [text for pair in _anchors(lessons) for text in pair]
    output, penultimate, last = backbone_vectors(work, recipe.backbone.name, texts)
    depth = AutoConfig.from_pretrained(
        recipe.backbone.name, revision=recipe.backbone.revision
    ).num_hidden_layers
    pooled = {depth: last, depth - 1: penultimate}[recipe.layers]
    if recipe.whitening:
        whitening = Whitening(output.shape[1], recipe.topic_dimensions, recipe.shrinkage).fit(output)
        targets = (output - whitening.mean) @ whitening.matrix
    else:
        targets = pooled
    rows = {text: index // 2 for index, text in enumerate(texts)}
    last_place = {text: index for index, text in enumerate(texts)}
    return (rows, _pair_means(targets)), pooled[[last_place[text] for text in rows]]


def parent_teacher(parent: Path, lessons: Sequence[Lesson], work: Path) -> Teacher:
    """Every meaning of a lesson, edits too, is held to the mean of the parent's vectors of it."""

    def frozen() -> Any:
        model = load(parent)
        freeze_encoder(model.transformers_model)
        return model

    meanings = {
        tuple(sentence.text for sentence in lesson.sentences if sentence.meaning == meaning): None
        for lesson in lessons
        for meaning in sorted({sentence.meaning for sentence in lesson.sentences})
    }
    texts = [text for group in meanings for text in group]
    vectors = stored_vectors(work / "teacher" / cache_name(parent), texts, frozen)
    bank = torch.stack([part.mean(0) for part in vectors.split([len(group) for group in meanings])])
    return {text: row for row, group in enumerate(meanings) for text in group}, normalize(bank)


def _append_map(model: Any, pooled: torch.Tensor, targets: torch.Tensor) -> None:
    """A fixed whitening, then a trainable map that starts as the ridge regression onto `targets`."""
    size = pooled.shape[1]
    whitening = Whitening(size, shrinkage=0.5).fit(pooled)
    centred = pooled - whitening.mean
    scatter = centred.T @ centred
    solution = torch.linalg.solve(
        scatter + _RIDGE * scatter.diag().mean() * torch.eye(size), centred.T @ targets
    )
    held = torch.linalg.solve(whitening.matrix, solution)
    held *= size**0.5 / held.norm()
    free = torch.randn(size, size - held.shape[1])
    whitened = centred[:4096] @ whitening.matrix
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
        set_factors(model.transformers_model, inherited.tensors)
    if parent:
        teacher = parent_teacher(parent, lessons, work)
    else:
        teacher, pooled = backbone_teacher(recipe, lessons, work)
    rows, bank = teacher
    if inherited and len(inherited.layers) == recipe.layers:
        whitening = Whitening(model.get_embedding_dimension())
        whitening.load_state_dict(inherited.part("whitening"))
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
