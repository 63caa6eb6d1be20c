"""Swaps two nouns in both sides of a pair, so that each takes the other's role."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from hub_card.dataset.errors import changed
from hub_card.dataset.words import word_rows
from xlsim_st.finding import Span
from xlsim_st.fit.judge.cases import Texts

_CASES = ("", "نى", "نىڭ", "to", "at", "from")
_LISTED = re.compile("[和与及或、]")


class _Noun(NamedTuple):
    zh: Span
    ug: Span
    stem: str
    case: str
    proper: bool


def _declined(stem: str, case: str) -> str:
    vowels = re.findall("[اوۇەۆۈ]", stem)
    back, voiceless = bool(vowels) and vowels[-1] in "اوۇ", stem[-1] in "پتچخسشفقكھبدگغ"
    endings = {
        "to": ("گە", "كە", "غا", "قا")[2 * back + voiceless],
        "at": "دت"[voiceless] + "ەا"[back],
        "from": "دت"[voiceless] + "ىن",
    }
    return (re.sub("[اە]$", "ى", stem) if case else stem) + endings.get(case, case)


@cache
def _forms() -> dict[str, tuple[str, str, list[str], bool]]:
    """Each declined noun's stem, case and translations, and whether it is a name."""
    forms = {}
    for row in word_rows():
        if row.get("class") in ("n", "p"):
            stem = row["ug"]
            plural = _declined(stem, "ل") + _declined(stem, "at")[-1] + "ر"
            for each in stem, plural:
                for case in _CASES:
                    forms[_declined(each, case)] = each, case, row["zh"].split(), row["class"] == "p"
    return forms


def _nouns(zh: str, ug: str) -> Iterator[_Noun]:
    for word in re.finditer(r"[\w-]+", ug):
        if found := _forms().get(word[0]):
            stem, case, chinese, proper = found
            if (gloss := max((g for g in chinese if zh.count(g) == 1), key=len, default=""))[1:]:
                yield _Noun((zh.index(gloss), zh.index(gloss) + len(gloss)), word.span(), stem, case, proper)


def swapped(zh: str, ug: str, rng: random.Random) -> Texts | None:
    """Two items of one list are never taken, since their order means nothing.

    >>> swapped("医生帮助了老师。", "دوختۇر مۇئەللىمگە ياردەم قىلدى.", random.Random(0))
    ('老师帮助了医生。', 'مۇئەللىم دوختۇرغا ياردەم قىلدى.')
    """
    options = []
    for one, other in combinations(sorted(_nouns(zh, ug)), 2):
        between = zh[one.zh[1] : other.zh[0]]
        if between and one.ug != other.ug and not (len(between) < 8 and _LISTED.search(between)):
            likeness = (one.proper == other.proper) + (one.case != other.case) + (len(between) < 12)
            options.append((likeness + 1.5 * rng.random(), one, other))
    if not options:
        return None
    _, one, other = max(options)
    places = (one, other), (other, one)
    return (
        changed(zh, sorted((*place.zh, zh[slice(*noun.zh)]) for place, noun in places)).after,
        changed(ug, sorted((*place.ug, _declined(noun.stem, place.case)) for place, noun in places)).after,
    )
