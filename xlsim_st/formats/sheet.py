"""Writes a table as an Excel workbook."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

import regex
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.formats.office.book import escaped
from xlsim_st.formats.office.marks import colours, stretches
from xlsim_st.formats.table.limits import MAX_CELL, MAX_ROWS
from xlsim_st.formats.table.rows import Table, Typed
from xlsim_st.segment import Side

_ARABIC, _HAN = regex.compile(r"\p{Arabic}"), regex.compile(r"\p{Han}")
_PLAIN = Alignment(vertical="top", wrap_text=True)
_RIGHT_TO_LEFT = Alignment(vertical="top", wrap_text=True, horizontal="right", readingOrder=2)


class _Marked(str):
    painted: list[str | None]


def marked(text: str, findings: Sequence[Finding], side: Side) -> str:
    """One side's text, which `write_sheet` writes with the findings' words in colour."""
    painted = colours(len(text), findings, side)
    if isinstance(text, Typed) or text.isspace() or not any(painted):
        return text
    cell = _Marked(text)
    cell.painted = painted
    return cell


def _rich(text: _Marked) -> CellRichText:
    blocks: list[TextBlock] = []
    blank = ""  # openpyxl writes a run of nothing but spaces in a way that Excel takes for damage
    for words, colour in stretches(text, text.painted):
        if words.isspace():
            blank += words
            continue
        font = InlineFont(rFont="Calibri", sz=11, color=colour, u="single" if colour else None)
        blocks.append(TextBlock(font, escaped(blank + words)))
        blank = ""
    blocks[-1].text += escaped(blank)
    return CellRichText(blocks)


def require_room(out: Path, table: Table) -> None:
    advice = "write .csv or .html instead"
    if table.size >= MAX_ROWS:
        raise InputError(f"--out {out}: a sheet holds {MAX_ROWS - 1:,} rows, not {table.size:,}; {advice}")
    for row in table:
        if any(len(escaped(cell).encode("utf-16-le")) > 2 * MAX_CELL for cell in row.cells):
            raise InputError(
                f"--out {out}: row {row.number} has a cell above Excel's {MAX_CELL:,} characters; {advice}"
            )


def _cell(sheet: Any, value: Any) -> Any:
    cell = WriteOnlyCell(sheet)
    cell.alignment = _PLAIN
    if isinstance(value, Typed):
        cell.value, cell.number_format = value.value, value.number_format
    elif isinstance(value, str) and value:
        cell.value = _rich(value) if isinstance(value, _Marked) else escaped(value)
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
