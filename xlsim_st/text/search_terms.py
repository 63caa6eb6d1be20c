"""The exact words by which a query and a text are matched, beside their vectors."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

import regex

from xlsim_st.text.lengths import HAN, uyghur_words

_HAN = re.compile(f"[{HAN}]+")
_LETTER = r"[^\P{L}\p{Han}\p{Arabic}]"
_PIECE = regex.compile(rf"{_LETTER}+|\d+")
_FOREIGN = regex.compile(rf"(?:{_LETTER}|\d)++(?:[\p{{Pd}}_./](?:{_LETTER}|\d)++)*+")
_CODE = re.compile(r"\D++\d.*|\d{5,}")
# A suffix raises the vowel before it (بېلەت, بېلىتى), and the hamza is often left out.
_VOWELS = str.maketrans("اەې", "ىىى", "ئ")
_STEMS = (4, 6)  # a word is known by its first letters, since Uyghur has only suffixes
_SHORT_NUMBER = 2  # digits; such a number is a word like any other


class Terms(NamedTuple):
    words: list[str]  # Chinese and Uyghur
    names: list[str]  # what is written alike in both languages: codes, long numbers and foreign names


def _foreign(text: str) -> list[list[str]]:
    """The runs of letters and of digits in each foreign word."""
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text.casefold())
    return [_PIECE.findall(word) for word in _FOREIGN.findall(text)]


def terms(text: str) -> Terms:
    """Of a prepared text. Chinese has no spaces, so its characters and their pairs stand for its words.

    >>> terms("KX-210没墨")
    Terms(words=['没', '墨', '没墨'], names=['kx210', 'kx', '210'])
    """
    text = unicodedata.normalize("NFKC", text)
    words = [term for run in _HAN.findall(text) for term in (*run, *map("".join, pairwise(run)))]
    words += [word.translate(_VOWELS)[:length] for word in uyghur_words(text) for length in _STEMS]
    names: list[str] = []
    for pieces in _foreign(text):
        for term in ("".join(pieces), *pieces):
            short = len(term) <= (_SHORT_NUMBER if term.isdigit() else 1)
            (words if short else names).append(term)
    return Terms([*filter(None, dict.fromkeys(words))], [*dict.fromkeys(names)])


def codes(text: str) -> set[str]:
    """The words of letters and then digits, and the numbers too long to be a count or a year.

    >>> sorted(codes("2024年的 KX-210，30kg，货号40317"))
    ['40317', 'kx210']
    """
    words = map("".join, _foreign(unicodedata.normalize("NFKC", text)))
    return set(filter(_CODE.fullmatch, words))
