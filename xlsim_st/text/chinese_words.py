"""Where Chinese words start and end. The dictionary is slow to load, so ask only to settle a doubt."""

import re
from typing import NamedTuple

_CONTEXT = 12


class Word(NamedTuple):
    start: int
    end: int
    kind: str  # jieba's part of speech: n for a noun, v for a verb, and so on


def words_at(text: str, start: int, end: int) -> list[Word]:
    """The dictionary words that overlap a stretch.

    >>> [word[:2] for word in words_at("到处方便", 1, 3)]
    [(0, 2), (2, 4)]
    """
    import rjieba

    at, found = max(0, start - _CONTEXT), []
    for word, kind in rjieba.tag(re.sub("[\ud800-\udfff]", "?", text[at : end + _CONTEXT]), False):
        if at < end and at + len(word) > start:
            found.append(Word(at, at + len(word), kind))
        at += len(word)
    return found
