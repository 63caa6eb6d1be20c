"""Chooses pairs among neighbours by ratio margin (Artetxe and Schwenk, 2019), and by what the checks say."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from xlsim_st.runtime.neighbours import KEPT, Neighbours

CROWD = 4  # neighbours whose mean cosine a pair's is measured against

Link = tuple[int, int]  # a Chinese row and a Uyghur row


class _Candidates:
    """Every pair of which one row is a neighbour of the other, each once."""

    def __init__(self, neighbours: Neighbours) -> None:
        self._tables = forward, backward = neighbours
        codes = np.vstack(
            [
                np.arange(len(forward))[:, None] * len(backward) + forward["row"],
                backward["row"].astype(np.int64) * len(backward) + np.arange(len(backward))[:, None],
            ]
        )
        both = np.vstack(neighbours)
        filled = both["row"] >= 0
        distinct, first, numbers = np.unique(codes[filled], return_index=True, return_inverse=True)
        self.zh, self.ug = np.divmod(distinct, len(backward))
        self._cosines, self._near = both["cosine"][filled][first], both["cosine"]
        self._numbers = np.full(both.shape, len(distinct))  # of the pair at each place of the tables
        self._numbers[filled] = numbers

    def margins(self, refused: np.ndarray) -> np.ndarray:
        """A refused neighbour is no rival, so it leaves the crowd. Those past the last kept count as that."""
        staying = ~np.append(refused, False)[self._numbers]
        counted = staying & (staying.cumsum(axis=1) <= CROWD)
        missing = CROWD - counted.sum(axis=1)
        crowds = ((self._near * counted).sum(axis=1) + missing * self._near[:, KEPT - 1]) / CROWD
        return 2 * self._cosines / (crowds[self.zh] + crowds[len(self._tables.forward) + self.ug])

    def links(self, numbers: Iterable[int]) -> list[Link]:
        chosen = np.fromiter(numbers, np.int64)
        return list(zip(self.zh[chosen].tolist(), self.ug[chosen].tolist(), strict=True))

    def one_to_one(self, numbers: Sequence[int]) -> list[int]:
        """Those of the pairs whose rows no earlier one has taken."""
        kept, zh_taken, ug_taken = [], set(), set()
        for number, (zh, ug) in zip(numbers, self.links(numbers), strict=True):
            if zh not in zh_taken and ug not in ug_taken:
                kept.append(number)
                zh_taken.add(zh)
                ug_taken.add(ug)
        return kept


def choose(
    neighbours: Neighbours, threshold: float, passing: Callable[[list[Link]], list[bool]]
) -> list[Link]:
    """One-to-one pairs whose margin reaches `threshold`: those that pass, then refused ones of other rows.

    Pairs are taken by falling margin, and `passing` is asked of each only once it would be taken. A refusal
    frees both rows for their next candidates, so choosing and asking go on in turns until nothing is new.
    """
    candidates = _Candidates(neighbours)
    asked, refused = np.zeros((2, len(candidates.zh)), bool)
    while True:
        margins = candidates.margins(refused)
        ranked = np.flatnonzero(margins >= threshold)
        ranked = ranked[np.lexsort((-margins[ranked], refused[ranked]))]
        chosen = candidates.one_to_one(ranked.tolist())
        if not (new := [number for number in chosen if not asked[number]]):
            return candidates.links(chosen)
        asked[new], refused[new] = True, np.logical_not(passing(candidates.links(new)))
