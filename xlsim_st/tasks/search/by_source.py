"""Indexing a file: its rows belong to it, and the index comes to agree with it.

Where a correction cannot be told from new rows, the user is asked. Their answer settles only what was asked,
so that replacing a file's own rows never takes those of another file that is also numbered from 1.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import count
from typing import Literal

from xlsim_st.errors import InputError
from xlsim_st.store.entry import UNNAMED, UNRECORDED, Entry, Source
from xlsim_st.store.rows import Rows
from xlsim_st.tasks.search.entries import Sheets
from xlsim_st.tasks.search.plan import Plan, Stored

Mode = Literal["replace", "add"] | None
_SHOWN = 5


class _Planner:
    def __init__(self, rows: Rows, sheets: Sheets, mode: Mode) -> None:
        self.rows, self.mode, self.plan = rows, mode, Plan()
        own = [source for source in rows.sources() if source.name == sheets.name and sheets.whole]
        self.entries: dict[Source, list[Entry]] = {source: [] for source in own} | sheets.entries
        self.asked = False
        self.shared: defaultdict[Source, dict[int, str]] = defaultdict(dict)  # others' rows, with their keys

    def replaces(self, doubt: str, replace: str, add: str) -> bool:
        if not self.mode:
            raise InputError(f"{doubt}, so nothing was changed. Pass --replace {replace}, or --add {add}")
        self.asked = True
        return self.mode == "replace"

    def set_aside(self, source: Source, lost: dict[int, Entry]) -> None:
        """Under a source of their own, the rows outlive the next indexing of the file."""
        taken = self.rows.sources()
        names = (source._replace(name=f"{source.name} (earlier {number})") for number in count(1))
        earlier = next(name for name in names if name not in taken)
        for number, entry in lost.items():
            del self.plan.removed[number]
            self.plan.rehomed[number] = entry._replace(source=earlier)
        self.plan.notes.append(
            f"Kept {len(lost)} row(s) that the file no longer has, as the source {earlier}"
        )

    def correct(self, source: Source, stored: Stored, digests: Collection[int]) -> None:
        gone = self.plan.replace(stored, self.entries[source])
        lost = {number: entry for number, entry in gone.items() if entry and entry.digest not in digests}
        if 2 * len(lost) > len(stored):
            doubt = f"{len(lost)} of the {len(stored)} row(s) indexed from {source} would change or go"
            self.replaces(doubt, "if this is that file corrected", "to keep them beside its new rows")
        if lost and self.mode == "add":
            self.set_aside(source, lost)

    def take_over(self, other: Source, source: Source, digests: Collection[int]) -> None:
        """A file goes whole. Rows of no known file go only where `source` has them or their ids."""
        keys = {entry.key for entry in self.entries[source]}
        pool = other in (UNRECORDED, UNNAMED)
        for number, entry in self.rows.of(other).items():
            if not pool or (entry and (entry.key in keys or entry.digest in digests)):
                self.plan.removed[number] = entry

    def find_moved(self, source: Source, digests: Collection[int]) -> None:
        for other, repeated in self.rows.repeats(digests).items():
            if other not in self.entries and 2 * repeated > (size := self.rows.size(other)):
                doubt = f"{source} repeats {repeated} of the {size} row(s) indexed from {other}"
                if self.replaces(doubt, "if it takes their place, as a moved file does", "to keep both"):
                    self.take_over(other, source, digests)

    def find_shared(self, source: Source, stored: Stored, digests: Collection[int]) -> None:
        settled = {entry.key for entry in stored.values() if entry}
        unsettled = set()
        for number, key, other in self.rows.holders({entry.key for entry in self.entries[source]}):
            if other not in self.entries:
                self.shared[other][number] = key
            if other == UNRECORDED and key not in settled:
                unsettled.add(key)
        if unsettled:
            doubt = f"{source} shares {len(unsettled)} id(s) with rows of format 1, which records no source"
            if self.replaces(doubt, "if those rows came from this file", "to keep both"):
                self.take_over(UNRECORDED, source, digests)

    def settle_shared(self) -> None:
        notes = []
        for other, held in sorted(self.shared.items()):
            if keys := {number: key for number, key in held.items() if number not in self.plan.removed}:
                ids = len(set(keys.values()))
                if self.mode == "replace" and not self.asked:
                    self.plan.removed |= self.rows.numbered(keys)
                    notes.append(f"Replaced the rows of {ids} id(s) shared with {other}")
                else:
                    again = "running it again with --replace" if self.mode == "replace" else "--replace"
                    notes.append(
                        f"Shares {ids} id(s) with {other}, whose rows are kept; {again} removes them"
                    )
        self.plan.notes += notes[:_SHOWN]
        if more := notes[_SHOWN:]:
            self.plan.notes.append(f"… and likewise with {len(more)} more source(s)")


def plan_file(rows: Rows, sheets: Sheets, mode: Mode) -> Plan:
    planner = _Planner(rows, sheets, mode)
    planner.plan.notes += sheets.notes
    for source, entries in planner.entries.items():
        stored, digests = rows.of(source), {entry.digest for entry in entries}
        planner.correct(source, stored, digests)
        planner.find_shared(source, stored, digests)
        if not stored:
            planner.find_moved(source, digests)
    planner.settle_shared()
    return planner.plan
