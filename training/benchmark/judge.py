"""The verdicts of `check`, beside the vectors' read-out alone and beside untrained token alignment."""

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from hub_card.dataset.errors import KINDS, Error
from hub_card.dataset.files import read_table
from training.benchmark import measures
from training.benchmark.judge_sets import JudgeSets, Texts
from training.benchmark.quality import LENGTHS, Figure, figure
from training.benchmark.sets import FOLDER, Quad
from training.judge.data import prepared
from xlsim_st.checks.checker import Checked
from xlsim_st.fit.judge.cases import Case, samples, texts_of
from xlsim_st.fit.judge.readings import Readings
from xlsim_st.models.judge_file import JudgeFile
from xlsim_st.runtime.encoder import Encoder, Reading
from xlsim_st.runtime.judge.judge import judgements, own_judge
from xlsim_st.runtime.judge.tokens import LINKS
from xlsim_st.tasks.check import check

Risks = Callable[[Sequence[Texts]], np.ndarray]  # a pair is flagged from 0.5
_FALSE_ALARMS, _ALIGNED_VIEW, _STRETCH = 0.05, 2, 5


class _Kept(Encoder):
    """Stands for the encoder of `readings`, and reads each text once."""

    def __init__(self, readings: Readings, judged: bool) -> None:
        inner, self.readings = readings.encoder, readings
        self.name, self.dimension, self.max_tokens = inner.name, inner.dimension, inner.max_tokens
        self.stored_calibration, self.judge_file = (
            inner.stored_calibration,
            inner.judge_file if judged else None,
        )

    @property
    def fingerprint(self) -> str:
        return self.readings.encoder.fingerprint

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        return self.readings.encoder.token_counts(texts)

    def read(self, texts: Sequence[str], layers: Sequence[int] = ()) -> list[Reading]:
        self.readings.fill(texts)
        return [self.readings[text] for text in texts]

    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([reading.vector for reading in self.read(texts)])


def _unaligned(encoder: _Kept, judge: JudgeFile, pairs: Sequence[Texts]) -> np.ndarray:
    """As in SimAlign, each token takes its nearest counterpart. The worst run of five scores the pair."""
    found = []
    for pair in pairs:
        zh, ug = (
            reading.states[_ALIGNED_VIEW] - judge.weights[f"space.{side}"][_ALIGNED_VIEW]
            for reading, side in zip(encoder.read(prepared(*pair)), ("zh", "ug"), strict=True)
        )
        likeness = zh @ ug.T / np.outer(*(np.linalg.norm(side, axis=1) for side in (zh, ug)))
        bests = [likeness.max(axis=axis) for axis in (0, 1)]
        runs = [
            np.convolve(best, np.ones(n := min(_STRETCH, len(best))) / n, "valid").min() for best in bests
        ]
        found.append(1 - min(runs))
    return np.array(found)


def _pairs(errors: Sequence[Error]) -> list[Texts]:
    return [(error.zh.after, error.ug.after) for error in errors]


def _sentences(risks: Risks, sets: JudgeSets, quads: dict[str, list[Quad]]) -> dict[str, Figure]:
    true = {name: risks(pairs) for name, pairs in sets.true.items() if pairs}
    found = {f"true/{name}": figure(each < 0.5) for name, each in true.items()}
    kinds, edited = np.array([error.kind for error in sets.errors]), risks(_pairs(sets.errors))
    caught, wrong = edited >= 0.5, kinds != "same"
    found |= {"true/same": figure(~caught[~wrong]), "errors": figure(caught[wrong])}
    found["errors/level"] = figure(edited[wrong] > np.quantile(true["flores"], 1 - _FALSE_ALARMS))
    found |= {f"errors/{kind}": figure(caught[kinds == kind]) for kind in KINDS}
    bounds = [*LENGTHS.values()][1:]
    sizes = np.searchsorted(bounds, [len(error.zh.before) for error in sets.errors])
    true_sizes = np.searchsorted(bounds, [len(zh) for zh, _ in sets.true["flores"]])
    for size in range(len(bounds)):
        found[f"errors/length{size}"] = figure(caught[wrong & (sizes == size)])
        found[f"true/length{size}"] = figure(true["flores"][true_sizes == size] < 0.5)
    for name, each in quads.items():
        found[f"quads/{name}"] = figure(
            measures.right_by_quad(risks([*zip(*measures.quad_pairs(each), strict=True)]) < 0.5)
        )
    return found


def _pointed_at(error: Error, result: Checked) -> bool:
    side, change = ("zh", error.zh) if error.zh.new else ("ug", error.ug)
    spans = [
        span for finding in result.findings if finding.severity == "error" for span in getattr(finding, side)
    ]
    marked = {at for span in spans for at in range(*span)}
    return 2 * len(marked) < len(change.after) and any(
        marked.intersection(range(*span)) for span in change.new
    )


def _one_sided(judge: JudgeFile, readings: Readings, errors: Sequence[Error]) -> Figure:
    """How well edited sentences are told from their originals when the other side is blank."""
    scores = []
    for error in errors:
        shown = 0 if error.zh.new else 1
        cases = [
            Case(*prepared(*texts), False) for texts in ((error.zh.before, error.ug.before), *_pairs([error]))
        ]
        readings.fill(texts_of(cases))
        blanked = []
        for sample in samples(cases, readings, judge.weights):
            own = sample.inputs[:2][shown]
            blank = own._replace(views=0 * own.views, flags=0 * own.flags)
            links = np.zeros((LINKS, len(own.words), len(own.words)))
            blanked.append((blank, own, links) if shown else (own, blank, links))
        scores.append([each.pair for each in judgements(judge.weights, blanked)])
    return figure(np.array(scores), lambda rows: roc_auc_score([0, 1] * len(rows), rows.ravel()))


def _by_check(encoder: _Kept, sets: JudgeSets, quads: dict[str, list[Quad]]) -> dict[str, Figure]:
    results: dict[Texts, Checked] = {}

    def risks(pairs: Sequence[Texts]) -> np.ndarray:
        results.update(zip(pairs, check(pairs, encoder, ignore=["consistency"]), strict=True))
        return np.array([results[pair].risk for pair in pairs])

    found = _sentences(risks, sets, quads)
    named = [(e, results[_pairs([e])[0]]) for e in sets.errors if e.kind in ("add", "word", "name")]
    found["spans"] = figure(
        np.array([_pointed_at(e, result) for e, result in named if result.verdict != "match"])
    )
    for name, (clean, faulty) in sets.paragraphs.items():
        found[f"paragraphs/{name}/clean"] = figure(risks(clean) < 0.5)
        found[f"paragraphs/{name}/caught"] = figure(risks(faulty) >= 0.5)
    zh, ug, labels = zip(*(row.values() for row in read_table(FOLDER / "paper_examples.tsv")), strict=True)
    right = (risks([*zip(zh, ug, strict=True)]) < 0.5) == (np.array(labels) == "1")
    return found | {"paper": {"value": 100 * float(right.mean())}}


def measure(
    encoder: Encoder, sets: JudgeSets, quads: dict[str, list[Quad]], validation: Sequence[Texts], work: Path
) -> dict[str, Any]:
    """The alignment's threshold gives 5% false alarms on the true pairs `validation`."""
    judge = own_judge(encoder)
    assert judge, f"{encoder.name} has no judge"
    with Readings(work, encoder, judge.layers) as readings:
        judged, plain = _Kept(readings, judged=True), _Kept(readings, judged=False)
        found = {"judge": _by_check(judged, sets, quads)}
        with warnings.catch_warnings(action="ignore"):  # that it has no judge
            found["read-out"] = _by_check(plain, sets, quads)
        found["judge"]["one side"] = _one_sided(judge, readings, [e for e in sets.errors if e.kind != "same"])
        threshold = np.quantile(_unaligned(plain, judge, validation), 1 - _FALSE_ALARMS)
        found["alignment"] = _sentences(
            lambda pairs: _unaligned(plain, judge, pairs) - threshold + 0.5, sets, quads
        )
    return {"fingerprint": encoder.fingerprint, **found}
