"""An index's folder: rows in SQLite, and one FAISS file that the database names.

A writer takes the lock, writes a new FAISS file, and then commits the rows together with that file's name.
So a kill at any point leaves the old index whole, and readers need no lock of ours.
"""

import hashlib
import json
import os
import secrets
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from xlsim_st.errors import InputError
from xlsim_st.models import shipped
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.lengths import too_long
from xlsim_st.runtime.saved_shards import FOLDER, SavedShards
from xlsim_st.runtime.shards import Shards
from xlsim_st.store.rows import Entry, Rows, transaction
from xlsim_st.store.vectors import Vectors
from xlsim_st.text.scripts import normalize

MAX_SEARCHED = 16  # a vector's label is its row's number times this, plus its place among the searched cells
_DATABASE, _LOCK, _VECTORS = "index.sqlite", "index.lock", "vectors-*.faiss"


@dataclass(frozen=True)
class Hit:
    """The text of a row that is nearest to a query, their cosine, and the rest of that row."""

    query: str
    rank: int
    text: str
    score: float
    fields: dict[str, Any]


class Changes(NamedTuple):
    """Numbers of rows. `replaced` counts the stored rows that gave way."""

    written: int
    replaced: int
    total: int


def model_name(model: object) -> str:
    """What opens `model` again from any working folder. A model in memory has no such name."""
    if not isinstance(model, str | Path):
        return ""
    return str(Path(model).resolve() if model not in shipped.NAMES and os.path.exists(model) else model)


def _by_id(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """The distinct rows of each id. A row without an id is known by its searched text."""
    groups: dict[str, dict[str, Entry]] = {}
    blank = 0
    for id_, cells, names in entries:
        if len(names) > MAX_SEARCHED:
            raise InputError(f"expected at most {MAX_SEARCHED} columns to search, got {len(names)}")
        if searched := [name for name in names if (cells.get(name) or "").strip()]:
            texts = json.dumps(sorted(cells[name].strip() for name in searched))
            id_ = f"id:{id_}" if id_ else f"text:{hashlib.sha256(texts.encode()).hexdigest()[:32]}"
            groups.setdefault(id_, {}).setdefault(repr(cells), Entry(id_, cells, searched))
        else:
            blank += 1
    if blank:
        warnings.warn(f"left out {blank} row(s) with no text to search", stacklevel=2)
    return {id_: list(group.values()) for id_, group in groups.items()}


def _labels(entries: dict[int, Entry]) -> list[int]:
    return [
        number * MAX_SEARCHED + at for number, entry in entries.items() for at in range(len(entry.searched))
    ]


def _spelt(texts: Iterable[str], encoder: Encoder) -> list[str]:
    spelt = [normalize(text) for text in texts]
    if cut := too_long(spelt, encoder):
        warnings.warn(
            f"the model reads only the first {encoder.max_tokens} tokens of {len(cut)} text(s), "
            f"such as {spelt[min(cut)][:20]}…",
            stacklevel=2,
        )
    return spelt


class IndexFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._database = folder / _DATABASE
        self._loaded: dict[Path, Vectors] = {}
        if folder.exists() and not (folder.is_dir() and self._is_ours()):
            raise InputError(f"{folder} is neither an index nor an empty folder")

    def _is_ours(self) -> bool:
        names = {path.name for path in self.folder.iterdir()}
        return not names or not names.isdisjoint((_DATABASE, _LOCK, FOLDER))

    def __len__(self) -> int:
        with transaction(self._database) as rows:
            return len(rows)

    def require(self) -> None:
        with transaction(self._database) as rows:
            if not rows.settings:
                raise InputError(f"{self.folder} holds no index; `xlsim index FILE --out DIR` makes one")

    def model(self) -> str:
        """The name of the model that the index was written with, or the default for a new one."""
        with transaction(self._database) as rows:
            if name := rows.settings.get("model", "base"):
                return str(name)
        raise InputError(f"{self.folder} was written with a model held in memory: name the model to use")

    def _vectors_path(self, generation: int) -> Path:
        return self.folder / _VECTORS.replace("*", f"{generation:x}")

    def _usable(self, rows: Rows, encoder: Encoder) -> Path | None:
        """The file of vectors, unless it is missing or another model's."""
        settings = rows.settings
        if (settings.get("fingerprint"), settings.get("dimension")) != (
            encoder.fingerprint,
            encoder.dimension,
        ):
            return None
        path = self._vectors_path(settings["generation"])
        return path if path.exists() else None

    def _read(self, path: Path) -> Vectors:
        try:
            with path.open("rb") as file:
                return Vectors.read(file)
        except (RuntimeError, MemoryError) as error:
            cause = (
                "does not fit in memory"
                if isinstance(error, MemoryError)
                else "is damaged: delete it to rebuild it"
            )
            raise InputError(f"{path} {cause}") from error

    @contextmanager
    def _lock(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / _LOCK)
        try:
            lock.acquire(timeout=5)
        except Timeout:
            warnings.warn(f"waiting for another process to finish writing {self.folder}", stacklevel=2)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def add(
        self, entries: Iterable[Entry], encoder: Encoder, model: str, shards: Shards | None = None
    ) -> Changes:
        """Store the rows in place of those with their ids, re-embedding the rest if the model has changed."""
        shards = shards or SavedShards(self.folder / FOLDER, progress=encoder.progress)
        groups = _by_id(entries)
        self._loaded.clear()
        with shards.holding(self._lock()):
            removed: dict[int, Entry] = {}
            fresh: list[Entry] = []
            with transaction(self._database) as rows:
                for id_, group in groups.items():
                    if [*(stored := rows.with_id(id_)).values()] != group:
                        removed |= stored
                        fresh += group
                added = dict(enumerate(fresh, rows.last_number() + 1))
                path, settings, before = self._usable(rows, encoder), rows.settings, len(rows)
                stale = (
                    {}
                    if path
                    else {number: row for number, row in rows.all().items() if number not in removed}
                )
            if stale:
                cause = (
                    "are missing" if settings["fingerprint"] == encoder.fingerprint else "are another model's"
                )
                warnings.warn(
                    f"the vectors of {self.folder} {cause}: re-embedding {len(stale)} row(s)", stacklevel=2
                )
            pending = stale | added
            texts = _spelt((row.cells[name] for row in pending.values() for name in row.searched), encoder)
            blocks = shards.embed(texts, encoder)
            if shards.leads:
                settings = settings | {"model": model or (settings["model"] if path else "")}
                if added or not path:
                    vectors = self._read(path) if path else Vectors.empty(encoder.dimension)
                    vectors.remove(_labels(removed))
                    labels, start = _labels(pending), 0
                    for block in blocks:
                        vectors.add(block, labels[start : start + len(block)])
                        start += len(block)
                    widest = max([settings.get("widest", 1), *(len(row.searched) for row in fresh)])
                    settings |= {"fingerprint": encoder.fingerprint, "dimension": encoder.dimension}
                    settings |= {"generation": self._write(vectors), "widest": widest}
                self._commit(removed, added, settings)
        return Changes(len(added), len(removed), before + len(added) - len(removed))

    def _write(self, vectors: Vectors) -> int:
        generation = secrets.randbits(60)
        path = self._vectors_path(generation)
        try:
            with path.open("wb") as file:
                vectors.write(file)
                file.flush()
                os.fsync(file.fileno())
        except (RuntimeError, OSError) as error:
            path.unlink(missing_ok=True)
            raise InputError(f"{path}: cannot be written; is the disk full?") from error
        return generation

    def _commit(self, removed: Iterable[int], added: dict[int, Entry], settings: dict[str, Any]) -> None:
        with transaction(self._database, write=True) as rows:
            rows.commit(removed, added, settings)
        for path in set(self.folder.glob(_VECTORS)) - {self._vectors_path(settings["generation"])}:
            path.unlink()

    def search(
        self, queries: Sequence[str], encoder: Encoder, model: str, top: int, min_score: float | None = None
    ) -> list[list[Hit]]:
        """For each query the `top` nearest rows, each once. Re-embeds the index if the model has changed."""
        if top < 1:
            raise InputError(f"expected a top of 1 or more, got {top}")
        if not all(query.strip() for query in queries):
            raise InputError("a query is empty")
        self.require()
        wanted = encoder(_spelt(queries, encoder))
        while True:
            with transaction(self._database) as rows:
                if path := self._usable(rows, encoder):
                    if path not in self._loaded:
                        self._loaded.clear()
                        self._loaded[path] = self._read(path)
                    found = self._loaded[path].nearest(wanted, top * rows.settings["widest"])
                    return [_hits(*each, rows, top, min_score) for each in zip(queries, found, strict=True)]
            self.add([], encoder, model)


def _hits(
    query: str, nearest: list[tuple[int, float]], rows: Rows, top: int, min_score: float | None
) -> list[Hit]:
    hits: dict[int, Hit] = {}
    for label, cosine in nearest:
        number, place = divmod(label, MAX_SEARCHED)
        score = round(cosine, 4)
        if number not in hits and len(hits) < top and (min_score is None or score >= min_score):
            _, cells, searched = rows[number]
            hits[number] = Hit(query, len(hits) + 1, cells.pop(searched[place]), score, cells)
    return list(hits.values())
