"""The segments of a file, of two files joined, or of a folder."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Options
from xlsim_st.formats.lines import require_file
from xlsim_st.formats.registry import format_of, read_tables
from xlsim_st.formats.table.columns import pair_columns
from xlsim_st.formats.table.header import distinct
from xlsim_st.formats.table.rows import Table
from xlsim_st.segment import Origin, Segment, Text


def _text(cell: str) -> Text:
    return Text(cell, getattr(cell, "codes", ()))


@dataclass(frozen=True)
class Pairs:
    """One table, with the places of its two sides."""

    table: Table
    zh_column: int
    ug_column: int

    @property
    def header(self) -> list[str]:
        """The table's, with a side that has no name called zh or ug."""
        sides = {self.zh_column: "zh", self.ug_column: "ug"}
        names = enumerate(self.table.header)
        return distinct(sides.get(at, name) if name == f"column {at + 1}" else name for at, name in names)

    def cells(self, segment: Segment) -> list[object]:
        """A segment's whole row again, in the header's order."""
        sides = {self.zh_column: segment.zh.words, self.ug_column: segment.ug.words}
        return [sides[at] if at in sides else segment.fields[name] for at, name in enumerate(self.header)]

    def __iter__(self) -> Iterator[Segment]:
        sides = self.zh_column, self.ug_column
        others = {at: name for at, name in enumerate(self.header) if at not in sides}
        for row in self.table:
            origin = Origin(self.table.file, self.table.sheet, row.number, row.id, row.part)
            fields = {name: row.cells[at] for at, name in others.items()}
            yield Segment(_text(row.cells[sides[0]]), _text(row.cells[sides[1]]), origin, row.state, fields)


@dataclass(frozen=True)
class Document:
    """What one run reads. Each iteration streams its segments again."""

    parts: Sequence[Pairs]  # one for each sheet or file
    options: Options = Options()
    notes: Sequence[str] = ()  # what was chosen or left out, to tell the user

    def part_of(self, origin: Origin) -> Pairs:
        return next(
            part for part in self.parts if (part.table.file, part.table.sheet) == (origin.file, origin.sheet)
        )

    def __len__(self) -> int:
        return sum(part.table.size for part in self.parts)

    def __iter__(self) -> Iterator[Segment]:
        return (segment for part in self.parts for segment in part)


def _layout(pairs: Pairs) -> str:
    zh, ug = (pairs.table.header[place] for place in (pairs.zh_column, pairs.ug_column))
    header = f", under the header on row {pairs.table.header_row}" if pairs.table.header_row else ""
    return f"Chinese from “{zh}” and Uyghur from “{ug}”{header}"


def read_document(
    path: str | Path,
    second: str | Path | None = None,
    *,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Document:
    """Read segments, with the files or columns in either order. Any fault in the files is raised here.

    `columns` is two names or numbers, as a sequence or with a comma between them.
    """
    if second is None:
        chosen = re.split("[,，]", columns) if isinstance(columns, str) else list(columns or ())
        if chosen and len(chosen) != 2:
            raise InputError(f"--columns expects two names or numbers, as in 2,3; got {','.join(chosen)!r}")
        options = Options(encoding, sheet, [name for name in chosen if not name.strip().isdigit()])
        parts = [
            Pairs(table, *pair_columns(Path(path), table, chosen)) for table in read_tables(path, options)
        ]
        return Document(
            parts, options, [note for part in parts for note in (*part.table.notes, _layout(part))]
        )
    first, second = require_file(path), require_file(second)
    if columns or sheet:
        raise InputError("--columns and --sheet are for one table, not for two files")
    join = format_of(first).join
    if not join or format_of(second).join is not join:
        raise InputError(f"{first} and {second}: expected two plain text files or two gettext catalogues")
    if not (table := join(first, second, Options(encoding))).size:
        raise InputError(f"{first} and {second} hold no text")
    return Document([Pairs(table, 0, 1)], Options(encoding), table.notes)
