"""Keeping the best epoch, and a plain loop for the models that are no sentence-transformers pair model."""

import random
from collections.abc import Callable, Sequence

import torch
from torch.nn.functional import cross_entropy

from training.paper.data import Row, Splits
from xlsim_st.fit.evaluator import PairMetrics

Classify = Callable[[Sequence[Row]], torch.Tensor]


def labels_of(rows: Sequence[Row]) -> torch.Tensor:
    return torch.tensor([row.label for row in rows])


def trained_weights(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: p.detach().to("cpu", copy=True) for name, p in model.named_parameters() if p.requires_grad}


class BestEpoch:
    """Holds the weights with the best validation macro F1, in memory, since a checkpoint is a gigabyte."""

    def __init__(self, model: torch.nn.Module, classify: Classify, rows: Sequence[Row]) -> None:
        self.model, self.classify, self.rows = model, classify, rows
        self.losses: list[float] = []
        self.scores: list[float] = []
        self.weights: dict[str, torch.Tensor] = {}

    @torch.no_grad()
    def check(self) -> None:
        self.model.eval()
        logits, labels = self.classify(self.rows).cpu(), labels_of(self.rows)
        score = PairMetrics().compute(predictions=logits.argmax(1).tolist(), references=labels.tolist())
        if score["macro_f1"] > max(self.scores, default=-1):
            self.weights = trained_weights(self.model)
        self.scores.append(score["macro_f1"])
        self.losses.append(cross_entropy(logits, labels).item())

    def finish(self, training_losses: list[float]) -> dict[str, list[float]]:
        """Go back to the best epoch, and return the curves."""
        self.model.eval().load_state_dict(self.weights, strict=False)
        return {"training": training_losses, "validation": self.losses, "macro_f1": self.scores}


def in_batches(classify: Classify) -> Classify:
    return lambda rows: torch.cat([classify(rows[at : at + 64]) for at in range(0, len(rows), 64)])


def group_order(groups: Sequence[int], rng: random.Random) -> list[int]:
    """Row numbers, shuffled so that the rows of each group stay side by side."""
    place = {group: rng.random() for group in groups}
    return sorted(range(len(groups)), key=lambda row: place[groups[row]])


def train_plainly(
    model: torch.nn.Module,
    classify: Classify,
    splits: Splits,
    optimizer: torch.optim.Optimizer,
    epochs: int,
    batch_size: int,
    grouped: bool,
) -> dict[str, list[float]]:
    best, losses = BestEpoch(model, in_batches(classify), splits["validation"]), []
    groups = [row.group if grouped else at for at, row in enumerate(splits["train"])]
    rng = random.Random(random.random())
    for _ in range(epochs):
        model.train()
        rows, total = [splits["train"][at] for at in group_order(groups, rng)], 0.0
        for at in range(0, len(rows), batch_size):
            batch = rows[at : at + batch_size]
            loss = cross_entropy(logits := classify(batch), labels_of(batch).to(logits.device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            total += loss.item() * len(batch)
        losses.append(total / len(rows))
        best.check()
    return best.finish(losses)
