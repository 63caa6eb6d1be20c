"""The user's rows as one table, with our columns after theirs."""

from xlsim_st.checks.checker import Checked
from xlsim_st.formats.document import Document
from xlsim_st.formats.table.header import distinct
from xlsim_st.segment import Segment

ADDED = ("row", "score", "verdict", "reason", "risk", "findings")


def added(segment: Segment, result: Checked) -> dict[str, object]:
    findings = "\n".join(f"[{finding.check}] {finding.message}" for finding in result.findings)
    values = segment.origin.row, result.score, result.verdict, result.reason, result.risk, findings or None
    return dict(zip(ADDED, values, strict=True))


class Columns:
    """Sheets and files share their two sides, under the first one's names, and any column of one name."""

    def __init__(self, document: Document) -> None:
        tables = [part.table for part in document.parts]
        wanted = {
            "file": len({table.file for table in tables}) > 1,
            "sheet": len({table.sheet for table in tables}) > 1,
            "id": any(table.separate_ids for table in tables),
        }
        self.places = [name for name, whether in wanted.items() if whether]
        own, sides = ["zh", "ug"], (0, 1)
        if document.parts:
            first = document.parts[0]
            own, sides = list(first.header), (first.zh_column, first.ug_column)
        self._fields = {name: at for at, name in enumerate(own) if at not in sides}
        for part in document.parts[1:]:
            for at, name in enumerate(part.header):
                if at not in (part.zh_column, part.ug_column) and name not in self._fields:
                    self._fields[name] = len(own)
                    own.append(name)
        # Ours keep their names, so that nobody takes an earlier run's verdict for this one's.
        own = [f"{name} (input)" if name in (*ADDED, *self.places) else name for name in own]
        self.header = distinct([*self.places, *own])
        self.zh, self.ug = (len(self.places) + at for at in sides)

    def cells(self, segment: Segment) -> list[object]:
        """In the order of `header`."""
        cells: list[object] = [getattr(segment.origin, name) for name in self.places]
        cells += [None] * (len(self.header) - len(cells))
        cells[self.zh], cells[self.ug] = segment.zh.words, segment.ug.words
        for name, value in segment.fields.items():
            cells[len(self.places) + self._fields[name]] = value
        return cells
