"""The model before its first step, and the teacher's vectors that it is held to."""

import hashlib
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from sentence_transformers.sentence_transformer.modules import Dense, Normalize
from torch.nn.functional import normalize

from training.release.pruning import observed, pruned
from training.release.recipe import Recipe
from training.release.shapes import lean_model
from training.release.targets import Teacher, meaning_teacher, public_teacher, ridge
from training.release.teacher import stored_vectors
from training.release.vocabulary import kept_tokens
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.lora import add_adapters
from xlsim_st.models import shipped
from xlsim_st.models.backbone import fetch
from xlsim_st.models.calibration import Calibration
from xlsim_st.models.delta import Delta
from xlsim_st.modules.fusion_head import FusionHead
from xlsim_st.modules.whitening import Whitening
from xlsim_st.runtime.encoders import open_encoder

_FREE_SIZE = 0.35  # the first length of the free dimensions, beside the held ones
_MAP_SAMPLE, _PRUNING_SAMPLE = 7000, 3500


class Student(NamedTuple):
    model: Any
    start: Delta  # what the model's adapters are added to
    teacher: Teacher


def untrained(recipe: Recipe) -> Delta:
    vocabulary = np.array(kept_tokens(fetch(recipe.backbone), recipe.vocabulary), dtype=np.int32)
    return Delta(recipe.backbone, tuple(range(recipe.layers)), {"vocabulary": vocabulary}, recipe.prefix)


def _first_map(pooled: torch.Tensor, targets: torch.Tensor, size: int) -> tuple[Whitening, torch.Tensor]:
    """A fixed whitening, then a trainable map that starts as the ridge regression onto `targets`."""
    width = pooled.shape[1]
    whitening = Whitening(width, shrinkage=0.5).fit(pooled)
    held = torch.linalg.solve(whitening.matrix, ridge(pooled - whitening.mean, targets))
    held *= width**0.5 / held.norm()
    free = torch.randn(width, size - held.shape[1])
    whitened = (pooled[:4096] - whitening.mean) @ whitening.matrix
    free *= _FREE_SIZE * (whitened @ held).norm() / (whitened @ free).norm().clamp(min=1e-9)
    return whitening, torch.cat([held, free], dim=1)


def _inherited_map(linear: Mapping[str, np.ndarray]) -> tuple[Whitening, torch.Tensor]:
    whitening = Whitening(*linear["matrix"].shape)
    whitening.load_state_dict({name: torch.from_numpy(x) for name, x in linear.items()})
    return whitening, torch.eye(whitening.output_dimension)


def _append(model: Any, whitening: Whitening, weight: torch.Tensor) -> None:
    model.append(whitening)
    model.append(
        Dense(*weight.shape, bias=False, activation_function=None, init_weight=weight.T.contiguous())
    )
    model.append(Normalize())


def _adapted(start: Delta, recipe: Recipe, work: Path) -> Any:
    model = lean_model(start, work / recipe.name / "backbone")
    torch.manual_seed(recipe.seed)
    add_adapters(model.transformers_model, recipe.rank, recipe.word_rank)
    return model


def _name(start: Delta, *more: object) -> str:
    arrays = [(name, hashlib.sha256(x.tobytes()).digest()) for name, x in sorted(start.tensors.items())]
    return hashlib.sha256(
        repr((start.backbone, start.layers, start.prefix, arrays, more)).encode()
    ).hexdigest()[:12]


def _mapped(
    start: Delta, recipe: Recipe, teacher: Teacher, texts: Sequence[str], work: Path, size: int
) -> Any:
    rows, bank = teacher
    model = _adapted(start, recipe, work)
    pooled = stored_vectors(work / "untrained" / _name(start), texts, lambda: model)
    _append(model, *_first_map(pooled, bank[[rows[text] for text in texts]], size))
    return model


def _pruned(start: Delta, recipe: Recipe, teacher: Teacher, texts: Sequence[str], work: Path) -> Delta:
    path = work / recipe.name / f"{_name(start, recipe.kept_share, recipe.repair_rank, texts)}.safetensors"
    if not path.exists():
        model = _mapped(start, recipe, teacher, texts, work, recipe.topic_dimensions)
        blocks = observed(model, texts)
        pruned(start, blocks, recipe.kept_share, recipe.repair_rank).save(path)
    return Delta.load(path)


def _from_backbone(recipe: Recipe, lessons: Sequence[Lesson], work: Path) -> Student:
    teacher = public_teacher(recipe, lessons, work)
    known = sorted(teacher[0])
    texts = random.Random(0).sample(known, min(len(known), _MAP_SAMPLE))
    start = untrained(recipe)
    if recipe.kept_share < 1:
        start = _pruned(start, recipe, teacher, texts[:_PRUNING_SAMPLE], work)
    return Student(_mapped(start, recipe, teacher, texts, work, recipe.dimensions), start, teacher)


def _from_parent(recipe: Recipe, lessons: Sequence[Lesson], work: Path, parent: Path) -> Student:
    inherited = Delta.load(parent)
    tensors = {name: x for name, x in inherited.tensors.items() if not name.startswith("fold.")}
    start = replace(inherited, tensors=tensors, prefix=recipe.prefix)
    model = _adapted(start, recipe, work)
    _append(model, *_inherited_map(inherited.part("fold")))
    embed = partial(stored_vectors, work / "teacher" / shipped.key(parent), load=lambda: open_encoder(parent))
    rows, bank = meaning_teacher(lessons, embed)
    return Student(model, start, (rows, bank[:, : recipe.dimensions]))


@torch.no_grad()
def tutored(student: Student, readings: Readings, lessons: Sequence[Lesson], folder: Path) -> Student:
    """Turns the map to the strongest dimensions of the tutor whose `readings` these are.

    `folder` is that of the student's weights.
    """
    model, start, _ = student
    readings.fill(sentence.text for lesson in lessons for sentence in lesson.sentences)
    rows, bank = meaning_teacher(
        lessons, lambda texts: torch.tensor(np.stack([readings[x].vector for x in texts]))
    )
    weight = model[3].linear.weight
    bank = normalize(bank[:, : len(weight)])
    texts = random.Random(0).sample(sorted(rows), min(len(rows), _MAP_SAMPLE))
    own = stored_vectors(folder, texts, lambda: model)
    turn = ridge(own, bank[[rows[text] for text in texts]]).to(weight.device)
    weight.copy_(turn.T @ weight)
    free = tuple(at for at in readings.encoder.stored_calibration.meaning_dimensions if at < len(weight))
    return Student(model, replace(start, calibration=Calibration(meaning_dimensions=free)), (rows, bank))


def first_model(recipe: Recipe, lessons: Sequence[Lesson], work: Path, parent: Path | None) -> Student:
    student = _from_parent(recipe, lessons, work, parent) if parent else _from_backbone(recipe, lessons, work)
    if recipe.head:
        student.model.append(FusionHead(student.model.get_embedding_dimension()))
    student.model.to(student.model.device)
    return student
