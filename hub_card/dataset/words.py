"""Words and names: CLDR's, the model-written lists, and UyghurEdit++'s misspellings."""

import json
from collections.abc import Iterator
from typing import Any

import regex

from .files import Files, read_table
from .records import HUMAN, MODEL, Record
from .written import FOLDER, LICENCE

CLDR = ("territories", "languages", "currencies", "units", "ca-gregorian", "dateFields")
MISSPELLINGS = "uyghureditpp/imla_xatatoghra.txt"
_UYGHUR, _CHINESE = regex.compile(r"\p{Arabic}[\p{Arabic} -]+"), regex.compile(r"\p{Han}+")


def _twins(zh: Any, ug: Any) -> Iterator[tuple[str, str]]:
    if isinstance(zh, dict) and isinstance(ug, dict):
        for key in sorted(zh.keys() & ug.keys()):
            yield from _twins(zh[key], ug[key])
    elif isinstance(zh, str) and isinstance(ug, str):
        yield zh, ug


def cldr_values(files: Files, name: str) -> Iterator[tuple[str, str]]:
    """The Chinese and the Uyghur under each key path of one file."""
    paths = {code: files.path(f"cldr/{code}/{name}.json") for code in ("zh", "ug")}
    return _twins(*(json.loads(path.read_bytes())["main"][code] for code, path in paths.items()))


def names(files: Files) -> list[Record]:
    return [
        Record(zh, ug, "train", "cldr", files.pins[f"cldr/ug/{name}.json"]["licence"], HUMAN)
        for name in CLDR
        for zh, ug in cldr_values(files, name)
        if _CHINESE.fullmatch(zh) and _UYGHUR.fullmatch(ug)
    ]


def word_rows() -> list[dict[str, str]]:
    return [row for path in sorted(FOLDER.glob("words-*.tsv")) for row in read_table(path)]


def written_words() -> list[Record]:
    """Each with its first translation. Verbs are left out, as the lists hold their bare stems."""
    return [
        Record(row["zh"].split()[0], row["ug"], "train", "xlsim/words", LICENCE, MODEL)
        for row in word_rows()
        if row.get("class") not in ("v", "f")
    ]


def corrections(files: Files) -> list[tuple[str, str]]:
    """A misspelling, and its right form."""
    halves = (line.partition("=") for line in files.lines(MISSPELLINGS))
    return [(wrong.strip(), right.strip()) for wrong, _, right in halves if right]
