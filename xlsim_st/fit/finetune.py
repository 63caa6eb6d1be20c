"""Fine-tuning on a user's pairs, held near the model that it starts from."""

import hashlib
import random
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import normalize

from xlsim_st.fit import examples as data
from xlsim_st.fit.adapter_trainer import lesson_trainer
from xlsim_st.fit.examples import Example
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.lora import add_adapters, merge_adapters
from xlsim_st.fit.meaning_loss import LossWeights
from xlsim_st.fit.plan import deal, repeated
from xlsim_st.fit.thresholds import fit_verdict
from xlsim_st.models.calibration import Calibration
from xlsim_st.models.fingerprint import fingerprint, store_calibration, stored_calibration

_RANK, _RATE, _STEP_TOKENS, _SAVE_STEPS = 16, 5e-4, 1000, 10
_FEWEST_CHANGED = 20  # held-out false pairs, below which the thresholds would be fitted on noise


class Figures(NamedTuple):
    """On held-out pairs, in percent."""

    top1: float
    verdict: float | None  # balanced accuracy; None with too few false pairs


class Outcome(NamedTuple):
    before: Figures
    after: Figures
    trained: int
    held: int


def _vectors(model: Any, texts: Sequence[str], progress: str) -> np.ndarray:
    return normalize(embed_texts(model, texts, progress)).numpy()


def _measure(model: Any, held: Sequence[Example], start: Calibration) -> tuple[Figures, Calibration]:
    """Thresholds are fitted on the pairs that are scored, before training too, so the two compare fairly."""
    pairs = data.with_edits(held)
    zh, ug = np.split(_vectors(model, [x.zh for x in pairs] + [x.ug for x in pairs], "Measuring"), 2)
    labels = np.array([example.true for example in pairs])
    true = [example for example in pairs if example.true]
    known = {example[:2] for example in true}
    scores = zh[labels] @ ug[labels].T
    hits = [(x.zh, true[best].ug) in known for x, best in zip(true, scores.argmax(1), strict=True)]
    hits += [(true[best].zh, x.ug) in known for x, best in zip(true, scores.argmax(0), strict=True)]
    top1 = 100 * float(np.mean(hits))
    if (~labels).sum() < _FEWEST_CHANGED:
        return Figures(top1, None), start
    fitted = fit_verdict(start, zh, ug, labels, stretches=[start.meaning_weight])
    right = (fitted.verdicts(zh, ug) == "match") == labels
    return Figures(top1, 50 * float(right[labels].mean() + right[~labels].mean())), fitted


def _teacher(model: Any, lessons: Sequence[Lesson]) -> tuple[dict[str, int], torch.Tensor]:
    """Both sides of a true pair are held to the mean of where the starting model puts them."""
    texts = [x.text for lesson in lessons if not lesson.sentences[1].meaning for x in lesson.sentences[:2]]
    vectors = torch.from_numpy(_vectors(model, texts, "Reading the pairs"))
    return {text: at // 2 for at, text in enumerate(texts)}, normalize(vectors.unflatten(0, (-1, 2)).mean(1))


def finetune(
    model: Any,
    training: Sequence[Example],
    held: Sequence[Example],
    checkpoints: Path,
    epochs: float,
    seed: int,
) -> Outcome:
    """Train `model` in place and refit its thresholds. The same call again goes on from `checkpoints`."""
    lessons = data.lessons(training, held)
    identity = hashlib.sha256(repr((fingerprint(model), lessons, epochs, seed)).encode()).hexdigest()[:16]
    start = stored_calibration(model, "the model")
    before, _ = _measure(model, held, start)

    torch.manual_seed(seed)
    model.requires_grad_(False)
    add_adapters(model.transformers_model, _RANK)
    plan = deal(list(repeated(lessons, epochs, random.Random(seed))), model.tokenizer, _STEP_TOKENS)
    arguments = {
        "output_dir": str(checkpoints / identity),
        "learning_rate": _RATE,
        "seed": seed,
        "save_steps": _SAVE_STEPS,
        "logging_strategy": "no",
    }
    trainer = lesson_trainer(model, plan, _teacher(model, lessons), LossWeights(softmax=0), arguments)
    with redirect_stdout(sys.stderr):  # the trainer prints its summary
        trainer.train(resume_from_checkpoint=True)
    merge_adapters(model.transformers_model)
    model.requires_grad_(True)

    after, calibration = _measure(model, held, start)
    store_calibration(model, calibration)
    return Outcome(before, after, len(training), len(held))
