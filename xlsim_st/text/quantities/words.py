"""The derived word list, and how a Uyghur name is found under its endings and its several spellings."""

import gzip
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from xlsim_st.text.spelling import LETTERS

WORDS = Path(__file__).parents[1] / "quantity_words.json.gz"

CASE = "نىڭ|نى|[دتغقگك]ى(?=لا)|[دت](?:ىكى|ىن|ەك|[اە])|[غقگك]ىچە|[غق]ا|[گك]ە"
_ENDING = re.compile(
    rf"(?:ل[ىۇۈ][قك]|ل[اەى]ر)?(?:ى|سى|[ىۇۈ]?[مڭ](?:ىز)?)?(?:{CASE}|چە|لاپ|لەپ)?(?:ل[اە]|مۇ|دۇر)?"
)
_PHRASE = re.compile(rf"[{LETTERS}]{{1,30}}(?![{LETTERS}])(?: [{LETTERS}]{{1,30}}(?![{LETTERS}])){{0,3}}")
_FOLDED = str.maketrans("ۇۈۆ", "ووو", "ىې ")
_LONG = 5  # letters; shorter names have too many neighbours to be spelt freely

T = TypeVar("T")


@cache
def words() -> dict[str, Any]:
    return json.loads(gzip.decompress(WORDS.read_bytes()))


def inflected(stem: str, ending: str) -> str:
    """The stem with a case ending that was made for another word.

    >>> inflected("ئاي", "تە"), inflected("يۈەن", "غا")
    ('ئايدا', 'يۈەنگە')
    """
    front = re.search("[ەۆۈ][^اوۇ]*$", stem)
    voiceless = stem.endswith(tuple("پتچخسشفقك"))
    if ending.startswith(("د", "ت")):
        ending = "دت"[voiceless] + ending[1:]
    elif ending.startswith(tuple("غقگك")):
        ending = ("گك" if front else "غق")[voiceless] + ending[1:]
    return stem + re.sub("(?<=^.)[اە]$", "ە" if front else "ا", ending)


def _skeleton(name: str) -> str:
    """What the spellings of a loanword share: گرام and گىرام, مېتىر and مېتر."""
    return re.sub(r"(.)\1", r"\1", name.translate(_FOLDED))


class UyghurNames(Generic[T]):
    """Names of one to four words. A name may have several meanings.

    >>> UyghurNames([("كىلوگرام", "kg")]).at("5 كىلوگىرامدىن", 2)
    (['kg'], 14)
    """

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[str, list[T]] = {}
        self._initials: set[str] = set()
        for name, meaning in entries:
            self._initials.add(name.translate(_FOLDED)[:2])
            for form in {name, re.sub("[اە]$", "ى", name)}:
                meanings = self._meanings.setdefault(
                    "~" + _skeleton(form) if len(name) >= _LONG else form, []
                )
                if meaning not in meanings:
                    meanings.append(meaning)

    def _lookup(self, stem: str) -> list[T] | None:
        loose = self._meanings.get("~" + _skeleton(stem)) if len(stem) >= _LONG - 1 else None
        return self._meanings.get(stem) or loose

    def at(self, text: str, position: int) -> tuple[list[T], int]:
        """The meanings of the longest name that starts at `position`, and where its last word ends."""
        initials = text[position : position + 5].translate(_FOLDED)
        if initials[:2] not in self._initials and initials[:1] not in self._initials:
            return [], position
        found = _PHRASE.match(text, position)
        phrase = found[0] if found else ""
        while phrase:
            last = phrase.rfind(" ") + 1
            for cut in range(len(phrase), last + 1, -1):
                if _ENDING.fullmatch(phrase, cut) and (meanings := self._lookup(phrase[:cut])):
                    return meanings, position + len(phrase)
            phrase = phrase[: max(last - 1, 0)]
        return [], position
