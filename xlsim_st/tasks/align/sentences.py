"""A document's sentences, with the lines that each is on."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from xlsim_st.text.prepared import prepare
from xlsim_st.text.sentences import split_sentences
from xlsim_st.text.spelling import clean
from xlsim_st.text.wrapping import gap, unwrapped


def _spaced(pieces: Sequence[str]) -> list[str]:
    """Each piece with what joins it to the one before."""
    return [gap(before, piece) + piece for before, piece in zip(["", *pieces], pieces, strict=False)]


def _sentences(given: Sequence[str]) -> Iterator[tuple[str, list[int]]]:
    """Each with the numbers of its lines. A cell or a paragraph of Word can hold line breaks of its own."""
    rows = [(number, row) for number, line in enumerate(given, 1) for row in line.splitlines() or [""]]
    for paragraph in unwrapped([row for _, row in rows]):
        pieces = _spaced([rows[at][1].strip() for at in paragraph])
        text, ends, end = "".join(pieces), list(accumulate(map(len, pieces))), 0
        for sentence in split_sentences(text):
            end = (start := text.index(sentence, end)) + len(sentence)
            on = paragraph[bisect_right(ends, start) : bisect_right(ends, end - 1) + 1]
            yield sentence, [rows[at][0] for at in on]


class Sentences:
    def __init__(self, given: Sequence[str], split: bool, uyghur: bool) -> None:
        found = _sentences(given) if split else ((line, [number]) for number, line in enumerate(given, 1))
        self._sentences = [each for each in found if clean(each[0]).strip()]
        # A link on a line of its own has only itself to be matched by.
        self.read = [prepare(text, uyghur).text.strip() or text for text, _ in self._sentences]

    def text(self, rows: range) -> str:
        return "".join(_spaced([text for text, _ in self._sentences[rows.start : rows.stop]]))

    def lines(self, rows: range) -> list[int]:
        return sorted(
            {number for _, numbers in self._sentences[rows.start : rows.stop] for number in numbers}
        )
