"""Find terms in Chinese and in Uyghur text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from xlsim_st.finding import Span

from .chinese_words import words_at
from .inflection import LONGEST_WORD, is_form, stems
from .prepared import Prepared, prepare
from .spelling import clean
from .strays import ARABIC

_WORD = re.compile(rf"[{ARABIC}]+|[^\W_{ARABIC}]+[+#]*")
_JOINED = re.compile(r"""[\s«»“”"'.&/_–-]*""")
_LATIN = re.compile("[a-z0-9]{2}")
# Latin is often typed without its marks, and then these cannot be told apart.
_UNMARKED = str.maketrans("ېۆۈ", "ەوۇ")


def chinese_key(term: str) -> str:
    return "".join(clean(term).lower().split())


class ChineseText:
    """Without its spaces, so that SIM 卡 is SIM卡."""

    def __init__(self, side: Prepared) -> None:
        self._side = side
        self._places = [at for at, letter in enumerate(side.text) if not letter.isspace()]
        self.text = "".join(side.text[at].lower()[0] for at in self._places)

    def span(self, start: int, end: int) -> Span:
        return self._side.span(self._places[start], self._places[end - 1] + 1)

    def cuts_latin(self, at: int) -> bool:
        touching = 0 < at < len(self.text) and self._places[at] == self._places[at - 1] + 1
        return touching and bool(_LATIN.match(self.text, at - 1))

    def is_word(self, start: int, end: int) -> bool:
        """Not for the 处方 of 到处方便, nor for the 水 of 水平. A longer term may be part of a compound."""
        words = words_at(self.text, start, end)
        if len(words) == 1:
            return end - start > 1 or words[0][:2] == (start, end)
        return words[0].start == start or words[-1].end == end and words[0].end - start > 1


class ChineseTerms:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = set(keys) - {""}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for key in self._keys:
            self._lengths[key[0]].add(len(key))

    def find(self, side: ChineseText) -> list[Span]:
        """In order. Of two that overlap, the longer wins."""
        text = side.text
        hits = [
            (start, start + length)
            for start, letter in enumerate(text)
            for length in self._lengths.get(letter, ())
            if start + length <= len(text) and text[start : start + length] in self._keys
        ]
        taken: set[int] = set()
        found = []
        for start, end in sorted(hits, key=lambda hit: hit[0] - hit[1]):
            if taken.isdisjoint(range(start, end)) and not (side.cuts_latin(start) or side.cuts_latin(end)):
                taken.update(range(start, end))
                found.append((start, end))
        return sorted(found)


@lru_cache(maxsize=1 << 14)
def _spellings(term: str) -> list[list[str]]:
    """A term's words in Arabic script, and as typed, since a Latin name stays as it is in a sentence."""
    texts = dict.fromkeys((prepare(term, uyghur=True).text, clean(term)))
    return [words for text in texts if (words := _WORD.findall(text.lower()))]


class UyghurText:
    def __init__(self, side: Prepared) -> None:
        self._side = side
        self._found = list(_WORD.finditer(side.text))
        self.words = [word[0].lower() for word in self._found]
        self._transliterated = not re.search(f"[{ARABIC}]", clean(side.given))
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self._places[word].append(place)

    def _is_form(self, word: str, of: str, compound: bool, loosely: bool) -> bool:
        return is_form(word, of, compound) or (
            loosely and is_form(word.translate(_UNMARKED), of.translate(_UNMARKED), compound)
        )

    def _goes_on(self, place: int, words: list[str], loosely: bool) -> bool:
        if place + len(words) > len(self.words):
            return False
        return all(
            _JOINED.fullmatch(self._side.text, self._found[at - 1].end(), self._found[at].start())
            and self._is_form(self.words[at], word, at == place + len(words) - 1, loosely)
            for at, word in enumerate(words[1:], place + 1)
        )

    def find(self, term: str) -> list[Span]:
        """Where any form of the term stands in the text as given."""
        loosely = self._transliterated or term.isascii()
        return sorted(
            {
                self._side.span(self._found[place].start(), self._found[place + len(words) - 1].end())
                for words in _spellings(term)
                for word, places in self._places.items()
                if self._is_form(word, words[0], False, loosely)
                for place in places
                if self._goes_on(place, words, loosely)
            }
        )


class UyghurTerms:
    """Narrows many terms down to the few that a text may hold."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for term in dict.fromkeys(terms):
            starts = {stem.letters for words in _spellings(term) for stem in stems(words[0])}
            for start in {each.translate(_UNMARKED) for each in starts}:
                self._by_stem[start].append(term)

    def find(self, side: UyghurText) -> Iterator[tuple[str, list[Span]]]:
        words = (word[:LONGEST_WORD].translate(_UNMARKED) for word in side.words if self._by_stem)
        starts = (word[: end + 1] for word in words for end in range(len(word)))
        for term in dict.fromkeys(term for start in starts for term in self._by_stem.get(start, ())):
            if spans := side.find(term):
                yield term, spans
