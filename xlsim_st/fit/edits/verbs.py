"""Conjugate Uyghur verbs, and analyse a word by finding the conjugation that spells it."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product

from xlsim_st.fit.edits.verb_list import STEMS
from xlsim_st.text.spelling import VOWELS

_VOICELESS = "پتچخسشفقك"
_FRONT_WITHOUT_A_FRONT_VOWEL = ("بىل", "ئىچ", "ئېرى", "يېتىش")
_PERSONS = ("مەن", "مىز", "سەن", "سىز", "سىلەر")
_PAST_PERSONS = ("ى", "ىم", "ۇق", "ىڭ", "ىڭىز", "ىڭلار")
_ENDINGS = {
    "past": _PAST_PERSONS,
    "habitual": _PAST_PERSONS,
    "present": ("دۇ", "دىكەن", "دىغان", *_PERSONS),
    "progressive": ("دۇ", *_PERSONS),
    "perfect": ("", *_PERSONS, *("ىد" + person for person in _PAST_PERSONS)),
    "evidential": ("تۇ", "تىمەن", "سەن", "سىز"),
    "imperative": ("", "ڭ", "ڭلار", "سۇن"),
    "conditional": ("", "م", "ڭ", "ڭىز"),
    "converb": ("",),
    "noun": ("", "ى", "ىم", "ىڭ", "ىڭىز", "ىمىز", "نى", "نىڭ", "ىنى", "قا", "تا", "تىن"),
}


@dataclass(frozen=True)
class Verb:
    """One form of a verb. `voice` is "", "passive", or the fused auxiliary "ۋەت" or "ۋال"."""

    stem: str
    tense: str
    ending: str = ""
    negative: bool = False
    able: bool = False
    voice: str = ""

    def but_negative(self, negative: bool) -> "Verb":
        return replace(self, negative=negative)

    def spell(self) -> str:
        stem, back = _voiced(self.stem, self.voice)
        a = "ا" if back else "ە"
        if self.able:
            stem = (_open(stem) + "ي" if stem[-1] in VOWELS else _raise(stem, keep_a=True)) + a + "ل"
            stem += "" if self.negative else a
        if self.negative:
            stem = _open(stem) + "م" + a
        return _inflect(stem, back, self)


def _is_back(stem: str) -> bool:
    telling = re.findall("[اەوۇۆۈ]", stem)
    if telling:
        return telling[-1] in "اوۇ"
    return not (re.search("[كگ]", stem) or stem in _FRONT_WITHOUT_A_FRONT_VOWEL)


def _open(stem: str) -> str:
    """A final a or e rises when another syllable follows: ئىشلە, ئىشلىدى."""
    if stem in ("دە", "يە"):
        return stem[0] + "ې"
    return stem[:-1] + "ى" if stem[-1] in "اە" else stem


def _raise(stem: str, keep_a: bool = False) -> str:
    """So does one before the last consonant, when a vowel follows: كەل, كېلىپ; كۆرسەت, كۆرسىتىپ."""
    if stem[-2] not in "اە" or stem == "ئەۋەت":
        return stem
    if len(stem) > 3 and not stem.endswith(("ۋەت", "ۋال")):
        return stem[:-2] + "ى" + stem[-1]
    return stem if keep_a and stem[-2] == "ا" else stem[:-2] + "ې" + stem[-1]


def _rounded(stem: str) -> str:
    last = re.findall(f"[{VOWELS}]", stem)[-1]
    return "ۇ" if last in "وۇ" else "ۈ" if last in "ۆۈ" else "ى"


def _linked(stem: str) -> str:
    """The stem as it stands before a suffix of one consonant."""
    if stem == "يۇ":
        return "يۇيۇ"
    return stem if stem[-1] in VOWELS else _raise(stem) + _rounded(stem)


def _voiced(stem: str, voice: str) -> tuple[str, bool]:
    if voice == "passive":
        base = _open(stem) + "يى" if stem in ("دە", "يە") else _linked(stem)
        return base + ("ن" if re.search("ل[اە]?$", stem) else "ل"), _is_back(stem)
    if voice:
        return _open(_linked(stem)) + voice, voice == "ۋال"
    return stem, _is_back(stem)


def _inflect(stem: str, back: bool, verb: Verb) -> str:
    a, ending = "ا" if back else "ە", verb.ending
    vowel_final, voiceless = stem[-1] in VOWELS, stem[-1] in _VOICELESS
    match verb.tense:
        case "past":
            if ending in ("ىم", "ىڭ", "ىڭلار"):
                ending = _rounded(_open(stem)) + ending[1:]
            return _open(stem) + ("ت" if voiceless else "د") + ending
        case "habitual":
            return (stem + "ي" if vowel_final else _raise(stem, keep_a=True) + a) + "تت" + ending
        case "present":
            return (stem + "ي" if vowel_final else _raise(stem, keep_a=True) + "ى") + ending
        case "progressive":
            return (stem + "ي" if verb.negative else _linked(stem)) + "ۋاتى" + ending
        case "perfect":
            hard = voiceless or stem[-1] in "غگ"
            return _open(stem) + (("قان" if hard else "غان") if back else ("كەن" if hard else "گەن")) + ending
        case "evidential":
            return _linked(stem) + "پ" + ending
        case "conditional":
            return _open(stem) + "س" + ("ى" if ending == "ڭىز" else a) + ending
        case "converb":
            return stem + "ي" if verb.negative else _linked(stem) + "پ"
        case "imperative":
            return stem if not ending else _open(stem) + ending if ending == "سۇن" else _linked(stem) + ending
    ending = {"قا": "قا" if back else "كە", "تا": "ت" + a}.get(ending, ending)
    if verb.negative:
        return stem + "سلى" + ("ق" if back else "ك") + ending
    base = _open(stem) + "يى" if stem in ("دە", "يە") else _linked(stem)
    if ending.startswith("ى"):
        base = _open(base)
    if ending in ("ىم", "ىڭ", "ىڭىز"):
        ending = _rounded(base) + ending[1:]
    return base + "ش" + ending


def _skeleton(word: str) -> str:
    """Hide the vowels that rise, so that a stem is a prefix of all its forms."""
    return re.sub("[اەې]", "ى", word)


@cache
def _stems_by_skeleton() -> dict[str, list[tuple[str, str]]]:
    index: dict[str, list[tuple[str, str]]] = {}
    for stem, voice in product(STEMS, ("", "passive", "ۋەت", "ۋال")):
        derived = _voiced(stem, voice)[0]
        if not voice or derived not in STEMS:
            index.setdefault(_skeleton(derived), []).append((stem, voice))
    return index


@cache
def _paradigm(stem: str, voice: str) -> dict[str, list[Verb]]:
    forms: dict[str, list[Verb]] = {}
    for tense, endings in _ENDINGS.items():
        for ending, negative, able in product(endings, (False, True), (False, True)):
            if not able or tense in ("past", "habitual", "present", "perfect", "conditional"):
                verb = Verb(stem, tense, ending, negative, able, voice)
                forms.setdefault(verb.spell(), []).append(verb)
    return forms


@lru_cache(maxsize=1 << 16)
def analyse(word: str) -> tuple[Verb, ...]:
    """Return every reading of `word` as a listed verb. بېرىڭ has two: "go" and "give"."""
    skeleton, index = _skeleton(word[:30]), _stems_by_skeleton()
    stems = [stem for size in range(2, len(skeleton) + 1) for stem in index.get(skeleton[:size], ())]
    return tuple(verb for stem in stems for verb in _paradigm(*stem).get(word, ()))
