"""How well mining and alignment recover pairs that are known."""

import random
from collections.abc import Sequence

from xlsim_st.encoder import Encoder
from xlsim_st.tasks.mine import ranked_pairs

HIDDEN = 500
SIDE = 1250


def _scores(right: int, found: int, true: int) -> dict[str, float]:
    return {
        "f1": 200 * right / max(found + true, 1),
        "precision": 100 * right / max(found, 1),
        "recall": 100 * right / max(true, 1),
    }


def mining(
    encoder: Encoder, pool: Sequence[tuple[str, str]], threshold: float | None = None, seed: int = 0
) -> dict[str, float]:
    """Hide 500 true pairs among 1,250 strings a side, and mine them.

    Returns `f1`, `precision` and `recall` in percent at `threshold` (by default the model's), with
    `best_f1` and `best_threshold`. The margins depend on the encoder's `related`, so fit that first.
    """
    if len(pool) < 2 * SIDE - HIDDEN:
        raise ValueError(f"expected at least {2 * SIDE - HIDDEN} pairs, got {len(pool)}")
    threshold = encoder.calibration.margin if threshold is None else threshold
    rng = random.Random(seed)
    drawn = rng.sample(list(pool), 2 * SIDE - HIDDEN)
    true = set(drawn[:HIDDEN])
    zh = [text for text, _ in drawn[:SIDE]]
    ug = rng.sample([text for _, text in drawn[:HIDDEN] + drawn[SIDE:]], SIDE)
    right = 0
    given, best, best_threshold = _scores(0, 0, HIDDEN), 0.0, threshold
    for found, (margin, pair) in enumerate(ranked_pairs(zh, ug, encoder, threshold=0), 1):
        right += (pair.zh, pair.ug) in true
        scores = _scores(right, found, HIDDEN)
        if margin >= threshold:
            given = scores
        if scores["f1"] > best:
            best, best_threshold = scores["f1"], margin
    return given | {"threshold": threshold, "best_f1": best, "best_threshold": best_threshold}
