"""A row of an index, and where it came from."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

OWN_ID, TEXT_ID = "id:", "text:"


class Source(NamedTuple):
    name: str  # a file's resolved path, or a name
    sheet: str = ""

    def __str__(self) -> str:
        return f"{self.name} [{self.sheet}]" if self.sheet else self.name


UNRECORDED = Source("(format 1)")  # that format kept no sources
UNNAMED = Source("(python)")


def text_key(texts: Iterable[str]) -> str:
    """The key of a row that has no id. Indexes hold these, so it must not change."""
    listed = json.dumps(sorted(text.strip() for text in texts))
    return TEXT_ID + hashlib.sha256(listed.encode()).hexdigest()[:32]


class Entry(NamedTuple):
    key: str  # OWN_ID and the row's id, or the `text_key` of its searched cells
    cells: dict[str, Any]
    searched: list[str]  # names of the cells that queries are compared with
    source: Source = UNNAMED

    @property
    def id(self) -> str:
        return self.key.removeprefix(OWN_ID)

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(self.cells[name] for name in self.searched)

    @property
    def digest(self) -> int:
        """Equal for rows that say the same, however they are numbered and their columns named or ordered."""
        values = [str(value).strip() for value in self.cells.values()]
        said = [value for at, value in enumerate(values) if value != self.id and (at or not value.isdigit())]
        listed = repr(sorted({*filter(None, said), *map(str.strip, self.texts)}))
        return int.from_bytes(hashlib.blake2b(listed.encode(), digest_size=7).digest())
