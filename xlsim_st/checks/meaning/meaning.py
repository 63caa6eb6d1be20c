"""Gives each pair its cosine, its risk and its `meaning` findings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from xlsim_st.checks.check import Pair
from xlsim_st.checks.meaning.copied import without_copies
from xlsim_st.checks.meaning.passages import counterparts, sentences
from xlsim_st.checks.meaning.weighing import Read, Scales, Weight
from xlsim_st.checks.meaning.words import Fault, described
from xlsim_st.checks.quantity import spelt_alike
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.runtime.judge.judge import judge_or_warn
from xlsim_st.segment import Side
from xlsim_st.text.prepared import Prepared

_LOT = 60_000  # characters whose token states are held at a time
_FEWEST_SENTENCES = 5  # on both sides together, to be judged apart
# Log odds. Each passage is one more chance of a false alarm, so a paragraph asks more of each.
_PER_PASSAGE, _OMISSION, _UNRELATED = 0.25, 5.0, 8.0


class Opinion(NamedTuple):
    score: float | None  # the cosine; None where the model has nothing to compare
    risk: float = 0.0  # from 0.5 where there are findings
    findings: Sequence[Finding] = ()
    related: bool = True


@dataclass
class _Text:
    prepared: Prepared
    side: Side
    fits: bool
    sentences: list[Span]

    def keys(self, spans: Sequence[Span]) -> list[tuple[str, Side]]:
        return [(self.prepared.text[start:end], self.side) for start, end in spans]


@dataclass
class _Passage:
    """Some sentences of each side, counted from 0. In an omission one side has none."""

    rows: tuple[range, range]
    sides: list[Prepared] = field(default_factory=list)
    weight: Weight = Weight(_OMISSION, ())


def _risk(doubt: float) -> float:
    return (1 + math.tanh(doubt / 5)) / 2


def _is_wordy(text: str) -> bool:
    return any(map(str.isalpha, text))


class Meaning:
    id = "meaning"

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._calibration = encoder, encoder.calibration
        self._judge = judge_or_warn(encoder)

    def _fit(self, texts: Sequence[str]) -> list[bool]:
        return [count <= self._encoder.max_tokens for count in self._encoder.token_counts(texts)]

    def _texts(self, pair: Pair) -> tuple[_Text, _Text]:
        """Both sides, each in one piece unless they are paragraphs."""
        fit = self._fit([pair.zh.text, pair.ug.text])
        zh, ug = (sentences(side.text, not all(fit), self._encoder) for side in (pair.zh, pair.ug))
        if all(fit) and (min(len(zh), len(ug)) < 2 or len(zh) + len(ug) < _FEWEST_SENTENCES):
            zh, ug = [(0, len(pair.zh.text))], [(0, len(pair.ug.text))]
        return _Text(pair.zh, "zh", fit[0], zh), _Text(pair.ug, "ug", fit[1], ug)

    def _too_long(self, texts: Sequence[_Text]) -> Opinion | None:
        for text, name in zip(texts, (Message("Chinese"), Message("Uyghur")), strict=True):
            counts = self._encoder.token_counts([each for each, _ in text.keys(text.sentences)])
            if (count := max(counts)) > (limit := self._encoder.max_tokens):
                message = Message(
                    "too long: the {side} side has {count} tokens, and the model reads {limit}",
                    side=name,
                    count=count,
                    limit=limit,
                )
                span = {text.side: (text.prepared.span(*text.sentences[counts.index(count)]),)}
                return Opinion(None, 0.5, [Finding(self.id, "error", message, **span)])
        return None

    def _passages(self, zh: _Text, ug: _Text, scales: Scales) -> list[_Passage]:
        groups = [(range(len(zh.sentences)), range(len(ug.sentences)))]
        if len(zh.sentences) + len(ug.sentences) > 2:
            first, second = (
                np.array([scales.known[key].vector for key in text.keys(text.sentences)]) for text in (zh, ug)
            )
            groups = counterparts(first, second, zh.sentences, ug.sentences)
        passages = [_Passage(group) for group in groups]
        for passage in passages:
            for text, rows in zip((zh, ug), passage.rows, strict=True):
                span = (text.sentences[rows[0]][0], text.sentences[rows[-1]][1]) if rows else (0, 0)
                passage.sides.append(text.prepared.part(*span))
        return [
            each for each in passages if all(each.rows) or any(_is_wordy(side.text) for side in each.sides)
        ]

    def _weigh(self, passages: Sequence[tuple[_Passage, Sequence[_Text]]], scales: Scales) -> None:
        keys = [
            (side.text, text.side)
            for each, texts in passages
            for side, text in zip(each.sides, texts, strict=True)
        ]
        scales.read(
            key for key, fits in zip(keys, self._fit([text for text, _ in keys]), strict=True) if fits
        )

        def read(side: Prepared, rows: range, text: _Text) -> Read:
            spans = np.array(text.sentences[rows.start : rows.stop]) - text.sentences[rows.start][0]
            return scales.known.get((side.text, text.side)) or scales.join(
                side.text, text.side, spans.tolist()
            )

        pairs = [tuple(map(read, each.sides, each.rows, texts)) for each, texts in passages]
        for (passage, _), weight in zip(passages, scales.weigh(pairs), strict=True):  # type: ignore[arg-type]
            passage.weight = weight

    def _weigh_again(self, passages: Sequence[_Passage], scales: Scales) -> None:
        """Quantities that the rule finds equal are spelt alike, so that their spellings raise no doubt."""
        respelt = [(each, spelt_alike(*each.sides)) for each in passages if each.weight.doubt > 0]
        respelt = [
            (each, sides)
            for each, sides in respelt
            if [*sides] != each.sides and all(self._fit([side.text for side in sides]))
        ]
        scales.read(key for _, (zh, ug) in respelt for key in ((zh.text, "zh"), (ug.text, "ug")))
        pairs = [(scales.known[zh.text, "zh"], scales.known[ug.text, "ug"]) for _, (zh, ug) in respelt]
        for (passage, sides), weight in zip(respelt, scales.weigh(pairs), strict=True):
            if weight.doubt < passage.weight.doubt:
                passage.sides, passage.weight = [*sides], weight

    def _findings(self, pair: Pair, passage: _Passage, numbered: bool) -> Iterator[Finding]:
        whole = Fault(*([(0, len(side.text))] if side.text else [] for side in passage.sides))
        for fault in passage.weight.faults or [whole]:
            zh, ug = (
                tuple(side.span(*span) for span in spans)
                for side, spans in zip(passage.sides, fault, strict=True)
            )
            message = described(Fault(zh, ug), pair.zh.given, pair.ug.given, pair.segment.source)
            if numbered:
                original, translation = passage.rows if pair.segment.source == "zh" else passage.rows[::-1]
                number = (original or translation).start + 1
                message = Message("sentence {number}: {fault}", number=number, fault=message)
            yield Finding(self.id, "error", message, zh, ug)

    def _opinion(
        self, pair: Pair, texts: Sequence[_Text], passages: Sequence[_Passage], scales: Scales
    ) -> Opinion:
        zh, ug = (
            scales.known[text.prepared.text, text.side].vector
            if text.fits
            else scales.mean(text.keys(text.sentences))
            for text in texts
        )
        score, allowance = round(float(zh @ ug), 4), _PER_PASSAGE * math.log(len(passages) or 1)
        doubts = [each.weight.doubt - allowance * all(each.rows) for each in passages]
        worst = max(doubts, default=-math.inf)
        if worst > 0 and score < self._calibration.related:
            spans = ((side.span(0, len(side.text)),) for side in (pair.zh, pair.ug))
            finding = Finding(self.id, "error", Message("the two sides are about different things"), *spans)
            return Opinion(score, _risk(max(worst, _UNRELATED)), [finding], related=False)
        faulty = [each for each, doubt in zip(passages, doubts, strict=True) if doubt > 0]
        findings = [finding for each in faulty for finding in self._findings(pair, each, len(passages) > 1)]
        return Opinion(score, _risk(worst), findings)

    def _lot(self, pairs: Sequence[Pair]) -> list[Opinion]:
        scales = Scales(self._encoder, self._judge)
        texts = dict(enumerate(map(self._texts, pairs)))
        refused = {at: opinion for at, both in texts.items() if (opinion := self._too_long(both))}
        texts = {at: both for at, both in texts.items() if at not in refused}
        sides = [text for both in texts.values() for text in both]
        scales.read(
            key
            for text in sides
            for key in text.keys(text.sentences + [(0, len(text.prepared.text))] * text.fits)
        )
        passages = {at: self._passages(*both, scales) for at, both in texts.items()}
        paired = [(each, texts[at]) for at in texts for each in passages[at] if all(each.rows)]
        self._weigh(paired, scales)
        self._weigh_again([each for each, _ in paired], scales)
        return [
            refused.get(at) or self._opinion(pair, texts[at], passages[at], scales)
            for at, pair in enumerate(pairs)
        ]

    def opinions(self, pairs: Sequence[Pair]) -> list[Opinion]:
        """A pair with nothing to translate, such as a product name or a placeholder on both sides, passes."""
        pairs = [without_copies(pair) for pair in pairs]
        found: dict[int, Opinion] = {}
        lots: list[list[int]] = [[]]
        size = 0
        for at, pair in enumerate(pairs):
            zh, ug = pair.zh.text.strip(), pair.ug.text.strip()
            if zh == ug or not (zh and ug and _is_wordy(zh + ug)):
                found[at] = Opinion(1.0 if zh and zh == ug else None)
                continue
            if size > _LOT:
                lots, size = [*lots, []], 0
            lots[-1].append(at)
            size += len(zh) + len(ug)
        for lot in lots:
            found |= zip(lot, self._lot([pairs[at] for at in lot]), strict=True)
        return [found[at] for at in range(len(pairs))]
