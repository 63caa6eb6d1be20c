"""Writes the user's rows again, each with its result."""

import csv
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any, Protocol

import jinja2

from xlsim_st.atomic import staged
from xlsim_st.formats import sheet
from xlsim_st.formats.document import Pairs
from xlsim_st.formats.outputs import as_text
from xlsim_st.formats.table.header import distinct
from xlsim_st.segment import Segment

SUFFIXES = (".csv", ".xlsx", ".html", ".htm")
_ADDED = ["row", "score", "verdict", "reason"]


class Result(Protocol):
    @property
    def score(self) -> float | None: ...
    @property
    def verdict(self) -> str: ...
    @property
    def reason(self) -> str | None: ...


def require_room(out: Path, pairs: Pairs) -> None:
    """Refuse, before the work is done, a table that the output's format would cut short."""
    if out.suffix.lower() == ".xlsx":
        sheet.require_room(out, pairs.table)


def _write_csv(path: Path, header: list[str], rows: Iterator[list[Any]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the byte-order mark
        writer = csv.writer(file)
        writer.writerow(map(as_text, header))
        writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _write_html(path: Path, **values: Any) -> None:
    environment = jinja2.Environment(autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    template = environment.from_string((files(__package__) / "report.html").read_text(encoding="utf-8"))
    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.writelines(template.generate(values))


def write_results(out: Path, pairs: Pairs, judged: Iterable[tuple[Segment, Result]], title: str) -> None:
    """Stream every row to `out`, in the format that its name says. The file appears whole or not at all."""
    # The added columns keep their names, so that nobody takes an earlier run's verdict for this one's.
    own = [f"{name} (input)" if name in _ADDED else name for name in pairs.header]
    ids = ["id"] if pairs.table.separate_ids else []
    header = distinct([*ids, *own, *_ADDED])
    zh, ug = pairs.zh_column + len(ids), pairs.ug_column + len(ids)
    rows = (
        [
            *[pair.origin.id] * len(ids),
            *pairs.cells(pair),
            pair.origin.row,
            result.score,
            result.verdict,
            result.reason,
        ]
        for pair, result in judged
    )
    with staged(out) as draft:
        if out.suffix.lower() == ".csv":
            _write_csv(draft, header, rows)
        elif out.suffix.lower() == ".xlsx":
            sheet.write_sheet(draft, header, rows, wide=(zh, ug, len(header) - 1))
        else:
            _write_html(draft, title=title, header=header, rows=rows, zh=zh, ug=ug)
