"""What every writer needs: a safe place to write, and users' text kept as text."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.table.quoting import spelt

NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Text that already looks guarded is guarded again, so that reading takes off only what writing put on.
_FORMULA = re.compile(r"'*(?![-+]?\d[\d.,]*%?\Z|-\Z)\s*[-=+@]")


def require_output(out: Path, suffixes: Collection[str], inputs: Iterable[str | Path | None] = ()) -> None:
    """Refuse an output that could not be written or would replace an input, before the work is done."""
    if out.suffix.lower() not in suffixes:
        raise InputError(f"--out {out}: expected a name that ends in {', '.join(suffixes)}")
    if out.exists():
        if not out.is_file():
            raise InputError(f"--out {out}: expected a file, got a folder or a device")
        if any(path and Path(path).exists() and out.samefile(path) for path in inputs):
            raise InputError(f"--out {out} is also an input; name another file")
        try:
            out.open("r+b").close()
        except PermissionError as error:
            raise InputError(f"--out {out} is read-only or open in another program, such as Excel") from error
    folder = next(parent for parent in out.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"--out {out}: cannot write in {folder}")


def as_text(cell: str) -> str:
    """Put an apostrophe before a CSV or TSV cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """The text that `as_text` was given.

    >>> [unguarded(cell) for cell in ("'=1+1", "''=1+1", "'tis")]
    ['=1+1', "'=1+1", "'tis"]
    """
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def delimited_row(cells: Iterable[object], delimiter: str) -> str:
    """A row of a CSV or TSV, without its ending, that a spreadsheet shows and we read back as given."""
    texts = ["" if cell is None else as_text(cell) if isinstance(cell, str) else str(cell) for cell in cells]
    # Quotes around only one such cell of a TSV could be two lone quotes, on rows of their own.
    like = '"' if delimiter == "\t" and any("\t" in text for text in texts) else ""
    return delimiter.join(spelt(text, delimiter, like) for text in texts)
