"""An index's rows and settings, in SQLite."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from xlsim_st.errors import InputError

FORMAT = 1
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value)",
    "CREATE TABLE IF NOT EXISTS rows (number INTEGER PRIMARY KEY, id TEXT, cells TEXT, searched TEXT)",
    "CREATE INDEX IF NOT EXISTS rows_by_id ON rows (id)",
    f"PRAGMA user_version = {FORMAT}",
)
_PATIENCE = 600  # seconds that a reader and a commit wait for each other


class Entry(NamedTuple):
    id: str | None
    cells: dict[str, Any]
    searched: list[str]  # names of the cells that queries are compared with


class Rows:
    """One transaction. Until its first commit, a database reads as empty."""

    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database = database
        found = database.execute("PRAGMA user_version").fetchone()[0]
        if found not in (0, FORMAT):
            raise InputError(
                f"{path.parent}: expected an index in format {FORMAT}, got {found}; upgrade xlsim-st"
            )
        self._filled = bool(found)
        self.settings: dict[str, Any] = dict(self._select("SELECT name, value FROM settings"))

    def _select(self, query: str, *values: object) -> Iterable[Any]:
        return self._database.execute(query, values) if self._filled else ()

    def _entries(self, condition: str, *values: object) -> dict[int, Entry]:
        found = self._select(f"SELECT * FROM rows WHERE {condition} ORDER BY number", *values)
        return {
            number: Entry(id_, json.loads(cells), json.loads(names)) for number, id_, cells, names in found
        }

    def __len__(self) -> int:
        return sum(count for (count,) in self._select("SELECT count(*) FROM rows"))

    def __getitem__(self, number: int) -> Entry:
        return self._entries("number = ?", number)[number]

    def all(self) -> dict[int, Entry]:
        return self._entries("1")

    def with_id(self, id_: str) -> dict[int, Entry]:
        return self._entries("id = ?", id_)

    def last_number(self) -> int:
        return sum(number or 0 for (number,) in self._select("SELECT max(number) FROM rows"))

    def commit(self, removed: Iterable[int], added: dict[int, Entry], settings: dict[str, Any]) -> None:
        for statement in _SCHEMA:
            self._database.execute(statement)
        self._database.executemany("DELETE FROM rows WHERE number = ?", ((number,) for number in removed))
        self._database.executemany(
            "INSERT INTO rows VALUES (?, ?, ?, ?)",
            (
                (number, id_, *(json.dumps(part, ensure_ascii=False) for part in rest))
                for number, (id_, *rest) in added.items()
            ),
        )
        self._database.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())
        self._database.commit()


@contextmanager
def transaction(path: Path, write: bool = False) -> Iterator[Rows]:
    """No commit of another process lands while this is open."""
    try:
        source = path if write or path.exists() else ":memory:"
        with closing(sqlite3.connect(source, timeout=_PATIENCE, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield Rows(database, path)
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path}: cannot be {'written' if write else 'read'} ({error})") from error
