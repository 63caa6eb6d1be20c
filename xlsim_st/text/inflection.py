"""Whether a Uyghur word is a form of a term: with suffixes, a raised vowel or a dropped one."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from .spelling import CONSONANTS, VOWELS

_V, _C = f"[{VOWELS}]", f"[{CONSONANTS}]"
_HIGH = f"(?:(?<={_V})|(?<!{_V})[ىۇۈ])"  # the vowel that joins a suffix to a consonant
_OWNER = f"(?:(?:{_HIGH}|(?<={_V})ي[ىۇۈ])(?:مىز|ڭىز|ڭلار|ڭلىر|م|ڭ)|(?<!{_V})ى|(?<={_V})[سي]ى)"
_CASE = (
    "(?:نىڭ(?:كى)?|نى|[غق]ا|[گك]ە|[دت][اە]|[دت]ىن|[دت]ىكى|[دت]ەك|[غقگك]ىچە|(?<=[ىمزڭ])چە"
    "|(?<=....)چىلىك|[غقگكدت]ى(?=لا|مۇ))"
)
_CLITIC = "(?:مۇ|لا|چۇ|[دت]ۇر|كەن|مىكەن|مىكىن|ى?دى|مەن|سەن|مىز|سىز|سىلەر)"
_DECLINED = f"(?:ل[اە]ر|لىر(?=ى))?{_OWNER}?{_CASE}?"
_NOUN = f"(?:ل[ىۇۈ][قكغگ]|سىز|(?<=....)چى|چان){{0,3}}{_DECLINED}(?:(?<=كى){_DECLINED})?{_CLITIC}{{0,2}}"
_VOICE = f"(?:{_HIGH}[لنش]|ى?ت|[دتغقگك][ۇۈ][رز]|[ۇۈ]ر|{_HIGH}ۋ[اەېى][تلر]|ي?[اە]ل[اەى]?)"
# How a verb's ending starts says enough. What follows the start is not looked at.
_VERB = (
    f"{_VOICE}{{0,4}}(?:|{_HIGH}ڭ(?:لار|ىز|لا)?|{_HIGH}پ(?:[تسلم].*)?|{_HIGH}ش{_NOUN}|[دت][ىۇۈ].*"
    f"|[غقگك](?!ۇچ[^ىە]|ۇچ$|ۈچ$)[اەىۇۈ][نچلدس].*|س[اەىۇ].*|م[اەى].*|[ىي](?:د[ۇى]|م[ەى]|س[ەى]|ت?ت[ىۇ]|ل[اى]).*|{_HIGH}ۋ[اەېى].*"
    f"|ي?[اە]?م[دتس].*|[اە]تت.*|ي?[اە]?ي(?:لى|لۇق)?|[اە]ر(?:مەن|مىز|سەن|سىز|مۇ|[دتل]ى.*)?)"
)
_SOFTER = {"ق": "غ", "ك": "گ", "پ": "ۋ"}
LONGEST_WORD = 48


class Stem(NamedTuple):
    letters: str
    suffixes: str  # a pattern for what may follow


def _syllables(word: str) -> int:
    return len(re.findall(_V, word))


def _altered(word: str) -> Iterator[tuple[str, str]]:
    """What a word becomes before a suffix, each with what that suffix has to start with."""
    yield word, ""
    if word[-1] in "اە":
        yield word[:-1] + ("ى" if _syllables(word) > 1 else "ې"), "(?=.)"
    if word[-1] == "ۇ" and _syllables(word) == 1:
        yield word[:-1] + "ۈ", "(?=ي)"
    if last := re.search(f"({_V})({_C})$", word):
        start, vowel, end = word[: last.start()], last[1], last[2]
        vowels = [vowel]
        if vowel in "اە":
            vowels += "ىې" if _syllables(word) > 1 else "ې"
        if vowel in "ىۇۈە" and _syllables(word) == 2 and start[-1] in CONSONANTS:
            vowels.append("")
        ends = [end, *_SOFTER.get(end, ""), *[end * 2] * (_syllables(word) == 1 and end in "قدر")]
        yield from ((start + new + letter, f"(?={_V})") for new in vowels for letter in ends)


def _bare(word: str, compound: bool) -> Iterator[str]:
    """The noun without the plural, or the possessive that ends a compound: قان بېسىمى, يول خېتى."""
    yield word
    if plural := re.fullmatch("(.{3,})(?:لار|لەر|لىرى)", word):
        root = plural[1]
    elif compound and (owned := re.fullmatch(f"(.+{_V})سى|(.+{_C})ى", word)):
        root = owned[1] or owned[2]
    else:
        return
    yield root
    if raised := re.search(f"[ىې](?={_C}?$)", root):
        yield from (root[: raised.start()] + vowel + root[raised.end() :] for vowel in "اە")
    elif re.search(f"{_C}{_C}$", root):
        yield from (root[:-1] + vowel + root[-1] for vowel in "ىۇۈ")


def _verbs(word: str) -> Iterator[str]:
    """The stem of an infinitive, or of a noun of action such as ساقلاش, ئېچىش."""
    if len(word) > 4 and word.endswith(("ماق", "مەك")):
        root = word[:-3]
        yield root
        if root.endswith(("ى", "ې")):
            yield from (root[:-1] + vowel for vowel in "اە")
    elif word.endswith("ش") and _syllables(word) > 1:
        yield word[:-1]
        if word[-2] in "ىۇۈ":
            yield from _bare(word[:-2] + "ى", compound=True)
    elif _syllables(word) > 1:
        # A command such as ساقلا, or a noun that makes a verb. One syllable would start too many words.
        yield word
        yield from (stem + ending for stem, _ in _altered(word) for ending in ("لا", "لە"))


@lru_cache(maxsize=1 << 14)
def stems(word: str, compound: bool = False) -> tuple[Stem, ...]:
    """What the forms of a word start with. `compound` is for the last word of several."""
    found = [
        Stem(letters, start + suffixes)
        for roots, suffixes in ((_bare(word, compound), _NOUN), (_verbs(word), _VERB))
        for root in roots
        for letters, start in _altered(root)
    ]
    return tuple(dict.fromkeys(found))


@cache
def _pattern(suffixes: str) -> re.Pattern[str]:
    return re.compile(suffixes)


def is_form(word: str, of: str, compound: bool = False) -> bool:
    """
    >>> is_form("بېشىمىزدا", "باش"), is_form("ئوغلىنى", "ئوغۇل"), is_form("قانۇن", "قان")
    (True, True, False)
    """
    if word[0] != of[0] or len(word) > LONGEST_WORD:
        return word == of
    return any(
        word.startswith(stem.letters) and _pattern(stem.suffixes).fullmatch(word, len(stem.letters))
        for stem in stems(of, compound)
    )
