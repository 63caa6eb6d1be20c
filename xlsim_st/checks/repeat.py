"""A word or a phrase that is typed twice."""

import re
from collections.abc import Iterator

import regex

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.text.chinese_words import words_at
from xlsim_st.text.codes import find_codes
from xlsim_st.text.prepared import Prepared
from xlsim_st.text.spelling import LETTERS
from xlsim_st.text.strays import HAN
from xlsim_st.text.word_lists import word_lists

_WORD = f"[{LETTERS}]{{2,40}}+"
_UYGHUR = re.compile(rf"(?<![\w-])({_WORD}(?: {_WORD}){{0,3}}?) +\1(?![\w-])")
_CHINESE = regex.compile(rf"([的了在是和与把被或及从向将]|[{HAN}]{{2,8}}?)\1")
_ANY_DOUBLING = regex.compile(rf"([{HAN}]{{1,4}})[又，、]?\1")
# Converbs and distributives are doubled freely, and so are numbers.
_DOUBLES_FREELY = re.compile(
    "[ىۇۈاە]پ$|^(?:ئۈچ|تۆت|بەش|ئالتە|يەتتە|سەككىز|توققۇز|ئون|يۈز|مىڭ|ھەئە|ياق|ھە|ھا)$"
)
# Verbs, adjectives, adverbs, numbers and sounds are doubled in Chinese. Nouns and particles are not.
_NEVER_DOUBLED = ("n", "r", "c", "p", "u", "t", "s", "f")
_ENDINGS = re.compile("(?:نىڭ|نى|[دت]ىن|[غق]ا|[گك]ە|[دت][ىۇ]|ڭ)$|^(?:ۋە|بىلەن|ئۈچۈن|بۇ|ياكى)$")


def _is_parted(side: Prepared, span: Span) -> bool:
    """Whether a placeholder, which the prepared text lacks, stands between the two."""
    return any(span[0] < code.start < span[1] and code.stand_in for code in find_codes(side.given)[:100])


def _in_uyghur(pair: Pair) -> Iterator[tuple[str, Span]]:
    for twice in _UYGHUR.finditer(pair.ug.text):
        word = twice[1]
        if " " not in word and (word in word_lists().doubled or _DOUBLES_FREELY.search(word)):
            continue
        # Where the Chinese doubles something too, only a word that is never doubled is surely a slip.
        if _ENDINGS.search(word) or not _ANY_DOUBLING.search(pair.zh.text):
            yield word, pair.ug.span(*twice.span())


def _in_chinese(pair: Pair) -> Iterator[tuple[str, Span]]:
    for twice in _CHINESE.finditer(pair.zh.text):
        word, (start, end) = twice[1], twice.span()
        if len(set(word)) == 1 < len(word) or word[0] == "一" or _UYGHUR.search(pair.ug.text):
            continue
        words = words_at(pair.zh.text, start, end)
        whole = words[0].start == start and words[-1].end == end and len(words) > 1
        plain = len(words) == 2 and words[0].kind.startswith(_NEVER_DOUBLED)
        if whole and (plain or len(word) > 3):
            yield word, pair.zh.span(start, end)


class Repeat(Rule):
    id = "repeat"
    severity = "warning"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        for word, span in _in_chinese(pair):
            yield self.finding(Message("repeated: {word}", word=word), zh=[span])
        for word, span in _in_uyghur(pair):
            if not _is_parted(pair.ug, span):
                yield self.finding(Message("repeated: {word}", word=word), ug=[span])
