"""From the judge's scores of tokens to the words that a finding names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from xlsim_st.finding import Message, Span
from xlsim_st.runtime.judge.judge import Judgement
from xlsim_st.runtime.judge.tokens import Tokens
from xlsim_st.segment import Side
from xlsim_st.text.grammar import is_negative

# Log odds. A word is marked if it is this near the worst, and past `_SURE` however much is marked already.
_NEAR_THE_WORST, _LIKELY, _SURE, _COUNTERPART = 1.5, 0.0, 2.0, 3.5
_MOST_MARKED, _QUOTED = 0.42, 80


class Fault(NamedTuple):
    """With spans on one side only, those words have no counterpart."""

    zh: Sequence[Span]
    ug: Sequence[Span]


class _Words(NamedTuple):
    tokens: Tokens
    wrong: np.ndarray
    lone: np.ndarray

    @classmethod
    def of(cls, tokens: Tokens, scores: np.ndarray) -> "_Words":
        best = np.full((len(tokens.spans), 2), -np.inf)
        spoken = tokens.flags[:, 0] == 0
        np.maximum.at(best, tokens.words[spoken], scores[spoken])
        return cls(tokens, *best.T)

    def runs(self, least: float) -> Iterator[tuple[Span, bool]]:
        """Stretches of marked words, each with whether it has no counterpart."""
        spans, room = self.tokens.spans, _MOST_MARKED * len(self.tokens.text)
        marked: list[int] = []
        for word in np.argsort(-self.wrong)[: np.count_nonzero(self.wrong >= least)]:
            room -= spans[word][1] - spans[word][0] + self.tokens.text.startswith(" ", spans[word][1])
            if room >= 0 or not marked or self.wrong[word] > _SURE - 2 * (self.lone[word] > 0):
                marked.append(word)
        marked.sort()
        # Punctuation, or one little word, does not part two marked ones.
        breaks = [
            at + 1
            for at, gap in enumerate(np.diff(marked))
            if gap > 2 or (gap == 2 and self._weighty(marked[at] + 1))
        ]
        for run in np.split(marked, breaks) if marked else ():
            start, end = spans[run[0]][0], spans[run[-1]][1]
            # A negated verb is another form of one that the other side has.
            negated = len(run) == 1 and end - start > 4 and is_negative(self.tokens.text[start:end])
            yield (start, end), bool(self.lone[run].mean() > 0) and not negated

    def _weighty(self, word: int) -> bool:
        start, end = self.tokens.spans[word]
        return end - start > (2 if self.tokens.text[start] < "\u2e80" else 1)


def faults(zh: Tokens, ug: Tokens, judgement: Judgement) -> list[Fault]:
    sides = _Words.of(zh, judgement.zh), _Words.of(ug, judgement.ug)
    worst = max(side.wrong.max() for side in sides)
    if not np.isfinite(worst):
        return [Fault([(0, len(zh.text))], [(0, len(ug.text))])]
    runs = [list(side.runs(min(_LIKELY, worst - _NEAR_THE_WORST))) for side in sides]
    lone = [[span for span, alone in each if alone] for each in runs]
    changed = [[span for span, alone in each if not alone] for each in runs]
    for own, other in (0, 1), (1, 0):
        if changed[own] and not changed[other]:
            likeliest = sides[other].wrong.max() - _NEAR_THE_WORST / 2
            negated = any(is_negative(sides[own].tokens.text[slice(*span)]) for span in changed[own])
            least = likeliest if negated and np.isfinite(likeliest) else max(worst - _COUNTERPART, likeliest)
            changed[other], lone[other] = lone[other] or [span for span, _ in sides[other].runs(least)], []
            if not changed[other]:
                lone[own], changed[own] = sorted(lone[own] + changed[own]), []
    found = Fault(*changed), Fault(lone[0], []), Fault([], lone[1])
    return [fault for fault in found if fault.zh or fault.ug]


def _quoted(text: str, spans: Sequence[Span]) -> str:
    words = " … ".join(" ".join(text[start:end].split()) for start, end in spans)
    return words if len(words) <= _QUOTED else f"{words[: _QUOTED // 2]} … {words[-_QUOTED // 2 :]}"


def described(fault: Fault, zh: str, ug: str, source: Side) -> Message:
    """The spans are in `zh` and `ug`."""
    quotes = _quoted(zh, fault.zh), _quoted(ug, fault.ug)
    original, translation = quotes if source == "zh" else quotes[::-1]
    if original and translation:
        return Message(
            "meaning differs: “{source}” against “{translation}”", source=original, translation=translation
        )
    if original:
        return Message("missing from the translation: “{words}”", words=original)
    return Message("added in the translation: “{words}”", words=translation)
