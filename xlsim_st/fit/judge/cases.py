"""What the judge learns from: pairs, and in false ones the words that are wrong."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from xlsim_st.fit.judge.readings import Readings
from xlsim_st.runtime.judge.network import Weights, project
from xlsim_st.runtime.judge.tokens import Tokens, links, tokens_of

Texts = tuple[str, str]
_HEAVIEST = 3.0


class Case(NamedTuple):
    """Prepared texts. `mended` has the Chinese that `ug` does translate, and the Uyghur that `zh` does."""

    zh: str
    ug: str
    true: bool
    mended: Texts | None = None
    weight: float = 1.0


class Sample(NamedTuple):
    case: Case
    inputs: tuple[Tokens, Tokens, np.ndarray]
    labels: tuple[np.ndarray, np.ndarray] | None  # for each token, as in `Scores`; None where unknown
    agreement: float  # the vectors' read-out


def crossed(pair: Texts, edits: Sequence[Texts]) -> Iterator[Case]:
    """A pair and its edits. Each sentence is in true and false cases, so one side alone tells nothing."""
    zh, ug = pair
    edits = [edit for edit in edits if edit[0] != zh and edit[1] != ug and all(map(str.strip, edit))]
    yield Case(zh, ug, True, weight=float(np.clip(len(edits), 1, _HEAVIEST)))
    for other_zh, other_ug in edits:
        yield Case(other_zh, other_ug, True)
        yield Case(zh, other_ug, False, (other_zh, ug))
        yield Case(other_zh, ug, False, (zh, other_ug))


def texts_of(cases: Iterable[Case]) -> Iterator[str]:
    return (text for case in cases for text in (*case[:2], *(case.mended or ())))


def _labels(side: Tokens, mended: Tokens) -> np.ndarray:
    """The tokens of words that the mended text does not have, and of those with nothing in their place."""
    chinese = not any("\u0620" <= letter <= "\u06ff" for letter in side.text)
    own, other = (
        [tokens.text[start:end] for start, end in (tokens.offsets if chinese else tokens.spans)]
        for tokens in (side, mended)
    )
    found = np.zeros((len(side.spans), 2), dtype=np.float32)
    for operation, start, end, first, last in SequenceMatcher(None, own, other, autojunk=False).get_opcodes():
        if operation != "equal":
            found[side.words[start:end] if chinese else slice(start, end)] = (
                1,
                end - start > 3 * (last - first) + 1,
            )
    return found[side.words] * (1 - side.flags[:, :1])


def samples(cases: Sequence[Case], readings: Readings, space: Weights) -> list[Sample]:
    known: dict[tuple[str, str], tuple[Tokens, np.ndarray]] = {}

    def read(text: str, side: str) -> tuple[Tokens, np.ndarray]:
        if (text, side) not in known:
            vector, states, offsets = readings[text]
            known[text, side] = (
                tokens_of(text, offsets, project(space, states, side).astype(np.float16)),
                vector,
            )
        return known[text, side]

    found = []
    for case in cases:
        (zh, first), (ug, second) = read(case.zh, "zh"), read(case.ug, "ug")
        labels = None
        if case.true or case.mended:
            mended = case.mended or case
            labels = _labels(zh, read(mended[0], "zh")[0]), _labels(ug, read(mended[1], "ug")[0])
        agreement = float(readings.encoder.stored_calibration.agreement(first, second))
        found.append(Sample(case, (zh, ug, links(zh, ug).astype(np.float16)), labels, agreement))
    return found
