"""Tell Chinese from Uyghur, and bring Uyghur's three scripts to the Arabic one."""

import re
import unicodedata
from typing import Literal

from .spelling import HAMZA, VOWELS, clean

_LATIN = "a e ë é i o u ö ü b p t j ch x d r z zh s sh gh f q k g ng l m n h w y"
_CYRILLIC = "а ә е э и о у ө ү б п т җ ч х д р з ж с ш ғ ф қ к г ң л м н һ в й"
_ARABIC = "ا ە ې ې ى و ۇ ۆ ۈ ب پ ت ج چ خ د ر ز ژ س ش غ ف ق ك گ ڭ ل م ن ھ ۋ ي"
_TABLE = dict(zip(f"{_LATIN} {_CYRILLIC}".split(), _ARABIC.split() * 2, strict=True))
_TABLE.update({"я": "يا", "ю": "يۇ", "ё": "يو", "ъ": "", "'": "", "’": ""})


def _word(match: re.Match[str]) -> str:
    out = ""
    for piece in re.findall("ng(?!h)|[csgz]h|.", match[0].lower()):
        letter = _TABLE.get(piece, piece)
        out += HAMZA + letter if letter and letter in VOWELS and (not out or out[-1] in VOWELS) else letter
    return out


def normalize_uyghur(text: str) -> str:
    """Normalise a text that is known to be Uyghur."""
    text = clean(text)
    if re.search("[\u0620-\u06ff\u4e00-\u9fff]", text):
        return text
    return re.sub(r"[^\W\d_]+(?:['’][^\W\d_]+)*", _word, unicodedata.normalize("NFC", text))


def language(text: str) -> Literal["zh", "ug"] | None:
    """Return the language that dominates `text`, if it is Chinese or Uyghur."""
    han = 3 * len(re.findall("[\u4e00-\u9fff]", text))
    arabic = len(re.findall("[\u0620-\u06ff]", clean(text)))
    if han or arabic:
        return "zh" if han >= arabic else "ug"
    return "ug" if re.search("(?i)[ëéöüәөүҗғқңһ]|q(?!u)|gh[aiu]", text) else None


def normalize(text: str) -> str:
    """Clean up the spelling, and write Latin or Cyrillic Uyghur in Arabic script."""
    return normalize_uyghur(text) if language(text) == "ug" else clean(text)
