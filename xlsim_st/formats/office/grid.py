"""Sheets of scattered and merged cells, as tables. Only a cell that holds something costs anything."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Options
from xlsim_st.formats.lines import MAX_LINE
from xlsim_st.formats.table.build import from_grid
from xlsim_st.formats.table.header import listed
from xlsim_st.formats.table.limits import MAX_ROWS, NARROW, require_area, require_columns
from xlsim_st.formats.table.rows import Row, Table

MAX_CELLS, MAX_CHARACTERS = 10_000_000, 500_000_000  # of a file, which is held in memory
MAX_COPIES = 1_000_000  # cells of a file that only repeat another, through a merge or ODS's repeat counts


class Budget:
    """What one file has used of its limits."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.left = {"cells": MAX_CELLS, "characters": MAX_CHARACTERS, "merged or repeated cells": MAX_COPIES}
        self._limits = dict(self.left)

    def spend(self, what: str, count: int) -> None:
        self.left[what] -= count
        if self.left[what] < 0:
            raise InputError(f"{self.path}: holds more than the limit of {self._limits[what]:,} {what}")


class Grid:
    """One sheet's text. Rows count from 1 and columns from 0."""

    def __init__(self, name: str, budget: Budget) -> None:
        self.name, self.budget, self.where = name, budget, f"{budget.path}, sheet {name!r}"
        self._rows: dict[int, dict[int, str]] = {}
        self._merges: dict[int, dict[int, int]] = {}  # the last row of each, by its first row and column
        self._tops: dict[tuple[int, int], int] = {}  # the row that a merged cell's text is kept in

    def require_row(self, number: int) -> None:
        if not 0 < number <= MAX_ROWS:
            raise InputError(f"{self.where}: has a row {number:,}, outside the limit of {MAX_ROWS:,} rows")

    def add(self, number: int, cells: dict[int, str]) -> None:
        self.require_row(number)
        if not (cells := {at: text for at, text in cells.items() if text and (at < NARROW or text.strip())}):
            return
        require_columns(f"{self.where}, row {number}", max(cells) + 1)
        if max(map(len, cells.values())) > MAX_LINE:
            raise InputError(
                f"{self.where}, row {number}: a cell is longer than the limit of {MAX_LINE:,} characters"
            )
        self.budget.spend("cells", len(cells))
        self.budget.spend("characters", sum(map(len, cells.values())))
        self._rows.setdefault(number, {}).update(cells)

    def merge(self, top: int, bottom: int, column: int) -> None:
        """A range's text stands in its first column only, so that a title is not taken for a pair."""
        if bottom > top:
            self._merges.setdefault(top, {})[column] = bottom

    def _fill_merges(self, used: set[int]) -> None:
        """Give a merged cell's text to the rows beside it that hold something of their own."""
        running: dict[int, tuple[int, int]] = {}
        for number in sorted(self._rows.keys() | self._merges.keys()):
            if cells := self._rows.get(number):
                running = {column: rows for column, rows in running.items() if rows[1] >= number}
                self.budget.spend("merged or repeated cells", len(running))
                for column, (top, _) in running.items():
                    cells[column], self._tops[number, column] = self._rows.get(top, {}).get(column, ""), top
                    self.budget.spend("characters", len(cells[column]))
            running |= {at: (number, end) for at, end in self._merges.get(number, {}).items() if at in used}

    def table(self, expected: Collection[str]) -> Table:
        used = {column for cells in self._rows.values() for column in cells}
        self._fill_merges(used)
        columns = [*range(NARROW), *sorted(column for column in used if column >= NARROW)]
        places = {column: place for place, column in enumerate(columns)}
        require_area(self.where, len(self._rows), places[max(used, default=0)] + 1)
        numbers = sorted(self._rows)

        def rows() -> Iterator[Row]:
            for number in numbers:
                cells = self._rows[number]
                yield Row(number, None, [cells.get(at, "") for at in columns[: places[max(cells)] + 1]])

        table = from_grid(rows, expected)
        tall = Counter(number for (number, _), top in self._tops.items() if top == table.header_row)
        if lower := {number for number, count in tall.items() if count > 1}:  # the header's second tier
            numbers = [number for number in numbers if number not in lower]
            table = from_grid(rows, expected)

        def cell_at(row: int, place: int) -> tuple[int, int]:
            return self._tops.get((row, columns[place]), row), columns[place]

        return replace(table, file=str(self.budget.path), sheet=self.name, cell_at=cell_at)


class Sheet(NamedTuple):
    name: str
    visible: bool
    fill: Callable[[Grid], None]


def _named(path: Path, sheets: Sequence[Sheet], name: str) -> Sheet:
    by_name = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name |= {sheet.name.strip().casefold(): sheet for sheet in sheets}
    if not (found := by_name.get(name.strip().casefold())):
        raise InputError(f"{path}: no sheet is named {name!r}; it has {listed([s.name for s in sheets])}")
    return found


def read_sheets(path: Path, sheets: Sequence[Sheet], options: Options) -> list[Table]:
    """The sheet that the user named, or else each visible one that holds a table."""
    budget = Budget(path)

    def table(sheet: Sheet) -> Table:
        sheet.fill(grid := Grid(sheet.name, budget))
        return grid.table(options.expected)

    if options.sheet is not None:
        return [table(_named(path, sheets, options.sheet))]
    filled = [each for sheet in sheets if sheet.visible and (each := table(sheet)).size]
    # A cover or a page of remarks has one column, and counts only where there is nothing else.
    tables = [each for each in filled if _has_columns(each)] or filled
    kept = {each.sheet for each in tables}
    left = [str(each.sheet) for each in filled if each.sheet not in kept]
    left += [sheet.name for sheet in sheets if not sheet.visible]
    note = f"{path}: left out {listed(left)}, hidden or of one column; --sheet reads one of them"
    return [replace(each, notes=(note,) if left else ()) for each in tables]


def _has_columns(table: Table) -> bool:
    named = sum(name != f"column {place}" for place, name in enumerate(table.header, 1))
    return named > 1 or any(sum(bool(cell.strip()) for cell in cells) > 1 for cells in table.sample)
