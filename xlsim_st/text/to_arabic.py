"""Rewrite a Latin or Cyrillic text in Arabic script, and weigh whether it is Uyghur at all."""

import re
from typing import NamedTuple

import regex

from .foreign_words import PRODUCTS, RUSSIAN_LOANS
from .readings import APOSTROPHES, Reading, Typing, fold, foreign_cost, is_cyrillic, read_word

_LETTER = r"[\p{Latin}\p{Cyrillic}\p{M}]"
# Every part is bounded, or consumes what it scans, so that a search takes linear time.
_VERBATIM = (
    r"(?:https?://|ftp://|www\.)[!-~]*[A-Za-z0-9/]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}"
    r"|(?<![\w-])[A-Za-z0-9_-]{0,63}(?:\.(?:com|org|net|cn|edu|gov|kz|txt|pdf|docx?|xlsx?|csv|xml|html?|json"
    r"|zip|exe|apk|jpe?g|png|gif|mp[34]|py))++\b"
    r"|(?<![0-9])%(?:[0-9]{1,3}\$|\(\w{1,40}\))[-+0-9.]{0,6}[a-zA-Z]|(?<![0-9])%[-+0-9.]{0,6}l{0,2}[sdfuix]\b"
    r"|(?<![0-9])%[sd]|[%$][A-Z_]{2,40}|\$?\{[^{}]{0,60}\}|\$\(\w{1,40}\)|\$[a-z]\w{0,40}"
    r"|</?[a-zA-Z][^<>]{0,200}>|&#?\w{1,8};|\\[nrt]"
    r"|(?<!\w)[A-Za-z0-9]{1,40}(?:_[A-Za-z0-9]{1,40})++|(?<![\w/])(?:/[A-Za-z0-9_.-]{1,64}){2,}+"
    r"|(?<!\w)(?:[A-Z][A-Za-z]{0,3}|[a-z]{1,2})[0-9]++|[0-9],(?=[0-9]{3}|[0-9]{1,2}\b)"
)
_TOKEN = regex.compile(rf"{_VERBATIM}|(?P<word>{_LETTER}++(?:[{APOSTROPHES}]{_LETTER}++)*+)|(?P<mark>[,;?])")
_ANY_LETTER = re.compile("[A-Za-zÀ-ԯ]")
_MARKS = {",": "،", ";": "؛", "?": "؟"}
_ENDING = r"(?:l[ae]r|si)?(?:ni(?:ng)?|[dt](?:[ae]|in|iki|ek)|gha|qa|[gk]e|l[iu][qk]|siz|mu)"
_NAME_AND_ENDING = regex.compile(rf"([A-Z]{{2,}})({_ENDING})|(.{{2,40}})[{APOSTROPHES}]({_ENDING})")
_INNER_CAPITAL = regex.compile(r"\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}")
_CONTRACTION = regex.compile("'(?:[smtd]|re|ll|ve)$")
_UYGHUR_LETTER = regex.compile("[öüәөүҗғқңһ]")
_VOWEL = regex.compile("[aeëiouöüv]")
# In nats. A word of a language that has no model here costs this much a letter.
_ANY_LANGUAGE = 2.7
_MOST_FROM_A_WORD, _HINT = 8.0, 2.0
# How much likelier as English a word must be to stay as it is.
_KEEP_NAME, _KEEP_WORD = 7.0, 12.0


class Word(NamedTuple):
    """`reading` is None for a word that cannot be Uyghur. `named` words tell nothing about the language."""

    at: regex.Match
    folded: str
    named: bool
    reading: Reading | None = None


def plain_words(text: str) -> list[str]:
    """The Latin and Cyrillic words outside addresses, placeholders and markup."""
    return [at["word"] for at in _TOKEN.finditer(text) if at["word"]] if _ANY_LETTER.search(text) else []


def _is_name(word: str, folded: str, shouting: bool) -> bool:
    if is_cyrillic(word):
        return False
    if folded.partition("'")[0] in PRODUCTS or not _VOWEL.search(folded) or folded == "v":
        return True
    if not word.isascii() and not _INNER_CAPITAL.search(word):
        return False
    return bool(_INNER_CAPITAL.search(word)) or (word.isupper() and word != "U" and not shouting)


def _likeliest_typing(words: list[str]) -> Typing:
    """A writer who marks a letter once is taken to mark it throughout."""
    letters = set("".join(words))
    if "ë" in letters or not letters & set("aeiouv"):
        return Typing.CAREFUL
    choices = (Typing.CAREFUL, Typing.BARE_E) if letters & set("öü") else (Typing.CAREFUL, Typing.BARE)

    def cost(typing: Typing) -> float:
        readings = (read_word(word, typing) for word in words)
        return typing.value + sum(reading.cost for reading in readings if reading)

    return min(choices, key=cost)


def _odds(word: Word) -> float:
    if word.folded in RUSSIAN_LOANS:
        return _HINT
    if not word.reading or _CONTRACTION.search(word.folded):
        return -_MOST_FROM_A_WORD
    other = min(foreign_cost(word.folded), _ANY_LANGUAGE * (len(word.folded) + 1))
    return other - word.reading.cost + _HINT * bool(_UYGHUR_LETTER.search(word.folded))


class Draft:
    """A text with no Arabic letters, read as if it were Uyghur."""

    def __init__(self, text: str) -> None:
        self._text = text
        found = [at for at in _TOKEN.finditer(text) if at["word"]]
        cyrillic = [is_cyrillic(at[0]) for at in found]
        in_cyrillic = any(cyrillic) and (
            sum(cyrillic) >= sum(at[0].islower() for at in found) - sum(cyrillic) or len(found) < 4
        )
        self.script = "cyrillic" if in_cyrillic else "latin"
        shouting = text.isupper() and any(len(at[0]) > 4 for at in found)
        words = []
        for at, own_script in zip(found, cyrillic, strict=True):
            folded = fold(at[0])
            words.append(Word(at, folded, own_script != in_cyrillic or _is_name(at[0], folded, shouting)))
        self._typing = _likeliest_typing([word.folded for word in words if not word.named])
        self._words = [w if w.named else w._replace(reading=read_word(w.folded, self._typing)) for w in words]

    @property
    def prose(self) -> str:
        """The words that can tell the language."""
        return " ".join(word.at[0] for word in self._words if not word.named)

    @property
    def evidence(self) -> float:
        """The log odds for Uyghur against another language."""
        words = [word for word in self._words if not word.named]
        in_prose = any(word.at[0].islower() for word in words)
        total = -self._typing.value / 2
        for position, word in enumerate(words):
            floor = _MOST_FROM_A_WORD
            if in_prose and word.at[0][0].isupper():
                # Names are foreign in any language, and even the first word may be one.
                floor /= 4 if position else 1.5
            total += max(-floor, min(_MOST_FROM_A_WORD, _odds(word)))
        return total

    def _rewritten(self, word: Word) -> str:
        typed = word.at[0]
        if word.reading:
            margin = _KEEP_NAME if typed[0].isupper() and word.at.start() else _KEEP_WORD
            if not typed.isascii() or word.reading.cost - foreign_cost(word.folded) < margin:
                return word.reading.text
        parts = _NAME_AND_ENDING.fullmatch(typed)
        ending = read_word(parts[2] or parts[4], Typing.CAREFUL) if parts else None
        return f"{parts[1] or parts[3]} {ending.text}" if parts and ending else typed

    def changes(self) -> list[tuple[int, int, str]]:
        """Each word and mark with its Arabic spelling, but for product names and the like."""
        rewritten = {word.at.start(): self._rewritten(word) for word in self._words}
        if all(rewritten[word.at.start()] == word.at[0] for word in self._words):
            return []
        spelt = (
            (at, rewritten.get(at.start()) or _MARKS.get(at[0], at[0])) for at in _TOKEN.finditer(self._text)
        )
        return [(at.start(), at.end(), new) for at, new in spelt if new != at[0]]
