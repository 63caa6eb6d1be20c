"""Verses of the Mukeddes Kalam translation and of the Chinese Union Version."""

import re
import zipfile
from collections import defaultdict

from .files import Files
from .records import HUMAN, Record

_UYGHUR, _CHINESE = "bible/ug_ara.zip", "bible/chinese_union_simp.zip"
_SHIFTED = ("9", "21")  # 1 Samuel 21, whose verses have the same numbers and other contents


def _chapters(files: Files, name: str) -> dict[tuple[str, str], dict[str, str]]:
    chapters: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    with zipfile.ZipFile(files.path(name)) as archive:
        for line in archive.read("verses.txt").decode().split("\n"):
            if line[:1].isdigit():
                book, chapter, verse, text, *_ = line.split("|")
                chapters[book, chapter][verse] = text
    return chapters


def verses(files: Files) -> list[Record]:
    """Of the chapters that both number alike. A verse goes where `?` stands for a lost character."""
    chinese, licence = _chapters(files, _CHINESE), files.pins[_UYGHUR]["licence"]
    found = []
    for chapter, uyghur in _chapters(files, _UYGHUR).items():
        for verse, text in uyghur.items() if uyghur.keys() == chinese[chapter].keys() else ():
            zh = "".join(chinese[chapter][verse].split())
            ug = " ".join(re.sub(r"(?<!\w)\u0640+|\u0640+(?!\w)", " — ", re.sub(r"[\[\]]", "", text)).split())
            if zh and ug and "?" not in zh and chapter != _SHIFTED:
                found.append(Record(zh, ug, "train", "bible", licence, HUMAN))
    return found
