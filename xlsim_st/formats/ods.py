"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from lxml import etree

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Edit, Format, Options
from xlsim_st.formats.lines import MAX_LINE
from xlsim_st.formats.office.grid import Grid, Sheet, read_sheets
from xlsim_st.formats.office.package import opened, serialised
from xlsim_st.formats.office.runs import corrected_cells, respread, xml_text
from xlsim_st.formats.table.limits import require_columns
from xlsim_st.formats.table.rows import Table, Typed

_KIND, _CONTENT = "an ODS spreadsheet", "content.xml"
_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_ROWS, _COLUMNS = f"{_TABLE}number-rows-repeated", f"{_TABLE}number-columns-repeated"
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_COPIES = "merged or repeated cells"


def _sheets(root: Any) -> dict[str, Any]:
    tables = root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    return {table.get(f"{_TABLE}name", ""): table for table in tables}


def _repeats(elements: Iterator[Any], attribute: str, first: int) -> Iterator[tuple[range, Any]]:
    """Each row or cell with all the places that it stands for."""
    for element in elements:
        count = max(int(element.get(attribute, 1)), 1)
        yield range(first, first + count), element
        first += count


def _rows(table: Any) -> Iterator[tuple[range, Any]]:
    return _repeats(table.iter(f"{_TABLE}table-row"), _ROWS, 1)


def _cells(row: Any) -> Iterator[tuple[range, Any]]:
    return _repeats(row.iterchildren(*_CELLS), _COLUMNS, 0)


def _words(element: Any) -> str:
    from odfdo import Element

    if len(element):
        element = deepcopy(element)
        etree.strip_tags(element, f"{_TEXT}a")  # odfdo would spell out a link's address
    return Element.from_tag(element).inner_text


def _text(cell: Any, grid: Grid) -> str:
    spaces = sum(max(int(each.get(f"{_TEXT}c", 1)), 1) for each in cell.iter(f"{_TEXT}s"))
    if spaces > MAX_LINE:
        raise InputError(f"{grid.where}: a cell is longer than the limit of {MAX_LINE:,} characters")
    grid.budget.spend("characters", spaces)
    text, value = "\n".join(map(_words, cell.iterchildren(f"{_TEXT}p"))), cell.get(f"{_OFFICE}value")
    if value and text in ("", value) and cell.get(f"{_OFFICE}value-type") == "float":
        return Typed.of(value, float(value), "General")
    return text


def _fill(table: Any, grid: Grid) -> None:
    for numbers, row in _rows(table):
        texts: dict[int, str] = {}
        for columns, cell in _cells(row):
            if cell.tag != _CELLS[0]:
                continue
            grid.merge(
                numbers[0], numbers[0] + int(cell.get(f"{_TABLE}number-rows-spanned", 1)) - 1, columns[0]
            )
            if text := _text(cell, grid):
                require_columns(f"{grid.where}, row {numbers[0]}", columns.stop)
                grid.budget.spend(_COPIES, len(columns) - 1)
                texts |= dict.fromkeys(columns, text)
        if texts:
            grid.require_row(numbers[-1])
            grid.budget.spend(_COPIES, (len(numbers) - 1) * len(texts))
            for number in numbers:
                grid.add(number, texts)


def _read(path: Path, options: Options) -> list[Table]:
    with opened(path, _KIND) as package:
        root = package.tree(_CONTENT)
        styles = root.iterfind(f".//{_STYLE}table-properties[@{_TABLE}display='false']")
        hidden = {each.getparent().get(f"{_STYLE}name") for each in styles}
        sheets = [
            Sheet(name, table.get(f"{_TABLE}style-name") not in hidden, partial(_fill, table))
            for name, table in _sheets(root).items()
        ]
        return read_sheets(path, sheets, options)


def _alone(element: Any, places: range, place: int, attribute: str) -> Any:
    """Part one row or cell from those that repeat it."""
    for count, add in (place - places[0], element.addprevious), (places[-1] - place, element.addnext):
        if count:
            add(others := deepcopy(element))
            others.set(attribute, str(count))
    element.attrib.pop(attribute, None)
    return element


def _find(table: Any, number: int, column: int) -> Any:
    numbers, row = next(each for each in _rows(table) if number in each[0])
    _alone(row, numbers, number, _ROWS)
    while not (found := [each for each in _cells(row) if column in each[0]]):
        etree.SubElement(row, _CELLS[0])
    return _alone(found[0][1], found[0][0], column, _COLUMNS)


def _set_cell(cell: Any, text: str) -> None:
    from odfdo import Paragraph

    runs: list[tuple[str, Any]] = [("", None)]  # text, and the span or link that holds it
    for place, block in enumerate(cell.findall(f"{_TEXT}p")):
        runs.append(("\n" * bool(place) + (block.text or ""), None))
        for child in block:
            held = child.tag in (f"{_TEXT}span", f"{_TEXT}a")
            alone = block.makeelement(block.tag)
            alone.append(deepcopy(child))
            alone[0].tail = None
            runs += [(_words(alone), child if held else None), (child.tail or "", None)]
        cell.remove(block)
    for name in list(cell.attrib):
        if name.startswith(_OFFICE) or name.endswith(("}formula", "}value-type")):
            del cell.attrib[name]
    cell.set(f"{_OFFICE}value-type", "string")
    block = etree.SubElement(cell, f"{_TEXT}p")
    for words, (_, holder) in zip(respread([old for old, _ in runs], text), runs, strict=True):
        for place, line in enumerate(words.split("\n")):
            block = etree.SubElement(cell, f"{_TEXT}p") if place else block
            if line:
                block.append(run := Paragraph(line)._xml_element)  # odfdo spells its spaces and tabs
                if holder is not None:
                    run.tag = holder.tag
                    run.attrib.update(holder.attrib)
    for block in cell.iterchildren(f"{_TEXT}p"):
        etree.strip_tags(block, f"{_TEXT}p")


def _correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    with opened(source, _KIND) as package:
        tables, sheets = _sheets(root := package.tree(_CONTENT)), corrected_cells(edits)
        for name, texts in sheets.items():
            for (row, column), text in texts.items():
                _set_cell(_find(tables[str(name)], row, column), xml_text(source, row, text))
        package.copy(target, {_CONTENT: serialised(root)} if sheets else {})


FORMAT = Format("ODS", (".ods",), _read, correct=_correct)
