"""Every file type, chosen by extension."""

from collections.abc import Collection
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats import android, gettext, nested_json, subtitles, tmx, xliff
from xlsim_st.formats.catalogue.source import Unrelated
from xlsim_st.formats.format import Format, Options
from xlsim_st.formats.lines import require_file
from xlsim_st.formats.table.formats import PLAIN, TABLES
from xlsim_st.formats.table.rows import Table

FORMATS = (
    *TABLES,
    tmx.FORMAT,
    xliff.FORMAT,
    gettext.PO,
    gettext.MO,
    android.FORMAT,
    nested_json.FORMAT,  # after JSON Lines, to which it hands the .json files that are that
    subtitles.FORMAT,
)
_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
_UNREAD = {".xlsb", ".et", ".numbers", ".doc", ".pdf", ".parquet", ".zip", ".gz", ".ass", ".ssa", ".sdltm"}


def format_of(path: Path) -> Format:
    if (suffix := path.suffix.lower()) in _UNREAD:
        raise InputError(f"{path}: cannot read {suffix} files; use one of {', '.join(_BY_SUFFIX)}")
    return _BY_SUFFIX.get(suffix, PLAIN)


def is_plain(path: Path) -> bool:
    """Whether the name promises nothing more than lines of text."""
    return path.suffix.lower() not in _UNREAD and format_of(path) is PLAIN


def read_tables(path: str | Path, options: Options) -> list[Table]:
    """A table for each sheet that has one, without title and blank rows. Any fault is raised here."""
    path = require_file(path)
    if options.sheet is not None and path.suffix.lower() not in (".xlsx", ".xlsm", ".xls", ".ods", ".docx"):
        raise InputError(f"{path}: --sheet is for workbooks")
    if not (tables := [table for table in format_of(path).read(path, options) if table.size]):
        raise InputError(f"{path}: holds no rows")
    return tables


def join_files(first: Path, second: Path, options: Options) -> Table:
    """Two files of one language each, with the Chinese in the first column and the Uyghur in the second."""
    join = format_of(require_file(first)).join
    if not join or format_of(require_file(second)).join != join:
        raise InputError(
            f"{first} and {second}: expected two plain text files or two gettext catalogues, "
            "Android resources, JSON files or subtitles; `xlsim align` pairs two documents"
        )
    if not (table := join(first, second, options)).size:
        raise Unrelated(f"{first} and {second} hold no text")
    return table


def read_table(
    path: str | Path, *, encoding: str | None = None, sheet: str | None = None, expected: Collection[str] = ()
) -> Table:
    """The one table of a file."""
    table, *others = read_tables(path, Options(encoding, sheet, expected))
    if others:
        names = ", ".join(str(each.sheet) for each in (table, *others))
        raise InputError(f"{path}: several sheets hold a table ({names}); choose one with --sheet")
    return table
