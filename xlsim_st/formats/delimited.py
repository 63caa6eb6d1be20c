"""CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Format, Options
from xlsim_st.formats.lines import MAX_LINE, encoding_notes, read_lines
from xlsim_st.formats.table.build import from_grid, from_records
from xlsim_st.formats.table.rows import Record, Row, Table
from xlsim_st.text.sides import are_swapped, languages

_SAMPLE = 200  # lines that choose the delimiter
_SEPARATOR_LINE = re.compile(r'"?sep=([^"])"?')  # Excel obeys this line, and hides it


def _rows(lines: Iterator[str], delimiter: str, width: int) -> Iterator[tuple[list[str], bool]]:
    """Each row's cells, and whether its quotes made sense. Where they do not, they are text."""
    returned: list[str] = []
    taken: list[str] = []

    def take() -> Iterator[str]:
        while (line := returned.pop() if returned else next(lines, None)) is not None:
            taken.append(line)
            yield line + "\n"

    while True:
        taken.clear()
        try:
            cells = next(
                csv.reader(take(), delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
            )
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if cells is None or (delimiter == "\t" and _swallows(cells, taken, width)):
            returned.extend(reversed(taken[1:]))
            yield taken[0].split(delimiter), False
        else:
            yield cells, True


def _swallows(cells: list[str], lines: list[str], width: int) -> bool:
    """Whether two lone quotes of a TSV met by chance, as opposed to Excel's quotes around one cell."""
    if not any("\t" in cell or "\n" in cell for cell in cells):
        return False
    each_is_a_row = all(line.count("\t") + 1 == width for line in lines if line)
    return each_is_a_row or any("\t" in cell and "\n" in cell for cell in cells)


def _layout(sample: list[str], usual: str, others: str) -> tuple[str, int]:
    """The delimiter that cuts most rows into one number of cells, and that number."""
    best = 0.0, usual, 1
    for delimiter in others or usual:
        widths = [len(cells) for cells, _ in _rows(iter(sample), delimiter, 0) if cells]
        if delimiter == "\t":
            widths.sort()  # a tie goes to the narrower, since lone quotes join rows into wider ones
        for width, count in Counter(width for width in widths if width > 1).most_common(1):
            share = count / len(widths)
            if share > best[0] and (delimiter == usual == "\t" or share > 1 / 3):
                best = share, delimiter, width
    return best[1:]


def read_delimited(path: Path, encoding: str | None) -> Iterator[Row]:
    """Rows are numbered as in a spreadsheet, where a cell of several lines is in one row."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    sample = list(islice(read_lines(path, encoding), _SAMPLE))
    lines = read_lines(path, encoding)
    if sample and (stated := _SEPARATOR_LINE.fullmatch(sample[0])):
        delimiter, width = _layout(sample[1:], stated[1], "")
        next(lines)
    elif path.suffix.lower() in (".csv", ".tsv"):
        delimiter, width = _layout(sample, "," if path.suffix.lower() == ".csv" else "\t", "\t;|,")
    else:
        delimiter, width = _layout(sample, "\t", "")
    widest = 0  # the cells of the first full row, which is the header if there is one
    for number, (cells, sound) in enumerate(_rows(lines, delimiter, width), 1):
        if delimiter != "\t":
            if not sound and len(cells) not in (1, width):
                raise InputError(
                    f'{path}, row {number}: a quote is not closed; inside a quoted cell, write " as ""'
                )
            if not widest and len(cells) >= width:
                widest = len(cells)
            if widest and any(cell.strip() for cell in cells[widest:]):
                raise InputError(
                    f"{path}, row {number}: expected {widest} cells, got {len(cells)}; "
                    f"put quotes around a cell that holds {delimiter!r}"
                )
        yield Row(number, None, cells)


def _join(first: Path, second: Path, options: Options) -> Table:
    paths, encoding = [first, second], options.encoding
    lengths = [
        max((number for number, line in enumerate(read_lines(path, encoding), 1) if line.strip()), default=0)
        for path in paths
    ]
    # Blank lines at the end are spare, unless they stand for the other file's last sentences.
    totals = [sum(1 for _ in read_lines(path, encoding)) for path in paths]
    if min(totals) < max(lengths):
        raise InputError(
            f"{paths[0]} has {totals[0]:,} lines and {paths[1]} has {totals[1]:,}, so they do not line up; "
            "`xlsim align` pairs such files"
        )
    if are_swapped(*(languages(islice(filter(None, read_lines(path, encoding)), 500)) for path in paths)):
        paths = paths[::-1]

    def records() -> Iterator[Record]:
        lines = zip_longest(*(read_lines(path, encoding) for path in paths), fillvalue="")
        return (Record(number, None, {"zh": zh, "ug": ug}) for number, (zh, ug) in enumerate(lines, 1))

    notes = tuple(note for path in paths for note in encoding_notes(path, encoding))
    return replace(from_records(paths[0], records), files=tuple(map(str, paths)), notes=notes)


def _read(path: Path, options: Options) -> list[Table]:
    table = from_grid(partial(read_delimited, path, options.encoding), options.expected)
    return [replace(table, file=str(path), notes=encoding_notes(path, options.encoding))]


CSV = Format("CSV", (".csv",), _read)
TEXT = Format("plain text", (".txt", ".tsv"), _read, _join)
