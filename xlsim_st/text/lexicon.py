"""Which Chinese words a Uyghur word can translate. `python -m training.judge.lexicon` builds the list."""

import gzip
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("lexicon.tsv.gz")
_RAISED = str.maketrans("اەېژ", "ىىىج")
_LONGEST_CHINESE, _MOST_STEMS = 6, 3
# What can follow a stem, with its vowels raised. It keeps a short stem from claiming every word it starts.
_ENDINGS = re.compile(
    "(?:ل[ىۇۈ][رقكشن]?|نىڭ?|[دت][ىۇۈ][نك]?|[غقگك][ىۇۈ]ن?|[سچكم][ىۇۈ]|[ىۇۈ]?[مڭپشلنزر]|[ىۇۈي]|ۋىت|ۋىل|ۋىر)*"
)


class Lexicon(NamedTuple):
    stems: dict[str, tuple[str, ...]]  # in each of their forms, folded
    chinese: frozenset[str]


def folded(word: str) -> str:
    """The same for a stem whether or not a suffix has raised its vowels."""
    return word.translate(_RAISED)


@cache
def lexicon() -> Lexicon:
    rows = (line.split("\t") for line in gzip.decompress(PATH.read_bytes()).decode().splitlines())
    stems = {form: tuple(chinese) for form, *chinese in rows}
    return Lexicon(stems, frozenset().union(*stems.values()))


@lru_cache(maxsize=50_000)
def glosses(word: str) -> tuple[str, ...]:
    """The Chinese words for the longest stems that a Uyghur word is built on.

    >>> "医生" in glosses("دوختۇرلارنىڭ"), "孩子" in glosses("بالىلىرى"), "儿子" in glosses("ئوغلۇم")
    (True, True, True)
    """
    word, stems = folded(word[:40]), lexicon().stems
    ends = [
        end
        for end in range(len(word), 1, -1)
        if word[:end] in stems and (end > 4 or (len(word) < end + 13 and _ENDINGS.fullmatch(word, end)))
    ]
    return tuple(dict.fromkeys(gloss for end in ends[:_MOST_STEMS] for gloss in stems[word[:end]]))


def chinese_words(text: str) -> list[tuple[int, int]]:
    """Where the listed words of two characters or more stand, taking the longest from left to right."""
    known, found, start = lexicon().chinese, [], 0
    while start < len(text):
        ends = range(min(start + _LONGEST_CHINESE, len(text)), start + 1, -1)
        end = next((end for end in ends if text[start:end] in known), None)
        found += [(start, end)] if end else []
        start = end or start + 1
    return found
