"""Read one Latin or Cyrillic word as Uyghur.

A spelling often allows several readings (ng is ڭ or نگ, a bare u is ۇ or ۈ). The letter model picks one.
"""

import unicodedata
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from .letter_model import EDGE, letter_model
from .spelling import HAMZA, VOWELS

APOSTROPHES = "'’‘ʼʻ`´"
_LATIN = "a e ë i o u ö ü b p t j ch x d r z zh s sh gh f q k g ng l m n h w y"
_CYRILLIC = "а ә е и о у ө ү б п т җ ч х д р з ж с ш ғ ф қ к г ң л м н һ в й"
_ARABIC = "ا ە ې ى و ۇ ۆ ۈ ب پ ت ج چ خ د ر ز ژ س ش غ ف ق ك گ ڭ ل م ن ھ ۋ ي"
_STANDARD = {
    **dict(zip(f"{_LATIN} {_CYRILLIC}".split(), _ARABIC.split() * 2, strict=True)),
    **{"я": "يا", "ю": "يۇ", "ё": "يو", "'": "", "ъ": "", "ь": ""},
}
# Spellings that any writer may use, each with its cost.
_LOANS = [
    ("j", "ژ", 4),
    ("v", "ۋ", 3),
    ("v", "ۈ", 4),
    ("э", "ې", 2),
    ("ы", "ى", 6),
    ("ц", "س", 4),
    ("ц", "تس", 4),
    ("щ", "ش", 6),
]
_BARE_E = [("e", "ې", 0)]
_BARE_LETTERS = [("o", "ۆ", 0), ("u", "ۈ", 0), ("h", "خ", 4), ("kh", "خ", 4)]
_TO_LATIN = str.maketrans("éèêēőōűūəä" + APOSTROPHES, "ëëëëööüüee" + "'" * len(APOSTROPHES))
# Keyboards without the Uyghur letters borrow lookalikes from Latin and from other Cyrillic alphabets.
_TO_CYRILLIC = str.maketrans("əɵhaeopcxyëӊӄҷ", "әөһаеорсхуёңқҗ")
_BEAM, _BEAM_WIDTH = 6, 9.0
_LONGEST_WORD = 64


class Typing(Enum):
    """Which marks the writer leaves out. The value is the cost of supposing so."""

    CAREFUL = 0.0
    BARE_E = 3.5
    BARE = 3.0


class Reading(NamedTuple):
    cost: float
    text: str


def _spellings(extra: list[tuple[str, str, int]]) -> dict[str, list[tuple[str, int]]]:
    table = {typed: [(letters, 0)] for typed, letters in _STANDARD.items()}
    for typed, letters, cost in _LOANS + extra:
        table.setdefault(typed, []).append((letters, cost))
    return table


_SPELLINGS = {
    Typing.CAREFUL: _spellings([]),
    Typing.BARE_E: _spellings(_BARE_E),
    Typing.BARE: _spellings(_BARE_E + _BARE_LETTERS),
}


def is_cyrillic(word: str) -> bool:
    return any("Ѐ" <= letter <= "ӿ" for letter in word)


def fold(word: str) -> str:
    """Lower case, with one form for each letter that is typed in several."""
    word = unicodedata.normalize("NFC", word).lower()
    if is_cyrillic(word):
        return word.translate(_TO_CYRILLIC).translate(_TO_LATIN).replace("\u0301", "")
    return word.translate(_TO_LATIN)


def _with_hamza(before: str, letters: str, marked: bool, typing: Typing) -> list[tuple[str, int]]:
    """The hamza opens every syllable that starts with a vowel, but is rarely written after a consonant."""
    if not letters or letters[0] not in VOWELS:
        return [(letters, 0)]
    if before == EDGE:
        return [(HAMZA + letters, 0)]
    if marked:
        return [(HAMZA + letters, 0), (letters, 14)]
    if before[-1] in VOWELS:
        return [(HAMZA + letters, 0), (letters, 0)]
    return [(letters, 0), (HAMZA + letters, 1 if typing is Typing.BARE else 4)]


def _steps(word: str, at: int, typing: Typing) -> Iterator[tuple[int, str, int]]:
    """Each way to read on from `at`: where it ends, its letters and its cost."""
    table, pair = _SPELLINGS[typing], word[at : at + 2]
    digraph = len(pair) == 2 and pair in _STANDARD
    if len(pair) == 2:
        yield from ((at + 2, letters, cost) for letters, cost in table.get(pair, ()))
    # An apostrophe should part two letters that would make a digraph, and is often left out.
    parting = digraph and word[at : at + 3] != "ngh" and typing is not Typing.BARE
    yield from ((at + 1, letters, cost + 3 * parting) for letters, cost in table.get(word[at], ()))


@lru_cache(maxsize=1 << 16)
def read_word(word: str, typing: Typing) -> Reading | None:
    """The likeliest Arabic spelling of a folded word, or None where it has a letter that Uyghur lacks."""
    if len(word) > _LONGEST_WORD:
        return None
    model = letter_model("ug")
    reached: list[list[tuple[float, str]]] = [[(0.0, EDGE)], *([] for _ in word)]
    for at in range(len(word)):
        best = sorted(reached[at])[:_BEAM]
        best = [each for each in best if each[0] <= best[0][0] + _BEAM_WIDTH]
        marked = at > 0 and word[at - 1] in "'ъ"
        for end, plain, slip in _steps(word, at, typing):
            for cost, before in best:
                for letters, extra in _with_hamza(before, plain, marked, typing):
                    reached[end].append((cost + slip + extra + model.cost(before, letters), before + letters))
    ends = (Reading(cost + model.cost(text, EDGE), text[1:]) for cost, text in reached[-1] if text != EDGE)
    return min(ends, default=None)


def foreign_cost(word: str) -> float:
    """The cost of a folded word as English or Russian."""
    return letter_model("ru" if is_cyrillic(word) else "en").cost(EDGE, word.replace("'", "") + EDGE)
