"""Adds our columns to a sheet of the user's workbook, and colours the wrong words."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from itertools import groupby
from typing import Any

from lxml.etree import SubElement

from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.formats.format import Edit
from xlsim_st.formats.office.book import X
from xlsim_st.formats.office.book_copy import BookCopy
from xlsim_st.formats.office.marks import COLOURS, colours, stretches
from xlsim_st.formats.office.worksheet import Run, Worksheet
from xlsim_st.formats.table.limits import MAX_COLUMNS
from xlsim_st.formats.table.results import earlier_results
from xlsim_st.segment import Side

_MARK = (f"{X}color", f"{X}u")
_SIDES: tuple[Side, Side] = ("zh", "ug")


def _is_marked(font: Any) -> bool:
    return font is not None and any(each.get("rgb") in COLOURS.values() for each in font)


def _restyled(font: Any, marks: Sequence[Any]) -> Any:
    font = deepcopy(font)
    font[:] = [*(each for each in font if each.tag not in _MARK), *map(deepcopy, marks)]
    return font


def _settings(font: Any) -> list[tuple[str, list[tuple[str, str]]]]:
    return sorted((each.tag, sorted(each.items())) for each in font)


def _unmarked(runs: Sequence[Run], own: Any) -> list[Run]:
    """Without an earlier run's marks. `own` is the cell's font."""
    plain = [each for each in own if each.tag in _MARK]
    fonts = [
        own if font is None else _restyled(font, plain) if _is_marked(font) else font for _, font in runs
    ]
    groups = groupby(zip(runs, fonts, strict=True), key=lambda each: _settings(each[1]))
    merged = [list(group) for _, group in groups]
    return [("".join(run[0] for run, _ in group), group[0][1]) for group in merged]


def _colour(book: BookCopy, sheet: Worksheet, cell: Any, findings: Sequence[Finding], side: Side) -> None:
    runs = book.runs(cell)
    painted = colours(sum(len(text) for text, _ in runs), findings, side)
    if not any(painted) and not any(_is_marked(font) for _, font in runs):
        return
    own, start = book.font(cell), 0
    new: list[Run] = []
    for text, font in _unmarked(runs, own):
        for words, colour in stretches(text, painted[start : start + len(text)]):
            if colour:  # underlined too, since the user's own text may be red
                SubElement(marked := _restyled(font, []), f"{X}color", rgb=colour)
                SubElement(marked, f"{X}u")
            new.append((words, marked if colour else font))
        start += len(text)
    is_plain = len(new) == 1 and _settings(new[0][1]) == _settings(own)
    sheet.set_runs(cell, [(new[0][0], None)] if is_plain else new)


def _colour_words(book: BookCopy, sheet: Worksheet, edits: Sequence[Edit]) -> None:
    cells: dict[tuple[int, int, Side], list[Finding]] = defaultdict(list)  # a merged one serves several rows
    for edit in edits:
        for side, place in zip(_SIDES, edit.columns, strict=True):
            cells[*edit.table.cell_at(edit.row, place), side] += edit.findings
    for (row, column, side), findings in cells.items():
        _colour(book, sheet, sheet.find(row, column), findings, side)


def _add_header(book: BookCopy, sheet: Worksheet, edit: Edit, columns: dict[str, int]) -> None:
    table, row = edit.table, edit.table.header_row
    like = sheet.find(*table.cell_at(row, max(edit.columns)))
    for name, column in columns.items():
        cell = sheet.cell(row, column)
        sheet.set_value(cell, name)
        if like is not None and like.get("s"):
            cell.set("s", like.get("s"))
    for place, name in enumerate(table.header):
        # An Excel table keeps its columns' names in a second place, and formulas refer to them.
        if name in columns and not sheet.has_excel_table:
            cell = sheet.cell(*table.cell_at(row, place))
            book.release(cell)
            sheet.set_value(cell, f"{name} (input)")


def annotate(book: BookCopy, name: str, edits: Sequence[Edit]) -> None:
    """`edits` are those of one sheet. The columns of an earlier run are used again."""
    sheet, table = book.sheet(name), edits[0].table
    _colour_words(book, sheet, edits)
    if not (names := list(dict.fromkeys(key for edit in edits for key in edit.results))):
        return
    columns = {key: table.cell_at(0, place)[1] for key, place in earlier_results(table, names).items()}
    new = [key for key in names if key not in columns]
    start = sheet.first_free(len(new))
    if start + len(new) > MAX_COLUMNS:
        raise InputError(f"{table.file}, sheet {name!r}: has no room for {len(new)} more columns")
    added = {key: column for column, key in enumerate(new, start)}
    columns |= added
    results = {edit.row: edit.results for edit in edits}
    for row in table:  # a row that was not checked this time keeps no old verdict
        for key, column in columns.items():
            value = results.get(row.number, {}).get(key)
            if value is not None or (key not in added and sheet.find(row.number, column) is not None):
                cell = sheet.cell(row.number, column)
                if key in added:
                    cell.attrib.pop("s", None)  # or a score might show as a date
                book.release(cell)
                sheet.set_value(cell, value)
    for key, column in added.items():
        longest = max(len(str(values.get(key) or "")) for values in results.values())
        sheet.set_width(column, 50 if longest > 20 or key == "reason" else 12)
    sheet.reach(max(columns.values()))
    if table.header_row:
        _add_header(book, sheet, edits[0], added)
        sheet.filter(table.header_row, max(results), max(columns.values()))
