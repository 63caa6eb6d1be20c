"""The vectors of an index, ready to search. A slot is a vector's place in the file.

While they are few they are exact, and all are compared with a query. Once they are many they take a byte a
dimension; a search then scans the signs of all, and compares the most promising in full. No clusters are
learnt, so recall does not depend on when a vector was added.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import numpy as np

from xlsim_st.store.database import Settings
from xlsim_st.store.labels import PER_ROW
from xlsim_st.store.vector_file import BLOCK, Block, Unusable, path_of, record_type, verified

EXACT_LIMIT = 50_000  # vectors
_CACHED = 256  # vectors that the processor's cache holds as floats
_SCAN = 32_768


def _packed(flags: np.ndarray) -> np.ndarray:
    """[vector, dimension] flags as [word, vector] bits, so that a scan runs along memory."""
    packed = np.packbits(flags, axis=1)
    return np.pad(packed, [(0, 0), (0, -packed.shape[1] % 8)]).view(np.uint64).T


class Vectors:
    def __init__(self, folder: Path, settings: Settings, earlier: Self | None = None) -> None:
        """Read and verify the committed vectors, or only those that follow `earlier`'s."""
        path, kind = path_of(folder, settings), record_type(settings)
        self.settings, self.exact, count = settings, settings.value_bytes > 1, settings.vectors
        if not path.is_file():
            raise Unusable("are missing")
        self._stat = path.stat()
        if not 0 <= count * kind.itemsize <= self._stat.st_size:
            raise Unusable("are damaged")
        self.labels = np.empty(count, np.int64)
        self._signs = np.empty((0 if self.exact else -(-settings.dimension // 64), count), np.uint64)
        done, checksum = (len(earlier.labels), earlier.settings.checksum) if earlier else (0, 0)
        if earlier:
            self.labels[:done], self._signs[:, :done] = earlier.labels, earlier._signs
        for records in verified(folder, settings, done, checksum):
            self.labels[done : done + len(records)] = records["label"]
            if not self.exact:
                self._signs[:, done : done + len(records)] = _packed(records["values"] > 0)
            done += len(records)
        self._records = np.asarray(np.memmap(path, kind, "r", shape=count)) if count else np.empty(0, kind)
        self.rows = self.labels // PER_ROW
        self.alive = np.ones(count, bool)

    def is_current(self, folder: Path, settings: Settings) -> bool:
        if settings != self.settings or not (path := path_of(folder, settings)).is_file():
            return False
        now = path.stat()  # a file that has only grown is being appended to
        return now.st_mtime_ns == self._stat.st_mtime_ns or now.st_size > self._stat.st_size

    def following(self, folder: Path, settings: Settings) -> Self:
        """The vectors under later settings."""
        grown = settings.vectors > self.settings.vectors or self.is_current(folder, self.settings)
        if settings.generation == self.settings.generation and settings.vectors >= len(self.labels) and grown:
            with suppress(Unusable):
                return type(self)(folder, settings, self)
        return type(self)(folder, settings)

    def of_rows(self, numbers: Sequence[int]) -> np.ndarray:
        """For each slot, whether it belongs to one of these rows."""
        return np.isin(self.rows, np.array(numbers, np.int64))

    def slots(self, labels: np.ndarray) -> np.ndarray:
        """Of those labels that have a vector."""
        slots = np.searchsorted(self.labels, labels)
        return slots[self.labels.take(slots, mode="clip") == labels]

    def blocks(self, wanted: np.ndarray) -> Iterator[Block]:
        for start in range(0, len(wanted), BLOCK):
            records = self._records[start : start + BLOCK][wanted[start : start + BLOCK]]
            yield records["label"], records["values"] * records["scale"][:, None]

    def promising(self, query: np.ndarray, allowed: np.ndarray, count: int) -> np.ndarray:
        """In order, the allowed slots among which the nearest are: all of them, or `count`."""
        if self.exact or np.count_nonzero(allowed) <= count:
            return np.flatnonzero(allowed)
        # The signs of the query's smaller values are mostly noise.
        sizes = np.abs(query)
        signs, telling = _packed(np.stack([query > 0, sizes >= np.sort(sizes)[len(sizes) // 2]])).T
        distances = np.zeros(len(allowed), np.int16)
        for start in range(0, len(allowed), _SCAN):
            for stored, sign, tells in zip(
                self._signs[:, start : start + _SCAN], signs, telling, strict=True
            ):
                distances[start : start + _SCAN] += np.bitwise_count((stored ^ sign) & tells)
        distances[~allowed] = len(query) + 1
        farthest = np.searchsorted(np.bincount(distances).cumsum(), count)
        nearer = np.flatnonzero(distances < farthest)
        return np.sort(np.append(nearer, np.flatnonzero(distances == farthest)[: count - len(nearer)]))

    def cosines(self, query: np.ndarray, slots: np.ndarray) -> np.ndarray:
        values = self._records["values"]
        if self.exact and 4 * len(slots) > len(values):
            return (values @ query)[slots]
        found = np.empty(len(slots), np.float32)
        for start in range(0, len(slots), _CACHED):
            chosen = slots[start : start + _CACHED]
            products = values[chosen].astype(np.float32, copy=False) @ query
            found[start : start + _CACHED] = products * self._records["scale"][chosen]
        return found
