"""One recipe's training, resumed where it stopped."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from training.release.adversarial import AdversarialTrainer
from training.release.curriculum import place
from training.release.recipe import Recipe
from training.release.start import first_model
from training.release.targets import Teacher
from xlsim_st.fit.adapter_trainer import lesson_trainer
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.plan import deal
from xlsim_st.models.delta import Delta

Groups = Mapping[str, Sequence[Lesson]]


def _optimizer(model: Any, recipe: Recipe) -> torch.optim.Optimizer:
    groups: dict[float, list[torch.Tensor]] = {}
    for name, weight in model.named_parameters():
        if weight.requires_grad:
            # A token is seen in few steps, so its row must move further in each.
            rate = recipe.learning_rate * (5 if name.endswith("word_embeddings.up") else 1)
            groups.setdefault(recipe.map_learning_rate if ".linear." in name else rate, []).append(weight)
    settings = [{"params": weights, "lr": rate} for rate, weights in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), weight_decay=0, fused=True)


def _round(
    model: Any,
    teacher: Teacher,
    free: Sequence[int],
    recipe: Recipe,
    groups: Groups,
    work: Path,
    start: bytes,
) -> bytes:
    """`start` identifies the weights before the round, and the result those after it."""
    plan = deal(place(groups, recipe.passes, recipe.scale, recipe.seed), model.tokenizer, recipe.step_tokens)
    settings = replace(recipe, meaning_scale=1, second_round=None)
    identity = hashlib.sha256(repr((settings, plan)).encode() + start)
    arguments = {
        "output_dir": str(work / recipe.name / identity.hexdigest()[:12]),
        "learning_rate": recipe.learning_rate,
        "seed": recipe.seed,
        "save_steps": 50,
        "logging_steps": 25,
    }
    options: dict[str, Any] = {
        "optimizers": (_optimizer(model, recipe), None),
        "flood_level": recipe.flood_level,
        "free": free,
    }
    if recipe.ascent_ratio:
        options["ascent_rate"] = recipe.ascent_ratio * recipe.learning_rate
    if recipe.adversarial:
        options |= {"trainer_class": AdversarialTrainer, "push": recipe.adversarial}
    lesson_trainer(model, plan, teacher, recipe.loss, arguments, **options).train(resume_from_checkpoint=True)
    return identity.digest()


def train(recipe: Recipe, groups: Groups, work: Path, parent: Path | None) -> Any:
    """The trained model, with its adapters still apart from its weights."""
    groups = {name: lessons[:: recipe.thinning] for name, lessons in groups.items()}
    placed = place(groups, recipe.passes, recipe.scale, recipe.seed)
    taught = [lesson for _, lesson in placed] if parent else [x for group in groups.values() for x in group]
    model, teacher = first_model(recipe, taught, work, parent)
    free = Delta.load(parent).calibration.meaning_dimensions if parent else ()
    start = _round(model, teacher, free, recipe, groups, work, parent.read_bytes() if parent else b"")
    if recipe.second_round:
        _round(model, teacher, free, replace(recipe.second_round, seed=recipe.seed + 1), groups, work, start)
    return model
