"""One sheet's XML, to change cell by cell."""

import math
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from lxml.etree import SubElement
from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter, range_boundaries

from xlsim_st.formats.office.book import X, escaped, placed_cells, row_number
from xlsim_st.formats.table.limits import MAX_CELL, NARROW

Run = tuple[str, Any]  # text, and its font or None
_FONT = "b i strike condense extend outline shadow u vertAlign sz color rFont family charset scheme"
_FONT_ORDER = {X + name: place for place, name in enumerate(_FONT.split())}  # as Excel writes it
_BEFORE_FILTER = ("sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios")


def address(row: int, column: int) -> str:
    return f"{get_column_letter(column + 1)}{row}"


class Worksheet:
    def __init__(self, root: Any) -> None:
        self.root, self._data = root, root.find(f"{X}sheetData")
        self._rows: dict[int, Any] = {}
        number = 0
        for row in self._data.iterchildren(f"{X}row"):
            self._rows[number := row_number(row, number)] = row

    def _row(self, number: int) -> Any:
        if number not in self._rows:  # the blank top of a merged cell
            row = self._data.makeelement(f"{X}row", r=str(number))
            self._rows[min(each for each in self._rows if each > number)].addprevious(row)
            self._rows[number] = row
        return self._rows[number]

    def find(self, row: int, column: int) -> Any:
        return next((cell for at, cell in placed_cells(self._row(row)) if at == column), None)

    def cell(self, row: int, column: int) -> Any:
        """The cell, which is made if the row has none there."""
        parent, place = self._row(row), 0
        for at, cell in placed_cells(parent):
            cell.set("r", address(row, at))
            if at == column:
                return cell
            place += at < column
        parent.attrib.pop("spans", None)
        parent.insert(place, cell := parent.makeelement(f"{X}c", r=address(row, column)))
        return cell

    def first_free(self, width: int) -> int:
        """The first of so many columns that no value or merged cell stands in, nor in any column after."""
        taken = {at for row in self._rows.values() for at, cell in placed_cells(row) if len(cell)}
        taken |= {(range_boundaries(each.get("ref"))[2] or 1) - 1 for each in self.root.iter(f"{X}mergeCell")}
        # What stands far off to the right is a stray, and our columns go before it.
        ends = [at for at in sorted(taken) if at < NARROW][-1:] + sorted(at for at in taken if at >= NARROW)
        return next((at + 1 for at in ends if taken.isdisjoint(range(at + 1, at + 1 + width))), 0)

    def _release_formula(self, cell: Any) -> None:
        """Give the cells that share this cell's formula one each."""
        formula = cell.find(f"{X}f")
        if formula is not None and formula.get("t") == "shared" and formula.text:
            translator, group = Translator(f"={formula.text}", cell.get("r")), formula.get("si")
            for other in self._data.iter(f"{X}f"):
                if other.get("t") == "shared" and other.get("si") == group:
                    other.attrib.clear()
                    other.text = translator.translate_formula(other.getparent().get("r"))[1:]

    def clear(self, cell: Any) -> None:
        self._release_formula(cell)
        del cell[:]
        for name in ("t", "cm", "vm"):
            cell.attrib.pop(name, None)

    def set_runs(self, cell: Any, runs: Sequence[Run]) -> None:
        """An inline string is never run as a formula, and changes no other cell that had the same text."""
        self.clear(cell)
        if not (runs := [run for run in runs if run[0]]):
            return
        cell.set("t", "inlineStr")
        string = SubElement(cell, f"{X}is")
        if all(font is None for _, font in runs):
            runs = [("".join(text for text, _ in runs), None)]
        for text, font in runs:
            run = string if len(runs) == 1 and font is None else SubElement(string, f"{X}r")
            if font is not None:
                run.append(font := deepcopy(font))
                font[:] = sorted(font, key=lambda each: _FONT_ORDER.get(each.tag, len(_FONT_ORDER)))
            words = SubElement(run, f"{X}t", {"{http://www.w3.org/XML/1998/namespace}space": "preserve"})
            words.text = escaped(text)

    def set_value(self, cell: Any, value: object) -> None:
        if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
            self.clear(cell)
            SubElement(cell, f"{X}v").text = str(value)
        else:
            self.set_runs(cell, [("" if value is None else str(value)[:MAX_CELL], None)])

    def set_width(self, column: int, width: int) -> None:
        if (columns := self.root.find(f"{X}cols")) is None:
            self._data.addprevious(columns := self.root.makeelement(f"{X}cols"))
        number = column + 1
        for old in list(columns):
            first, last = int(old.get("min")), int(old.get("max"))
            if first <= number <= last:
                columns.remove(old)
                for low, high in (first, number - 1), (number + 1, last):
                    if low <= high:
                        SubElement(columns, old.tag, {**old.attrib, "min": str(low), "max": str(high)})
        SubElement(columns, f"{X}col", min=str(number), max=str(number), width=str(width), customWidth="1")
        columns[:] = sorted(columns, key=lambda each: int(each.get("min")))

    @property
    def has_excel_table(self) -> bool:
        return self.root.find(f"{X}tableParts/{X}tablePart") is not None

    def reach(self, column: int) -> None:
        """Keep the stated size true, since some programs read no further."""
        if (size := self.root.find(f"{X}dimension")) is not None:
            _, _, right, bottom = range_boundaries(size.get("ref"))
            last = address(max(bottom or 1, *self._rows), max(column, (right or 1) - 1))
            size.set("ref", f"{size.get('ref').partition(':')[0]}:{last}")

    def filter(self, header: int, last_row: int, column: int) -> None:
        """Put a filter on each column up to this one, or widen the sheet's own."""
        if (own := self.root.find(f"{X}autoFilter")) is not None:
            left, top, right, bottom = range_boundaries(own.get("ref", "A1"))
            if top == header and left and right <= column:
                own.set("ref", f"{address(top, left - 1)}:{address(bottom, column)}")
        elif not self.has_excel_table:  # which has a filter that another may not overlap
            *_, before = self.root.iterchildren(*(X + name for name in _BEFORE_FILTER))
            before.addnext(
                self.root.makeelement(f"{X}autoFilter", ref=f"A{header}:{address(last_row, column)}")
            )
