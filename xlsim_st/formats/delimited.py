"""CSV, TSV, and two text files that match line by line."""

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Edit, Format, Options
from xlsim_st.formats.lines import (
    MAX_LINE,
    encoding_notes,
    encoding_of,
    in_place_of,
    raw_lines,
    read_lines,
    replace_lines,
    write_like,
)
from xlsim_st.formats.outputs import as_text, unguarded
from xlsim_st.formats.table.build import from_grid, from_records
from xlsim_st.formats.table.limits import NARROW, require_area, require_columns
from xlsim_st.formats.table.quoting import Cut, as_written, cut_rows, layout, spelt
from xlsim_st.formats.table.rows import Record, Row, Table
from xlsim_st.text.sides import are_swapped, languages

_SAMPLE = 200  # lines that choose the delimiter
_SEPARATOR_LINE = re.compile(r'"?sep=([^"])"?')  # Excel obeys this line, and hides it


class _Layout(NamedTuple):
    delimiter: str
    width: int
    skipped: int  # lines before the first row


def _layout(path: Path, encoding: str | None) -> _Layout:
    sample, size = [], 0
    for line in islice(read_lines(path, encoding), _SAMPLE):
        sample.append(line)
        if (size := size + len(line)) > MAX_LINE:
            break
    if sample and (stated := _SEPARATOR_LINE.fullmatch(sample[0])):
        return _Layout(*layout(path, sample[1:], stated[1], ""), 1)
    usual, others = {".csv": (",", "\t;|,"), ".tsv": ("\t", "\t;|,")}.get(path.suffix.lower(), ("\t", ""))
    return _Layout(*layout(path, sample, usual, others), 0)


def _cuts(path: Path, encoding: str | None, found: _Layout) -> Iterator[Cut]:
    lines = islice(read_lines(path, encoding), found.skipped, None)
    return cut_rows(path, lines, found.delimiter, found.width)


def _rows(path: Path, encoding: str | None, found: _Layout) -> Iterator[Row]:
    """Rows are numbered as in a spreadsheet, where a cell of several lines is in one row."""
    delimiter, width, _ = found
    widest = 0  # the cells of the first full row, which is the header if there is one
    for number, (cells, _, quoted) in enumerate(_cuts(path, encoding, found), 1):
        require_columns(f"{path}, row {number}", len(cells))
        if delimiter != "\t":
            if not quoted and len(cells) not in (1, width):
                raise InputError(
                    f'{path}, row {number}: a quote is not closed; inside a quoted cell, write " as ""'
                )
            if not widest and len(cells) >= width:
                widest = len(cells)
            if widest and "".join(cells[widest:]).strip():
                raise InputError(
                    f"{path}, row {number}: expected {widest} cells, got {len(cells)}; "
                    f"put quotes around a cell that holds {delimiter!r}"
                )
        if not any(cells[NARROW:]):  # Excel writes out every column up to the last formatted one
            del cells[NARROW:]
        yield Row(number, None, [*map(unguarded, cells)])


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
    encoding = encoding_of(path, options.encoding)
    table = from_grid(partial(_rows, path, encoding, _layout(path, encoding)), options.expected)
    require_area(path, table.size, len(table.header))
    return [replace(table, file=str(path), notes=encoding_notes(path, options.encoding))]


def _corrected_row(written: str, cut: Cut, texts: Mapping[int, str], delimiter: str) -> str:
    row = written.removeprefix("\ufeff").rstrip("\r\n")
    cells = as_written(row, delimiter, cut.quoted)
    cells += [""] * (max(texts) + 1 - len(cells))
    for place, text in texts.items():
        old = "".join(cut.cells[place : place + 1])
        # A file that leaves its "- item" or "@string/name" unguarded is not meant for a spreadsheet.
        is_bare = as_text(old) != old and old[0] == text[:1] != "'"
        cells[place] = spelt(text if is_bare else as_text(text), delimiter, cells[place] * cut.quoted)
    return in_place_of(written, delimiter.join(cells))


def _correct_table(source: Path, target: Path, texts: Mapping[int, Mapping[int, str]], encoding: str) -> None:
    found = _layout(source, encoding)

    def rows() -> Iterator[str]:
        lines = raw_lines(source, encoding)
        yield from islice(lines, found.skipped)
        for number, cut in enumerate(_cuts(source, encoding, found), 1):
            written = "".join(islice(lines, cut.lines))
            yield _corrected_row(written, cut, texts[number], found.delimiter) if number in texts else written

    write_like(source, target, rows(), encoding)
    # A new quote may pair up with a lone one elsewhere, and change other rows.
    rows_now = _rows(target, encoding, found)
    for old in _rows(source, encoding, found):
        new = {at: re.sub("\r\n?", "\n", text) for at, text in texts.get(old.number, {}).items()}
        if _filled([*enumerate(old.cells), *new.items()]) != _filled(enumerate(next(rows_now, old).cells)):
            raise InputError(
                f"{source.name}, row {old.number}: its quotes would read otherwise once the file is "
                'corrected; put quotes around a cell that holds one, and write " as ""'
            )


def _filled(cells: Iterable[tuple[int, str]]) -> dict[int, str]:
    return {place: text for place, text in dict(cells).items() if text}


def _correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    encoding = encoding_of(source, options.encoding)
    if edits and (files := edits[0].table.files):
        place = files.index(str(source))
        texts = {edit.row: re.sub("[\r\n]+", " ", edit.texts[place]) for edit in edits if place in edit.texts}
        replace_lines(source, target, texts, encoding)
    elif cells := {edit.row: edit.texts for edit in edits if edit.texts}:
        _correct_table(source, target, cells, encoding)
    else:
        shutil.copyfile(source, target)


CSV = Format("CSV", (".csv",), _read, correct=_correct)
TEXT = Format("plain text", (".txt", ".tsv"), _read, _join, _correct)
