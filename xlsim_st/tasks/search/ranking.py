"""The best rows for a query, by their cosine and by the words that they share with it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xlsim_st.store import words
from xlsim_st.store.rows import Rows
from xlsim_st.store.vectors import Vectors
from xlsim_st.tasks.search.weights import RIVALS, Weights
from xlsim_st.text.search_terms import Terms

_COMMON = 1000  # parts; a term that more of them hold counts for nothing, which bounds a search's cost
_MAX_TERMS = 128
_NAME = 8  # words that weigh as much as one; a name in passing says less than a name alone
_SHORTLIST, _BY_WORDS = 2000, 300  # vectors of a large index that are compared in full


class Candidates(NamedTuple):
    """Parts, in the order of their labels."""

    labels: np.ndarray
    rows: np.ndarray
    cosines: np.ndarray
    words: np.ndarray  # from 0 to 1: how many of the query's words it has, and how rare they are
    names: np.ndarray


class Ranked(NamedTuple):
    label: int
    cosine: float
    is_close: bool


def _shares(rows: Rows, vectors: Vectors, terms: Sequence[str], among: float) -> np.ndarray:
    shares = np.zeros(len(vectors.labels), np.float32)
    total = np.count_nonzero(vectors.alive) + 1
    for term in terms:
        if 0 < len(labels := words.holding(rows.database, term, _COMMON)) < _COMMON:
            shares[vectors.slots(labels)] += math.log(total / len(labels)) / math.log(total) / among
    return shares


def candidates(
    rows: Rows, vectors: Vectors, query: np.ndarray, terms: Terms, allowed: np.ndarray, top: int
) -> Candidates:
    spoken, names = (each[:_MAX_TERMS] for each in terms)
    by_words = _shares(rows, vectors, spoken, len(spoken))
    by_names = _shares(rows, vectors, names, len(names) + len(spoken) / _NAME)
    count = max(_SHORTLIST, 20 * top)
    slots = vectors.promising(query, allowed, count)
    while (
        len(slots) == count and np.count_nonzero(np.diff(vectors.rows[slots])) < top - 1
    ):  # long texts took all the room
        slots = vectors.promising(query, allowed, count := 4 * count)
    if len(slots) < np.count_nonzero(allowed):
        sharing = np.flatnonzero(((shares := by_words + by_names) > 0) & allowed)
        chosen = np.zeros_like(allowed)
        chosen[slots] = chosen[sharing[np.argsort(-shares[sharing], kind="stable")[:_BY_WORDS]]] = True
        slots = np.flatnonzero(chosen)
    cosines = vectors.cosines(query, slots).clip(-1, 1)
    return Candidates(vectors.labels[slots], vectors.rows[slots], cosines, by_words[slots], by_names[slots])


def best(rows: np.ndarray, merits: np.ndarray, count: int) -> list[int]:
    """The places of the best parts of the `count` best rows. Of equals, the earlier comes first."""
    if not len(rows):
        return []
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    ends, of_rows = np.append(starts[1:], len(rows)), np.maximum.reduceat(merits, starts)
    worst = np.partition(of_rows, -count)[-count] if count < len(of_rows) else -np.inf
    good = np.flatnonzero((of_rows >= worst) & (of_rows > -np.inf))
    chosen = good[np.argsort(-of_rows[good], kind="stable")[:count]]
    return [int(starts[at] + merits[starts[at] : ends[at]].argmax()) for at in chosen]


def merits(found: Candidates, weights: Weights) -> np.ndarray:
    return (found.cosines + weights.words * found.words + weights.names * found.names).round(5)


def rivals(found: Candidates, merit: np.ndarray) -> np.ndarray:
    return merit[best(found.rows, merit, RIVALS + 1)[1:]]


def ranked(found: Candidates, weights: Weights, top: int, min_score: float | None) -> list[Ranked]:
    merit, scores = merits(found, weights), found.cosines.astype(float).round(4)
    bar = weights.bar(rivals(found, merit))
    if min_score is not None:
        merit[scores < min_score] = -np.inf
    chosen = best(found.rows, merit, top)
    return [Ranked(int(found.labels[at]), float(scores[at]), bool(merit[at] >= bar)) for at in chosen]
