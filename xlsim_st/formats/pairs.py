"""Chinese-Uyghur pairs from one table, two line-aligned files or two gettext catalogues."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.formats import catalogues
from xlsim_st.formats.columns import are_swapped, languages, pair_columns
from xlsim_st.formats.header import distinct
from xlsim_st.formats.lines import read_lines, require_file
from xlsim_st.formats.rows import Record, Table
from xlsim_st.formats.tables import from_records, is_plain, read_table


class Pair(NamedTuple):
    zh: str
    ug: str
    row: int
    id: str | None
    fields: dict[str, str]  # the other columns, by name
    cells: list[str]  # the whole row, in the header's order


@dataclass(frozen=True)
class Pairs:
    """A file's pairs. Each iteration streams them again."""

    table: Table
    zh_column: int
    ug_column: int

    @property
    def header(self) -> list[str]:
        """The table's, with a side that has no name called zh or ug."""
        sides = {self.zh_column: "zh", self.ug_column: "ug"}
        names = enumerate(self.table.header)
        return distinct(sides.get(at, name) if name == f"column {at + 1}" else name for at, name in names)

    def __len__(self) -> int:
        return self.table.size

    def __iter__(self) -> Iterator[Pair]:
        others = {
            at: name for at, name in enumerate(self.header) if at not in (self.zh_column, self.ug_column)
        }
        for number, identity, cells in self.table:
            fields = {name: cells[at] for at, name in others.items()}
            yield Pair(cells[self.zh_column], cells[self.ug_column], number, identity, fields, cells)


def _join_lines(paths: list[Path], encoding: str | None) -> Table:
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

    return from_records(paths[0], records)


def _join_catalogues(paths: list[Path], encoding: str | None) -> Table:
    both = [catalogues.read_messages(path, encoding) for path in paths]
    if not both[0].keys() & both[1].keys():
        raise InputError(f"{paths[0]} and {paths[1]} have no message in common")
    filled = ((message.forms[0] for message in each.values() if message.forms[0]) for each in both)
    if are_swapped(*(languages(islice(texts, 500)) for texts in filled)):
        both.reverse()
    return from_records(paths[0], lambda: catalogues.join_catalogues(*both))


def read_pairs(
    path: str | Path,
    second: str | Path | None = None,
    *,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Pairs:
    """Read pairs, with the files or columns in either order. Any fault in the files is raised here.

    `columns` is two names or numbers, as a sequence or with a comma between them.
    """
    if second is None:
        chosen = re.split("[,，]", columns) if isinstance(columns, str) else list(columns or ())
        if chosen and len(chosen) != 2:
            raise InputError(f"--columns expects two names or numbers, as in 2,3; got {','.join(chosen)!r}")
        names = [name for name in chosen if not name.strip().isdigit()]
        table = read_table(path, encoding=encoding, sheet=sheet, expected=names)
        return Pairs(table, *pair_columns(Path(path), table, chosen))
    paths = [require_file(path), require_file(second)]
    if columns or sheet:
        raise InputError("--columns and --sheet are for one table, not for two files")
    if all(each.suffix.lower() in catalogues.SUFFIXES for each in paths):
        table = _join_catalogues(paths, encoding)
    elif all(map(is_plain, paths)):
        table = _join_lines(paths, encoding)
    else:
        raise InputError(f"{path} and {second}: expected two plain text files or two gettext catalogues")
    if not table.size:
        raise InputError(f"{path} and {second} hold no text")
    return Pairs(table, 0, 1)
