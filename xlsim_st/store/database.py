"""An index's SQLite file: its tables, its settings and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple

from xlsim_st.atomic import clear_drafts, staged
from xlsim_st.errors import InputError

FORMAT = 2
WORDS = "CREATE VIRTUAL TABLE words USING fts5(terms, tokenize=ascii, detail=none, columnsize=0)"
_FORMAT_1 = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value)",
    "CREATE TABLE rows (number INTEGER PRIMARY KEY, id TEXT, cells TEXT, searched TEXT)",
    "CREATE INDEX rows_by_id ON rows (id)",
)
UPGRADE = (
    "ALTER TABLE rows ADD source INTEGER",
    "ALTER TABLE rows ADD digest INTEGER",
    "ALTER TABLE rows ADD checksum INTEGER",
    "CREATE INDEX rows_by_source ON rows (source)",
    "CREATE TABLE sources (number INTEGER PRIMARY KEY, name TEXT, sheet TEXT, UNIQUE (name, sheet))",
    "CREATE TABLE removed (number INTEGER PRIMARY KEY)",  # rows whose vectors are still in the file
    WORDS,
    "DELETE FROM settings",
    f"PRAGMA user_version = {FORMAT}",
)
ADVICE = "restore the folder from a copy, or index its files into a new one"
_PATIENCE = 600  # seconds that a reader and a commit wait for each other


class Fingerprint(NamedTuple):
    """All that an index's vectors and words depend on."""

    model: str
    dimension: int
    preparation: str


@dataclass(frozen=True)
class Settings:
    model: str = "base"  # empty for a model that was held in memory
    fingerprint: str = ""  # the model's; empty until the first write
    preparation: str = ""  # names the way in which texts were prepared and cut
    dimension: int = 0
    rows: int = 0
    last_row: int = 0  # numbers are never used twice
    revision: int = 0  # drawn anew by each commit
    generation: int = 0  # names the file of vectors
    value_bytes: int = 4
    vectors: int = 0  # how many of the file's records are committed
    checksum: int = 0  # their CRC-32


def read_settings(database: sqlite3.Connection, version: int) -> Settings:
    stored = dict(database.execute("SELECT name, value FROM settings"))
    if version == 1:
        count, last = database.execute("SELECT count(*), coalesce(max(number), 0) FROM rows").fetchone()
        return Settings(
            str(stored.get("model", "")), str(stored.get("fingerprint", 1)), rows=count, last_row=last
        )
    for field in fields(Settings):
        if type(stored.get(field.name)) is not field.type:
            raise sqlite3.DatabaseError(f"its setting {field.name} is damaged")
    return Settings(**{field.name: stored[field.name] for field in fields(Settings)})


def write_settings(database: sqlite3.Connection, settings: Settings) -> None:
    database.executemany("REPLACE INTO settings VALUES (?, ?)", vars(settings).items())


def format_of(database: sqlite3.Connection, path: Path) -> int:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise InputError(
            f"{path.parent}: expected an index in format {FORMAT}, got {version}; upgrade xlsim-st"
        )
    if version < 1:
        raise sqlite3.DatabaseError("it has been emptied")
    return int(version)


def _lay_out(database: sqlite3.Connection) -> None:
    database.execute("BEGIN")
    for statement in (*_FORMAT_1, *UPGRADE):
        database.execute(statement)
    write_settings(database, Settings())
    database.commit()


@contextmanager
def _connected(target: Path | str, path: Path, write: bool) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(target, timeout=_PATIENCE, isolation_level=None)) as database:
            yield database
    except sqlite3.DatabaseError as error:
        if write:
            raise InputError(f"could not write {path}: {error}") from error
        raise InputError(f"{path}: cannot be read ({error}); {ADVICE}") from error


def create(path: Path) -> None:
    """It appears whole and before any vectors, so a database without tables is always a damaged one."""
    clear_drafts(path)
    with staged(path) as draft, _connected(draft, path, write=True) as database:
        _lay_out(database)


@contextmanager
def transaction(path: Path, write: bool = False) -> Iterator[sqlite3.Connection]:
    """No commit of another process lands while this is open. A file that is missing reads as a new one."""
    new = not write and not path.exists()
    with _connected(":memory:" if new else path, path, write) as database:
        if new:
            _lay_out(database)
        database.execute("PRAGMA cache_spill = OFF")  # so that a long write shuts readers out only to commit
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield database
        database.commit()
