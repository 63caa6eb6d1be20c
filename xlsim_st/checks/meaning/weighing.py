"""Reads passages with the model, and weighs each against its counterpart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from xlsim_st.checks.meaning.words import Fault, faults
from xlsim_st.finding import Span
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.judge.judge import doubts, judgements
from xlsim_st.runtime.judge.network import project
from xlsim_st.runtime.judge.threads import one_thread
from xlsim_st.runtime.judge.tokens import Tokens, joined, links, tokens_of
from xlsim_st.segment import Side

_AT_ONCE = 128  # texts, whose raw states are large
_READ_OUT_SCALE = 20  # from the read-out to log odds, roughly


class Read(NamedTuple):
    text: str
    vector: np.ndarray
    tokens: Tokens | None  # None without a judge, and for a text that gives no token


class Weight(NamedTuple):
    doubt: float  # log odds of a conflict
    faults: Sequence[Fault]


class Scales:
    """Remembers what it has read, so make one for each lot of pairs."""

    def __init__(self, encoder: Encoder, judge: JudgeFile | None) -> None:
        self._encoder, self._judge = encoder, judge
        self.known: dict[tuple[str, Side], Read] = {}

    def read(self, texts: Iterable[tuple[str, Side]]) -> None:
        new = sorted(
            {key for key in texts if key not in self.known}, key=lambda key: (key[1], len(key[0]), key[0])
        )
        if not self._judge:
            vectors = self._encoder([text for text, _ in new])
            self.known |= {key: Read(key[0], vector, None) for key, vector in zip(new, vectors, strict=True)}
            return
        for chunk in (new[start : start + _AT_ONCE] for start in range(0, len(new), _AT_ONCE)):
            readings = self._encoder.read([text for text, _ in chunk], self._judge.layers)
            for (text, side), (vector, states, offsets) in zip(chunk, readings, strict=True):
                with one_thread():
                    views = project(self._judge.weights, states, side)
                self.known[text, side] = Read(
                    text, vector, tokens_of(text, offsets, views) if len(offsets) else None
                )

    def mean(self, texts: Sequence[tuple[str, Side]]) -> np.ndarray:
        """The vector of a text too long for the model, from those of its parts, which have been read."""
        vector = np.sum([self.known[key].vector * len(key[0]) for key in texts], axis=0)
        return vector / max(float(np.linalg.norm(vector)), 1e-12)

    def join(self, text: str, side: Side, spans: Sequence[Span]) -> Read:
        """The same with its tokens."""
        keys = [(text[start:end], side) for start, end in spans]
        parts = [self.known[key] for key in keys]
        read = [(part.tokens, start) for part, (start, _) in zip(parts, spans, strict=True) if part.tokens]
        tokens = joined([each for each, _ in read], text, [start for _, start in read]) if read else None
        return Read(text, self.mean(keys), tokens)

    def weigh(self, pairs: Sequence[tuple[Read, Read]]) -> list[Weight]:
        calibration = self._encoder.calibration
        agreements = np.array([calibration.agreement(zh.vector, ug.vector) for zh, ug in pairs])
        found = [
            Weight(
                _READ_OUT_SCALE * float(calibration.match - agreement),
                [Fault([(0, len(zh.text))], [(0, len(ug.text))])],
            )
            for (zh, ug), agreement in zip(pairs, agreements, strict=True)
        ]
        inputs = {
            at: (zh.tokens, ug.tokens, links(zh.tokens, ug.tokens))
            for at, (zh, ug) in enumerate(pairs)
            if zh.tokens and ug.tokens
        }
        if self._judge and inputs:
            judged = judgements(self._judge.weights, [*inputs.values()])
            lengths = np.array([sum(each[2].shape[1:]) for each in inputs.values()])
            odds = doubts(
                self._judge.weights, np.array([each.signs for each in judged]), agreements[[*inputs]], lengths
            )
            for (at, (zh_tokens, ug_tokens, _)), judgement, doubt in zip(
                inputs.items(), judged, odds.tolist(), strict=True
            ):
                found[at] = Weight(doubt, faults(zh_tokens, ug_tokens, judgement) if doubt > 0 else ())
        return found
