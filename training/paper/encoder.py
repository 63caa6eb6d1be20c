"""One run of the paper's method, from the plugin's parts."""

import random
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import torch
from datasets import Dataset
from sentence_transformers import SentenceTransformer, SentenceTransformerTrainingArguments
from sentence_transformers.base.sampler import DefaultBatchSampler
from transformers import PrinterCallback, TrainerCallback

from training.paper.cells import BEST, Cell, Result
from training.paper.data import Splits
from training.paper.epochs import BestEpoch, group_order
from training.paper.readings import embed_sides, read_model
from training.paper.scales import Scale
from training.paper.tables import WHITENED
from training.paper.top_layers import States, TopLayers
from xlsim_st import FeaturePrefix, FloodingTrainer, FusionSoftmaxLoss, PenultimateMeanPooling


def build_encoder(cell: Cell, scale: Scale, backbone: str, states: States) -> SentenceTransformer:
    layer = {"last": -1, "penultimate": -2}[cell.layer]
    options: dict[str, Any] = {"max_seq_length": scale.max_length, **cell.switches}
    # The backbone is public, so no mirror needs the user's token.
    options |= {f"{part}_kwargs": {"token": False} for part in ("model", "processor", "config")}
    if scale.frozen_layers:
        first: FeaturePrefix = TopLayers(backbone, scale.frozen_layers, layer, scale.rank, states, **options)
    else:
        first = FeaturePrefix(backbone, **options)
    modules = [first, PenultimateMeanPooling(first.get_embedding_dimension(), layer)]
    return SentenceTransformer(modules=modules, device="cpu" if scale.frozen_layers else None)


class GroupedBatches(DefaultBatchSampler):
    """Shuffles whole groups, so that rows which share a sentence stay side by side."""

    def __init__(self, groups: Sequence[int], dataset: Dataset, **options: Any) -> None:
        super().__init__(dataset, **options)
        self.groups = groups

    def __iter__(self) -> Iterator[list[int]]:
        rows = group_order(self.groups, random.Random(f"{self.seed} {self.epoch}"))
        return (rows[at : at + self.batch_size] for at in range(0, len(rows), self.batch_size))


class _Trainer(FloodingTrainer):
    def add_model_card_callback(self, default_args_dict: dict[str, Any]) -> None:
        """No model is published from here, and a card's examples take long to make."""


class _AfterEachEpoch(TrainerCallback):
    def __init__(self, best: BestEpoch) -> None:
        self.best = best

    def on_epoch_end(self, *args: Any, **kwargs: Any) -> None:
        self.best.check()


def training_arguments(cell: Cell, scale: Scale, folder: str) -> SentenceTransformerTrainingArguments:
    rate = scale.backstitch[0] if cell.regulariser == "backstitch" else scale.learning_rate
    return SentenceTransformerTrainingArguments(
        folder,
        num_train_epochs=scale.epochs,
        per_device_train_batch_size=scale.batch_size,
        learning_rate=rate,
        learning_rate_mapping={r"\.classifier\.": scale.head_rate * rate / scale.learning_rate},
        weight_decay=scale.weight_decay,
        lr_scheduler_type="linear" if scale.falling_rate else "constant",
        warmup_steps=0.05 * scale.falling_rate,
        seed=cell.seed,
        use_cpu=bool(scale.frozen_layers),
        dataloader_pin_memory=False,
        logging_strategy="epoch",
        save_strategy="no",
        report_to=[],
        disable_tqdm=True,
    )


def run_encoder(cell: Cell, scale: Scale, model: SentenceTransformer, splits: Splits) -> Result:
    """Train `model`, leave it at its best epoch, and read it."""
    if cell.model == "uyghur_only":
        splits = {split: [row._replace(zh="") for row in rows] for split, rows in splits.items()}
    loss = FusionSoftmaxLoss(model, cell.head)

    def embed(texts: list[str]) -> torch.Tensor:
        return model.encode(texts, batch_size=64, convert_to_tensor=True, show_progress_bar=False)

    best = BestEpoch(model, lambda rows: loss.head.logits(*embed_sides(embed, rows)), splits["validation"])
    with tempfile.TemporaryDirectory() as folder:
        arguments = training_arguments(cell, scale, folder)
        if scale.grouped_batches:
            arguments.batch_sampler = partial(GroupedBatches, [row.group for row in splits["train"]])
        trainer = _Trainer(
            model,
            arguments,
            Dataset.from_list([row._asdict() for row in splits["train"]]).remove_columns("group"),
            loss=loss,
            callbacks=[_AfterEachEpoch(best)],
            flood_level=scale.flood_level if cell.regulariser == "flooding" else None,
            ascent_rate=scale.backstitch[1] if cell.regulariser == "backstitch" else None,
        )
        trainer.remove_callback(PrinterCallback)
        trainer.train()
    curves = best.finish([entry["loss"] for entry in trainer.state.log_history if "loss" in entry])
    return read_model(embed, loss.head, splits, cell in WHITENED, strongest=cell == BEST) | {"curves": curves}
