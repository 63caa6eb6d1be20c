"""A side that is not in its language, in whole or in part."""

import re
from collections.abc import Iterator

import regex

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.text import strays
from xlsim_st.text.codes import find_codes, masked
from xlsim_st.text.foreign_words import ENGLISH, NAMES
from xlsim_st.text.prepared import Prepared
from xlsim_st.text.scripts import language
from xlsim_st.text.spelling import clean

_HAN, _ARABIC = regex.compile(strays.HAN), re.compile(f"[{strays.ARABIC}]")
_LATIN_WORD = re.compile(rf"[{strays.LATIN}][{strays.LATIN}0-9_]*")
_ANY_LATIN = re.compile(f"[{strays.LATIN}Ａ-ｚ]")
_OTHER_SCRIPT = re.compile(rf"[^\W\d_{strays.LATIN}]{{2}}")
# What a translation may say with a digit, a symbol or nothing.
_COUNTING = re.compile(
    "[〇零一二两三四五六七八九十百千万亿第个项条次张份件人页号台位名首部本封年月日时点分秒至到之共元米克度]|公[里斤]|[厘毫兆]|字节"
)
_HAN_FOR_A_NAME = 8


def _latin_words(side: Prepared) -> list[str]:
    if not _ANY_LATIN.search(side.given):
        return []
    return _LATIN_WORD.findall(clean(masked(side.given, " ")))


def _is_name(word: str) -> bool:
    """Whether its shape or a list shows it to be a product, an abbreviation or a unit."""
    if word.lower() in NAMES or len(word) == 1:
        return True
    return not (word.islower() or word.istitle() or word.lower() in ENGLISH) or not word.isalpha()


def _has_language(side: Prepared) -> bool:
    """Whether there is anything to translate. Capitalised words are taken for names, but for common ones."""
    words = [word for word in _latin_words(side) if not _is_name(word)]
    plain = masked(side.given, " ")
    if _HAN.search(plain) or _OTHER_SCRIPT.search(plain):
        return True
    common = sum(word.lower() in ENGLISH for word in words)
    if common and common == len(_latin_words(side)):
        return True
    if len(words) > 1 and sum(map(str.islower, words)) > (not common and plain.rstrip()[-1] not in ".!?"):
        return True
    return sum(map(len, words)) > 8 and language(plain) == "ug"


def _language(side: Prepared, shared: set[str]) -> str | None:
    """Latin words that both sides keep, such as a command, count for neither. Nor does a quotation."""
    text = side.text
    if shared:
        text = _LATIN_WORD.sub(lambda word: "0" if word[0].lower() in shared else word[0], text)
    return language(text) or language(strays.ENCLOSED.sub("", text))


def _is_chinese(pair: Pair, shared: set[str]) -> bool:
    if _HAN.search(pair.zh.text):
        return _language(pair.zh, shared) is not None
    # WLAN or 2025 is as Chinese as it can be, though not for a whole sentence.
    room = 3 + 3 * len(pair.zh.given.split()) + len(pair.zh.given) // 3
    return not _has_language(pair.zh) and len(pair.ug.text.split()) <= room


def _is_uyghur(pair: Pair, shared: set[str]) -> bool:
    words = _latin_words(pair.ug)
    own = [word for word in words if word.lower() not in shared]
    copied = words and not own and not _OTHER_SCRIPT.search(pair.ug.given)
    if _ARABIC.search(pair.ug.text) and not copied:
        return _language(pair.ug, shared) is not None
    return not _has_language(pair.ug) and (not _HAN.search(pair.zh.text) or _may_stand_for(pair, words, own))


def _may_stand_for(pair: Pair, words: list[str], own: list[str]) -> bool:
    """Whether a side with no Uyghur can say what the Chinese does: Bluetooth for 蓝牙, %d for %d 个."""
    left = len(_HAN.findall(_COUNTING.sub("", pair.zh.text)))
    if own:
        named = any(map(_is_name, words)) and not any(word.lower() in ENGLISH for word in own)
        return (named or all(map(_is_name, own))) and left <= _HAN_FOR_A_NAME
    if words:
        # A noun after the name may go without saying, as in 5 GHz 频段. A verb before it may not.
        return left <= (1 if _HAN.match(pair.zh.text) else 2)
    return not left and bool(find_codes(pair.ug.given) or any(map(str.isdigit, pair.ug.text)))


def _whole(side: Prepared) -> list[Span]:
    return [(0, len(side.given))]


class Untranslated(Rule):
    id = "untranslated"
    blocks = True

    def findings(self, pair: Pair) -> Iterator[Finding]:
        zh, ug = pair.zh, pair.ug
        if zh.given.split() == ug.given.split():
            if _has_language(zh):
                yield self.finding(Message("untranslated: both sides are the same"), _whole(zh), _whole(ug))
            return
        shared = {word.lower() for word in _latin_words(zh)} & {word.lower() for word in _latin_words(ug)}
        if not _is_chinese(pair, shared):
            yield self.finding(Message("untranslated: the Chinese side is not Chinese"), zh=_whole(zh))
        elif not _is_uyghur(pair, shared):
            yield self.finding(Message("untranslated: the Uyghur side is not Uyghur"), ug=_whole(ug))
        elif found := strays.in_uyghur(ug.given, zh.given):
            yield self.finding(Message("untranslated: part of the Uyghur side is not Uyghur"), ug=found)
        elif found := strays.in_chinese(zh.given, ug.given, translated=pair.segment.source == "ug"):
            yield self.finding(Message("untranslated: part of the Chinese side is not Chinese"), zh=found)
