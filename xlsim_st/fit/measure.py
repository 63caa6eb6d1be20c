"""How well a model's vectors do on a user's held-out pairs, and the thresholds that suit those."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from torch.nn.functional import normalize

from xlsim_st.fit.examples import with_edits
from xlsim_st.fit.forward import embed_texts
from xlsim_st.fit.given import Example
from xlsim_st.fit.thresholds import fit_verdict
from xlsim_st.models.calibration import Calibration

FEWEST_FALSE = 20  # false or edited pairs, below which the thresholds would be fitted on noise


class Figures(NamedTuple):
    """In percent. None where there is nothing to measure."""

    top1: float
    passed: float | None = None  # of true pairs
    caught: float | None = None  # of false and edited ones

    def with_verdicts(self, examples: Sequence[Example], matches: np.ndarray) -> "Figures":
        true = np.array([example.true for example in examples])
        passed, caught = (100 * float(x.mean()) if len(x) else None for x in (matches[true], ~matches[~true]))
        return Figures(self.top1, passed, caught)


def measure(model: Any, held: Sequence[Example], start: Calibration) -> tuple[Figures, Calibration | None]:
    """Thresholds are fitted on the pairs that are scored, before training too, so the two compare fairly."""
    pairs = with_edits(held)
    texts = [x.zh for x in pairs] + [x.ug for x in pairs]
    zh, ug = np.split(normalize(embed_texts(model, texts, "Measuring")).numpy(), 2)
    labels = np.array([example.true for example in pairs])
    true = [example for example in pairs if example.true]
    known = {example[:2] for example in true}
    scores = zh[labels] @ ug[labels].T
    hits = [(x.zh, true[best].ug) in known for x, best in zip(true, scores.argmax(1), strict=True)]
    hits += [(true[best].zh, x.ug) in known for x, best in zip(true, scores.argmax(0), strict=True)]
    figures = Figures(100 * float(np.mean(hits)))
    if (~labels).sum() < FEWEST_FALSE:
        return figures, None
    fitted = fit_verdict(start, zh, ug, labels, stretches=[start.meaning_weight])
    return figures.with_verdicts(pairs, fitted.verdicts(zh, ug) == "match"), fitted
