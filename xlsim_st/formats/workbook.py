"""Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime, time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Format, Options
from xlsim_st.formats.table.build import from_grid
from xlsim_st.formats.table.rows import Row, Table, Typed


def _open(path: Path, results: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        return closing(openpyxl.load_workbook(path, read_only=True, data_only=results, keep_links=False))


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs store a size that is too small
    return sheet.iter_rows()


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return unescape(value or "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, datetime) and value.time() == time():
        text = value.date().isoformat()
    elif isinstance(value, float):
        text = f"{value:.15g}"
    else:
        text = str(value)
    if re.fullmatch("0+", cell.number_format):
        text = text.zfill(len(cell.number_format))
    return Typed.of(text, value, cell.number_format)


def _choose(book: Any, path: Path, name: str | None) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if name is not None:
        numbered = {str(number): sheet for number, sheet in enumerate(sheets.values(), 1)}
        if name not in numbered | sheets:
            raise InputError(f"{path}: no sheet is named {name!r}; it has {', '.join(sheets)}")
        return (numbered | sheets)[name]
    widths = {
        title: max(
            (sum(cell.value is not None for cell in row) for row in islice(_cells(sheet), 200)), default=0
        )
        for title, sheet in sheets.items()
        if sheet.sheet_state == "visible"
    }
    filled = [title for title, width in widths.items() if width]
    tables = [title for title in filled if widths[title] > 1] or filled or list(sheets)[:1]
    if len(tables) > 1:
        raise InputError(
            f"{path}: several sheets hold a table ({', '.join(tables)}); choose one with --sheet"
        )
    if len(filled) > 1:
        warnings.warn(f"{path}: reading only the sheet {tables[0]}; --sheet chooses another", stacklevel=1)
    return sheets[tables[0]]


def read_workbook(path: Path, sheet: str | None) -> Iterator[Row]:
    """A formula gives its stored result or, if it was never calculated, its own text."""
    try:
        with ExitStack() as stack:
            chosen = _choose(stack.enter_context(_open(path, results=False)), path, sheet)
            results = None
            for number, cells in enumerate(_cells(chosen), 1):
                if any(cell.data_type == "f" for cell in cells):
                    results = results or enumerate(
                        _cells(stack.enter_context(_open(path, True))[chosen.title]), 1
                    )
                    stored = next(row for at, row in results if at == number)
                    cells = [
                        cell if result.value is None and result.data_type == "n" else result
                        for cell, result in zip(cells, stored, strict=True)
                    ]
                yield Row(number, None, [_text(cell) for cell in cells])
    except (InputError, PermissionError):
        raise
    except Exception as error:  # openpyxl passes on whatever zip, XML or its own parsing raises
        raise InputError(
            f"{path}: not an XLSX workbook, or a damaged or password-protected one ({error})"
        ) from error


def _read(path: Path, options: Options) -> list[Table]:
    return [replace(from_grid(partial(read_workbook, path, options.sheet), options.expected), file=str(path))]


FORMAT = Format("XLSX", (".xlsx", ".xlsm"), _read)
