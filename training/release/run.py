"""One recipe's training, resumed where it stopped."""

import hashlib
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from training.release.adversarial import AdversarialTrainer
from training.release.curriculum import place
from training.release.imitation import ImitatingTrainer, Imitation
from training.release.recipe import Recipe
from training.release.rivals import Placed, with_rivals
from training.release.start import Student, first_model, tutored
from training.release.targets import public_teacher
from training.release.teacher import stored_vectors
from xlsim_st.fit.adapter_trainer import lesson_trainer
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.plan import deal
from xlsim_st.runtime.encoders import open_encoder

Groups = Mapping[str, Sequence[Lesson]]
_WARMUP = 20  # steps
_IMITATION_SAMPLE = 2000


def _optimizer(model: Any, recipe: Recipe) -> torch.optim.Optimizer:
    groups: dict[float, list[torch.Tensor]] = {}
    for name, weight in model.named_parameters():
        if weight.requires_grad:
            # A token is seen in few steps, so its row must move further in each.
            rate = recipe.learning_rate * (5 if name.endswith("word_embeddings.up") else 1)
            groups.setdefault(recipe.map_learning_rate if ".linear." in name else rate, []).append(weight)
    settings = [{"params": weights, "lr": rate} for rate, weights in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), weight_decay=0, fused=True)


def _round(student: Student, recipe: Recipe, placed: Sequence[Placed], before: Path, **options: Any) -> Path:
    """Each folder's name identifies weights: `before` those that it starts from, the result its own."""
    model = student.model
    model.transformers_model.encoder.shallow = recipe.shallow
    plan = deal(placed, model.tokenizer, recipe.step_tokens)[: recipe.steps]
    settings = replace(recipe, meaning_scale=1, next_round=None)
    identity = hashlib.sha256(repr((settings, plan, before.name)).encode())
    folder = before.with_name(identity.hexdigest()[:12])
    arguments = {
        "output_dir": str(folder),
        "learning_rate": recipe.learning_rate,
        "lr_scheduler_type": "constant_with_warmup" if recipe.steady else "linear",
        "warmup_steps": min(_WARMUP, len(plan) // 8),
        "seed": recipe.seed,
        "save_steps": 25,
        "logging_steps": 25,
    }
    options |= {
        "optimizers": (_optimizer(model, recipe), None),
        "flood_level": recipe.flood_level,
        "free": student.start.calibration.meaning_dimensions,
    }
    if recipe.ascent_ratio:
        options["ascent_rate"] = recipe.ascent_ratio * recipe.learning_rate
    if recipe.adversarial:
        options |= {"trainer_class": AdversarialTrainer, "push": recipe.adversarial}
    trainer = lesson_trainer(model, plan, student.teacher, recipe.loss, arguments, **options)
    trainer.train(resume_from_checkpoint=True)
    return folder


def _mined(
    placed: Sequence[Placed], wanted: set[Lesson], embed: Callable[[list[str]], torch.Tensor]
) -> list[Placed]:
    chosen, others = ([item for item in placed if (item[1] in wanted) == x] for x in (True, False))
    texts = [lesson.sentences[1].text for _, lesson in chosen]
    return [*others, *(with_rivals(chosen, embed(texts)) if chosen else ())]


def delta_path(out: Path, name: str) -> Path:
    return out / f"{name}.safetensors"


def _digest(delta: Path | None) -> str:
    return hashlib.sha256(delta.read_bytes() if delta else b"").hexdigest()[:12]


def _tutored_round(
    student: Student, recipe: Recipe, placed: Sequence[Placed], before: Path, tutor: Path, work: Path
) -> tuple[Student, Path]:
    lessons = [lesson for _, lesson in placed]
    ours, theirs = zip(*recipe.imitated, strict=True)
    with Readings(work / "teacher", open_encoder(tutor), theirs) as readings:
        student = tutored(student, readings, lessons, before)
        sample = random.Random(0).sample(lessons, min(len(lessons), _IMITATION_SAMPLE))
        imitation = Imitation(student.model, ours, readings, sample)
        before = before.with_name(before.name + _digest(tutor))
        return student, _round(
            student, recipe, placed, before, trainer_class=ImitatingTrainer, imitation=imitation
        )


def train(recipe: Recipe, groups: Groups, work: Path, out: Path) -> Student:
    """The trained model, with its adapters still apart from its weights. `out` has earlier deltas.

    The teacher finds the first round's rivals, and the model itself those of later rounds.
    """
    parent = delta_path(out, recipe.parent) if recipe.parent else None
    placed = place(groups, recipe.passes, recipe.scale, recipe.seed)
    first = [lesson for _, lesson in placed]
    student = first_model(recipe, first, work, parent)
    model, _, (rows, bank) = student
    wanted = {lesson for name in recipe.mined for lesson in groups.get(name, ())}
    folder = work / recipe.name / _digest(parent)
    drawn = [item for item in placed if item[0] < recipe.drawn]
    folder = _round(student, recipe, _mined(drawn, wanted, lambda x: bank[[rows[t] for t in x]]), folder)
    known = set(first)
    taught = {name: [lesson for lesson in group if lesson in known] for name, group in groups.items()}
    for number, later in enumerate(recipe.rounds[1:], 1):
        source = groups if later.new_lessons else taught
        placed = place(source, later.passes, later.scale, recipe.seed + number)
        own = partial(stored_vectors, folder, load=lambda: model)
        placed = _mined(placed, wanted, own)
        if later.tutor:
            tutor = delta_path(out, later.tutor)
            student, folder = _tutored_round(student, later, placed, folder, tutor, work)
        else:
            if later.new_lessons:
                lessons = [lesson for _, lesson in placed]
                student = student._replace(teacher=public_teacher(recipe, first, work, lessons))
            folder = _round(student, later, placed, folder)
    return student
