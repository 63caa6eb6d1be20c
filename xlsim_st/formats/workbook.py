"""Excel workbooks. openpyxl is slow to import, so the modules that use it wait until there is one to read."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from xlsim_st.formats.format import Edit, Format, Options
from xlsim_st.formats.office.grid import Sheet, read_sheets
from xlsim_st.formats.office.package import opened
from xlsim_st.formats.office.runs import corrected_cells
from xlsim_st.formats.table.rows import Table

_KIND = "an XLSX workbook"


def _read(path: Path, options: Options) -> list[Table]:
    with opened(path, _KIND) as package:
        from xlsim_st.formats.office.book import Book

        book = Book(package)
        sheets = [Sheet(name, name not in book.hidden, partial(book.fill, name)) for name in book.sheets]
        return read_sheets(path, sheets, options)


def _correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    from xlsim_st.formats.office.book_copy import BookCopy

    with opened(source, _KIND) as package:
        copy = BookCopy(package)
        for name, texts in corrected_cells(edits).items():
            copy.correct(str(name), texts)
        copy.save(target)


def _annotate(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    from xlsim_st.formats.office.annotation import annotate
    from xlsim_st.formats.office.book_copy import BookCopy

    with opened(source, _KIND) as package:
        copy = BookCopy(package)
        for name in dict.fromkeys(edit.table.sheet for edit in edits):
            annotate(copy, str(name), [edit for edit in edits if edit.table.sheet == name])
        copy.save(target)


FORMAT = Format("XLSX", (".xlsx", ".xlsm"), _read, correct=_correct, annotate=_annotate)
