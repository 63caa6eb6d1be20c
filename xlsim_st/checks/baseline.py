"""Findings that someone has accepted, in a file for version control."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Self

from xlsim_st.atomic import staged
from xlsim_st.checks.baseline_file import Entry, Key, dump_entries, read_entries
from xlsim_st.checks.consistency import Consistency
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding, Message
from xlsim_st.segment import Origin, Segment, Side


def _shared(key: Key) -> tuple[Side, str]:
    """The text that a `consistency` finding's two rows have in common, which is the side it does not mark."""
    return ("zh", key.zh) if key.words == (key.ug,) else ("ug", key.ug)


class Baseline:
    """Give `accepts` to a `Checker` to leave the accepted findings out, or `accept` to take in all of them.

    Without a `path`, entries name their files without a folder.
    """

    def __init__(self, path: Path | None = None, entries: Iterable[Entry] = ()) -> None:
        self.path = path
        self.accepted = 0  # findings of this run
        self._stored = set(entries)
        self._keys = {entry.key for entry in self._stored}
        self._found: set[Entry] = set()
        self._moved: set[Key] = set()
        self._movable: dict[tuple[Side, str], Key] = {}
        self._name = cache(self._file_name)

    @classmethod
    def read(cls, path: Path, missing_ok: bool = False) -> Self:
        if path.is_file():
            return cls(path, read_entries(path))
        if path.exists():
            raise InputError(f"--baseline {path}: expected a file, got a folder or a device")
        if not missing_ok:
            raise InputError(f"--baseline {path}: no such file; add --update-baseline to write it")
        return cls(path)

    def _file_name(self, file: str | None) -> str:
        real = Path(file or "").resolve()
        if file and self.path and real.anchor == (folder := self.path.resolve().parent).anchor:
            return Path(os.path.relpath(real, folder)).as_posix()
        return Path(file or "").name

    def accept(self, segment: Segment, finding: Finding) -> bool:
        origin, key = segment.origin, Key.of(segment, finding)
        self._found.add(Entry(self._name(origin.file), origin.sheet or "", key))
        self._keys.add(key)
        self.accepted += 1
        return True

    def accepts(self, segment: Segment, finding: Finding) -> bool:
        key = Key.of(segment, finding)
        if key in self._keys:
            return self.accept(segment, finding)
        if key.check == Consistency.id and (stored := self._movable.pop(_shared(key), None)):
            self._moved.add(stored)
            self.accepted += 1
            return True
        return False

    def watching(self, segments: Iterable[Segment]) -> Iterator[Segment]:
        """Pass a run's segments on, noting the rows of accepted `consistency` findings that now come first.

        Such a finding falls on the later of two rows, so it is then accepted on the other one.
        """
        unseen = defaultdict(list)
        for key in self._keys:
            if key.check == Consistency.id:
                unseen[_shared(key)].append(key)
        for segment in segments:
            zh, ug = segment.zh.words, segment.ug.words
            for key in (*unseen.pop(("zh", zh), ()), *unseen.pop(("ug", ug), ())):
                if (key.zh, key.ug) == (zh, ug):
                    self._movable[_shared(key)] = key
            yield segment

    def dumps(self, dropped: Collection[Entry] = ()) -> str:
        """The file's text: this run's entries, and the stored ones that are not `dropped`."""
        return dump_entries(self._stored.difference(dropped) | self._found)

    def covered(self, places: Iterable[Origin], whole: bool, ignore: Collection[str]) -> set[Entry]:
        """The stored entries that a run answers for: those of its files, and of files that are gone.

        Other runs may share the baseline. Unless the files were read `whole`, only these sheets count.
        """
        folder = self.path.resolve().parent if self.path else Path()
        sheets = {(self._name(place.file), place.sheet or "") for place in places}
        files = {file for file in {entry.file for entry in self._stored} if not os.path.isfile(folder / file)}
        files |= {file for file, _ in sheets if whole}
        return {
            entry
            for entry in self._stored
            if entry.key.check not in ignore and (entry.file in files or entry[:2] in sheets)
        }

    def lapsed(self, covered: Iterable[Entry]) -> int:
        """How many of these entries met no finding, as when their text has changed."""
        return len({entry.key for entry in covered} - {entry.key for entry in self._found} - self._moved)

    def outcome(self, covered: Iterable[Entry]) -> Message:
        counts = {"accepted": f"{self.accepted:,}", "lapsed": f"{self.lapsed(covered):,}"}
        return Message("Baseline: {accepted} accepted, {lapsed} lapsed", **counts)

    @contextmanager
    def updating(self, path: Path, covered: Collection[Entry]) -> Iterator[None]:
        """After the block, write what it accepted in place of `covered`. A bad `path` fails before it."""
        with staged(path) as draft:
            yield
            draft.write_bytes(self.dumps(covered).encode("utf-8", "backslashreplace"))
