"""Rows to index, from a file or from Python, and what each is known by."""

import json
import reprlib
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Options
from xlsim_st.formats.registry import read_tables
from xlsim_st.formats.table.build import find_column
from xlsim_st.formats.table.header import fold, names_an_id
from xlsim_st.formats.table.rows import Table
from xlsim_st.formats.table.searched import searched_columns
from xlsim_st.store.entry import OWN_ID, UNNAMED, Entry, Source, text_key
from xlsim_st.store.labels import MAX_SEARCHED

_SAMPLE = 500
_SERIAL = ("no", "no.", "#", "序号", "序號", "نومۇر")  # these count rows, and shift when one is inserted
Given = tuple[str | None, dict[str, Any]]  # a row's id, and its cells


class Sheets(NamedTuple):
    """What one file holds now."""

    name: str
    entries: dict[Source, list[Entry]]
    whole: bool  # whether every sheet was read, so that one which is absent is gone
    notes: list[str]


def source_name(path: str | Path) -> str:
    return str(Path(path).resolve()).encode(errors="backslashreplace").decode()


def _entries(rows: Iterable[Given], names: Sequence[str], source: Source) -> list[Entry]:
    """The distinct rows that have text. One without an id is known by its searched text."""
    if len(names) > MAX_SEARCHED:
        raise InputError(f"expected at most {MAX_SEARCHED} columns to search, got {len(names)}")
    entries: dict[tuple[str, str], Entry] = {}
    blank = 0
    for id_, cells in rows:
        if searched := [name for name in names if (cells.get(name) or "").strip()]:
            key = OWN_ID + id_ if id_ else text_key(cells[name] for name in searched)
            entries.setdefault((key, repr(cells)), Entry(key, cells, searched, source))
        else:
            blank += 1
    if blank:
        warnings.warn(f"left out {blank} row(s) with no text to search", stacklevel=2)
    return list(entries.values())


def _table_rows(path: Path, table: Table, id_column: str | bool) -> Iterator[Given]:
    names = sorted(filter(names_an_id, table.header), key=lambda name: fold(name) != "id")
    own = next((name for name in names if fold(name) not in _SERIAL), None)
    name = own if id_column is True else id_column
    place = find_column(path, table.header, name) if name else None
    for row in table:
        id_ = row.cells[place].strip() if place is not None else row.id if id_column and not names else None
        yield id_, dict(zip(table.header, map(str, row.cells), strict=True))


def file_entries(path: Path, columns: Sequence[str], id_column: str | bool, options: Options) -> Sheets:
    """`id_column` is a column's name, True for the file's own ids, or False for none."""
    tables = read_tables(path, options)
    sheets = Sheets(source_name(path), {}, options.sheet is None, [])
    sheets.notes.extend(dict.fromkeys(note for table in tables for note in table.notes))
    unfit: list[tuple[Table, InputError]] = []
    for table in tables:
        try:
            named = [table.header[find_column(path, table.header, name)] for name in columns]
            searched = list(dict.fromkeys(named)) or searched_columns(table.header, table.sample, str(path))
        except InputError as error:
            unfit.append((table, error))
            continue
        source = Source(sheets.name, table.sheet or "")
        sheets.entries[source] = _entries(_table_rows(path, table, id_column), searched, source)
        sheets.notes.append(
            f"Searched columns{f' of {table.sheet}' if table.sheet else ''}: {', '.join(searched)}"
        )
    if not sheets.entries:
        raise unfit[0][1]
    for table, cause in unfit:
        warnings.warn(f"left out the sheet {table.sheet}: {cause}", stacklevel=2)
    return sheets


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


def python_entries(rows: Iterable[str | Mapping[str, Any]], columns: Sequence[str] | None) -> list[Entry]:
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
    return _entries(
        ((None if row.get("id") is None else str(row["id"]), row) for row in table), searched, UNNAMED
    )
