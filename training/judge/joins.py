"""Joins two short sentences into one, so that either can be dropped, added or exchanged."""

import random
from collections.abc import Iterator, Sequence

from xlsim_st.fit.judge.cases import Texts

_JOINTS = [
    ("，", "، "),
    ("，", "، "),
    ("，", " ۋە "),
    ("，", " ھەمدە "),
    ("，而且", " ھەمدە "),
    ("，", "، يەنە "),
]
_LONGEST, _LONGEST_ADDED, _TRIED = 22, 12, 150


def _joined(one: Texts, other: Texts, joint: Texts) -> Texts:
    return f"{one[0][:-1]}{joint[0]}{other[0]}", f"{one[1][:-1]}{joint[1]}{other[1]}"


def joins(pairs: Sequence[Texts], count: int) -> Iterator[tuple[Texts, Texts]]:
    """A pair and an edit of it. An added clause shares characters with the rest, as a real one does."""
    rng = random.Random(0)
    whole = [(zh, ug) for zh, ug in pairs if zh.endswith("。") and ug.endswith(".") and len(zh) <= _LONGEST]
    short = [pair for pair in whole if len(pair[0]) <= _LONGEST_ADDED and "，" not in pair[0]]
    for number, pair in enumerate(rng.sample(whole, min(count, len(whole)))):
        shared = {
            each: len(set(each[0]) & set(pair[0])) for each in rng.sample(short, min(_TRIED, len(short)))
        }
        near = sorted((each for each in shared if shared[each] <= len(each[0]) / 2), key=shared.__getitem__)
        joint, first = rng.choice(_JOINTS), rng.random() < 0.3
        longer = [_joined(each, pair, joint) if first else _joined(pair, each, joint) for each in near[-2:]]
        if len(longer) == 2:
            yield pair if number % 5 else longer[0], longer[1]
