"""The cases that the shipped judges learn from, and those that their thresholds are fitted on."""

import random
import zlib
from collections.abc import Iterator, Sequence

from hub_card.dataset.corpora import flores_lines, ntrex_lines
from hub_card.dataset.errors import written_errors
from hub_card.dataset.files import Files
from hub_card.dataset.modern import interface_strings
from hub_card.dataset.records import MODEL, Record
from hub_card.dataset.separate import sentence_key
from training.benchmark.sets import Quad, held_out_sentences
from training.judge.joins import joins
from training.judge.swaps import swapped
from xlsim_st.fit.edits.clauses import as_a_question, without_a_clause
from xlsim_st.fit.edits.minimal import minimal_edits
from xlsim_st.fit.judge.cases import Case, Texts, crossed
from xlsim_st.text.prepared import prepare

# The encoder has learnt negations and opposites from these same files, so the judge takes the rest first.
_FIRST = ("role", "word", "clause", "entity")
_SHARES = {"xlsim/contrast": 0.3, "xlsim/roles": 1.0, "xlsim/names": 0.9, "xlsim/changes": 0.9}
_KEPT = ("negation", "antonym", "role", "quantifier", "modality", "time")
_SHARE, _STRINGS, _SWAPS, _JOINS, _QUESTIONS = 0.45, 1300, 3, 1200, 0.5


def prepared(zh: str, ug: str) -> Texts:
    return prepare(zh).text, prepare(ug, uyghur=True).text


def _lot(text: str) -> float:
    return zlib.crc32(text.encode()) / 2**32


def _cases(record: Record, edits: Sequence[Texts], same: Sequence[Texts] = ()) -> Iterator[Case]:
    yield from crossed(prepared(record.zh, record.ug), [prepared(*edit) for edit in edits])
    yield from (Case(*prepared(*pair), True) for pair in same)


def _news(files: Files) -> Iterator[Case]:
    lines = {line: record for line, record in ntrex_lines(files).items() if record.split == "train"}
    errors = list(written_errors(lines, "train", "ntrex"))
    for record in lines.values():
        own = [(e.kind, (e.zh.after, e.ug.after)) for e in errors if e.record is record]
        own += [(v.kind, (v.zh, v.ug)) for v in record.variants if v.kind in _KEPT]
        rng = random.Random(record.ug)
        own += [
            (e.kind, (e.zh, e.ug)) for e in minimal_edits(record.zh, record.ug, rng) if e.kind != "number"
        ]
        own += [("role", pair) for _ in range(_SWAPS) if (pair := swapped(record.zh, record.ug, rng))]
        same = [pair for kind, pair in own if kind == "same"]
        yield from _cases(record, [*dict.fromkeys(pair for kind, pair in own if kind != "same")], same)


def _short(records: Sequence[Record]) -> Iterator[Case]:
    for record in records:
        wanted = record.origin == MODEL or record.source == "tatoeba"
        if record.split == "train" and wanted and _lot(record.zh) < _SHARES.get(record.source, _SHARE):
            rng = random.Random(record.ug)
            changes = [v for v in record.variants if v.kind not in ("same", "number")]
            changes.sort(key=lambda v: rng.random() - 0.4 * (v.kind in _FIRST) - (v.kind == "role"))
            edits = [(v.zh, v.ug) for v in changes[: 1 + (len(record.zh) > 20)]]
            edits += filter(
                None, [as_a_question(record.zh, record.ug) if rng.random() < _QUESTIONS else None]
            )
            yield from _cases(record, edits, [(v.zh, v.ug) for v in record.variants if v.kind == "same"])
        elif (record.split, record.source) == ("train", "tatoeba"):  # idioms, which no word list links
            yield from _cases(record, [])


def _joined(records: Sequence[Record]) -> Iterator[Case]:
    pairs = [prepared(r.zh, r.ug) for r in records if r.split == "train" and r.origin == MODEL]
    for pair, edit in joins(pairs, _JOINS):
        yield from crossed(pair, [edit])


def _interface(files: Files) -> Iterator[Case]:
    records = sorted(
        interface_strings(files, "train"), key=lambda record: _lot(record.ug) / min(len(record.zh), 20)
    )
    for record in records[:_STRINGS]:
        rng = random.Random(record.ug)
        edits = [
            (edit.zh, edit.ug) for edit in minimal_edits(record.zh, record.ug, rng) if rng.random() < 0.4
        ]
        yield from _cases(record, [*edits[:1], *filter(None, [without_a_clause(record.zh, record.ug, rng)])])


def _strangers(cases: Sequence[Case]) -> Iterator[Case]:
    """Neighbours in a corpus, which share a subject and little else."""
    originals = [case for case in cases if case.true][::25]
    for one, other in zip(originals, originals[1:], strict=False):
        if one.zh != other.zh and one.ug != other.ug:
            yield Case(one.zh, other.ug, False, (other.zh, one.ug), 0.3)


def training_cases(files: Files, records: Sequence[Record]) -> list[Case]:
    held = {sentence_key(text) for text in held_out_sentences(records)}
    cases = [*_news(files), *_short(records), *_joined(records), *_interface(files)]
    cases = [
        case
        for case in cases
        if all(text.strip() and sentence_key(text) not in held for text in (*case[:2], *(case.mended or ())))
    ]
    return [*cases, *_strangers(cases)]


def quad_cases(quads: Sequence[Quad]) -> list[Case]:
    sides = [(prepared(q.zh_a, q.ug_a), prepared(q.zh_b, q.ug_b)) for q in quads]
    return [case for pair, edit in sides for case in crossed(pair, [edit])]


def validation_cases(
    files: Files, records: Sequence[Record], quads: dict[str, list[Quad]]
) -> dict[str, list[Case]]:
    def true(chosen: Sequence[Record]) -> list[Case]:
        return [Case(*prepared(record.zh, record.ug), True) for record in chosen]

    lines = flores_lines(files, "validation")
    sets = {
        "true/flores": true([*lines.values()]),
        "true/strings": true(interface_strings(files, "validation")),
    }
    sets["true/news"] = true([r for r in records if (r.split, r.source) == ("validation", "ntrex")])
    for error in written_errors(lines, "validation", "flores"):
        case = Case(*prepared(error.zh.after, error.ug.after), error.kind == "same")
        sets.setdefault(f"errors/{error.kind}", []).append(case)
    sets |= {f"quads/{name}": quad_cases(each) for name, each in quads.items()}
    return {name: [case for case in cases if all(map(str.strip, case[:2]))] for name, cases in sets.items()}
