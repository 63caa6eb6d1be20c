"""Text files, line by line."""

import codecs
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import charset_normalizer

from xlsim_st.errors import InputError

MAX_LINE = 1_000_000  # characters
ENCODING_HINT = "save it as UTF-8, or name its encoding, such as --encoding gb18030"
NOT_TEXT = re.compile("[\0\ud800-\udfff]")

# How odd each one's text may look, in order of preference. Uyghur in UTF-8 is valid GB18030 too, and may
# look less odd as that, so text that is valid UTF-8 is never doubted.
_ENCODINGS = {"utf_8": math.inf, "utf_16": math.inf, "gb18030": 0.2}
_SAMPLE = 1 << 20  # bytes


def require_file(path: str | Path) -> Path:
    """Readers go through a file twice, so a pipe will not do."""
    path = Path(path)
    if not path.is_file():
        cause = "expected a file, got a folder or a pipe" if path.exists() else "no such file"
        raise InputError(f"{path}: {cause}")
    return path


def stated_encoding(path: Path, encoding: str | None) -> str | None:
    """The user's encoding, if there is such an encoding and such a file."""
    require_file(path)
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        raise InputError(f"--encoding {encoding} is unknown; examples are gb18030 and utf-16-le") from None
    return encoding


def _sample(path: Path) -> bytes:
    """The start of a file, cut where no character of any of the encodings goes on."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE)
    if len(start) < _SAMPLE:
        return start
    return start[: next((end for end in range(_SAMPLE, 0, -2) if start[end - 1] < ord("0")), 0)]


def encoding_of(path: Path, encoding: str | None = None) -> str:
    """The user's encoding, or else the file's. A file that fits none is UTF-8 that `read_lines` refuses."""
    if stated := stated_encoding(path, encoding):
        return stated
    matches = charset_normalizer.from_bytes(_sample(path), cp_isolation=[*_ENCODINGS], threshold=math.inf)
    fitting = {match.encoding for match in matches if match.chaos < _ENCODINGS[match.encoding]}
    return codecs.lookup(next((name for name in _ENCODINGS if name in fitting), "utf_8")).name


def encoding_notes(path: Path, encoding: str | None = None) -> tuple[str, ...]:
    """What to tell the user of an encoding that was chosen for them and is not the usual one."""
    if encoding or (chosen := encoding_of(path)) == "utf-8":
        return ()
    return (f"{path}: read as {chosen.upper()}; --encoding chooses another",)


def raw_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Every line with its own ending, and the first with its byte-order mark if the codec leaves it."""
    encoding = encoding_of(path, encoding)
    with open(path, encoding=encoding, errors="surrogateescape", newline="") as file:
        try:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 3), ""), 1):
                if NOT_TEXT.search(line):
                    cause = f"not {encoding} text; {ENCODING_HINT}"
                    if "\0" in line:
                        cause = f"holds a NUL character, so is {cause} or --encoding utf-16-le"
                    raise InputError(f"{path}, line {number}: {cause}")
                if len(line.rstrip("\r\n")) > MAX_LINE:
                    raise InputError(
                        f"{path}, line {number}: longer than the limit of {MAX_LINE:,} characters"
                    )
                yield line
        except UnicodeError as error:
            raise InputError(f"{path}: not {encoding} text; {ENCODING_HINT}") from error


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """Every line without its ending, blank ones too, so that counting from 1 gives an editor's numbers."""
    return (line.rstrip("\r\n").removeprefix("\ufeff") for line in raw_lines(Path(path), encoding))


def write_like(source: Path, target: Path, lines: Iterable[str], encoding: str | None = None) -> None:
    """Write what `raw_lines` gave, changed or not, in the source's encoding and byte order."""
    encoding, mark = encoding_of(source, encoding), ""
    if codecs.lookup(encoding).name == "utf-16":  # which reads either order, but writes the machine's
        with source.open("rb") as start:
            encoding, mark = "utf-16-be" if start.read(1) == b"\xfe" else "utf-16-le", "\ufeff"
    with target.open("w", encoding=encoding, newline="") as file:
        try:
            file.write(mark)
            file.writelines(lines)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{source.name}: {encoding} cannot hold {error.object[error.start]!r}; save the file as UTF-8"
            ) from error


def in_place_of(line: str, text: str) -> str:
    """A text with the byte-order mark and the ending of one of `raw_lines`."""
    return "\ufeff" * line.startswith("\ufeff") + text + line[len(line.rstrip("\r\n")) :]


def replace_lines(source: Path, target: Path, texts: Mapping[int, str], encoding: str | None = None) -> None:
    """Copy a file with these texts on these lines."""

    def lines() -> Iterator[str]:
        for number, line in enumerate(raw_lines(source, encoding), 1):
            yield in_place_of(line, texts[number]) if number in texts else line

    write_like(source, target, lines(), encoding)
