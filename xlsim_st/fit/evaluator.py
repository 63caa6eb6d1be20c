"""Precision, recall and F1 on labelled pairs."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

import datasets
import evaluate
import numpy as np
import torch
from sentence_transformers.base.evaluation import BaseEvaluator

from xlsim_st.fit.softmax_loss import find_head

METRICS = ("precision", "recall", "f1", "macro_precision", "macro_recall", "macro_f1", "accuracy")


def scores_from_counts(tn: Any, fp: Any, fn: Any, tp: Any) -> dict[str, Any]:
    """METRICS from a confusion matrix, or from arrays of them. A ratio with nothing to count is 0."""

    def one_class(hits: Any, false: Any, missed: Any) -> list[Any]:
        ratios = [(hits, hits + false), (hits, hits + missed), (2 * hits, 2 * hits + false + missed)]
        return [part / np.maximum(whole, 1) for part, whole in ratios]

    similar, dissimilar = one_class(tp, fp, fn), one_class(tn, fn, fp)
    macro = [(a + b) / 2 for a, b in zip(similar, dissimilar, strict=True)]
    return dict(zip(METRICS, [*similar, *macro, (tp + tn) / np.maximum(tn + fp + fn + tp, 1)], strict=True))


class PairMetrics(evaluate.Metric):
    """METRICS as a local metric, since `evaluate.load` needs the Hub. Label 1 is the positive class."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"keep_in_memory": True, "experiment_id": uuid4().hex} | kwargs)

    def _info(self) -> evaluate.MetricInfo:
        columns = datasets.Features({name: datasets.Value("int8") for name in ("predictions", "references")})
        return evaluate.MetricInfo("Binary and macro precision, recall and F1", "", columns)

    def _compute(self, predictions: Sequence[int], references: Sequence[int]) -> dict[str, float]:
        counts = np.bincount(2 * np.array(references) + np.array(predictions), minlength=4)
        return {name: float(value) for name, value in scores_from_counts(*counts).items()}


def best_threshold(scores: np.ndarray, labels: np.ndarray) -> float:
    """The threshold with the best macro F1, halfway between two neighbouring scores."""
    distinct = np.unique(scores).astype(np.float64)
    cuts = np.append(distinct[0] - 1e-6, (distinct[:-1] + distinct[1:]) / 2)
    tn, fn = (np.searchsorted(np.sort(scores[labels == label]), cuts) for label in (0, 1))
    quality = scores_from_counts(tn, (labels == 0).sum() - tn, fn, (labels == 1).sum() - fn)["macro_f1"]
    return float(cuts[quality.argmax()])


class PairEvaluator(BaseEvaluator):
    """Scores a model on pairs labelled 1 (similar) or 0. The primary metric is macro F1.

    `by` is "head" (the classifier of `FusionSoftmaxLoss`) or "cosine"; by default the head, where the model
    has one. A cosine of at least `threshold` is similar. Without one, the threshold that is best on these
    very pairs is used and reported: right for validation, flattering for a test.
    """

    def __init__(
        self,
        first: Sequence[str],
        second: Sequence[str],
        labels: Sequence[int],
        *,
        by: str | None = None,
        threshold: float | None = None,
        name: str = "",
        batch_size: int = 32,
    ) -> None:
        super().__init__()
        self.first, self.second, self.labels = list(first), list(second), np.array(list(labels))
        sizes = [len(self.first), len(self.second), len(self.labels)]
        if len(set(sizes)) != 1 or not sizes[0]:
            raise ValueError(f"expected as many sentences on each side as labels, and some, got {sizes}")
        if strange := set(self.labels.tolist()) - {0, 1}:
            raise ValueError(f"expected labels 0 and 1, got {strange.pop()!r}")
        if by not in (None, "head", "cosine") or (by == "head" and threshold is not None):
            raise ValueError(f"expected by='head', or by='cosine' with any threshold, got {by!r}")
        self.by = by if threshold is None else "cosine"
        self.threshold, self.name, self.batch_size = threshold, name, batch_size
        self.primary_metric = "macro_f1"

    @torch.no_grad()
    def __call__(
        self, model: Any, output_path: str | None = None, epoch: int = -1, steps: int = -1
    ) -> dict[str, float]:
        head = None if self.by == "cosine" else find_head(model)
        if head is None and self.by == "head":
            raise ValueError("by='head' needs a model that was trained with FusionSoftmaxLoss")
        rows = {text: row for row, text in enumerate(dict.fromkeys(self.first + self.second))}
        vectors = model.encode(list(rows), batch_size=self.batch_size, convert_to_tensor=True)
        u, v = (vectors[[rows[text] for text in side]] for side in (self.first, self.second))
        chosen = {}
        if head is None:
            cosines = torch.cosine_similarity(u.double(), v.double()).cpu().numpy()
            threshold = best_threshold(cosines, self.labels) if self.threshold is None else self.threshold
            predictions, chosen = cosines >= threshold, {"threshold": threshold}
        else:
            predictions = head.logits(u, v).argmax(1).cpu().numpy()
        scores = PairMetrics().compute(
            predictions=predictions.astype(int), references=self.labels.astype(int)
        )
        metrics = self.prefix_name_to_metrics(scores | chosen, self.name)
        self.store_metrics_in_model_card_data(model, metrics, epoch, steps)
        return metrics
