"""Findings that someone has accepted, in a file for version control."""

import json
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from xlsim_st.atomic import staged
from xlsim_st.checks.meaning.meaning import Meaning
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding, Message
from xlsim_st.segment import Origin, Segment

VERSION = 1
_MARK = "xlsim-baseline"


class Key(NamedTuple):
    """What a finding is known by: not its place or its message, which change while the fault does not."""

    check: str
    zh: str
    ug: str
    words: tuple[str, ...] = ()  # those marked, which tell two findings of one check apart
    codes: tuple[str, ...] = ()  # the inline codes that the file keeps outside the text

    @classmethod
    def of(cls, segment: Segment, finding: Finding) -> Self:
        sides = ("zh", segment.zh, finding.zh), ("ug", segment.ug, finding.ug)
        words = tuple(text.words[start:end] for _, text, spans in sides for start, end in spans)
        codes = (f"{side} {code.at} {code.role} {code.key}" for side, text, _ in sides for code in text.codes)
        # The model's spans move with the backend and the processor, so its findings go by the pair.
        words = () if finding.check == Meaning.id else words
        return cls(finding.check, segment.zh.words, segment.ug.words, words, tuple(codes))


class Entry(NamedTuple):
    """`file` and `sheet` say which runs may drop an entry. They play no part in matching."""

    file: str  # from the baseline's folder
    sheet: str
    key: Key

    def line(self) -> dict[str, Any]:
        values = {"file": self.file, "sheet": self.sheet} | self.key._asdict()
        return {name: value for name, value in values.items() if value or name in ("zh", "ug")}

    @classmethod
    def of_line(cls, line: Any) -> Self | None:
        if not isinstance(line, dict):
            return None
        texts = [line.get("file", ""), line.get("sheet", ""), *map(line.get, ("check", "zh", "ug"))]
        words, codes = line.get("words", []), line.get("codes", [])
        if not (isinstance(words, list) and isinstance(codes, list)):
            return None
        if not all(isinstance(text, str) for text in (*texts, *words, *codes)):
            return None
        file, sheet, check, zh, ug = texts
        return cls(file, sheet, Key(check, zh, ug, tuple(words), tuple(codes)))


def _entries(path: Path) -> list[Entry]:
    refusal = f"--baseline {path}: not a baseline that xlsim wrote"
    try:
        if not (text := path.read_text(encoding="utf-8-sig")).strip():
            return []
        stored = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{refusal} ({error})") from error
    if not isinstance(stored, dict) or _MARK not in stored:
        raise InputError(refusal)
    if stored[_MARK] != VERSION:
        raise InputError(f"--baseline {path} has format {stored[_MARK]!r}, not {VERSION}; upgrade xlsim")
    if not isinstance(lines := stored.get("accepted"), list):
        raise InputError(f"{refusal} (it has no list named accepted)")
    entries = [Entry.of_line(line) for line in lines]
    if None in entries:
        raise InputError(f"{refusal} (entry {entries.index(None) + 1} needs check, zh and ug, as text)")
    return [entry for entry in entries if entry]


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
        self._name = cache(self._file_name)

    @classmethod
    def read(cls, path: Path, missing_ok: bool = False) -> Self:
        if path.is_file():
            return cls(path, _entries(path))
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
        return Key.of(segment, finding) in self._keys and self.accept(segment, finding)

    def dumps(self, dropped: Collection[Entry] = ()) -> str:
        """JSON with an entry a line, sorted: this run's, and the stored ones that are not `dropped`."""
        entries = sorted(self._stored.difference(dropped) | self._found)
        lines = ",".join(f"\n{json.dumps(entry.line(), ensure_ascii=False)}" for entry in entries)
        return f'{{"{_MARK}": {VERSION}, "accepted": [{lines}\n]}}\n'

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
        return len({entry.key for entry in covered} - {entry.key for entry in self._found})

    def outcome(self, covered: Iterable[Entry]) -> Message:
        counts = {"accepted": f"{self.accepted:,}", "lapsed": f"{self.lapsed(covered):,}"}
        return Message("Baseline: {accepted} accepted, {lapsed} lapsed", **counts)

    @contextmanager
    def updating(self, path: Path, covered: Collection[Entry]) -> Iterator[None]:
        """After the block, write what it accepted in place of `covered`. A bad `path` fails before it."""
        with staged(path) as draft:
            yield
            draft.write_bytes(self.dumps(covered).encode("utf-8", "backslashreplace"))
