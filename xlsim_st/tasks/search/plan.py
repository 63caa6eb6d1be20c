"""What one write will do to an index's rows."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from xlsim_st.store.entry import Entry

Stored = Mapping[int, Entry | None]  # by number; None stands for a damaged row


class Changes(NamedTuple):
    """A row that gives way to another of its id is `changed`, and neither added nor removed."""

    added: int
    changed: list[Entry]  # as they are now
    removed: list[Entry | None]
    unchanged: int
    total: int
    notes: list[str]


def _form(entry: Entry | None) -> object:
    return entry and (entry.key, repr(entry.cells), *entry.searched, entry.source)


@dataclass
class Plan:
    added: list[Entry] = field(default_factory=list)
    removed: dict[int, Entry | None] = field(default_factory=dict)
    rehomed: dict[int, Entry] = field(default_factory=dict)  # rows that stay, under another source
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)

    def replace(self, stored: Stored, entries: Iterable[Entry]) -> dict[int, Entry | None]:
        """Put `entries` in the place of `stored`, leaving alone what is in both. Returns the rows that go."""
        numbers = {_form(entry): number for number, entry in stored.items()} if stored else {}
        gone = dict(stored)
        for entry in entries:
            if numbers and (number := numbers.pop(_form(entry), None)) is not None:
                del gone[number]
                self.unchanged += 1
            else:
                self.added.append(entry)
        self.removed |= gone
        return gone

    def changes(self, before: int) -> Changes:
        old = Counter(entry.key for entry in self.removed.values() if entry)
        changed, removed = [], []
        for new in self.added:
            if old[new.key] > 0:
                old[new.key] -= 1
                changed.append(new)
        for entry in self.removed.values():
            if entry is None or old[entry.key] > 0:
                old.subtract([entry.key] if entry else [])
                removed.append(entry)
        total = before + len(self.added) - len(self.removed)
        return Changes(len(self.added) - len(changed), changed, removed, self.unchanged, total, self.notes)
