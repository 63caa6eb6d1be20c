"""Gives a file back in its own format."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from xlsim_st.atomic import staged
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.formats.document import Document
from xlsim_st.formats.format import Edit
from xlsim_st.formats.lines import NOT_TEXT
from xlsim_st.formats.registry import format_of
from xlsim_st.segment import Origin, Side


def _edit(document: Document, origin: Origin) -> Edit:
    part = document.part_of(origin)
    return Edit(part.table, origin.row or 0, origin.part, (part.zh_column, part.ug_column))


def _annotated_file(document: Document) -> Path | None:
    """The document's one file, or the Uyghur one of two."""
    files = {part.files[-1] for part in document.parts}
    return Path(files.pop()) if len(files) == 1 else None


def can_annotate(document: Document, out: Path) -> bool:
    """Whether `out` names the format of the document's file, and that format takes our findings."""
    own = format_of(source) if (source := _annotated_file(document)) else None
    return own is not None and own.annotate is not None and out.suffix.lower() in own.suffixes


def write_annotated(
    document: Document, out: Path, results: Iterable[tuple[Origin, Sequence[Finding], Mapping[str, object]]]
) -> None:
    """The input, with each row's findings and our columns."""
    if not (source := _annotated_file(document)):
        raise InputError(f"{out}: findings can be written back into one file only, and several were read")
    if not (annotate := format_of(source).annotate):
        raise InputError(f"{source}: this type of file has no place for findings")
    edits = [
        replace(_edit(document, origin), findings=findings, results=columns)
        for origin, findings, columns in results
    ]
    with staged(out) as draft:
        annotate(source, draft, edits, document.options)


def _edits_by_file(
    document: Document, corrections: Mapping[Origin, Mapping[Side, str]]
) -> dict[Path, list[Edit]]:
    edits: dict[Path, list[Edit]] = {file: [] for file in document.files}
    for origin, texts in corrections.items():
        if any(map(NOT_TEXT.search, texts.values())):
            raise InputError(f"row {origin.row}: the correction holds a NUL or half a character")
        edit, files = _edit(document, origin), document.part_of(origin).files
        by_file: dict[str, dict[int, str]] = {}
        for side, text in texts.items():
            place, file = (edit.columns[0], files[0]) if side == "zh" else (edit.columns[1], files[-1])
            by_file.setdefault(file, {})[place] = text
        for file, cells in by_file.items():
            edits[Path(file)].append(replace(edit, texts=cells))
    return edits


def write_corrected(
    document: Document, folder: Path, corrections: Mapping[Origin, Mapping[Side, str]]
) -> list[Path]:
    """Write into `folder` the document's files with these texts, and with nothing else changed.

    Files from different folders keep their paths below the folder that holds them all.
    """
    edits = _edits_by_file(document, corrections)
    places = [Path(os.path.abspath(source)) for source in edits]
    top = os.path.commonpath([place.parent for place in places])
    written = [folder / place.relative_to(top) for place in places]
    with ExitStack() as drafts:  # none appears until all are written
        for (source, own), target in zip(edits.items(), written, strict=True):
            draft = drafts.enter_context(staged(target))
            if not own:
                shutil.copyfile(source, draft)
            elif correct := format_of(source).correct:
                correct(source, draft, own, document.options)
            else:
                raise InputError(f"{source.name}: this type of file cannot be written")
    return written
