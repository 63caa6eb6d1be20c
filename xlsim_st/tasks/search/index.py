"""The public `Index`."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from xlsim_st.errors import InputError
from xlsim_st.formats.table.searched import memory_columns
from xlsim_st.runtime import encoders
from xlsim_st.runtime.saved_shards import FOLDER, SavedShards
from xlsim_st.runtime.shards import Shards
from xlsim_st.store.database import ADVICE
from xlsim_st.store.folder import Folder
from xlsim_st.store.rows import Rows
from xlsim_st.store.vector_file import Unusable
from xlsim_st.tasks.search.by_id import plan_add, plan_removal
from xlsim_st.tasks.search.by_source import Mode, plan_file
from xlsim_st.tasks.search.entries import Sheets, python_entries
from xlsim_st.tasks.search.hit import Hit
from xlsim_st.tasks.search.plan import Changes, Plan
from xlsim_st.tasks.search.searching import Searcher, require_queries
from xlsim_st.tasks.search.where import conditions
from xlsim_st.tasks.search.writing import Writer

_SAMPLE = 20  # rows of each source
Result = TypeVar("Result")


class Index:
    """Searchable rows in the folder `path`, the same that `xlsim index` writes.

    `model` is what `load` takes or returns: by default the index's own, or "base" for a new index. Under
    another model than the one it was written with, the index re-embeds its rows. Threads may share an
    `Index`, and each call sees what other processes have written.
    """

    def __init__(
        self,
        path: str | Path,
        model: Any = None,
        *,
        backend: str | None = None,
        device: str | None = None,
        progress: bool = False,
    ) -> None:
        self._folder = Folder(Path(path).absolute())
        if model is None:
            with self._folder.reading() as rows:
                if not (model := rows.settings.model):
                    raise InputError(f"{path} was written with a model held in memory: name the model to use")
        self.model, self._backend, self._device, self._progress = model, backend, device, progress
        self._writer = Writer(self._folder)
        self._opening = threading.Lock()
        self._opened: Searcher | None = None

    @property
    def _searcher(self) -> Searcher:
        with self._opening:
            if not self._opened:
                encoder = encoders.open_encoder(
                    self.model, device=self._device, backend=self._backend, progress=self._progress
                )
                self._opened = Searcher(self._folder, encoder)
            return self._opened

    def __len__(self) -> int:
        with self._folder.reading() as rows:
            return rows.settings.rows

    @property
    def is_memory(self) -> bool:
        """Whether it holds translations, as against only questions or sentences of one language."""
        with self._folder.reading() as rows:
            firsts = (entry for source in rows.sources() for entry in rows.of(source, _SAMPLE).values())
            return any(entry and memory_columns(entry.cells, entry.searched) for entry in firsts)

    def require(self) -> None:
        """Raise `InputError` unless the folder holds an index."""
        self._folder.require()

    def prepare(self) -> None:
        """Load the model and the vectors now, and not at the first search."""
        self.require()
        self._mended(self._searcher.load)

    def _write(self, plan: Callable[[Rows], Plan], shards: Shards | None = None) -> Changes:
        shards = shards or SavedShards(self._folder.path / FOLDER, progress=self._progress)
        return self._writer.write(plan, lambda: self._searcher.encoder, self.model, shards)

    def _mended(self, read: Callable[[], Result]) -> Result:
        try:
            return read()
        except Unusable:
            self._write(lambda _: Plan())
        try:
            return read()
        except Unusable as why:
            raise InputError(
                f"the vectors of {self._folder.path} {why} even after re-embedding; {ADVICE}"
            ) from why

    def add(
        self,
        rows: Iterable[str | Mapping[str, Any]],
        columns: Sequence[str] | None = None,
        *,
        source: str | Path | None = None,
        sheet: str | None = None,
    ) -> None:
        """Store sentences, or dicts such as `{"id": 7, "question": ..., "answer": ...}`.

        A row replaces the stored ones of its `id`, or without one those of its searched text. `columns` are
        the keys to search: by default the questions, or else one key for each language. `source`, a file or
        any name, holds the rows apart from those of other sources; an id that several hold needs it.
        """
        entries = python_entries(rows, columns)
        self._write(lambda stored: plan_add(stored, entries, source, sheet))

    def agree(self, sheets: Sheets, mode: Mode = None, shards: Shards | None = None) -> Changes:
        """Make the index agree with a file, as `xlsim index` does."""
        return self._write(lambda stored: plan_file(stored, sheets, mode), shards)

    def remove(
        self,
        ids: Iterable[str | int] | str | int,
        *,
        source: str | Path | None = None,
        sheet: str | None = None,
    ) -> int:
        """Remove the rows of these ids, and count them. An id that several sources hold needs `source`."""
        wanted = list(ids) if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]
        return len(self._writer.remove(lambda stored: plan_removal(stored, wanted, source, sheet)).removed)

    def search(
        self,
        query: str,
        top: int = 5,
        min_score: float | None = None,
        *,
        where: Mapping[str, Any] | None = None,
        check: bool = True,
    ) -> list[Hit]:
        """The best rows, in order. `where` holds the search to rows whose fields have these values.

        `check=False` leaves a translation memory's hits without findings, which is quicker.
        """
        return self.search_many([query], top, min_score, where=where, check=check)[0]

    def search_many(
        self,
        queries: Iterable[str],
        top: int = 5,
        min_score: float | None = None,
        *,
        where: Mapping[str, Any] | None = None,
        check: bool = True,
    ) -> list[list[Hit]]:
        """`search` for each query, with all of them encoded together."""
        require_queries(given := [queries] if isinstance(queries, str) else list(queries))
        if top < 1:
            raise InputError(f"expected a top of 1 or more, got {top!r}")
        wanted = conditions(where or {})
        self.require()
        searcher = self._searcher
        read = searcher.read(given)
        found = self._mended(lambda: [searcher.find(query, top, min_score, wanted) for query in read])
        return searcher.checked(found) if check else [[hit for hit, _ in each] for each in found]
