"""Trains a model's judge further on a user's pairs, and refits its threshold on those held out."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from xlsim_st.fit.edits.clauses import as_a_question, without_a_clause
from xlsim_st.fit.edits.minimal import minimal_edits
from xlsim_st.fit.examples import Example
from xlsim_st.fit.judge.cases import Case, crossed, samples, texts_of
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.judge.trainer import Schedule, train
from xlsim_st.fit.judge.verdict import observed
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.judge.judge import doubts

_MOST_PAIRS, _RATE = 1000, 2e-4
_FALSE_ALARMS = 0.05
_TRUST = 100  # held-out pairs at which they have half the say in the threshold


def _cases(examples: Sequence[Example]) -> Iterator[Case]:
    for zh, ug, true in examples:
        if not true:
            yield Case(zh, ug, False)
            continue
        rng = random.Random(ug)
        edits = [(edit.zh, edit.ug) for edit in minimal_edits(zh, ug, rng)]
        edits += filter(None, [without_a_clause(zh, ug, rng), as_a_question(zh, ug)])
        yield from crossed((zh, ug), rng.sample(edits, min(len(edits), 1)))


def refit(
    judge: JudgeFile, encoder: Encoder, training: Sequence[Example], held: Sequence[Example], work: Path, seed: int
) -> JudgeFile:
    """`encoder` is the judge's model after fine-tuning. Without `training`, only the threshold moves.

    It takes small steps, since edits by rule do not show the wrong names and roles that the judge knows.
    """
    chosen = random.Random(seed).sample(list(training), min(len(training), _MOST_PAIRS))
    lessons, checks = list(_cases(chosen)), [Case(*example) for example in held if example.true]
    fixed = {name: x for name, x in judge.weights.items() if name.startswith(("space.", "verdict"))}
    weights = {name: x for name, x in judge.weights.items() if name not in fixed}
    with Readings(work, encoder, judge.layers) as readings:
        readings.fill(texts_of([*lessons, *checks]))
        if lessons:
            weights = train(weights, samples(lessons, readings, fixed), Schedule(1, _RATE, decay=0, seed=seed))
        odds = doubts(fixed, *observed(weights, samples(checks, readings, fixed)))
    # Easy pairs are no reason to cry wolf, so the threshold only ever rises.
    rise = max(float(np.quantile(odds, 1 - _FALSE_ALARMS)), 0) * len(odds) / (len(odds) + _TRUST)
    verdict = fixed["verdict"] - np.array([0, 0, rise], dtype=np.float32)
    return JudgeFile(encoder.fingerprint, judge.layers, weights | fixed | {"verdict": verdict})
