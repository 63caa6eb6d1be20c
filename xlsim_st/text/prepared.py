"""A text as the model and the checks read it, with the way back to the text as given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from xlsim_st.finding import Span
from xlsim_st.text import scripts, spelling
from xlsim_st.text.codes import find_codes

# Raise this whenever `prepare` gives another result for any text: indexes then embed their rows again.
PREPARATION = 2


@dataclass(frozen=True)
class Prepared:
    given: str
    text: str
    starts: Sequence[int]  # for each character of `text`, the stretch of `given` that it stands for
    ends: Sequence[int]

    @classmethod
    def of(cls, given: str) -> Self:
        return cls(given, given, range(len(given)), range(1, len(given) + 1))

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]`, which is not empty, stands in `given`."""
        return self.starts[start], self.ends[end - 1]

    def part(self, start: int, end: int) -> Self:
        return type(self)(self.given, self.text[start:end], self.starts[start:end], self.ends[start:end])

    def replaced(self, changes: Iterable[tuple[int, int, str]]) -> Self:
        """With stretches of `text` rewritten. They come in order, are not empty, and do not overlap."""
        parts: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for start, end, new in changes:
            parts += [self.text[done:start], new]
            starts += [*self.starts[done:start], *[self.starts[start]] * len(new)]
            ends += [*self.ends[done:start], *[self.ends[end - 1]] * len(new)]
            done = end
        if not parts:
            return self
        text = "".join(parts) + self.text[done:]
        return type(self)(self.given, text, [*starts, *self.starts[done:]], [*ends, *self.ends[done:]])


def prepare(given: str, uyghur: bool = False) -> Prepared:
    """Take out the codes, clean the spelling, and write Uyghur in Arabic script.

    `uyghur` says that this is the Uyghur side of a pair, so that only plainly foreign text stays in Latin.

    >>> prepared = prepare("U ete këlidu")
    >>> prepared.text, prepared.span(3, 7)
    ('ئۇ ئەتە كېلىدۇ', (2, 5))
    """
    prepared = Prepared.of(given).replaced(code[1:] for code in find_codes(given))
    prepared = prepared.replaced(spelling.changes(prepared.text))
    return prepared.replaced(scripts.transliterations(prepared.text, uyghur))
