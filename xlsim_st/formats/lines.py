"""Text files, line by line."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from xlsim_st.errors import InputError

MAX_LINE = 1_000_000  # characters
ENCODING_HINT = "save it as UTF-8, or name its encoding, such as --encoding gb18030"

_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def require_file(path: str | Path) -> Path:
    """Readers go through a file twice, so a pipe will not do."""
    path = Path(path)
    if not path.is_file():
        cause = "expected a file, got a folder or a pipe" if path.exists() else "no such file"
        raise InputError(f"{path}: {cause}")
    return path


def stated_encoding(path: Path, encoding: str | None) -> str | None:
    """The encoding that the file's byte-order mark names, else the one that the user did."""
    with require_file(path).open("rb") as file:
        start = file.read(4)
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        raise InputError(f"--encoding {encoding} is unknown; examples are gb18030 and utf-16-le") from None
    return next((name for mark, name in _MARKS.items() if start.startswith(mark)), encoding)


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """Every line without its ending, blank ones too, so that counting from 1 gives an editor's numbers."""
    encoding = stated_encoding(Path(path), encoding) or "utf-8"
    with open(path, encoding=encoding, errors="surrogateescape") as file:
        try:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
                line = line.removesuffix("\n")
                if found := NOT_TEXT.search(line):
                    cause = "holds a NUL character, so is not" if found[0] == "\0" else "not"
                    raise InputError(f"{path}, line {number}: {cause} {encoding} text; {ENCODING_HINT}")
                if len(line) > MAX_LINE:
                    raise InputError(
                        f"{path}, line {number}: longer than the limit of {MAX_LINE:,} characters"
                    )
                yield line
        except UnicodeError as error:
            raise InputError(f"{path}: not {encoding} text; {ENCODING_HINT}") from error
