"""Trains a model's adapters through a fixed plan of lessons."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from safetensors.torch import load_file, save_file
from sentence_transformers import SentenceTransformerTrainingArguments
from torch.utils.data import BatchSampler, SequentialSampler

from xlsim_st.fit.lessons import Lesson, LessonCollator
from xlsim_st.fit.meaning_loss import LossWeights, MeaningLoss
from xlsim_st.fit.trainer import FloodingTrainer

_WEIGHTS = "trained.safetensors"


class AdapterTrainer(FloodingTrainer):
    """A checkpoint holds only the weights being trained, so the model must be rebuilt alike to resume."""

    def _trained(self) -> dict[str, torch.Tensor]:
        return {name: weight.data for name, weight in self.model.named_parameters() if weight.requires_grad}

    def _save(self, output_dir: str | None = None, state_dict: Any = None) -> None:
        output_dir = output_dir or self.args.output_dir
        Path(output_dir).mkdir(parents=True, exist_ok=True)
        save_file(
            {name: weight.contiguous() for name, weight in self._trained().items()},
            Path(output_dir, _WEIGHTS),
        )

    def _load_from_checkpoint(self, checkpoint_path: str) -> None:
        stored = load_file(Path(checkpoint_path, _WEIGHTS))
        for name, weight in self._trained().items():
            weight.copy_(stored[name])

    def add_model_card_callback(self, default_args_dict: dict[str, Any]) -> None:
        """No card: its examples would copy training sentences, which may be a user's, into the model."""


def _in_order(dataset: Dataset, batch_size: int, drop_last: bool, **_: Any) -> BatchSampler:
    return BatchSampler(SequentialSampler(dataset), batch_size, drop_last)


def lesson_trainer(
    model: Any,
    plan: Sequence[Sequence[Lesson]],
    teacher: tuple[Mapping[str, int], torch.Tensor],
    weights: LossWeights,
    arguments: Mapping[str, Any],
    trainer_class: type[AdapterTrainer] = AdapterTrainer,
    free: Sequence[int] = (),
    **options: Any,
) -> AdapterTrainer:
    """A trainer that takes each entry of `plan` as one step.

    `teacher` is a bank of unit vectors and the row in it of each sentence that is held in place.
    """
    rows, bank = teacher
    for layer in model.modules():
        if isinstance(layer, torch.nn.Dropout):
            layer.p = 0.0  # on a CPU, drawing the masks takes a large share of a step
    defaults = {
        "per_device_train_batch_size": 1,
        "batch_sampler": _in_order,
        "num_train_epochs": 1,
        "warmup_steps": 0.04,
        "adam_beta2": 0.98,
        "save_total_limit": 1,
        "report_to": "none",
        "use_cpu": model.device.type == "cpu",
        "dataloader_pin_memory": False,
        "ddp_find_unused_parameters": False,
        "ddp_broadcast_buffers": False,
    }
    return trainer_class(
        model=model,
        args=SentenceTransformerTrainingArguments(**defaults | dict(arguments)),
        train_dataset=Dataset.from_dict({"step": range(len(plan))}),
        data_collator=LessonCollator(plan, model.preprocess, rows),
        loss=MeaningLoss(model, bank, weights, free),
        **options,
    )
