"""Trains a model's judge further on a user's pairs, and refits its threshold on those held out."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import binom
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
from xlsim_st.runtime.judge.network import Weights

_RATE = 2e-4
_MOST_TOKENS, _PARAGRAPH = 50_000, 200  # in all the pairs that are learnt from; in one that is not
_AT_ONCE = 100  # cases, whose raw states are large
_FALSE_ALARMS, _SURE = 0.05, 0.9  # the rate to allow, and how sure to be that it is passed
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


def _lots(judge: JudgeFile, encoder: Encoder, cases: Sequence[Case]) -> Iterator[list[Sample]]:
    for start in tqdm(range(0, len(cases), _AT_ONCE), desc="Reading for the judge", delay=2, disable=None):
        some = cases[start : start + _AT_ONCE]
        with TemporaryDirectory() as folder, Readings(Path(folder), encoder, judge.layers) as readings:
            readings.fill(texts_of(some))
            yield samples(some, readings, judge.weights)


def _samples(judge: JudgeFile, encoder: Encoder, cases: Sequence[Case]) -> list[Sample]:
    return [sample for lot in _lots(judge, encoder, cases) for sample in lot]


def _doubts(weights: Weights, lot: Sequence[Sample]) -> np.ndarray:
    return doubts(weights, *observed(weights, lot))


def matches(judge: JudgeFile, encoder: Encoder, examples: Sequence[Example]) -> np.ndarray:
    """Whether the judge passes each pair."""
    lots = _lots(judge, encoder, [Case(*example) for example in examples])
    return np.concatenate([_doubts(judge.weights, lot) <= 0 for lot in lots])


def _rise(before: np.ndarray, after: np.ndarray) -> float:
    """How far to raise the threshold, by the doubts of true pairs before and after training.

    Edits by rule are easy, so training on them lowers every doubt, and real errors would pass. The threshold
    follows that drift, but never to where it surely flags too many of these pairs.
    """
    before, after = (np.sort(odds)[::-1] for odds in (before, after))
    drift = (after - before)[: len(after) // 4 + 1].mean()
    allowed = after[min(int(binom.ppf(_SURE, len(after), _FALSE_ALARMS)), len(after) - 1)]
    return float(np.clip(max(drift, allowed), -_FURTHEST, _FURTHEST))


def refit(
    judge: JudgeFile, encoder: Encoder, training: Sequence[Example], held: Sequence[Example], seed: int
) -> JudgeFile:
    """`encoder` is the judge's model after fine-tuning. Without `training`, only the threshold moves.

    It takes small steps, since edits by rule do not show the wrong names and roles that the judge knows.
    """
    weights = dict(judge.weights)
    if lessons := _samples(judge, encoder, [*_cases(_chosen(training, encoder, seed), held)]):
        start = {name: x for name, x in weights.items() if not name.startswith(("space.", "verdict"))}
        weights |= train(start, lessons, Schedule(1, _RATE, decay=0, seed=seed))
    checks = _samples(judge, encoder, [Case(*example) for example in held if example.true])
    weights["verdict"] = weights["verdict"].copy()
    weights["verdict"][..., -1] -= _rise(_doubts(judge.weights, checks), _doubts(weights, checks))
    return replace(judge, weights=weights)
