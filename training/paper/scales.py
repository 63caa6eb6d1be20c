"""How much of the paper's training a run does. The defaults are the paper's, where it gives one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    name: str
    backbone: str | None = "FacebookAI/xlm-roberta-base"  # None is a tiny random model
    training_pairs: int | None = None  # None is all of them
    held_out_pairs: int | None = None  # in validation, and again in test
    frozen_layers: int = 0  # with any, the embeddings are frozen too
    rank: int = 0  # with any, the other layers learn low-rank updates, without dropout
    batch_size: int = 4
    grouped_batches: bool = False  # a true pair and its false twin go in one batch
    epochs: int = 10
    learning_rate: float = 1e-5
    head_rate: float = 1e-5
    falling_rate: bool = False  # after a warm-up, in a line to 0
    weight_decay: float = 0.01
    max_length: int = 100
    flood_level: float = 0.1
    baseline_epochs: int = 10
    baseline_width: int = 128
    word_vector_size: int = 100
    probe_sentences: int = 500

    @property
    def backstitch(self) -> tuple[float, float]:
        """ε1 and ε2, in the paper's proportion to the plain rate."""
        return 2 * self.learning_rate, self.learning_rate / 10


SCALES = {
    scale.name: scale
    for scale in (
        Scale(
            "smoke",
            backbone=None,
            training_pairs=32,
            held_out_pairs=16,
            frozen_layers=1,
            batch_size=16,
            grouped_batches=True,
            epochs=2,
            learning_rate=1e-3,
            head_rate=1e-2,
            flood_level=0.9,
            baseline_epochs=2,
            baseline_width=8,
            word_vector_size=8,
            probe_sentences=20,
        ),
        Scale(
            "cpu",
            training_pairs=2000,
            held_out_pairs=600,
            frozen_layers=10,
            batch_size=32,
            grouped_batches=True,
            epochs=3,
            learning_rate=3e-4,
            head_rate=1e-3,
            flood_level=0.5,  # the loss of so short a run stays above a lower one
        ),
        Scale(
            "whole",
            frozen_layers=7,
            rank=32,
            batch_size=32,
            grouped_batches=True,
            epochs=2,
            learning_rate=1e-3,
            head_rate=1e-3,
            falling_rate=True,
            flood_level=0.3,
        ),
        Scale("paper"),
    )
}
