"""Writes a table as an Excel workbook."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import regex
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from xlsim_st.errors import InputError
from xlsim_st.formats.outputs import NOT_XML
from xlsim_st.formats.table.rows import Table, Typed

_MAX_ROWS, _MAX_CELL = 1_048_575, 32_767  # Excel's, under a header
_ESCAPED = re.compile(f"{NOT_XML.pattern}|\r|_(?=x[0-9A-Fa-f]{{4}}_)")
_ARABIC, _HAN = regex.compile(r"\p{Arabic}"), regex.compile(r"\p{Han}")
_PLAIN = Alignment(vertical="top", wrap_text=True)
_RIGHT_TO_LEFT = Alignment(vertical="top", wrap_text=True, horizontal="right", readingOrder=2)


def _escape(text: str) -> str:
    return _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def require_room(out: Path, table: Table) -> None:
    advice = "write .csv or .html instead"
    if table.size > _MAX_ROWS:
        raise InputError(f"--out {out}: a sheet holds {_MAX_ROWS:,} rows, not {table.size:,}; {advice}")
    for row in table:
        if any(len(_escape(cell).encode("utf-16-le")) > 2 * _MAX_CELL for cell in row.cells):
            raise InputError(
                f"--out {out}: row {row.number} has a cell above Excel's {_MAX_CELL:,} characters; {advice}"
            )


def _cell(sheet: Any, value: Any) -> Any:
    cell = WriteOnlyCell(sheet)
    cell.alignment = _PLAIN
    if isinstance(value, Typed):
        cell.value, cell.number_format = value.value, value.number_format
    elif isinstance(value, str) and value:
        cell.value = _escape(value)
        cell.data_type = "s"  # never a formula or an error code
        cell.quotePrefix = value.startswith(("=", "+", "-", "@"))  # nor after the user edits it
        if len(_ARABIC.findall(value)) > len(_HAN.findall(value)):
            cell.alignment = _RIGHT_TO_LEFT
    elif value != "":
        cell.value = value
    return cell


def write_sheet(path: Path, header: list[str], rows: Iterable[list[Any]], wide: Collection[int]) -> None:
    """`wide` are the places of the columns that hold sentences."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("check")
    sheet.freeze_panes = "A2"
    names = [_cell(sheet, name) for name in header]
    for place, name in enumerate(names):
        name.font = Font(name="Calibri", size=11, bold=True)
        sheet.column_dimensions[get_column_letter(place + 1)].width = 50 if place in wide else 14
    sheet.append(names)
    last = 1
    try:
        for row in rows:
            sheet.append([_cell(sheet, value) for value in row])
            last += 1
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{last}"
    finally:
        sheet.close()
    book.save(path)
