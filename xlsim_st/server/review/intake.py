"""From uploaded files to a review that waits to be checked."""

import re
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import regex
from fastapi import HTTPException, UploadFile

from xlsim_st.checks.checker import is_skipped
from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.formats.glossary import read_glossary
from xlsim_st.segment import Segment
from xlsim_st.server import limits
from xlsim_st.server.review import aligned, database
from xlsim_st.server.review.database import Settings
from xlsim_st.server.review.row import Row

Pairing = Literal["auto", "join", "align"]
_UNSAFE = regex.compile(r'[\p{Cc}\p{Cf}\p{Cs}<>:"|?*]')
_DEVICE = re.compile(r"(?i)(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))")  # names that Windows keeps
_NAME_BYTES = 180


def plain_name(given: str | None) -> str:
    """A name that any system can hold, and that names no folder.

    >>> plain_name("../说明书.csv"), plain_name("C:\\\\docs\\\\con.txt"), plain_name("..")
    ('说明书.csv', '_con.txt', 'file')
    """
    name = Path(_UNSAFE.sub("_", re.split(r"[\\/]", given or "")[-1]).strip(" .") or "file")
    stem = "_" * bool(_DEVICE.match(name.name)) + name.stem
    return stem.encode()[:_NAME_BYTES].decode(errors="ignore") + name.suffix[:12]


def without_places(message: str, folder: Path) -> str:
    """With a review's files called by their names."""
    return re.sub(re.escape(str(folder)) + r"[\\/](?:[^\\/\s]+[\\/])?", "", message)


def _keep(upload: UploadFile, folder: Path) -> Path:
    folder.mkdir(0o700)
    (path := folder / plain_name(upload.filename)).touch(0o600)
    with path.open("wb") as file:
        shutil.copyfileobj(upload.file, file)
    return path


def _require_rows(count: int) -> None:
    if count > limits.ROWS:
        raise HTTPException(
            413, f"that is {count:,} rows, above the limit of {limits.ROWS:,}; use `xlsim check`"
        )


def _rows(segments: Iterable[Segment], folder: Path) -> list[Row]:
    def within(segment: Segment) -> Segment:
        file = Path(segment.origin.file or "").relative_to(folder).as_posix()
        return replace(segment, origin=replace(segment.origin, file=file))

    return [Row(number, within(each)) for number, each in enumerate(segments, 1) if not is_skipped(each)]


def _joined(paths: Sequence[Path], folder: Path, options: dict[str, Any]) -> tuple[Settings, list[Row]]:
    document = read_document(*paths, **options)
    _require_rows(len(document))
    rows = _rows(document, folder)
    files = [path.relative_to(folder).as_posix() for path in paths]
    notes = [without_places(note, folder) for note in document.notes]
    return Settings(files, options=options, notes=notes, skipped=len(document) - len(rows)), rows


def _read(
    paths: Sequence[Path], folder: Path, pairing: Pairing, options: dict[str, Any]
) -> tuple[Settings, list[Row]]:
    if len(paths) == 1 or pairing != "align":
        try:
            return _joined(paths, folder, options)
        except InputError:
            if len(paths) == 1 or pairing == "join" or not all(map(aligned.is_prose, paths)):
                raise
    sides = aligned.in_order(paths, options.get("encoding"))
    _require_rows(max(map(aligned.sentence_count, sides.values())))
    files = [path.relative_to(folder).as_posix() for path in sides]
    return Settings(files, aligned=True, stage="aligning", options=options), []


def take_in(
    folder: Path,
    files: Sequence[UploadFile],
    glossary: UploadFile | None,
    pairing: Pairing,
    options: dict[str, Any],
) -> None:
    """Any fault in the files is raised here. Each has a folder of its own, since two may share a name."""
    if len(files) > 2:
        raise InputError(f"files: expected one, or two to join or align; got {len(files)}")
    try:
        paths = [_keep(upload, folder / str(number)) for number, upload in enumerate(files, 1)]
        terms = read_glossary(_keep(glossary, folder / "glossary")) if glossary else ()
        settings, rows = _read(paths, folder, pairing, options)
    except InputError as error:
        raise InputError(without_places(str(error), folder)) from error
    database.create(folder)
    with database.opened(folder, write=True) as review:
        review.settle(replace(settings, glossary=list(terms)))
        review.save(rows)
