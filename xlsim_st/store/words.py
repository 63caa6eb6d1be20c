"""Which parts hold a word, in SQLite's FTS5. The words come already cut out, with spaces between them."""

import sqlite3
from collections.abc import Iterable

import numpy as np

from xlsim_st.store.database import WORDS
from xlsim_st.store.labels import PER_ROW
from xlsim_st.store.vector_file import Unusable


def holding(database: sqlite3.Connection, term: str, limit: int) -> np.ndarray:
    """The labels of at most `limit` parts that hold `term`, in order."""
    quoted = '"{}"'.format(term.replace('"', '""'))  # so that it is never read as query syntax
    query = "SELECT group_concat(rowid, ' ') FROM (SELECT rowid FROM words WHERE words MATCH ? LIMIT ?)"
    try:
        (listed,) = database.execute(query, [quoted, limit]).fetchone()
    except sqlite3.DatabaseError as error:
        raise Unusable("are damaged") from error
    return np.fromstring(listed or "", dtype=np.int64, sep=" ")


def require(database: sqlite3.Connection) -> None:
    holding(database, "any", 1)


def clear(database: sqlite3.Connection) -> None:
    database.execute("DROP TABLE IF EXISTS words")
    database.execute(WORDS)


def write(database: sqlite3.Connection, removed: Iterable[int], added: Iterable[tuple[int, str]]) -> None:
    """`removed` holds the numbers of rows, and `added` the label and the words of each part."""
    ranges = ((row * PER_ROW, (row + 1) * PER_ROW - 1) for row in removed)
    database.executemany("DELETE FROM words WHERE rowid BETWEEN ? AND ?", ranges)
    database.executemany("INSERT INTO words (rowid, terms) VALUES (?, ?)", added)
