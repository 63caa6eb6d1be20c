"""Sentence length in a unit that a translation keeps: about one Chinese character."""

import re
from typing import NamedTuple

from xlsim_st.text.spelling import LETTERS

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_HAN = re.compile(f"[{HAN}]")
_UYGHUR = re.compile(f"[{LETTERS}]+")
_OTHER = re.compile(rf"[^\W_{HAN}{LETTERS}]+")


def uyghur_words(text: str) -> list[str]:
    return _UYGHUR.findall(text)


class Counts(NamedTuple):
    """What a cleanly spelt sentence is made of. `other` counts numbers and words in other scripts."""

    han: int
    letters: int
    words: int
    other: int

    @classmethod
    def of(cls, text: str) -> "Counts":
        words = uyghur_words(text)
        return cls(len(_HAN.findall(text)), sum(map(len, words)), len(words), len(_OTHER.findall(text)))

    def length(self, per_letter: float, per_word: float) -> float:
        """The length, given how many Chinese characters a Uyghur letter and a Uyghur word are worth.

        >>> Counts.of("我有3本书").length(0.2, 0.5), Counts.of("ئۈچ كىتاب").length(0.25, 0.5)
        (5.0, 3.0)
        """
        return self.han + self.other + per_letter * self.letters + per_word * self.words
