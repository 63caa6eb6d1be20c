"""Nearest vectors: exact while they are few, and at one byte a dimension once they are many."""

from collections.abc import Sequence
from typing import Any, BinaryIO, Self

import faiss
import numpy as np

EXACT_LIMIT = 50_000  # vectors


class Vectors:
    """Unit vectors under integer labels.

    Every search scans them all, so recall does not depend on how they cluster or on when they were added.
    """

    def __init__(self, index: Any) -> None:
        self._index = index

    @classmethod
    def empty(cls, dimension: int) -> Self:
        return cls(faiss.index_factory(dimension, "IDMap,Flat", faiss.METRIC_INNER_PRODUCT))

    # FAISS is given open files, since on Windows it cannot open a path with Chinese in it.
    @classmethod
    def read(cls, file: BinaryIO) -> Self:
        return cls(faiss.read_index(faiss.PyCallbackIOReader(file.read)))

    def write(self, file: BinaryIO) -> None:
        faiss.write_index(self._index, faiss.PyCallbackIOWriter(file.write))

    def __len__(self) -> int:
        return int(self._index.ntotal)

    @property
    def exact(self) -> bool:
        return isinstance(faiss.downcast_index(self._index.index), faiss.IndexFlat)

    def add(self, vectors: np.ndarray, labels: Sequence[int]) -> None:
        self._index.add_with_ids(vectors, np.array(labels, dtype=np.int64))
        if len(self) > EXACT_LIMIT and self.exact:
            self._compress()

    def remove(self, labels: Sequence[int]) -> None:
        self._index.remove_ids(np.array(labels, dtype=np.int64))

    def _compress(self) -> None:
        vectors = self._index.index.reconstruct_n(0, len(self))
        small = faiss.index_factory(self._index.d, "IDMap,SQ8", faiss.METRIC_INNER_PRODUCT)
        # Each dimension's range leaves room for later vectors that are unlike these.
        room = np.float32(4.5 / self._index.d**0.5)
        small.train(np.stack([np.minimum(vectors.min(axis=0), -room), np.maximum(vectors.max(axis=0), room)]))
        small.add_with_ids(vectors, faiss.vector_to_array(self._index.id_map))
        self._index = small

    def nearest(self, queries: np.ndarray, count: int) -> list[list[tuple[int, float]]]:
        """For each query, at most `count` labels with their cosines, best first."""
        if not len(self):
            return [[] for _ in queries]
        cosines, labels = self._index.search(queries, min(count, len(self)))
        return [
            sorted(zip(found, scores, strict=True), key=lambda hit: (-hit[1], hit[0]))
            for found, scores in zip(labels.tolist(), cosines.clip(-1, 1).tolist(), strict=True)
        ]
