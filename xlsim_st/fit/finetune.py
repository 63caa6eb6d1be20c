"""Fine-tuning on a user's pairs, held near the model that it starts from."""

import hashlib
import random
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import normalize

from xlsim_st.fit.adapter_trainer import lesson_trainer
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.lessons import Lesson
from xlsim_st.fit.lora import add_adapters, merge_adapters
from xlsim_st.fit.meaning_loss import LossWeights
from xlsim_st.fit.plan import deal, repeated
from xlsim_st.models.fingerprint import fingerprint

_RANK, _RATE, _STEP_TOKENS, _SAVE_STEPS = 16, 5e-4, 1000, 10


def _teacher(model: Any, lessons: Sequence[Lesson]) -> tuple[dict[str, int], torch.Tensor]:
    """Both sides of a true pair are held to the mean of where the starting model puts them."""
    texts = [x.text for lesson in lessons if not lesson.sentences[1].meaning for x in lesson.sentences[:2]]
    vectors = normalize(embed_texts(model, texts, "Reading the pairs"))
    return {text: at // 2 for at, text in enumerate(texts)}, normalize(vectors.unflatten(0, (-1, 2)).mean(1))


def finetune(model: Any, lessons: Sequence[Lesson], checkpoints: Path, epochs: float, seed: int) -> None:
    """Train `model` in place. The same call again goes on from `checkpoints`."""
    identity = hashlib.sha256(repr((fingerprint(model), lessons, epochs, seed)).encode()).hexdigest()[:16]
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
