"""Cuts the lines of a CSV or TSV into rows, and spells a cell."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.formats.lines import MAX_LINE

_MAX_REREAD = 200_000  # lines read again after a lone quote, beyond ten for each row


class Cut(NamedTuple):
    cells: list[str]
    lines: int
    quoted: bool  # whether its quotes made sense. Where they do not, they are text.


def _are_rows(lines: list[str], width: int) -> list[bool]:
    return [line.count("\t") + 1 == width for line in lines if line]


def _swallows(cells: list[str], lines: list[str], width: int) -> bool:
    """Whether two lone quotes of a TSV met by chance, as opposed to Excel's quotes around one cell."""
    if not any("\t" in cell or "\n" in cell for cell in cells):
        return False
    if len(cells) > 1 and all(cell.startswith('"') for cell in as_written("\n".join(lines), "\t", True)):
        return False
    return all(_are_rows(lines, width)) or any("\t" in cell and "\n" in cell for cell in cells)


def cut_rows(where: object, lines: Iterator[str], delimiter: str, width: int) -> Iterator[Cut]:
    """`width` is the usual number of cells in a row, or 0 while it is not known."""
    csv.field_size_limit(max(csv.field_size_limit(), 4 * MAX_LINE))
    returned: list[str] = []
    taken: list[str] = []
    reread = 0

    def take() -> Iterator[str]:
        size = 0
        while (
            size <= 2 * MAX_LINE and (line := returned.pop() if returned else next(lines, None)) is not None
        ):
            taken.append(line)
            size += len(line) + 1
            yield line + "\n"

    for number in count(1):
        taken.clear()
        try:
            reader = csv.reader(take(), delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if cells is not None and delimiter == "\t" and _swallows(cells, taken, width):
            cells = None
        if width and len(taken) > 1:
            longest = sum(map(len, taken)) + len(taken) if cells is None else max(map(len, cells))
            rows = _are_rows(taken, width)
            if longest > MAX_LINE and not (cells is None and width > 1 and 2 * sum(rows) > len(rows)):
                raise InputError(
                    f"{where}, row {number}: a cell is longer than the limit of {MAX_LINE:,} characters, "
                    "or its quote is not closed"
                )
        if cells is not None:
            yield Cut(cells, len(taken), True)
            continue
        if (reread := reread + len(taken) - 1) > _MAX_REREAD + 10 * number:
            raise InputError(f"{where}, row {number}: too many quotes are not closed")
        returned.extend(reversed(taken[1:]))
        yield Cut(taken[0].split(delimiter), 1, False)


def layout(where: object, sample: list[str], usual: str, others: str) -> tuple[str, int]:
    """The delimiter that cuts most rows into one number of cells, and that number."""
    best = 0.0, usual, 1
    for delimiter in others or usual:
        widths = [len(cut.cells) for cut in cut_rows(where, iter(sample), delimiter, 0) if cut.cells]
        if delimiter == "\t":
            widths.sort()  # a tie goes to the narrower, since lone quotes join rows into wider ones
        for width, times in Counter(width for width in widths if width > 1).most_common(1):
            share = times / len(widths)
            if share > best[0] and (delimiter == usual == "\t" or share > 1 / 3):
                best = share, delimiter, width
    return best[1:]


def as_written(row: str, delimiter: str, quoted: bool) -> list[str]:
    """A row's cells with their quotes, which the csv module does not tell."""
    if not quoted:
        return row.split(delimiter)
    spaces, end = "" if delimiter == "\t" else " *", re.escape(delimiter)
    return re.findall(f'({spaces}"(?:[^"]|"")*+"|[^{end}]*){end}', row + delimiter)


def spelt(cell: str, delimiter: str, like: str = "") -> str:
    """A cell with quotes if it needs them, or if the cell that it replaces had them."""
    indent = "" if delimiter == "\t" else like[: len(like) - len(like.lstrip(" "))]
    # Many programs take a TSV's quotes for text, so only a leading one is quoted there.
    needs_quotes = cell.startswith('"') if delimiter == "\t" else '"' in cell or cell.startswith(" ")
    if (
        needs_quotes
        or like.startswith('"', len(indent))
        or any(each in cell for each in (delimiter, "\r", "\n"))
    ):
        cell = '"' + cell.replace('"', '""') + '"'
    return indent + cell
