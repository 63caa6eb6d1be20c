"""The entries of a baseline, and the JSON that holds them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self

from xlsim_st.checks.meaning.meaning import Meaning
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.segment import Segment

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
        texts: list[Any] = [
            line.get("file", ""),
            line.get("sheet", ""),
            *map(line.get, ("check", "zh", "ug")),
        ]
        words, codes = line.get("words", []), line.get("codes", [])
        if not (isinstance(words, list) and isinstance(codes, list)):
            return None
        if not all(isinstance(text, str) for text in (*texts, *words, *codes)):
            return None
        file, sheet, check, zh, ug = texts
        return cls(file, sheet, Key(check, zh, ug, tuple(words), tuple(codes)))


def read_entries(path: Path) -> list[Entry]:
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


def dump_entries(entries: Iterable[Entry]) -> str:
    """An entry a line, sorted, so that a diff shows only what was accepted or dropped."""
    lines = ",".join(f"\n{json.dumps(entry.line(), ensure_ascii=False)}" for entry in sorted(entries))
    return f'{{"{_MARK}": {VERSION}, "accepted": [{lines}\n]}}\n'
