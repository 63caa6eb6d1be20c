"""Split Chinese, and Uyghur in any of its scripts, into sentences."""

from bisect import bisect_right
from collections.abc import Iterator

import regex

_PAIRS = dict(zip("“‘「『«‹（(《〈【[", "”’」』»›）)》〉】]", strict=True))
_BRACKETS = "）)】]"
_TITLES = "》〉"
_MARK = regex.compile("[" + regex.escape("".join([*_PAIRS, *_PAIRS.values(), '"'])) + "]")
_STOP = regex.compile(r"[。｡．！？!?؟۔.…]+")
_CLOSERS = regex.compile(r"""(?:[”’」』›）)》〉】\]']| ?»|"(?![^\W\p{Han}]))*""")
_URL = regex.compile(r"(?:https?://|www\.)[!-~]*[\w/]", regex.ASCII)
_HAN = regex.compile(r"\p{Han}")
_LETTER = regex.compile(r"\p{L}")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}\d'’]*")
_NEXT = regex.compile(r"[\s\p{Cf}]*")
_LIST_NUMBER = regex.compile(r"[(（]?(?:\d{1,3}(?:\.\d{1,3})*|[IVXivx]{1,5}|[一二三四五六七八九十]{1,3})")
_ABBREVIATION = regex.compile(
    r"(?i)mrs?|ms|dr|prof|st|jr|sr|vs|no|vol|fig|inc|ltd|co|corp|etc|tél|tel|проф|др|тел|ул|پروف|تېل|ئا|ئې"
)
# What follows a quotation and still belongs to its sentence: who said it, or a case ending.
_CONTINUATION = regex.compile(
    r"[,，،、;；؛:：]"
    r"|[-–—]*\s*(?:دە[پيرۋ]|دې[دگيمس]|d[eéë](?:p|di|gen|y|se)|д[әе](?:п|ди|гән|й|сә))"
    r"|(?:نىڭ|نى|[غقگك][اە]|[دت](?:[اە]|ىن))\b"
)
_SPEAKER = regex.compile(r"\p{Han}{0,12}(?:[说說问問道喊答叫称稱想]|表示)[。，,]")
# In letters, with a Han character as four. Past this a quotation is a passage, too long to align as one.
_LONGEST_QUOTATION = 300
_WINDOW = 24


def _enclosures(line: str) -> Iterator[tuple[int, int]]:
    """The spans of quotations and brackets that close on this line and are short enough to keep whole."""
    opened: dict[str, list[int]] = {closer: [] for closer in (*_PAIRS.values(), '"')}
    for mark in _MARK.finditer(line):
        if opened.get(mark[0]):
            start, end = opened[mark[0]].pop(), mark.end()
            room = _LONGEST_QUOTATION - (end - start)
            if room >= 0 and 3 * len(_HAN.findall(line, start, end)) <= room:
                yield start, end
        elif mark[0] in _PAIRS or mark[0] == '"':
            opened[_PAIRS.get(mark[0], '"')].append(mark.start())


def _is_full_stop(line: str, start: int, dot: int) -> bool:
    """Whether a lone dot ends the sentence that began at `start`."""
    after = line[dot + 1 : dot + 2]
    word = _LAST_WORD.match(line, max(start, dot - _WINDOW), dot)[0]
    if dot - start < _WINDOW and _LIST_NUMBER.fullmatch(line, start, dot):
        return False
    if _HAN.match(word[-1:]):
        return not (after.isascii() and after.isalnum())
    if _ABBREVIATION.fullmatch(word) or (len(word) == 1 and word.isalpha()):
        return False
    # Uyghur is often typed with no space after the stop; a decimal or a file name never goes on in it.
    return not after.strip() or bool(regex.match(r"[\p{Arabic}&&\p{L}]|\p{Cf}|«", after, regex.V1))


def _ends_sentence(line: str, start: int, stop: regex.Match, end: int, opening: int | None) -> bool:
    """Judge `stop`, whose closing marks reach to `end` and were opened at `opening`."""
    following = _NEXT.match(line, end).end()
    first = line[following : following + 1]
    if _CONTINUATION.match(line, following) and (end > stop.end() or not first.isalpha()):
        return False
    if first.islower() and line[start].isupper() and stop[0] not in "。！？":
        return False
    if end > stop.end():
        if line[end - 1] in _TITLES:
            return False
        if opening is None or opening <= start:
            return not _SPEAKER.match(line, following)
        before = line[max(start, opening - _WINDOW) : opening].rstrip()
        return line[end - 1] not in _BRACKETS and (before[-1:] in ":：,，،" or stop[0] in "。.")
    if not stop[0].strip(".…．"):
        return _is_full_stop(line, start, stop.start()) if stop[0] in ".．" else first.isupper()
    return True


def _split_line(line: str) -> Iterator[str]:
    enclosures = list(_enclosures(line))
    openings = {end: start for start, end in enclosures}
    covered = bytearray(len(line) + 1)
    for start, end in (*enclosures, *(url.span() for url in _URL.finditer(line))):
        covered[start + 1 : end] = b"\1" * (end - start - 1)
    letters = [letter.start() for letter in _LETTER.finditer(line)]
    start = 0
    for stop in _STOP.finditer(line):
        end = _CLOSERS.match(line, stop.end()).end()
        # An opening straight quote looks like a closing one.
        if line[end - 1] == '"' and end not in openings and covered[end]:
            end -= 1
        has_words = bisect_right(letters, start - 1) < bisect_right(letters, end - 1) < len(letters)
        if has_words and not covered[end] and _ends_sentence(line, start, stop, end, openings.get(end)):
            yield line[start:end]
            start = end
            while line[start].isspace():
                start += 1
    yield line[start:]


def split_sentences(text: str) -> list[str]:
    """Return the sentences of `text`, each a substring of it. A line break always ends one.

    >>> split_sentences("涨了3.5%。他问：“真的吗？我不信！”没人回答。")
    ['涨了3.5%。', '他问：“真的吗？我不信！”', '没人回答。']
    """
    lines = (line.strip() for line in text.splitlines())
    return [sentence for line in lines if line for sentence in _split_line(line)]
