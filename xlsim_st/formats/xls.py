"""Excel 97-2003 workbooks, which WPS and many exporting systems still write."""

import io
from functools import partial
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Format, Options
from xlsim_st.formats.office.grid import Grid, Sheet, read_sheets
from xlsim_st.formats.table.rows import Table, Typed

MAX_BYTES = 100_000_000


def _refuse_loops(content: bytes) -> None:
    """xlrd follows the sectors of a small stream without end if they lead back to themselves."""
    from xlrd import compdoc

    if content.startswith(compdoc.SIGNATURE):
        document = compdoc.CompDoc(content, logfile=io.StringIO())
        for entry in document.dirlist:
            if entry.name.lower() in ("workbook", "book") and entry.tot_size < document.min_size_std_stream:
                sector, seen = entry.first_SID, set()
                while sector >= 0:
                    if sector in seen:
                        raise ValueError("its sectors form a loop")
                    seen.add(sector)
                    sector = document.SSAT[sector]


def _text(book: Any, cell: Any) -> str:
    import xlrd

    from xlsim_st.formats.office.shown import CHINESE_FORMATS, shown

    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        key = book.xf_list[cell.xf_index].format_key
        stored = getattr(book.format_map.get(key), "format_str", None)
        return shown(cell.value, CHINESE_FORMATS.get(key) or stored or "General", bool(book.datemode))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return Typed.of(str(bool(cell.value)).upper(), bool(cell.value), "General")
    return xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value


def _fill(book: Any, place: int, grid: Grid) -> None:
    sheet = book.sheet_by_index(place)
    for row in range(sheet.nrows):
        filled = (at for at, value in enumerate(sheet.row_values(row)) if value != "")
        grid.add(row + 1, {at: _text(book, sheet.cell(row, at)) for at in filled})
    for top, bottom, left, _ in sheet.merged_cells:
        grid.merge(top + 1, bottom, left)
    book.unload_sheet(place)


def _read(path: Path, options: Options) -> list[Table]:
    import xlrd

    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: is above the limit of {MAX_BYTES:,} bytes; save it as XLSX")
    content = path.read_bytes()
    try:
        _refuse_loops(content)
        book = xlrd.open_workbook(
            file_contents=content or b" ",
            logfile=io.StringIO(),
            formatting_info=True,
            ragged_rows=True,
            on_demand=True,
        )
        sheets = [
            Sheet(name, not book._sheet_visibility[at], partial(_fill, book, at))
            for at, name in enumerate(book.sheet_names())
        ]
        return read_sheets(path, sheets, options)
    except InputError:
        raise
    except Exception as error:  # xlrd passes on whatever its parsing raises, assertions too
        raise InputError(
            f"{path}: not an XLS workbook, or a damaged or password-protected one ({str(error)[:200]!r}); "
            "if a spreadsheet opens it, save it as XLSX"
        ) from error


FORMAT = Format("XLS", (".xls",), _read)
