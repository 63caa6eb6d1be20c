"""An index's folder: a database, and one file of vectors that the database names.

A writer takes the lock, adds to the vectors, and then commits the rows together with the vectors' new count.
So a kill at any point leaves the old index whole, and readers need no lock of ours.
"""

import secrets
import threading
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from xlsim_st.errors import InputError
from xlsim_st.runtime import saved_shards
from xlsim_st.store import vector_file, vectors, words
from xlsim_st.store.database import ADVICE, Fingerprint, Settings, create, transaction, write_settings
from xlsim_st.store.entry import Entry
from xlsim_st.store.rows import Rows
from xlsim_st.store.vector_file import Block, Unusable, files_in, path_of
from xlsim_st.store.vectors import Vectors

_DATABASE, _LOCK = "index.sqlite", "index.lock"


@dataclass(frozen=True)
class Embedded:
    """The parts to add, in the order of their labels."""

    model: str
    fingerprint: Fingerprint
    count: int
    blocks: Iterable[Block]
    words: Iterable[tuple[int, str]]
    onto: Vectors | None  # None where they take the place of all stored vectors and words


class Folder:
    """Threads may share one."""

    def __init__(self, path: Path) -> None:
        self.path, self._database = path, path / _DATABASE
        self._vectors: Vectors | None = None
        # SQLite's locks belong to a process, so threads whose reads overlapped would starve other writers.
        self._turn = threading.RLock()
        if path.exists() and not (path.is_dir() and self._is_ours()):
            raise InputError(f"{path} is neither an index nor an empty folder")

    def _is_ours(self) -> bool:
        names = {path.name for path in self.path.iterdir()}
        return not names or not names.isdisjoint((_DATABASE, _LOCK, saved_shards.FOLDER))

    @contextmanager
    def reading(self) -> Iterator[Rows]:
        if files_in(self.path) and not self._database.exists():
            raise InputError(f"{self._database} is missing, and the rows with it; {ADVICE}")
        with self._turn, transaction(self._database) as database:
            yield Rows(database, self._database)

    def require(self) -> None:
        with self.reading() as rows:
            if not rows.settings.fingerprint:
                raise InputError(f"{self.path} holds no index; `xlsim index FILE --out DIR` makes one")

    def vectors(self, rows: Rows, fingerprint: Fingerprint) -> Vectors:
        """Those of `rows`, which is still being read. Raises `Unusable` if they have to be made again."""
        settings, loaded = rows.settings, self._vectors
        if not (loaded and loaded.is_current(self.path, settings)):
            self._vectors = None
            rows.require_all()
        if settings.fingerprint != fingerprint.model:
            raise Unusable("are another model's")
        if (settings.fingerprint, settings.dimension, settings.preparation) != fingerprint:
            raise Unusable("are another version's")
        if not self._vectors:
            loaded = loaded.following(self.path, settings) if loaded else Vectors(self.path, settings)
            loaded.alive = ~loaded.of_rows(rows.removed())
            if np.count_nonzero(np.diff(loaded.rows[loaded.alive], prepend=0)) != settings.rows:
                raise Unusable("are damaged")
            self._vectors = loaded
        words.require(rows.database)
        return self._vectors

    @contextmanager
    def lock(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / _LOCK)
        try:
            lock.acquire(timeout=5)
        except Timeout:
            warnings.warn(f"waiting for another process to finish writing {self.path}", stacklevel=2)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _write_vectors(self, settings: Settings, removed: Collection[int], new: Embedded) -> Settings:
        """Append to the file. It is written anew only if most of it is removed, or to compress it, once."""
        kept = new.onto.alive & ~new.onto.of_rows(list(removed)) if new.onto else np.zeros(0, bool)
        count = np.count_nonzero(kept) + new.count
        compressed = count > vectors.EXACT_LIMIT or (new.onto and not new.onto.exact)
        value_bytes, blocks = 1 if compressed else 4, new.blocks
        if not new.onto or value_bytes != settings.value_bytes or 2 * count < len(kept) + new.count:
            settings = replace(settings, generation=secrets.randbits(60), vectors=0, checksum=0)
            settings = replace(settings, value_bytes=value_bytes, dimension=new.fingerprint.dimension)
            blocks = chain(new.onto.blocks(kept) if new.onto else (), blocks)
        return vector_file.append(self.path, settings, blocks)

    def _sweep(self, settings: Settings) -> None:
        for path in files_in(self.path) - {path_of(self.path, settings)}:
            with suppress(PermissionError):  # Windows, while a reader has it open; a later write removes it
                path.unlink()

    def commit(
        self, before: Settings, removed: Collection[int], written: Mapping[int, Entry], new: Embedded | None
    ) -> None:
        """The caller has held the lock since it read `before`. New rows are numbered on from its last."""
        added = sum(number > before.last_row for number in written)
        after = replace(before, rows=before.rows + added - len(removed), last_row=before.last_row + added)
        after = replace(after, revision=secrets.randbits(60))
        if not self._database.exists():
            create(self._database)
        if new:
            after = replace(after, model=new.model, fingerprint=new.fingerprint.model)
            after = replace(after, preparation=new.fingerprint.preparation)
        standing = files_in(self.path)
        try:
            after = self._write_vectors(after, removed, new) if new else after
            with transaction(self._database, write=True) as database:
                rows = Rows(database, self._database)
                rows.upgrade(but=removed)
                rows.write(removed, written)
                if new and not new.onto:
                    words.clear(database)
                words.write(database, removed, new.words if new else ())
                if after.generation != before.generation:
                    database.execute("DELETE FROM removed")
                write_settings(database, after)
        except InputError:
            for path in files_in(self.path) - standing:
                path.unlink()
            raise
        self._sweep(after)
