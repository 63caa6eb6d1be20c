"""A file's text exactly as it stands, and the same text with some stretches changed."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from typing import AnyStr, NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.formats.lines import ENCODING_HINT, encoding_notes, encoding_of, stated_encoding

MAX_TEXT = 1_000_000  # characters in one text
MAX_FILE = 50_000_000  # bytes in a file that is held in memory

NEWLINE = re.compile("\r\n?|\n")
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")  # UTF-32's mark starts with UTF-16's


class Unrelated(InputError):
    """A sound file that holds no translations. In a folder it is left out."""


class Change(NamedTuple):
    start: int
    end: int
    new: str


def marked_encoding(path: Path, encoding: str | None) -> str | None:
    """What the byte-order mark names, else the user: a codec that reads and writes the mark as text."""
    stated = stated_encoding(path, encoding)
    with path.open("rb") as file:
        start = file.read(4)
    if marked := next((name for name in _MARKED if start.startswith("\ufeff".encode(name))), None):
        return marked
    return stated and {"utf-8-sig": "utf-8", "utf-16": "utf-16-le"}.get(codecs.lookup(stated).name, stated)


def declared_encoding(name: bytes) -> str:
    """A charset that a file names in ASCII. Tools write UTF-16 or a bare CHARSET there, and mean UTF-8."""
    try:
        codec = codecs.lookup(name.decode("ascii")).name
        if "<a>".encode(codec) != b"<a>":
            return "utf-8"
    except (LookupError, ValueError):
        return "utf-8"
    return {"gb2312": "gb18030", "gbk": "gb18030", "ascii": "utf-8"}.get(codec, codec)


def read_source(path: Path, encoding: str | None) -> tuple[str, str, tuple[str, ...]]:
    """Of a file that declares no encoding: its text with any mark, its encoding, and a note on that."""
    data, marked = held_bytes(path), marked_encoding(path, encoding)
    codec = marked or marked_encoding(path, encoding_of(path)) or "utf-8"
    if (at := (text := decoded(path, data, codec)).find("\0")) >= 0:
        raise InputError(
            f"{path}, line {Lines(text).at(at)}: holds a NUL, so is not {codec} text; {ENCODING_HINT}"
        )
    return text, codec, () if marked else encoding_notes(path)


def held_bytes(path: Path) -> bytes:
    require_small(path)
    return path.read_bytes()


def require_small(path: Path) -> None:
    if (size := path.stat().st_size) > MAX_FILE:
        raise InputError(f"{path}: has {size:,} bytes, above the limit of {MAX_FILE:,}; split it")


def require_short(length: int, path: Path, line: int) -> None:
    if length > MAX_TEXT:
        raise InputError(f"{path}, line {line}: a text is longer than the limit of {MAX_TEXT:,} characters")


def decoded(path: Path, data: bytes, encoding: str, errors: str = "strict") -> str:
    try:
        return data.decode(encoding, errors)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"{path}, line {line}: not {encoding} text; {ENCODING_HINT}") from error


def write_text(target: Path, text: str, encoding: str, errors: str = "strict") -> None:
    try:
        target.write_bytes(text.encode(encoding, errors))
    except UnicodeEncodeError as error:
        raise InputError(
            f"{target.name}: {encoding} cannot hold {error.object[error.start]!r}; save the file as UTF-8"
        ) from error


def newline_of(text: str) -> str:
    return found[0] if (found := NEWLINE.search(text)) else "\n"


def spliced(source: AnyStr, changes: Iterable[Change]) -> AnyStr:
    """With the changes made. They do not overlap, and those at one place stay in their order.

    >>> spliced("abcd", [Change(4, 4, "!"), Change(1, 3, "-")])
    'a-d!'
    """
    parts: list[AnyStr] = []
    done = 0
    for start, end, new in sorted(changes, key=lambda change: change[:2]):
        parts += [source[done:start], new if isinstance(source, str) else new.encode()]
        done = max(done, end)
    parts.append(source[done:])
    return source[:0].join(parts)


class Lines:
    """The line number at an offset, in time that grows with the distance from the last one asked for."""

    def __init__(self, text: str) -> None:
        self._text, self._at, self._line = text, 0, 1
        self._ending = "\n" if "\n" in text else "\r"

    def at(self, offset: int) -> int:
        self._line += self._text.count(self._ending, self._at, offset)
        self._line -= self._text.count(self._ending, offset, self._at)
        self._at = offset
        return self._line
