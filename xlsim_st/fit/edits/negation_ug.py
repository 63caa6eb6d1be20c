"""Add a negation to a Uyghur sentence, or take its only one away."""

import re
from dataclasses import dataclass

from xlsim_st.fit.edits.antonym_list import ADJECTIVES
from xlsim_st.fit.edits.verb_list import TRANSLATIONS
from xlsim_st.fit.edits.verbs import Verb, analyse
from xlsim_st.text.spelling import LETTERS

WORD = re.compile(f"[{LETTERS}]+")

_MORE_ADJECTIVES = "ئامراق ساغلام ئېنىق مەۋجۇت تەييار راھەت قولايلىق رازى داڭلىق گۈزەل مۇۋاپىق يېتەرلىك"
_ADJECTIVES = {
    *(uyghur for _, _, uyghur, _ in ADJECTIVES if not uyghur.endswith("سىز")),
    *_MORE_ADJECTIVES.split(),
} - {"ياش", "كېچىكىپ", "قولدا", "بويىغا", "توغرىسىغا", "ئۆزلۈكىدىن"}
_WITH_AND_WITHOUT = {
    "پايدىلىق": "پايدىسىز", "ئىناۋەتلىك": "ئىناۋەتسىز", "ئۈنۈملۈك": "ئۈنۈمسىز", "قانۇنلۇق": "قانۇنسىز",
    "زىيانلىق": "زىيانسىز", "ئەھمىيەتلىك": "ئەھمىيەتسىز", "خەتەرلىك": "خەتەرسىز", "ئەدەپلىك": "ئەدەپسىز",
}  # fmt: skip
_WITHOUT_AND_WITH = {without: with_ for with_, without in _WITH_AND_WITHOUT.items()}
_EXISTS = {"بار": "يوق", "باركەن": "يوقكەن", "بارئىدى": "يوقئىدى"}
_ABSENT = {absent: exists for exists, absent in _EXISTS.items()}
_NEGATIVE = re.compile(
    "^(?:ئەمەس|يوق(?!ات|ال|ىت|ىل)|ياق$)|..م(?:[اە]ي|[اە]س(?:لى|تى|$)|[اە]ڭ|[اە]پت|ىد[ىۇ]|ى[غگ][اەى]ن|ىس[اەۇ])"
)
# These need a negation, or change their sense under one.
_NEEDS_NEGATION = re.compile(
    r"\b(?:ھېچ|ئانچە|زادى|پەقەت|قەتئىي|ئەسلا|تېخى\b|قىلچە|ھەرگىز|ئەزەلدىن|تازا\b|بىرمۇ|بەلكى\b|ئۇنچە|باشقا\b)"
)
_RESISTS_NEGATION = re.compile(
    r"\b(?:ھېچ|ئاللى|پەقەت|ئاران|ھەتتا|چوقۇم|ئاخىر\b|بىرئاز|سەل\b|تېخى|بارغان[سچ]|رەھمەت|كەچۈرۈڭ|نېمىدېگەن)"
)
_QUESTION = re.compile(
    r"[?؟]|\b(?:نېمە|نېمىشقا|قانداق|نەدە|نەگە|قاچان|قايسى|كىم)\b|مۇ\W*$|[اە]م(?:دۇ|سىز|سەن)\b"
)
_VERB_LIKE = re.compile(
    "(?:[دت][ىۇۈ][مڭق]?|دىكەن|ئىكەن|مەن|سەن|سىز|مىز|سىلەر|[غقگك][اە]ن|ڭلار|دۇر|سۇن|م[اە][قك](?:چى|ت[اە])|[ىۇۈ]پ)$"
)


@dataclass(frozen=True)
class Flip:
    """A sentence with its polarity turned, and what the Chinese side needs to know to follow.

    `kind` is "verb", "exists", "must", "possible", "adjective" or "noun"; `glosses` translate the verb.
    """

    text: str
    kind: str
    verb: Verb | None = None
    glosses: tuple[str, ...] = ()
    final: bool = True


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(text))


def _negations(text: str) -> list[re.Match[str]]:
    found = []
    for word in WORD.finditer(text):
        verbs = analyse(word[0])
        # A bare negative imperative is spelt like a noun in -ma: ئالما is also an apple.
        if verbs:
            negative = all(verb.negative and (verb.ending or verb.tense != "imperative") for verb in verbs)
        else:
            negative = bool(_NEGATIVE.search(word[0])) or word[0] in _WITHOUT_AND_WITH
        if negative:
            found.append(word)
    return found


def _put(text: str, word: re.Match[str], new: str) -> str:
    return text[: word.start()] + new + text[word.end() :]


def _flip_verb(text: str, word: re.Match[str], chinese: str) -> Flip | None:
    words_before = WORD.findall(text[: word.start()])
    before = words_before[-1] if words_before else ""
    # In ئۇنتۇپ قالدى the last verb is an auxiliary, and the sense is in the converb.
    converbs = [verb.stem for verb in analyse(before) if verb.tense == "converb"]
    flips = []
    for verb in analyse(word[0]):
        names = [f"{before} {verb.stem}", verb.stem, *converbs]
        glosses = tuple(gloss for name in names for gloss in TRANSLATIONS.get(name, ()))
        flipped = _put(text, word, verb.but_negative(not verb.negative).spell())
        if verb.tense != "noun":
            flips.append(Flip(flipped, "verb", verb, glosses, not WORD.search(text, word.end())))
    if len({flip.text for flip in flips}) > 1:
        flips = [flip for flip in flips if any(gloss in chinese for gloss in flip.glosses)]
    return flips[0] if len({flip.text for flip in flips}) == 1 else None


def _negate_modal(text: str, words: list[re.Match[str]]) -> Flip | None:
    """Turn "must do" into "must not do", which negates the verbal noun and not the modal."""
    nouns = [verb for verb in analyse(words[-2][0]) if verb.tense == "noun"] if len(words) > 1 else []
    spellings = {verb.but_negative(True).spell() for verb in nouns}
    return Flip(_put(text, words[-2], spellings.pop()), "must") if len(spellings) == 1 else None


def negate(text: str, chinese: str = "") -> Flip | None:
    """Negate the main predicate, which is the last word. A translation, if given, settles doubtful words."""
    words = list(WORD.finditer(text))
    if not words or is_question(text) or _negations(text) or _RESISTS_NEGATION.search(text):
        return None
    last, word = words[-1], words[-1][0]
    if re.search(r"[\w%)]", text[last.end() :]):
        return None
    not_ = _put(text, last, word + " ئەمەس")
    if word in _EXISTS:
        return Flip(_put(text, last, _EXISTS[word]), "exists")
    if word in ("كېرەك", "لازىم"):
        return _negate_modal(text, words)
    if word == "مۇمكىن":
        return Flip(not_, "possible")
    if word in _WITH_AND_WITHOUT:
        return Flip(_put(text, last, _WITH_AND_WITHOUT[word]), "adjective")
    if word in _ADJECTIVES:
        return Flip(re.sub(r"\b(?:بەك|ناھايىتى|ئىنتايىن|بەكلا|بەكمۇ) (?=\w+ ئەمەس)", "", not_), "adjective")
    if word == "ئىدى" and len(words) > 1 and words[-2][0] in _EXISTS:
        return Flip(_put(text, words[-2], _EXISTS[words[-2][0]]), "exists")
    flip = _flip_verb(text, last, chinese)
    if flip and flip.verb:
        bare = flip.verb.tense == "imperative" and not flip.verb.ending
        noun = bare and (flip.verb.negative or not any(gloss in chinese for gloss in flip.glosses))
        return None if noun else flip
    if "是" in chinese and len(words) > 1 and not analyse(word) and not _VERB_LIKE.search(word):
        return Flip(not_, "noun")
    return None


def affirm(text: str, chinese: str = "") -> Flip | None:
    """Remove the negation of a sentence that has exactly one."""
    negations = _negations(text)
    if len(negations) != 1 or is_question(text) or _NEEDS_NEGATION.search(text):
        return None
    word = negations[0]
    final = not WORD.search(text, word.end())
    if word[0] in _ABSENT:
        return Flip(_put(text, word, _ABSENT[word[0]]), "exists", final=final)
    if word[0] in _WITHOUT_AND_WITH:
        return Flip(_put(text, word, _WITHOUT_AND_WITH[word[0]]), "adjective", final=final)
    if word[0] == "ئەمەس":
        before = text[: word.start()].rstrip()
        return Flip(before + text[word.end() :], "noun") if final and WORD.search(before) else None
    flip = _flip_verb(text, word, chinese)
    if flip and flip.verb and flip.verb.tense == "converb" and len(WORD.findall(text)) > 1:
        return None  # "without doing" has no plain opposite
    return flip
