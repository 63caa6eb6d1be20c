"""`xlsim_st.Index`."""

import json
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.formats.table.searched import searched_columns
from xlsim_st.runtime import encoders
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.store.index import Hit, IndexFolder, model_name
from xlsim_st.store.rows import Entry

_SAMPLE = 500


def _cells(row: Any, number: int) -> dict[str, Any]:
    cells = {"text": row} if isinstance(row, str) else row
    try:
        return json.loads(json.dumps({**cells}, ensure_ascii=False).encode())
    except (TypeError, ValueError) as error:
        raise InputError(
            f"row {number}: expected a string or a dict of JSON values, got {reprlib.repr(row)}"
        ) from error


def _guess(rows: list[dict[str, Any]], header: list[str]) -> list[str]:
    sample = rows[:: len(rows) // _SAMPLE + 1]
    texts = [[cell if isinstance(cell := row.get(name), str) else "" for name in header] for row in sample]
    return searched_columns(header, texts, "the rows", option="columns=")


class Index:
    """Searchable rows in the folder `path`, the same that `xlsim index` writes.

    `model` is what `load` takes or returns: by default the index's own, or "base" for a new index.
    Under another model than the one it was written with, the index re-embeds its rows.
    """

    def __init__(self, path: str | Path, model: Any = None) -> None:
        self._folder = IndexFolder(Path(path).absolute())
        self._model = self._folder.model() if model is None else model

    @cached_property
    def _encoder(self) -> Encoder:
        return encoders.open_encoder(self._model)

    def __len__(self) -> int:
        return len(self._folder)

    def add(self, rows: Iterable[str | Mapping[str, Any]], columns: Sequence[str] | None = None) -> None:
        """Store sentences, or dicts such as `{"id": 7, "question": ..., "answer": ...}`.

        A row replaces the stored ones of its `id`, or without one those of its searched text. `columns` are
        the keys to search: by default the questions, or else one key for each language.
        """
        given = [rows] if isinstance(rows, str | Mapping) else rows
        table = [_cells(row, number) for number, row in enumerate(given, 1)]
        header = list(dict.fromkeys(name for row in table for name in row))
        searched = [columns] if isinstance(columns, str) else list(dict.fromkeys(columns or ()))
        if table:
            searched = searched or _guess(table, header)
            if unknown := [name for name in searched if name not in header]:
                raise InputError(f"no row has the key {unknown[0]!r}; the keys are {', '.join(header)}")
        for number, row in enumerate(table, 1):
            if not all(isinstance(row.get(name), str | None) for name in searched):
                raise InputError(
                    f"row {number}: expected strings under {', '.join(searched)}, got {reprlib.repr(row)}"
                )
        entries = (Entry(None if row.get("id") is None else str(row["id"]), row, searched) for row in table)
        self._folder.add(entries, self._encoder, model_name(self._model))

    def search(self, query: str, top: int = 5, min_score: float | None = None) -> list[Hit]:
        """The nearest rows, best first. Each has `query`, `rank`, `text`, `score` and `fields`."""
        if not isinstance(query, str):
            raise InputError(f"expected one query as a string, got {reprlib.repr(query)}")
        self._folder.require()
        return self._folder.search([query], self._encoder, model_name(self._model), top, min_score)[0]
