"""A copy of an XLSX workbook in which only the cells that we set differ."""

from collections.abc import Mapping
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any

from openpyxl.xml.constants import ARC_CONTENT_TYPES, XLSM, XLSX

from xlsim_st.errors import InputError
from xlsim_st.formats.office.book import Book, X, runs_of
from xlsim_st.formats.office.package import Package, relations_of, serialised
from xlsim_st.formats.office.runs import respread
from xlsim_st.formats.office.worksheet import Run, Worksheet, address
from xlsim_st.formats.table.limits import MAX_CELL


class BookCopy(Book):
    def __init__(self, package: Package) -> None:
        super().__init__(package)
        self._changed: dict[str, Any] = {}  # the root of each part that differs, or None for one that goes

    def _changing(self, part: str) -> Any:
        if part not in self._changed:
            self._changed[part] = self.package.streamed_tree(part)
        return self._changed[part]

    def sheet(self, name: str) -> Worksheet:
        return Worksheet(self._changing(self.sheets[name]))

    @cached_property
    def _shared(self) -> list[list[Run]]:
        strings = self.package.elements(self.strings, f"{X}si") if self.strings else ()
        return [[(text, deepcopy(font)) for text, font in runs_of(string)] for string in strings]

    def runs(self, cell: Any) -> list[Run]:
        """A cell's typed text. A number or a formula has none."""
        if cell is None or cell.find(f"{X}f") is not None:
            return []
        if (string := cell.find(f"{X}is")) is not None:
            return runs_of(string)
        value = cell.findtext(f"{X}v")
        if value and cell.get("t") == "str":
            return [(self.text(cell), None)]
        return self._shared[int(value)] if value and cell.get("t") == "s" else []

    @cached_property
    def _fonts(self) -> dict[int, Any]:
        fonts = dict(enumerate(self.styles.iterfind(f"{X}fonts/{X}font")))
        styles = enumerate(self.styles.iterfind(f"{X}cellXfs/{X}xf"))
        return {at: fonts.get(int(style.get("fontId", 0))) for at, style in styles}

    def font(self, cell: Any) -> Any:
        """The cell's font, spelt as a run's."""
        font, own = cell.makeelement(f"{X}rPr"), self._fonts.get(int(cell.get("s", 0)))
        for each in () if own is None else own:
            font.append(font.makeelement(f"{X}rFont" if each.tag == f"{X}name" else each.tag, each.attrib))
        return font

    def _drop(self, kind: str) -> None:
        for key, each, part in self.package.related(self.part):
            if each == kind and part not in self._changed:
                self._changed |= {part: None, relations_of(part): None}
                links, types = self._changing(relations_of(self.part)), self._changing(ARC_CONTENT_TYPES)
                links[:] = [link for link in links if link.get("Id") != key]
                types[:] = [entry for entry in types if entry.get("PartName") != f"/{part}"]

    def release(self, cell: Any) -> None:
        """Call before a cell is set. Excel repairs a file whose list of formulas names a cell with none."""
        if cell.find(f"{X}f") is not None:
            self._drop("calcChain")

    def correct(self, name: str, texts: Mapping[tuple[int, int], str]) -> None:
        sheet = self.sheet(name)
        for (row, column), text in texts.items():
            if len(text.encode("utf-16-le")) > 2 * MAX_CELL:
                raise InputError(
                    f"{self.package.path.name}, sheet {name!r}, {address(row, column)}: "
                    f"the correction is above Excel's {MAX_CELL:,} characters"
                )
            cell = sheet.cell(row, column)
            old, fonts = zip(*self.runs(cell) or [("", None)], strict=True)
            self.release(cell)
            sheet.set_runs(cell, list(zip(respread(old, text), fonts, strict=True)))
        sheet.reach(max(column for _, column in texts))
        if self.package.find("calcChain", self.part):  # a formula's stored result may be of the old text
            for settings in self._changing(self.part).iter(f"{X}calcPr"):
                settings.set("fullCalcOnLoad", "1")

    def save(self, target: Path) -> None:
        suffix = target.suffix.lower()
        if suffix != self.package.path.suffix.lower():  # Excel opens no file whose type belies its name
            for entry in self._changing(ARC_CONTENT_TYPES):
                if entry.get("ContentType") in (XLSX, XLSM):
                    entry.set("ContentType", XLSM if suffix == ".xlsm" else XLSX)
            if suffix != ".xlsm":
                self._drop("vbaProject")
        parts = {part: None if root is None else serialised(root) for part, root in self._changed.items()}
        self.package.copy(target, parts)
