"""Telling apart the rows of one line, finding them again, and the notes on them."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from xlsim_st.finding import Span
from xlsim_st.formats.catalogue.source import require_short
from xlsim_st.formats.catalogue.xml_tree import Node
from xlsim_st.formats.format import Edit
from xlsim_st.formats.table.rows import Record

NOTE = "xlsim: "  # starts each note of ours, so that the next run can replace it


class Parts:
    """Numbers the rows of each line. The lines come in order."""

    def __init__(self) -> None:
        self._line = self._part = 0

    def next(self, line: int) -> int:
        self._line, self._part = line, self._part + 1 if line == self._line else 0
        return self._part


def by_place(edits: Iterable[Edit]) -> dict[tuple[int, int], Edit]:
    return {(edit.row, edit.part): edit for edit in edits}


def column_for(edit: Edit, place: int, names: Collection[str]) -> str:
    """What one unit calls a column of its table, where the table's zh may stand for zh-cn."""
    column = edit.table.header[place]
    alike = (name for name in names if name.partition("-")[0] == column)
    return column if column in names else next(alike, column)


def annotations(path: Path, unit: Node) -> dict[str, str]:
    """A unit's notes and TMX properties, without our own notes."""
    found: dict[str, list[str]] = {}
    for note in unit.descendants("note", "prop", "alt-trans"):
        if note.tag != "alt-trans" and not (text := note.text).startswith(NOTE):
            require_short(len(text), path, note.line)
            found.setdefault(f"prop:{note.get('type')}" if note.tag == "prop" else "note", []).append(text)
    return {name: "\n".join(texts) for name, texts in found.items()}


def _quoted(text: str, spans: Iterable[Span]) -> list[str]:
    parts = (text[start:end].strip() for start, end in spans if end - start < len(text))
    return [f"“{part}”" for part in parts if part]


def notes(edit: Edit, record: Record, label: str = "") -> Iterator[str]:
    """A line for each finding, with the words that it points at. `label` names the form or the segment."""
    zh, ug = (record.values.get(column_for(edit, place, record.values), "") for place in edit.columns)
    where = f", {label}" if label else ""
    for finding in edit.findings:
        quotes = [*_quoted(zh, finding.zh), *_quoted(ug, finding.ug)]
        words = "" if finding.check == "tag" else " ".join(quotes)  # a code's span is only its neighbour
        yield " ".join(
            f"{NOTE}{finding.severity} ({finding.check}{where}): {finding.message} {words}".split()
        )
