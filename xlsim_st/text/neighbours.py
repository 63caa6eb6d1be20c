"""Tell Uyghur from the languages that share one of its scripts."""

import gzip
import json
import re
from functools import cache, cached_property, lru_cache
from pathlib import Path

from .letter_model import EDGE, LetterModel
from .readings import fold
from .spelling import CONSONANTS, HAMZA, VOWELS

LETTERS = {"arabic": "\u0621-\u064a\u0671-\u06d3\u06d5", "latin": "a-zß-öø-ɏ'", "cyrillic": "а-ӿ"}
_ONLY_UYGHUR = re.compile(f"[ېۈ]|\\b{HAMZA}[{VOWELS}]")
# Uyghur lacks these letters, writes every vowel, and starts no word with one.
_NEVER_UYGHUR = re.compile(f"[ءآأؤإةثحذصضطظعٴ-ٸۅۉٹڈڑںےığşçыіұў]|^[{VOWELS}].|^[{CONSONANTS}]{{3}}")
# In nats.
_MOST_FOR, _MOST_AGAINST, _FROM_A_NAME = 5.0, 2.0, 1.5
# Arabic-script text is weighed only when it has a suspect word, and so needs less.
_FOREIGN = {"arabic": 2.0, "latin": 4.5, "cyrillic": 4.5}
_WORDS_READ, _LONGEST_WORD = 60, 40


def counts_file(script: str) -> Path:
    return Path(__file__).with_name(f"neighbours_{script}.json.gz")


def words(text: str, script: str) -> list[str]:
    return re.findall(f"[{LETTERS[script]}]+", fold(text.replace("İ", "i")))


class Neighbours:
    """The languages of one script: their letter runs, and the common words that those would misplace."""

    def __init__(self, counts: dict[str, dict[str, int]], uyghur: list[str], foreign: list[str]) -> None:
        self._counts, self._uyghur, self._foreign = counts, set(uyghur), set(foreign)
        self.odds = lru_cache(maxsize=1 << 14)(self._odds)

    @cached_property
    def _models(self) -> dict[str, LetterModel]:
        return {language: LetterModel(runs) for language, runs in self._counts.items()}

    def is_suspect(self, word: str) -> bool:
        return word in self._foreign or bool(_NEVER_UYGHUR.search(word))

    def _odds(self, word: str) -> list[float]:
        """For each neighbour, against Uyghur."""
        costs = {name: model.cost(EDGE, word[:_LONGEST_WORD] + EDGE) for name, model in self._models.items()}
        uyghur = costs.pop("ug")
        lead = uyghur - min(costs.values())
        if self.is_suspect(word):
            uyghur += max(0.0, _MOST_FOR - lead)
        elif word in self._uyghur:
            uyghur -= max(0.0, lead)
        return [max(-_MOST_AGAINST, min(_MOST_FOR, uyghur - cost)) for cost in costs.values()]


@cache
def _neighbours(script: str) -> Neighbours:
    return Neighbours(**json.loads(gzip.decompress(counts_file(script).read_bytes())))


def foreign_odds(text: str, script: str) -> float:
    """The log odds that the words of a clean text in this script are in another language than Uyghur."""
    typed = text.split(maxsplit=_WORDS_READ)[:_WORDS_READ]
    text = " ".join(typed)
    if script == "arabic":
        # Most Uyghur is settled here, before any model is loaded.
        if 6 * len(_ONLY_UYGHUR.findall(text)) >= len(typed):
            return -_MOST_AGAINST
        if not any(map(_neighbours(script).is_suspect, words(text, script))):
            return 0.0
    if len(typed) == 1 and not _NEVER_UYGHUR.search(text.lower()):
        return 0.0  # one word may be a loan
    each_word = []
    for place, token in enumerate(typed):
        share = _FROM_A_NAME / _MOST_FOR if place and token[0].isupper() and not text.isupper() else 1.0
        for word in words(token, script):
            each_word.append([share * odds for odds in _neighbours(script).odds(word)])
    return max(map(sum, zip(*each_word, strict=True)), default=0.0)


def is_foreign(text: str, script: str) -> bool:
    """Whether it is plainly Persian, Kazakh, Uzbek, Turkish, Russian or the like.

    >>> is_foreign("مەنىڭ اكەم دارىگەر", "arabic"), is_foreign("مېنىڭ دادام دوختۇر", "arabic")
    (True, False)
    """
    return foreign_odds(text, script) > _FOREIGN[script]
