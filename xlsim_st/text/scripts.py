"""Tell Chinese from Uyghur, and bring Uyghur's three scripts to the Arabic one."""

import re
from typing import Literal

import regex

from .neighbours import is_foreign
from .spelling import clean
from .to_arabic import Draft, plain_words

_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
# After a Latin word or a number, a case ending stands apart, and may look like a word of another language.
_DETACHED = re.compile(r"(?<=[A-Za-z0-9])[ -]?(?:[غق]ا|[گك]ە|[دت][اە])\b")
_ARABIC_WORD = re.compile("[\u0621-\u064a\u0671-\u06d3\u06d5]+")
_LOWER_CASE = re.compile("[a-zß-ԯ]+")
_GLOSS = regex.compile(r"[(（«“《]\p{Han}{1,12}[)）»”》]")
_LETTERS_PER_HAN = 3
# The start of a text tells its language as well as the whole does.
_SAMPLE = 1000
# Log odds: a text has to prove itself Uyghur, unless it is known to be the Uyghur side.
_PROVEN, _PLAUSIBLE = 1.5, -6.0


def _is_uyghur(text: str, odds: float) -> bool:
    """Whether `text` is Uyghur in Latin or Cyrillic script."""
    if _ARABIC_WORD.search(text):
        return False
    han = _LETTERS_PER_HAN * len(_HAN.findall(_GLOSS.sub("", text)))
    if len(text) <= han or sum(map(len, plain_words(text))) <= han:
        return False
    draft = Draft(text.strip()[:_SAMPLE])
    # Beside Chinese, Latin letters are mostly pinyin and product names.
    return draft.evidence > (3 * _PROVEN if han else odds) and not is_foreign(draft.prose, draft.script)


def transliterations(text: str, uyghur: bool) -> list[tuple[int, int, str]]:
    """The stretches of a clean text to write in Arabic script. `uyghur` is for the Uyghur side of a pair."""
    return Draft(text).changes() if _is_uyghur(text, _PLAUSIBLE if uyghur else _PROVEN) else []


def _normalize(text: str, uyghur: bool) -> str:
    text = clean(text)
    parts, done = [], 0
    for start, end, new in transliterations(text, uyghur):
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]


def normalize(text: str) -> str:
    """Clean up the spelling, and write Latin or Cyrillic Uyghur in Arabic script.

    Other languages stay as they are, as do product names, addresses and placeholders.

    >>> normalize("U ete këlidu"), normalize("Бүгүн һава яхши"), normalize("See you tomorrow")
    ('ئۇ ئەتە كېلىدۇ', 'بۈگۈن ھاۋا ياخشى', 'See you tomorrow')
    """
    return _normalize(text, uyghur=False)


def normalize_uyghur(text: str) -> str:
    """`normalize` for the Uyghur side of a pair: only what is plainly another language is left alone."""
    return _normalize(text, uyghur=True)


def language(text: str) -> Literal["zh", "ug"] | None:
    """Return the language that dominates `text`, if it is Chinese or Uyghur in any script.

    >>> language("打开 Google Play"), language("Yaxshimusiz"), language("Good morning"), language("42")
    ('zh', 'ug', None, None)
    """
    text = clean(text)
    if _is_uyghur(text, _PROVEN):
        return "ug"
    han, arabic = len(_HAN.findall(text)), _ARABIC_WORD.findall(text)
    # Capitalised words are names, which belong to no language.
    most = 2 + han + 2 * len(arabic)
    prose = sum(map(str.islower, plain_words(text))) if len(_LOWER_CASE.findall(text)) > most else 0
    if not (han or arabic) or prose > most:
        return None
    if _LETTERS_PER_HAN * han >= sum(map(len, arabic)):
        return None if 3 * len(_KANA.findall(text)) > han else "zh"
    whole = _ARABIC_WORD.findall(_DETACHED.sub("", text))
    return None if is_foreign(" ".join(whole), "arabic") else "ug"
