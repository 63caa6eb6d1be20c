"""The rows of an index, as one transaction sees them. Those of format 1 can be read as they are."""

import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.store.database import ADVICE, FORMAT, UPGRADE, format_of, read_settings
from xlsim_st.store.entry import UNRECORDED, Entry, Source

_TEXTS = "CAST(id AS BLOB), CAST(cells AS BLOB), CAST(searched AS BLOB)"
_LISTED = "(SELECT value FROM json_each(?))"


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _checksum(*stored: bytes | None) -> int:
    return zlib.crc32(b"".join(filter(None, stored)))


def _parsed(key: bytes, cells: bytes, searched: bytes, source: Source) -> Entry | None:
    try:
        entry = Entry(key.decode(), json.loads(cells), json.loads(searched), source)
        return entry if entry.texts and all(isinstance(text, str) for text in entry.texts) else None
    except (AttributeError, LookupError, TypeError, ValueError):
        return None


class Rows:
    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self.database, self.path = database, path
        self.format = format_of(database, path)
        self.settings = read_settings(database, self.format)

    @property
    def _table(self) -> str:
        return "rows" if self.format == FORMAT else "(SELECT *, 0 AS source, NULL AS checksum FROM rows)"

    @cached_property
    def _sources(self) -> dict[int, Source]:
        if self.format != FORMAT:
            return {0: UNRECORDED}
        return {number: Source(*names) for number, *names in self.database.execute("SELECT * FROM sources")}

    def sources(self) -> list[Source]:
        return list(self._sources.values())

    def _source(self, number: int) -> Source:
        if number not in self._sources:
            raise sqlite3.DatabaseError("its list of sources is damaged")
        return self._sources[number]

    def _number(self, source: Source) -> int | None:
        return next((number for number, each in self._sources.items() if each == source), None)

    def _select(self, condition: str, *values: object) -> Iterator[tuple[int, Entry | None]]:
        """None stands for a damaged row."""
        query = f"SELECT number, source, checksum, {_TEXTS} FROM {self._table} WHERE {condition}"
        for number, source, checksum, key, cells, searched in self.database.execute(query, values):
            whole = self.format != FORMAT or checksum == _checksum(key, cells, searched)
            yield number, _parsed(key, cells, searched, self._source(source)) if whole else None

    def _entries(self, condition: str, *values: object) -> Iterator[tuple[int, Entry]]:
        for number, entry in self._select(condition, *values):
            if entry is None:
                raise self.damage(number)
            yield number, entry

    def damage(self, number: int) -> InputError:
        (source,) = self.database.execute(f"SELECT source FROM {self._table} WHERE number = ?", [number])
        name = self._source(*source)
        advice = f"index {name} again to mend it" if Path(name.name).is_absolute() else ADVICE
        return InputError(f"{self.path}: row {number} is damaged; {advice}")

    def damaged(self) -> list[int]:
        """Read the whole file, and return the rows that are not as they were written."""
        if self.database.execute("PRAGMA quick_check(rows)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        for (source,) in self.database.execute(f"SELECT DISTINCT source FROM {self._table}"):
            self._source(source)
        if self.format != FORMAT:
            return [number for number, entry in self._select("1") if entry is None]
        self.database.create_function("summed", 3, _checksum)
        query = f"SELECT number FROM rows WHERE checksum IS NOT summed({_TEXTS})"
        return [number for (number,) in self.database.execute(query)]

    def require_all(self) -> None:
        (count,) = self.database.execute("SELECT count(*) FROM rows").fetchone()
        if count != self.settings.rows:
            raise sqlite3.DatabaseError(f"it holds {count} row(s) where {self.settings.rows} were written")

    def __getitem__(self, number: int) -> Entry:
        for _, entry in self._entries("number = ?", number):
            return entry
        raise sqlite3.DatabaseError(f"its row {number} is missing")

    def all(self, but: Collection[int] = ()) -> Iterator[tuple[int, Entry]]:
        return self._entries(f"number NOT IN {_LISTED} ORDER BY number", as_json(list(but)))

    def of(self, source: Source, limit: int = -1) -> dict[int, Entry | None]:
        return dict(self._select("source = ? ORDER BY number LIMIT ?", self._number(source), limit))

    def holders(self, keys: Iterable[str]) -> Iterator[tuple[int, str, Source]]:
        """The number, key and source of each row that has one of `keys`."""
        query = f"SELECT number, source FROM {self._table} WHERE id = ?"
        for key in keys:
            for number, source in self.database.execute(query, [key]):
                yield number, key, self._source(source)

    def numbered(self, numbers: Iterable[int]) -> dict[int, Entry | None]:
        return dict(self._select(f"number IN {_LISTED} ORDER BY number", as_json(list(numbers))))

    def size(self, source: Source) -> int:
        query = f"SELECT count(*) FROM {self._table} WHERE source = ?"
        return int(self.database.execute(query, [self._number(source)]).fetchone()[0])

    def repeats(self, digests: Collection[int]) -> Counter[Source]:
        """How many rows of each source have one of `digests`."""
        if self.format != FORMAT:
            return Counter(entry.source for _, entry in self.all() if entry.digest in digests)
        query = f"SELECT source, count(*) FROM rows NOT INDEXED WHERE digest IN {_LISTED} GROUP BY source"
        found = self.database.execute(query, [as_json(list(digests))])
        return Counter({self._source(source): count for source, count in found})

    def containing(self, text: str) -> Iterator[tuple[int, dict[str, Any]]]:
        """The cells of some rows, among them all that have `text` in a name or a value."""
        query = "SELECT number, checksum, id, cells, searched FROM rows WHERE instr(cells, ?)"
        for number, checksum, *texts in self.database.execute(query, [as_json(text)[1:-1]]):
            if checksum != _checksum("".join(map(str, texts)).encode()):
                raise self.damage(number)
            yield number, json.loads(texts[1])

    def removed(self) -> list[int]:
        (listed,) = self.database.execute("SELECT json_group_array(number) FROM removed").fetchone()
        return list(json.loads(listed))

    def upgrade(self, but: Collection[int]) -> None:
        """Bring format 1 up to date, in this transaction. The rows in `but` are about to be removed."""
        if self.format != FORMAT:
            entries = dict(self.all(but))
            for statement in UPGRADE:
                self.database.execute(statement)
            self.format, self._sources = FORMAT, {}
            self.write([], entries)

    def write(self, removed: Collection[int], written: Mapping[int, Entry]) -> None:
        run = self.database.execute
        numbers = {}
        for source in dict.fromkeys(entry.source for entry in written.values()):
            run("INSERT OR IGNORE INTO sources (name, sheet) VALUES (?, ?)", source)
            (numbers[source],) = run(
                "SELECT number FROM sources WHERE (name, sheet) = (?, ?)", source
            ).fetchone()
        for number, entry in written.items():
            texts = entry.key, as_json(entry.cells), as_json(entry.searched)
            values = number, *texts, numbers[entry.source], entry.digest, _checksum(*map(str.encode, texts))
            run("REPLACE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?)", values)
        for statement in "DELETE FROM rows WHERE number = ?", "INSERT INTO removed VALUES (?)":
            self.database.executemany(statement, ([number] for number in removed))
        run("DELETE FROM sources WHERE NOT EXISTS (SELECT 1 FROM rows WHERE source = sources.number)")
