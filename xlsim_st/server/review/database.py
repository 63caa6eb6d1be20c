"""One review's SQLite file."""

import json
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import regex

from xlsim_st.checks.check import Term
from xlsim_st.errors import InputError
from xlsim_st.server.review.row import Row

FORMAT = 1
FILE = "review.sqlite"
# A row is `stored`. The other columns repeat what the page sorts, filters and counts by.
_SCHEMA = f"""
CREATE TABLE settings (stored TEXT);
CREATE TABLE rows (
    number INTEGER PRIMARY KEY, verdict TEXT, risk REAL, open TEXT, corrected INTEGER, accepted INTEGER,
    zh_gist INTEGER, ug_gist INTEGER, folded TEXT, stored TEXT
);
CREATE INDEX rows_by_state ON rows (verdict, open, corrected, accepted, risk);
CREATE INDEX rows_by_zh ON rows (zh_gist);
CREATE INDEX rows_by_ug ON rows (ug_gist);
PRAGMA user_version = {FORMAT};
"""
_PATIENCE = 120  # seconds that a reader and a commit wait for each other
_UNSEEN = regex.compile(r"[\p{Cf}\u0640\0]")
View = Literal["all", "open", "corrected", "accepted"]
_VIEWS = {"all": "1", "open": "open != ''", "corrected": "corrected", "accepted": "accepted"}
Order = Literal["risk", "file"]
# By risk: errors, then warnings, then the rest.
_ORDERS = {"risk": "verdict = 'match', open = '', risk DESC, number", "file": "number"}


@dataclass(frozen=True)
class Settings:
    files: list[str]  # from the review's folder; of two aligned documents, the Chinese one first
    aligned: bool = False
    stage: Literal["aligning", "checking", "done"] = "checking"
    options: dict[str, Any] = field(default_factory=dict)  # those of `read_document`
    glossary: list[Term] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: int = 0


def _fold(text: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text).lower())


def _columns(row: Row) -> tuple[object, ...]:
    now = row.segment
    checks = "".join(f" {check} " for check in sorted({finding.check for finding in row.open}))
    text = _fold("\n".join([now.origin.id or "", now.zh.words, now.ug.words]))
    state = row.verdict, row.risk, checks, bool(row.corrections), bool(row.accepted)
    return row.number, *state, *(row.gists or (None, None)), text, row.dumps()


class Database:
    """One transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def settings(self) -> Settings:
        stored = json.loads(self._sql.execute("SELECT stored FROM settings").fetchone()[0])
        terms = [Term(**{name: tuple(forms) for name, forms in term.items()}) for term in stored["glossary"]]
        return Settings(**stored | {"glossary": terms})

    def settle(self, settings: Settings) -> None:
        self._sql.execute(
            "REPLACE INTO settings (rowid, stored) VALUES (1, ?)", [json.dumps(settings, default=vars)]
        )

    def save(self, rows: Iterable[Row]) -> None:
        self._sql.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", map(_columns, rows))

    def _rows(self, condition: str, *values: object, most: int = -1) -> Iterator[Row]:
        query = f"SELECT stored FROM rows WHERE {condition} ORDER BY number LIMIT {most}"
        return (Row.loads(stored) for (stored,) in self._sql.execute(query, values).fetchall())

    def all(self) -> Iterator[Row]:
        return self._rows("1")

    def decided(self) -> list[Row]:
        return list(self._rows("corrected OR accepted"))

    def unchecked(self, after: int, most: int) -> list[Row]:
        return list(self._rows("number > ? AND +verdict IS NULL", after, most=most))

    def checked(self, numbers: list[int]) -> list[Row]:
        among = "number IN (SELECT value FROM json_each(?)) AND +verdict IS NOT NULL"
        return list(self._rows(among, json.dumps(numbers)))

    def sharing(self, gists: Iterable[int]) -> list[Row]:
        among = "IN (SELECT value FROM json_each(?1))"
        return list(self._rows(f"zh_gist {among} OR ug_gist {among}", json.dumps([*set(gists)])))

    def repeated_gists(self) -> list[int]:
        queries = (
            f"SELECT {side}_gist FROM rows GROUP BY 1 HAVING count({side}_gist) > 1" for side in ("zh", "ug")
        )
        return [gist for query in queries for (gist,) in self._sql.execute(query)]

    def order(self, view: View, check: str, text: str, by: Order) -> list[int]:
        """The numbers of the checked rows that pass."""
        conditions = ["verdict IS NOT NULL", _VIEWS[view], *["instr(open, :check)"] * bool(check)]
        conditions += ["instr(folded, :text)"] * bool(text)
        found = self._sql.execute(
            f"SELECT number FROM rows WHERE {' AND '.join(conditions)} ORDER BY {_ORDERS[by]}",
            {"check": f" {check} ", "text": _fold(text)},
        )
        return [number for (number,) in found]

    def counts(self) -> dict[str, Any]:
        """Of rows: in all, by view, by verdict and by the check of an open finding."""
        views: Counter[str] = Counter(dict.fromkeys(_VIEWS, 0))
        verdicts: Counter[str] = Counter()
        checks: Counter[str] = Counter()
        query = "SELECT verdict, open, corrected, accepted, count(*) FROM rows GROUP BY 1, 2, 3, 4"
        groups = self._sql.execute(query).fetchall()
        for verdict, names, corrected, accepted, count in groups:
            if verdict:
                views.update(all=count, open=count * bool(names))
                views.update(corrected=count * corrected, accepted=count * accepted)
                verdicts[verdict] += count
                checks.update(dict.fromkeys(names.split(), count))
        total = sum(group[-1] for group in groups)
        return {"total": total, "views": views, "verdicts": verdicts, "checks": dict(checks.most_common())}


def create(folder: Path) -> None:
    (folder / FILE).touch(0o600)
    with closing(sqlite3.connect(folder / FILE)) as connection:
        connection.executescript(_SCHEMA)


@contextmanager
def opened(folder: Path, write: bool = False) -> Iterator[Database]:
    """Committed if the block succeeds."""
    address = f"{(folder / FILE).absolute().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(address, _PATIENCE, uri=True, isolation_level=None)) as connection:
            if (found := connection.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
                raise InputError(f"this review has format {found}, not {FORMAT}; upgrade xlsim")
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield Database(connection)
            connection.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        raise InputError(f"this review cannot be {'written' if write else 'read'}: {error}") from error
