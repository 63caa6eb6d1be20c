"""The segments of a file, of two files joined, or of a folder."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.inline import Original
from xlsim_st.formats.folder.tables import read_folders
from xlsim_st.formats.format import Options
from xlsim_st.formats.registry import format_of, join_files, read_tables
from xlsim_st.formats.table.build import MissingColumn
from xlsim_st.formats.table.columns import pair_tables
from xlsim_st.formats.table.header import distinct, fold
from xlsim_st.formats.table.rows import Table
from xlsim_st.segment import Origin, Segment, Side, Text

_SOURCE = re.compile("(?<![a-z])(?:source|src|original|msgid)(?![a-z])|原文|源文|源语|ئەسلى")


def _text(cell: str) -> Text:
    return Text(cell, getattr(cell, "codes", ()))


@dataclass(frozen=True)
class Pairs:
    """One table, with the places of its two sides."""

    table: Table
    zh_column: int
    ug_column: int

    @cached_property
    def header(self) -> list[str]:
        """The table's, with a side that has no name called zh or ug."""
        sides = {self.zh_column: "zh", self.ug_column: "ug"}
        names = enumerate(self.table.header)
        return distinct(sides.get(at, name) if name == f"column {at + 1}" else name for at, name in names)

    @property
    def files(self) -> tuple[str, ...]:
        return self.table.files or (self.table.file,)

    def cells(self, segment: Segment) -> list[object]:
        """A segment's whole row again, in the header's order."""
        sides = {self.zh_column: segment.zh.words, self.ug_column: segment.ug.words}
        return [sides[at] if at in sides else segment.fields[name] for at, name in enumerate(self.header)]

    def __iter__(self) -> Iterator[Segment]:
        sides = self.zh_column, self.ug_column
        others = {at: name for at, name in enumerate(self.header) if at not in sides}
        named = [bool(_SOURCE.search(fold(self.header[at]))) for at in sides]
        for row in self.table:
            zh, ug = (row.cells[at] for at in sides)
            source: Side = "ug" if named == [False, True] or isinstance(ug, Original) else "zh"
            origin = Origin(self.table.file, self.table.sheet, row.number, row.id, row.part)
            fields = {name: row.cells[at] for at, name in others.items()}
            yield Segment(_text(zh), _text(ug), origin, row.state, fields, source)


@dataclass(frozen=True)
class Document:
    """What one run reads. Each iteration streams its segments again."""

    parts: Sequence[Pairs]  # one for each sheet or file
    options: Options = Options()
    notes: Sequence[str] = ()  # what was chosen or left out, to tell the user

    @cached_property
    def _parts(self) -> dict[tuple[str | None, str | None], Pairs]:
        return {(part.table.file, part.table.sheet): part for part in self.parts}

    @property
    def files(self) -> list[Path]:
        """Every file that is read."""
        return [*map(Path, dict.fromkeys(file for part in self.parts for file in part.files))]

    def part_of(self, origin: Origin) -> Pairs:
        return self._parts[origin.file, origin.sheet]

    def __len__(self) -> int:
        return sum(part.table.size for part in self.parts)

    def __iter__(self) -> Iterator[Segment]:
        return (segment for part in self.parts for segment in part)


def _layout(pairs: Pairs) -> str:
    zh, ug = (pairs.table.header[place] for place in (pairs.zh_column, pairs.ug_column))
    header = f", under the header on row {pairs.table.header_row}" if pairs.table.header_row else ""
    return f"Chinese from “{zh}” and Uyghur from “{ug}”{header}"


def _one_file(
    path: Path, columns: str | Sequence[str] | None, encoding: str | None, sheet: str | None
) -> Document:
    chosen = re.split("[,，]", columns) if isinstance(columns, str) else list(columns or ())
    if chosen and len(chosen) != 2:
        raise InputError(f"--columns expects two names or numbers, as in 2,3; got {','.join(chosen)!r}")
    options = Options(encoding, sheet, [name for name in chosen if not name.strip().isdigit()])
    tables = read_tables(path, options)
    try:
        paired, left_out = pair_tables(path, tables, chosen)
    except MissingColumn as error:
        if chosen or not (tables[0].separate_ids and format_of(path).join):
            raise
        raise InputError(
            f"{path}: holds only one of Chinese and Uyghur; give the other's file too"
        ) from error
    parts = [Pairs(*each) for each in paired]
    layouts = [f"{part.table.sheet}: " * (len(tables) > 1) + _layout(part) for part in parts]
    notes = dict.fromkeys(note for part in parts for note in part.table.notes)
    return Document(parts, options, [*notes, *left_out, *layouts])


def read_document(
    path: str | Path,
    second: str | Path | None = None,
    *,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Document:
    """Read segments, with the files, folders or columns in either order. Any fault in them is raised here.

    `columns` is two names or numbers, as a sequence or with a comma between them.
    """
    paths, options = [Path(each) for each in (path, second) if each is not None], Options(encoding)
    folders = [each for each in paths if each.is_dir()]
    if second is None and not folders:
        return _one_file(paths[0], columns, encoding, sheet)
    if columns or sheet:
        raise InputError("--columns and --sheet are for one table, not for two files or a folder")
    if folders == paths:
        found, left_out = read_folders(folders, options)
        parts = [Pairs(*each) for each in found]
        count = len({file for part in parts for file in part.files})
        notes = [*(note for part in parts for note in part.table.notes), *left_out]
        return Document(parts, options, [*notes, f"read {count:,} file{'s' * (count != 1)}"])
    table = join_files(paths[0], paths[1], options)
    return Document([Pairs(table, 0, 1)], options, table.notes)
