"""Trains a model's judge further on a user's pairs, and refits its threshold on those held out."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from tqdm import tqdm

from xlsim_st.fit.edits.clauses import as_a_question, without_a_clause
from xlsim_st.fit.edits.minimal import minimal_edits
from xlsim_st.fit.given import Example
from xlsim_st.fit.judge.cases import Case, Sample, crossed, samples, texts_of
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.fit.judge.trainer import Schedule, train
from xlsim_st.fit.judge.verdict import observed
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.judge.judge import doubts

_RATE = 2e-4
_MOST_TOKENS, _PARAGRAPH = 50_000, 200  # in all the pairs that are learnt from; in one that is not
_AT_ONCE = 100  # cases, whose raw states are large
_FALSE_ALARMS = 0.05
_TRUST = 100  # held-out pairs at which they have half the say in the threshold
_FURTHEST = 2.0  # log odds by which it may move, since a user's true pairs are not all true


def _chosen(examples: Sequence[Example], encoder: Encoder, seed: int) -> list[Example]:
    """Sentences, as the judge is given when it checks. False pairs and what mends them teach the most."""
    faulty = {text for example in examples if not example.true for text in example[:2]}
    shuffled = random.Random(seed).sample(list(examples), len(examples))
    shuffled.sort(key=lambda example: faulty.isdisjoint(example[:2]))
    counts = np.reshape(encoder.token_counts([text for each in shuffled for text in each[:2]]), (-1, 2)).sum(
        1
    )
    short = [example for example, count in zip(shuffled, counts, strict=True) if count <= _PARAGRAPH]
    return short[: sum(total <= _MOST_TOKENS for total in accumulate(counts[counts <= _PARAGRAPH]))]


def _cases(examples: Sequence[Example], held: Sequence[Example]) -> Iterator[Case]:
    kept_back = {text for example in held for text in example[:2]}
    for zh, ug, true in examples:
        if not true:
            yield Case(zh, ug, False)
            continue
        rng = random.Random(ug)
        edits = [(edit.zh, edit.ug) for edit in minimal_edits(zh, ug, rng)]
        edits += filter(None, [without_a_clause(zh, ug, rng), as_a_question(zh, ug)])
        edits = [*filter(kept_back.isdisjoint, edits)]
        yield from crossed((zh, ug), rng.sample(edits, min(len(edits), 1)))


def _samples(judge: JudgeFile, encoder: Encoder, cases: Sequence[Case]) -> Iterator[list[Sample]]:
    for start in tqdm(range(0, len(cases), _AT_ONCE), desc="Reading for the judge", delay=2, disable=None):
        some = cases[start : start + _AT_ONCE]
        with TemporaryDirectory() as folder, Readings(Path(folder), encoder, judge.layers) as readings:
            readings.fill([*texts_of(some), *(text for case in some for text in case.mended or ())])
            yield samples(some, readings, judge.weights)


def _doubts(judge: JudgeFile, encoder: Encoder, examples: Sequence[Example]) -> np.ndarray:
    lots = _samples(judge, encoder, [Case(*example) for example in examples])
    return np.concatenate([doubts(judge.weights, *observed(judge.weights, lot)) for lot in lots])


def matches(judge: JudgeFile, encoder: Encoder, examples: Sequence[Example]) -> np.ndarray:
    """Whether the judge passes each pair."""
    return _doubts(judge, encoder, examples) <= 0


def refit(
    judge: JudgeFile, encoder: Encoder, training: Sequence[Example], held: Sequence[Example], seed: int
) -> JudgeFile:
    """`encoder` is the judge's model after fine-tuning. Without `training`, only the threshold moves.

    It takes small steps, since edits by rule do not show the wrong names and roles that the judge knows.
    """
    if cases := [*_cases(_chosen(training, encoder, seed), held)]:
        lessons = [sample for lot in _samples(judge, encoder, cases) for sample in lot]
        start = {name: x for name, x in judge.weights.items() if not name.startswith(("space.", "verdict"))}
        judge = replace(
            judge, weights=judge.weights | train(start, lessons, Schedule(1, _RATE, 0, seed=seed))
        )
    odds = _doubts(judge, encoder, [example for example in held if example.true])
    # Easy pairs are no reason to cry wolf, so the threshold only ever rises.
    rise = np.clip(np.quantile(odds, 1 - _FALSE_ALARMS) * len(odds) / (len(odds) + _TRUST), 0, _FURTHEST)
    verdict = judge.weights["verdict"].copy()
    verdict[:, -1] -= rise
    return replace(judge, weights=judge.weights | {"verdict": verdict})
