"""Any supported file as named columns."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.table.header import distinct, find_header, fold, listed, names_an_id
from xlsim_st.formats.table.limits import NARROW, require_area, require_columns
from xlsim_st.formats.table.rows import Record, Row, Table

_SAMPLE = 500


class MissingColumn(InputError):
    """A table lacks a column, which another sheet of its file may have."""


def _sampled(items: Iterable, sample: list) -> Iterator:
    """Pass the items on, and keep an even sample of them."""
    chance = random.Random(0)
    for seen, item in enumerate(items):
        if seen < _SAMPLE:
            sample.append(item)
        elif (place := chance.randrange(seen + 1)) < _SAMPLE:
            sample[place] = item
        yield item


def _table(header: list[str], size: int, sample: list[Row], rows: Callable[[], Iterator[Row]]) -> Table:
    ids = sorted((fold(name) != "id", place) for place, name in enumerate(header) if names_an_id(name))

    def complete(row: Row) -> Row:
        cells = row.cells[: len(header)] + [""] * (len(header) - len(row.cells))
        return row._replace(id=row.id or (ids and cells[ids[0][1]].strip()) or None, cells=cells)

    return Table(header, size, [complete(row).cells for row in sample], lambda: map(complete, rows()))


def _start(cells: list[str]) -> list[str]:
    """Enough of a row to tell whether it is a header."""
    return [cell.strip()[:200] for cell in cells[:NARROW]]


def from_grid(read: Callable[[], Iterator[Row]], expected: Collection[str]) -> Table:
    def filled(after: int = 0) -> Iterator[Row]:
        return (row for row in read() if row.number > after and "".join(row.cells).strip())

    def width(cells: list[str]) -> int:
        return next((place for place in range(len(cells), 0, -1) if cells[place - 1].strip()), 0)

    first = list(islice(filled(), 100))
    starts = [row._replace(cells=_start(row.cells)) for row in first]
    found = find_header([row for row in starts if any(row.cells)], expected)
    top = next((row for row in first if found and row.number == found.number), Row(0, None, []))
    sample: list[Row] = []
    widths = Counter(width(row.cells) for row in _sampled(filled(top.number), sample))
    widest = max([width(top.cells), *widths])
    header = distinct((top.cells + [""] * widest)[:widest])
    return replace(_table(header, widths.total(), sample, partial(filled, top.number)), header_row=top.number)


def _by_language(shapes: Collection[tuple[str, ...]]) -> dict[str, str]:
    """Gives zh-cn and zh-hans the one column zh, unless some unit holds both."""
    codes = {tag: tag if ":" in tag else tag.partition("-")[0] for shape in shapes for tag in shape}
    crowded = {code for shape in shapes for code, n in Counter(map(codes.get, shape)).items() if n > 1}
    return {tag: tag if code in crowded else code for tag, code in codes.items()}


def from_records(
    path: Path, read: Callable[[], Iterable[Record]], tagged: bool = False, separate_ids: bool = False
) -> Table:
    """With `tagged`, language tags name the values. With `separate_ids`, no column holds the id."""

    def filled() -> Iterator[Record]:
        return (
            record for record in read() if record.id or any(text.strip() for text in record.values.values())
        )

    sample: list[Record] = []
    shapes = Counter(tuple(record.values) for record in _sampled(filled(), sample))
    names = _by_language(shapes) if tagged else {key: key for shape in shapes for key in shape}
    columns = list(dict.fromkeys(names.values()))
    require_columns(path, len(columns))
    require_area(path, shapes.total(), len(columns))

    def as_row(record: Record) -> Row:
        values = {names.get(key): text for key, text in record.values.items()}
        return Row(record.number, record.id, [values.get(name, "") for name in columns], *record[3:])

    table = _table(distinct(columns), shapes.total(), [*map(as_row, sample)], lambda: map(as_row, filled()))
    return replace(table, separate_ids=separate_ids, file=str(path))


def find_column(path: str | Path, header: Sequence[str], name: str) -> int:
    """The place of the column that the user means by a name, or by a number from 1."""
    numbers = [str(number) for number in range(1, len(header) + 1)]
    for names, wanted in (header, name), ([*map(fold, header)], fold(name)), (numbers, name.strip()):
        if wanted in names:
            return names.index(wanted)
    raise MissingColumn(f"{path}: has no column {name!r}; its columns are {listed(header)}")
