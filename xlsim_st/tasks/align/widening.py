"""Takes back into a group the sentences that the path left out beside it.

In the vector of a long sentence, one clause of many counts for little, so the path can leave out the short
sentence that translates it. The clause's own vector tells.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.sentence_path import Group
from xlsim_st.runtime.shards import SHARD
from xlsim_st.tasks.align.sentences import Sentences

_BREAK = re.compile(r"[，；：،؛]|[,;:](?!\d)")
_CLAUSES = 3  # the most that one sentence is compared with
_LEAST = 0.4  # cosine of a clause and its translation

Sides = tuple[Sentences, Sentences]


class _Option(NamedTuple):
    at: int  # the group's place
    wider: Group
    clause: str  # the start or the end of one side
    outside: str  # the sentence that the other side would gain there
    inside: str  # and the one that it has there now


def _edges(sentence: str, last: bool) -> list[str]:
    """The first clause, the first two, and so on, or the last."""
    cuts = [found.end() for found in _BREAK.finditer(sentence)]
    edges = (
        [sentence[cut:] for cut in cuts[-_CLAUSES:]] if last else [sentence[:cut] for cut in cuts[:_CLAUSES]]
    )
    return [edge.strip() for edge in edges if any(map(str.isalpha, edge))]


def _options(groups: Sequence[Group], at: int, sides: Sides) -> Iterator[_Option]:
    for side, (rows, facing) in enumerate((groups[at], groups[at][::-1])):
        own, other = sides[side].read, sides[1 - side].read
        low = groups[at - 1][side].stop if at else 0
        high = groups[at + 1][side].start if at + 1 < len(groups) else len(own)
        for end, more in (0, range(rows.start - 1, rows.stop)), (-1, range(rows.start, rows.stop + 1)):
            if low <= more.start and more.stop <= high:
                wider = (facing, more) if side else (more, facing)
                for clause in _edges(other[facing[end]], last=bool(end)):
                    yield _Option(at, wider, clause, own[more[end]], own[rows[end]])


def _likeness(options: Sequence[_Option], encoder: Encoder) -> Iterator[float]:
    """Of each clause to the sentence outside, or 0 where it is more like the one inside."""
    for chunk in (options[start : start + SHARD] for start in range(0, len(options), SHARD)):
        vectors = encoder([text for each in chunk for text in each[2:]]).reshape(len(chunk), 3, -1)
        outside, inside = np.einsum("ik,ijk->ji", vectors[:, 0], vectors[:, 1:])
        yield from (outside * (outside > inside)).tolist()


def widened(path: Sequence[Group], sides: Sides, encoder: Encoder) -> list[Group]:
    groups, growing = list(path), set(range(len(path)))
    while options := [option for at in sorted(growing) for option in _options(groups, at, sides)]:
        likeness, growing = np.fromiter(_likeness(options, encoder), float), set()
        for option in (options[n] for n in np.argsort(-likeness)[: np.count_nonzero(likeness > _LEAST)]):
            if option in _options(groups, option.at, sides):  # unless a better one has changed the groups
                groups[option.at] = option.wider
                growing.add(option.at)
    return groups
