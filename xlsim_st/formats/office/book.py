"""The parts of an XLSX workbook, and the text of its cells."""

import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import cached_property
from itertools import islice
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from xlsim_st.formats.office.grid import MAX_CELLS, Grid
from xlsim_st.formats.office.package import Package
from xlsim_st.formats.office.shown import CHINESE_FORMATS, shown
from xlsim_st.formats.outputs import NOT_XML
from xlsim_st.formats.table.limits import MAX_ROWS, require_columns
from xlsim_st.formats.table.rows import Typed

X = f"{{{SHEET_MAIN_NS}}}"
_ESCAPED = re.compile(f"{NOT_XML.pattern}|\r|_(?=x[0-9A-Fa-f]{{4}})")


def escaped(text: str) -> str:
    """With what XML cannot hold spelt as Excel spells it."""
    return _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def runs_of(string: Any) -> list[tuple[str, Any]]:
    """A string's runs, each with its font if it has one, and without the phonetic guide."""
    return [
        (_unescaped(run.text or ""), None)
        if run.tag == f"{X}t"
        else (_unescaped(run.findtext(f"{X}t", "")), run.find(f"{X}rPr"))
        for run in string.iterchildren(f"{X}t", f"{X}r")
    ]


def _text_of(string: Any) -> str:
    return "".join(text for text, _ in runs_of(string))


class Book:
    """openpyxl reads each cell's value, but does not open the file: its loader fills in every cell up to a
    sheet's last row and column, forgets the Chinese built-in formats, and saves less than it was given.
    """

    def __init__(self, package: Package) -> None:
        self.package, self.part = package, package.main()
        self.root = package.tree(self.part)
        if self.root.tag != f"{X}workbook":
            raise ValueError("expected Excel's ordinary format, not Strict Open XML or another type of file")
        self._from_1904 = any(
            each.get("date1904") in ("1", "true") for each in self.root.iter(f"{X}workbookPr")
        )
        parts = {key: name for key, kind, name in package.related(self.part) if kind == "worksheet"}
        sheets = [each for each in self.root.iter(f"{X}sheet") if each.get(f"{{{REL_NS}}}id") in parts]
        self.sheets = {each.attrib["name"]: parts[each.get(f"{{{REL_NS}}}id")] for each in sheets}
        if len(set(self.sheets.values())) < len(sheets):
            raise ValueError("two sheets have one name or one part")
        self.hidden = {each.get("name") for each in sheets if each.get("state", "visible") != "visible"}
        self.strings = package.find("sharedStrings", self.part)

    @cached_property
    def styles(self) -> Any:
        name = self.package.find("styles", self.part)
        return self.package.tree(name) if name else self.root.makeelement(f"{X}styleSheet")

    @cached_property
    def _formats(self) -> dict[int, str]:
        codes = BUILTIN_FORMATS | CHINESE_FORMATS
        for own in self.styles.iterfind(f"{X}numFmts/{X}numFmt"):
            codes[int(own.get("numFmtId"))] = own.get("formatCode", "")
        styles = enumerate(self.styles.iterfind(f"{X}cellXfs/{X}xf"))
        return {at: codes.get(int(style.get("numFmtId", 0)), "General") for at, style in styles}

    @cached_property
    def _parser(self) -> WorkSheetParser:
        strings = self.package.elements(self.strings, f"{X}si") if self.strings else ()
        return WorkSheetParser(None, [_text_of(each) for each in islice(strings, MAX_CELLS)], data_only=True)

    def text(self, cell: Any) -> str:
        """As it is shown. A formula gives its stored result or, if it was never calculated, its own text."""
        if (string := cell.find(f"{X}is")) is not None:
            return _text_of(string)
        parsed = self._parser.parse_cell(cell)
        value = parsed["value"]
        if value is None:
            formula = cell.findtext(f"{X}f")
            return f"={formula}" if formula and parsed["data_type"] == "n" else ""
        if isinstance(value, str):
            return value if cell.get("t") == "s" else _unescaped(value)
        if isinstance(value, bool):
            return Typed.of(str(value).upper(), value, "General")
        code = self._formats.get(parsed["style_id"], "General")
        if isinstance(value, date | time | timedelta):
            return shown(to_excel(value), code)
        return shown(value, code, self._from_1904)

    def fill(self, name: str, grid: Grid) -> None:
        number = 0
        for element in self.package.elements(self.sheets[name], f"{X}row", f"{X}mergeCell"):
            if element.tag == f"{X}row":
                number = row_number(element, number)
                grid.require_row(number)
                if len(element):
                    require_columns(f"{grid.where}, row {number}", len(element))
                    grid.add(number, {at: self.text(cell) for at, cell in placed_cells(element) if len(cell)})
            else:
                left, top, _, bottom = range_boundaries(element.get("ref"))
                grid.merge(top or 1, bottom or MAX_ROWS, (left or 1) - 1)


def row_number(row: Any, before: int) -> int:
    """A row that states no number follows the one before it."""
    return int(float(row.get("r", before + 1)))


def placed_cells(row: Any) -> Iterator[tuple[int, Any]]:
    """Each cell with its column, from 0."""
    column = -1
    for cell in row.iterchildren(f"{X}c"):
        letters = cell.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) - 1 if letters else column + 1
        yield column, cell
