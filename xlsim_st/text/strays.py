"""The stretches of a Chinese or a Uyghur text that are in another language."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cache, cached_property

import regex

from xlsim_st.finding import Span

from .chinese_words import words_at
from .codes import masked
from .foreign_words import ENGLISH
from .neighbours import foreign_odds
from .spelling import clean

HAN = r"\p{Han}"
ARABIC = "\u0621-\u064a\u0671-\u06d3\u06d5\ufb50-\ufdff\ufe70-\ufefc"
LATIN, CYRILLIC = "A-Za-zÀ-ÖØ-öø-ɏ", "Ѐ-ӿ"
_KANA_AND_HANGUL = r"\p{Hiragana}\p{Katakana}\p{Hangul}"
_ARABIC_OR_KAZAKH = re.compile("[ءآأإةثحذصضطظعیک]| ا")
ENCLOSED = re.compile(
    r'[(（][^()（）]{1,80}+[)）]|«[^«»]{1,200}+»|»[^«»]{1,80}+«|“[^“”]{1,200}+”|《[^《》]{1,80}+》|"[^"]{1,200}+"'
    r"|‹[^‹›]{1,80}+›|「[^「」]{1,80}+」|\[[^\[\]]{1,80}+\]|【[^【】]{1,80}+】"
)
_SURNAMES = "王李张刘陈杨赵吴徐孙朱胡郭何罗郑梁宋唐韩冯邓曹彭萧袁蒋蔡潘杜丁沈姜崔谭鲁孔习"
_LONGEST_GLOSS, _LONGEST_NAME = 12, 4
_PLAINLY_FOREIGN = 10.0  # log odds, for a clause on its own


@cache
def _runs(letters: str, between: str = " '’\u200c-") -> regex.Pattern[str]:
    return regex.compile(f"[{letters}][{letters}]*+(?:[{between}]{{1,3}}+[{letters}]++)*+")


class _Side:
    def __init__(self, given: str, other: str) -> None:
        self.given, self.other, self._other_folded = given, other, other.casefold()
        self.text = masked(given)

    @cached_property
    def _enclosed(self) -> list[Span]:
        return [each.span() for each in ENCLOSED.finditer(self.text)]

    def enclosure(self, at: int) -> str:
        """The bracketed or quoted stretch that a place is in, unless that is the whole text."""
        place = bisect(self._enclosed, (at, at))
        start, end = self._enclosed[place - 1] if place else (0, 0)
        return self.text[start:end] if at < end and end - start < len(self.text.strip()) else ""

    def runs(self, letters: str) -> Iterator[regex.Match[str]]:
        return (run for run in _runs(letters).finditer(self.text) if not self.enclosure(run.start()))

    def clauses(self, letters: str, script: str) -> Iterator[Span]:
        """The clauses in a script that are in neither language, and that the other side does not quote."""
        for run in self.runs(letters):
            words = run[0].split()
            plain = [word for word in words[1:] if not word[0].isupper()]
            if not plain or (script != "arabic" and run[0].casefold() in self._other_folded):
                continue
            english = all(word.lower() in ENGLISH for word in words)
            if english or (len(plain) > 1 and foreign_odds(clean(run[0]), script) > _PLAINLY_FOREIGN):
                yield run.span()


def _is_name(han: str) -> bool:
    if len(han) > _LONGEST_NAME:
        return False
    person = len(han) < _LONGEST_NAME and han[0] in _SURNAMES
    return person or all(word.kind == "ns" for word in words_at(han, 0, len(han)))


def _is_gloss(side: _Side, run: regex.Match[str]) -> bool:
    """Whether Chinese characters are there on purpose: a name, a label, a number plate or part of a path."""
    han, around = run[0], side.enclosure(run.start())
    if around:
        # An aside that the Chinese has in brackets too was copied, and not added to explain a name.
        copied = around[0] in "(（" and any(f"{mark}{around[1:-1]}" in side.other for mark in "(（")
        clause = len(han) > _LONGEST_NAME and re.search(f"(?<!\\w){han}[，。！？]", side.other)
        return len(han) <= _LONGEST_GLOSS and not (copied and len(han) > 1) and not clause
    in_path = side.given[run.start() - 1 : run.start()] in ("/", "\\", "=") and "\0" in side.text
    in_name = bool(re.match(r"\.[a-z]{2,4}", side.given[run.end() : run.end() + 5]))
    return len(han) == 1 or in_path or in_name or _is_name(han)


def in_uyghur(given: str, chinese: str) -> list[Span]:
    """
    >>> in_uyghur("ۋاڭ مىڭ (王明) 已经到了", "王明已经到了")
    [(13, 17)]
    """
    side = _Side(given, chinese)
    found = [run.span() for run in _runs(HAN, "，、 ").finditer(side.text) if not _is_gloss(side, run)]
    found += (run.span() for run in side.runs(_KANA_AND_HANGUL))
    if _ARABIC_OR_KAZAKH.search(given):
        found += side.clauses(ARABIC, "arabic")
    return sorted([*found, *side.clauses(LATIN, "latin"), *side.clauses(CYRILLIC, "cyrillic")])


def in_chinese(given: str, uyghur: str, translated: bool) -> list[Span]:
    """One Uyghur word is taken to be quoted, unless this side was `translated` from the other."""
    side = _Side(given, uyghur)
    found = [run.span() for run in side.runs(ARABIC) if " " in run[0] or translated]
    # Chinese borrows の for show.
    found += (run.span() for run in side.runs(_KANA_AND_HANGUL) if run[0] != "の" and run[0] not in uyghur)
    return sorted([*found, *side.clauses(LATIN, "latin"), *side.clauses(CYRILLIC, "cyrillic")])
