"""`--out`: every row with its result, in the format that the name says."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from xlsim_st.atomic import staged
from xlsim_st.checks.checker import Checked
from xlsim_st.errors import InputError
from xlsim_st.finding import Message
from xlsim_st.formats import write_back
from xlsim_st.formats.document import Document
from xlsim_st.formats.outputs import delimited_row
from xlsim_st.formats.registry import FORMATS
from xlsim_st.formats.table.limits import MAX_ROWS
from xlsim_st.report.columns import ADDED, Columns, added
from xlsim_st.report.junit import write_junit
from xlsim_st.report.language import language, translate_result
from xlsim_st.segment import Segment

Results = Iterable[tuple[Segment, Checked]]

_REPORTS = (".html", ".htm", ".xml")
_FROM_ANY = (".csv", ".xlsx", *_REPORTS)
COPIES = tuple(suffix for each in FORMATS if each.annotate for suffix in each.suffixes)
SUFFIXES = tuple(dict.fromkeys([*_FROM_ANY, *COPIES]))


def _is_copy(out: Path, document: Document) -> bool:
    return out.suffix.lower() not in _REPORTS and write_back.can_annotate(document, out)


def require_fit(out: Path, document: Document) -> None:
    """Refuse, before the work is done, a format that cannot be made from this input or would cut it short."""
    suffix = out.suffix.lower()
    if _is_copy(out, document):
        return
    if suffix not in _FROM_ANY:
        raise InputError(
            f"--out {out}: a {suffix} output is the input with notes, so it needs one {suffix} file to check;"
            " write .html, .xlsx, .csv or .xml instead"
        )
    if suffix == ".xlsx":
        from xlsim_st.formats import sheet

        if len(document) >= MAX_ROWS:
            raise InputError(
                f"--out {out}: a sheet holds {MAX_ROWS - 1:,} rows, not {len(document):,};"
                " write .csv or .html instead"
            )
        for part in document.parts:
            sheet.require_room(out, part.table)


def _write_csv(path: Path, columns: Columns, results: Results) -> None:
    # Excel needs the byte-order mark.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        file.write(delimited_row([*columns.header, *ADDED], ",") + "\r\n")
        for segment, result in results:
            cells = [*columns.cells(segment), *added(segment, result).values()]
            file.write(delimited_row(cells, ",") + "\r\n")


def _write_sheet(path: Path, columns: Columns, results: Results) -> None:
    from xlsim_st.formats import sheet

    def rows() -> Iterator[list[object]]:
        for segment, result in results:
            cells = columns.cells(segment)
            cells[columns.zh] = sheet.marked(segment.zh.words, result.findings, "zh")
            cells[columns.ug] = sheet.marked(segment.ug.words, result.findings, "ug")
            yield [*cells, *added(segment, result).values()]

    header = [*columns.header, *ADDED]
    wide = columns.zh, columns.ug, header.index("reason"), header.index("findings")
    sheet.write_sheet(path, header, rows(), wide)


def write_results(
    out: Path,
    document: Document,
    results: Results,
    *,
    lang: str | None = None,
    title: str = "",
    remarks: Callable[[], Sequence[Message]] = list,
) -> None:
    """The file appears whole or not at all. Without `lang`, only the page for people follows the locale."""
    suffix = out.suffix.lower()
    translated = ((segment, translate_result(result, lang)) for segment, result in results)
    if _is_copy(out, document):
        notes = ((segment.origin, result.findings, added(segment, result)) for segment, result in translated)
        write_back.write_annotated(document, out, notes)
        return
    with staged(out) as draft:
        if suffix == ".xml":
            write_junit(draft, document, translated)
        elif suffix == ".csv":
            _write_csv(draft, Columns(document), translated)
        elif suffix == ".xlsx":
            _write_sheet(draft, Columns(document), translated)
        else:
            from xlsim_st.report.page import write_page

            write_page(draft, Columns(document), results, language(lang), title, remarks)
