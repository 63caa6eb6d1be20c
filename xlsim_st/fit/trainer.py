"""The stock trainer with the paper's two regularisers."""

from collections.abc import Callable
from typing import Any

import torch
from torch.optim.lr_scheduler import LambdaLR

from xlsim_st.fit.checkpoints import CheckpointingTrainer


class FloodingTrainer(CheckpointingTrainer):
    """A `SentenceTransformerTrainer` that can flood the loss or backstitch. With neither, it is plain.

    `flood_level` is b in |L - b| + b: below it, the step climbs. L is the loss of one batch over all
    processes, so with gradient accumulation each accumulated batch is flooded by itself.

    `ascent_rate` turns on the backstitch variant. Steps then alternate between a descent at ε1, which
    is `args.learning_rate`, and an ascent at ε2, which is this rate. The schedule scales both.

    When it both evaluates and saves, it ends on the best checkpoint: by `args.metric_for_best_model`,
    or else by the evaluator's primary metric, or else by the validation loss.
    """

    def __init__(
        self, *args: Any, flood_level: float | None = None, ascent_rate: float | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        if flood_level is not None and ascent_rate is not None:
            raise ValueError("expected flood_level or ascent_rate, got both")
        if flood_level is not None and flood_level < 0:
            raise ValueError(f"expected a flood_level of at least 0, got {flood_level}")
        if ascent_rate is not None and not 0 < ascent_rate < self.args.learning_rate:
            raise ValueError(f"expected 0 < ascent_rate < {self.args.learning_rate}, got {ascent_rate}")
        self.flood_level = flood_level
        self.ascent_rate = ascent_rate
        self._backstitched: LambdaLR | None = None
        strategy = self.args.eval_strategy
        together = strategy == "epoch" or (
            strategy == "steps" and self.args.save_steps == self.args.eval_steps
        )
        if together and strategy == self.args.save_strategy:
            self.args.load_best_model_at_end = True

    def _determine_best_metric(self, metrics: dict[str, float], trial: Any) -> bool:
        if self.args.load_best_model_at_end and self.args.metric_for_best_model is None:
            primary = getattr(self.evaluator, "primary_metric", None)
            self.args.metric_for_best_model = primary or ("evaluator" if self.evaluator else "loss")
            self.args.greater_is_better = getattr(self.evaluator, "greater_is_better", False)
        return bool(super()._determine_best_metric(metrics, trial))

    def compute_loss(
        self, model: Any, inputs: dict[str, Any], return_outputs: bool = False, **kwargs: Any
    ) -> Any:
        loss = super().compute_loss(model, inputs, return_outputs=return_outputs, **kwargs)
        if self.flood_level is None or return_outputs or not model.training:
            return loss
        # All processes climb or descend together, by the loss of the whole batch.
        below = self.accelerator.gather(loss.detach().reshape(1)).mean() < self.flood_level
        return torch.where(below, 2 * self.flood_level - loss, loss)

    def create_scheduler(
        self, num_training_steps: int, optimizer: torch.optim.Optimizer | None = None
    ) -> Any:
        schedule = super().create_scheduler(num_training_steps, optimizer)
        if self.ascent_rate is None or schedule is self._backstitched:
            return schedule
        if not isinstance(schedule, LambdaLR):
            raise ValueError(
                f"backstitch needs a schedule that is a function of the step, got {type(schedule)}"
            )
        ratio = self.ascent_rate / self.args.learning_rate
        schedule.lr_lambdas = [_backstitch(multiplier, ratio) for multiplier in schedule.lr_lambdas]
        self._backstitched = schedule
        return schedule


def _backstitch(multiplier: Callable[[int], float], ratio: float) -> Callable[[int], float]:
    """Make every second step climb. AdamW refuses a negative rate; a negated loss corrupts its moments."""
    return lambda step: multiplier(step) * (-ratio if step % 2 else 1)
