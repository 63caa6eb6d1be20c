"""Gives a file back in its own format."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from xlsim_st.atomic import staged
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.formats.document import Document
from xlsim_st.formats.format import Edit
from xlsim_st.formats.registry import format_of
from xlsim_st.segment import Origin, Side


def _edit(document: Document, origin: Origin, texts: Mapping[Side, str], *notes: object) -> Edit:
    part = document.part_of(origin)
    places = {"zh": part.zh_column, "ug": part.ug_column}
    cells = {places[side]: text for side, text in texts.items()}
    return Edit(part.table, origin.row or 0, origin.part, (part.zh_column, part.ug_column), cells, *notes)  # type: ignore[arg-type]


def can_annotate(document: Document, out: Path) -> bool:
    """Whether `out` names the format of the document's one file, and that format takes our findings."""
    files = {Path(part.table.file) for part in document.parts}
    return (
        len(files) == 1
        and (own := format_of(files.pop())).annotate is not None
        and out.suffix.lower() in own.suffixes
    )


def write_annotated(
    document: Document, out: Path, results: Iterable[tuple[Origin, Sequence[Finding], Mapping[str, object]]]
) -> None:
    """The input, with each row's findings and our columns."""
    source = Path(document.parts[0].table.file)
    if not (annotate := format_of(source).annotate):
        raise InputError(f"{source}: this type of file has no place for findings")
    edits = [_edit(document, origin, {}, findings, columns) for origin, findings, columns in results]
    with staged(out) as draft:
        annotate(source, draft, edits, document.options)


def write_corrected(
    document: Document, folder: Path, corrections: Mapping[Origin, Mapping[Side, str]]
) -> list[Path]:
    """Write into `folder` the document's files with these texts, and with nothing else changed."""
    edits: dict[str, list[Edit]] = defaultdict(list, {part.table.file: [] for part in document.parts})
    for origin, texts in corrections.items():
        edits[origin.file or ""].append(_edit(document, origin, texts))
    written = []
    for source in map(Path, edits):
        if not (correct := format_of(source).correct):
            raise InputError(f"{source.name}: this type of file cannot be written")
        written.append(folder / source.name)
        with staged(written[-1]) as draft:
            correct(source, draft, edits[str(source)], document.options)
    return written
