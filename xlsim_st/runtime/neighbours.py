"""Each row's nearest rows in another set of vectors, found for both sets at once.

Small sets are compared whole. In large ones some rows serve as pivots, every row joins the cells of its
nearest pivots, and only rows that share a cell are compared. Two translations have much the same nearest
pivots, and the work grows as the size to the power 1.5.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import faiss
import numpy as np

from xlsim_st.runtime.shards import Shards

KEPT = 8  # neighbours of a row
EXACT_LIMIT = 2**30  # comparisons: about 32,000 rows a side
CELLS = 20  # that a row joins
_TILE = 2048  # rows a side that are compared at a time
_PIECE = 2**29  # comparisons in one shard
NEIGHBOUR = np.dtype([("cosine", "<f4"), ("row", "<i4")])
_FOUND = np.dtype([("side", "u1"), ("of", "<i4"), ("near", NEIGHBOUR, KEPT)])

Tile = tuple[np.ndarray, np.ndarray]  # rows of the first set, rows of the second


class _Packed:
    """Unit vectors at a byte a dimension, which moves a cosine by about 0.0005."""

    def __init__(self, blocks: Sequence[np.ndarray]) -> None:
        self.count, width = sum(map(len, blocks)), blocks[0].shape[1]
        self._values, self._scales = np.empty((self.count, width), np.int8), np.empty(self.count, np.float32)
        self.mean, start = np.zeros(width, np.float32), 0
        for block in blocks:
            rows = slice(start, start := start + len(block))
            self._scales[rows] = np.maximum(np.abs(block).max(axis=1), 1e-12) / 127
            self._values[rows] = np.rint(block / self._scales[rows, None])
            self.mean += block.sum(axis=0) / self.count

    def __getitem__(self, rows: np.ndarray | slice) -> np.ndarray:
        vectors = self._values[rows].astype(np.float32)
        vectors *= self._scales[rows, None]
        return vectors


def _pivot_count(first: int, second: int) -> int:
    """As many as make joining the cells cost what comparing within them does."""
    return int(CELLS * (first * second / (first + second)) ** 0.5)


def comparisons(first: int, second: int) -> int:
    """About how many cosines are worked out for sets of these sizes."""
    whole, by_cell = first * second, 2 * (first + second) * _pivot_count(first, second)
    return whole if whole <= max(EXACT_LIMIT, by_cell) else by_cell


def _pivots(sets: Sequence[_Packed], count: int) -> np.ndarray:
    """Rows of both sets, so that cells are many where rows are. A language's mean says nothing of a row."""
    rng = np.random.default_rng(0)
    drawn = np.vstack([each[rng.choice(each.count, count // 2, replace=False)] - each.mean for each in sets])
    return drawn / np.maximum(np.linalg.norm(drawn, axis=1, keepdims=True), 1e-12)


def _members(vectors: _Packed, pivots: np.ndarray, shards: Shards, key: str) -> list[np.ndarray]:
    """The rows of each pivot's cell."""
    step = max(_PIECE // len(pivots) // 16, 1)

    def joined(number: int) -> np.ndarray:
        block = vectors[number * step : (number + 1) * step] - vectors.mean
        return faiss.knn(block, pivots, CELLS, faiss.METRIC_INNER_PRODUCT)[1].astype(np.int32)

    cells = np.concatenate(list(shards.map(key, -(-vectors.count // step), joined, "sorting"))).ravel()
    rows = (np.argsort(cells, kind="stable") // CELLS).astype(np.int32)
    return np.split(rows, np.bincount(cells, minlength=len(pivots)).cumsum()[:-1])


def _cut(rows: np.ndarray) -> list[np.ndarray]:
    return [rows[start : start + _TILE] for start in range(0, len(rows), _TILE)]


def _tiles(first: _Packed, second: _Packed, shards: Shards, key: str) -> Iterator[Tile]:
    if comparisons(first.count, second.count) == first.count * second.count:
        cells = [[np.arange(each.count, dtype=np.int32)] for each in (first, second)]
    else:
        pivots = _pivots((first, second), _pivot_count(first.count, second.count))
        cells = [
            _members(each, pivots, shards, f"{key}-cells{at}") for at, each in enumerate((first, second))
        ]
    for one, other in zip(*cells, strict=True):
        yield from product(_cut(one), _cut(other))


class _Heaps:
    """The best neighbours so far of some rows of one set. Rows are known here by their place in `rows`."""

    def __init__(self, parts: Sequence[np.ndarray], floor: float) -> None:
        self.rows = np.unique(np.concatenate(parts))
        self.heap = faiss.ResultHeap(len(self.rows), KEPT, keep_max=True)
        self.heap.D[:] = floor

    def held(self, places: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The positions in `places` and in `others`, which is sorted, of pairs that are held already."""
        known = self.heap.I[places]
        at = np.searchsorted(others, known)
        same = others.take(at, mode="clip") == known
        return np.nonzero(same)[0], at[same]

    def found(self, side: int, others: "_Heaps") -> np.ndarray:
        self.heap.finalize()
        filled = np.flatnonzero(self.heap.I[:, 0] >= 0)
        found, places = np.empty(len(filled), _FOUND), self.heap.I[filled]
        found["side"], found["of"] = side, self.rows[filled]
        found["near"]["cosine"] = self.heap.D[filled]
        found["near"]["row"] = np.where(places < 0, -1, others.rows[places])
        return found


def _search(first: _Packed, second: _Packed, tiles: Sequence[Tile], floor: float) -> np.ndarray:
    forward, backward = (_Heaps(parts, floor) for parts in zip(*tiles, strict=True))
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)  # while they wait, its threads would take the cores from NumPy's
    try:
        for one, other in tiles:
            cosines = first[one] @ second[other].T
            down, across = np.searchsorted(forward.rows, one), np.searchsorted(backward.rows, other)
            # Two rows can share several cells.
            cosines[forward.held(down, across)] = cosines.T[backward.held(across, down)] = -1
            forward.heap.add_result_subset(down, cosines, across)
            backward.heap.add_result_subset(across, np.ascontiguousarray(cosines.T), down)
    finally:
        faiss.omp_set_num_threads(threads)
    return np.concatenate([forward.found(0, backward), backward.found(1, forward)])


def _merged(one: np.ndarray, other: np.ndarray, floor: float) -> np.ndarray:
    both = np.hstack([one, other])
    unwanted = (other["row"][:, :, None] == one["row"][:, None]).any(axis=2) | (other["row"] < 0)
    both[:, KEPT:][unwanted] = (floor, -1)
    return np.take_along_axis(both, np.lexsort((both["row"], -both["cosine"]))[:, :KEPT], axis=1)


class Neighbours(NamedTuple):
    """Tables of NEIGHBOUR, [row, KEPT], nearest first. A place left empty has the row -1 and the floor."""

    forward: np.ndarray  # of the first set's rows
    backward: np.ndarray


def nearest(
    first: Sequence[np.ndarray], second: Sequence[np.ndarray], floor: float, shards: Shards, key: str
) -> Neighbours:
    """Of two sets of unit vectors in blocks, which `key` names. Only cosines above `floor` count."""
    sets, key = (_Packed(first), _Packed(second)), f"{key}-{CELLS}-{floor:.4f}"
    tiles = list(_tiles(*sets, shards, key))
    work = np.cumsum([len(one) * len(other) for one, other in tiles])
    pieces = list(pairwise([*np.unique(work // _PIECE, return_index=True)[1], len(tiles)]))
    tables = [np.full((each.count, KEPT), np.array((floor, -1), NEIGHBOUR)) for each in sets]
    for found in shards.map(
        key, len(pieces), lambda n: _search(*sets, tiles[slice(*pieces[n])], floor), "searching"
    ):
        for side, table in enumerate(tables):
            own = found[found["side"] == side]
            table[own["of"]] = _merged(table[own["of"]], own["near"], floor)
    return Neighbours(*tables)
