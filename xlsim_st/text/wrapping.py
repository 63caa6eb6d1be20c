"""Joins the lines of text that was wrapped at some width, as in an e-mail or a page copied from a PDF.

A line that was wrapped is *full*: the next word would hardly have fitted on it. A heading or an item of a
list also ends without a stop, but is seldom as wide as the lines around it.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import mean
from typing import NamedTuple

import regex

_WIDE = regex.compile(r"[\p{Han}\u3000-\u303f\uff01-\uff60]")
_NEEDS_NO_SPACE = regex.compile(r"[\p{Han}\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f“‘”’…—]")
_HAN = regex.compile(r"\p{Han}")
_UNSEEN = regex.compile(r"[\p{Cf}\p{Mn}]")
_FIRST_WORD = regex.compile(r"\p{Han}|[^\s\p{Han}]+")
_CLOSED = regex.compile(r"""(?r)[。｡．！？!?؟۔.…][\s\p{Cf}”’」』›»）)》〉】\]'"]*\Z""")
_STOP_WITHIN = regex.compile(r"[。！？؟]|[.!?]\s")
_PAUSES = tuple(",，،、")
_ITEM = regex.compile(
    r"[•·▪●■◆*#]|[(（]?(?:\d{1,3}|[a-z一二三四五六七八九十]{1,3})(?:[)）、]|[.．](?!\d))"
    r"|\d{1,3} ?[-–] ?(?:ماددا|باب)\b"
    r"|第[\d一二三四五六七八九十百]+[章节条](?:\s|\Z)|[-–—]\s"
)
_FULL = 0.75  # of the width. Letters of a proportional font differ, so full lines do.
_EVEN = 0.93  # but on average they reach this
_NARROWEST = 20  # columns, of which a Chinese character takes two
_BLOCK = 3  # lines between blank ones that are enough to show a width of their own


class _Line(NamedTuple):
    text: str
    width: int
    indent: int
    closed: bool  # whether it ends with a stop

    @classmethod
    def of(cls, line: str) -> "_Line":
        text = line.strip()
        return cls(text, _width(text), _width(line[: line.index(text)]), bool(_CLOSED.search(text[-12:])))


def _width(text: str) -> int:
    return len(text) + len(_WIDE.findall(text)) - len(_UNSEEN.findall(text))


def _reach(line: _Line, following: _Line) -> int:
    """The width that the line would have with the next word."""
    return line.width + 1 + _width(_FIRST_WORD.findall(following.text[:80])[0])


def _wrapping_width(lines: Sequence[_Line]) -> int:
    """Or 0, if these lines are not wrapped."""
    width = sorted(line.width for line in lines)[len(lines) * 9 // 10] if lines else 0
    reaches = [(line, _reach(line, following)) for line, following in pairwise(lines)]
    full = [(line, reach) for line, reach in reaches if reach >= _FULL * width]
    cut = [(line, reach) for line, reach in full if not line.closed]
    if width < _NARROWEST or not cut or 2 * len(cut) < len(full):
        return 0
    # A list of phrases can have lines of about one width too, but they are ragged and have few stops.
    if mean(min(reach, width) for _, reach in cut) < _EVEN * width:
        return 0
    if 12 * sum(bool(line.closed or _STOP_WITHIN.search(line.text)) for line in lines) < len(lines):
        return 0
    headings = sum(not line.closed for line, _ in reaches) - len(cut)
    prose = any(_STOP_WITHIN.search(line.text) or line.text.endswith(_PAUSES) for line, _ in cut)
    return width if len(cut) > (headings / 2 if prose else 2 * headings) else 0


def _runs_on(line: _Line, following: _Line, width: int, parted: bool) -> bool:
    """`parted` says that a blank line comes between them, as at the end of a page."""
    if not width or line.width > 1.5 * width:
        return False
    if line.text.endswith(_PAUSES):
        return True
    if _ITEM.match(following.text) or (line.closed and (parted or following.indent > line.indent)):
        return False
    return _reach(line, following) >= _FULL * width


def unwrapped(lines: Sequence[str]) -> Iterator[list[int]]:
    """The positions of the lines of each paragraph. Blank lines are in none.

    >>> list(unwrapped(["通知", "设备需要维修。因此图书馆", "本周六不开放。", "", "谢谢。"]))
    [[0], [1, 2], [4]]
    """
    filled = {at: _Line.of(line) for at, line in enumerate(lines) if line.strip()}
    usual = _wrapping_width(list(filled.values()))
    paragraph: list[int] = []
    width = 0
    for _, run in groupby(enumerate(filled), key=lambda each: each[1] - each[0]):
        block = [at for _, at in run]
        own = _wrapping_width([filled[at] for at in block]) if len(block) >= _BLOCK else 0
        for at in block:
            if paragraph and not _runs_on(filled[paragraph[-1]], filled[at], width, at == block[0]):
                yield paragraph
                paragraph = []
            paragraph.append(at)
            width = own or usual
    if paragraph:
        yield paragraph


def gap(before: str, after: str) -> str:
    """What joins two stripped pieces of running text: a space, or in Chinese nothing.

    >>> gap("天黑了。", "回家吧。"), gap("共有20", "25人"), gap("打开Google", "Play"), gap("ئاتا-", "ئانا")
    ('', '', ' ', '')
    """
    edges = before[-1:] + after[:1]
    chinese = _HAN.search(before) or _HAN.search(after)
    if chinese and (_NEEDS_NO_SPACE.search(edges) or regex.fullmatch(r"[\d.,:%]+", edges)):
        return ""
    return "" if not before or regex.search(r"\w-\Z", before[-2:]) else " "
