"""The rows of each config."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from xlsim_st.fit.edits.minimal import edit_uyghur

from .corpora import flores_lines, ntrex_lines
from .errors import written_errors
from .files import Files
from .records import HUMAN, MODEL, RULE, SPLITS, Record
from .separate import sentence_key
from .words import MISSPELLINGS, corrections

Row = dict[str, Any]
CREDIT = ("source", "licence", "origin")


class Sources(NamedTuple):
    files: Files
    records: Sequence[Record]  # from `gather`
    added: Sequence[Record]  # from `supplement`

    def of(self, *sources: str) -> list[Record]:
        return [record for record in self.added if record.source in sources]


class Config(NamedTuple):
    columns: tuple[str, ...]  # before those of `CREDIT`
    rows: Callable[[Sources, str], Iterator[Row]]
    splits: tuple[str, ...] = SPLITS


def _row(record: Record, **changes: Any) -> Row:
    return {key: getattr(record, key) for key in ("zh", "ug", *CREDIT)} | changes


def parallel_rows(records: Sequence[Record], split: str) -> Iterator[Row]:
    for record in records:
        if record.split == split:
            yield _row(record)
            yield from (
                _row(record, zh=v.zh, ug=v.ug, origin=v.origin) for v in record.variants if v.kind == "same"
            )


def pairs_rows(records: Sequence[Record], split: str) -> Iterator[Row]:
    """Four rows a quad. Each sentence is in one true and one false pair, so one side alone says nothing."""
    quads = [(r, v) for r in records if r.split == split for v in r.variants if v.kind != "same"]
    for quad, (record, edit) in enumerate(quads):
        yield _row(record, label=1, kind=edit.kind, quad=quad)
        for zh, ug, label in ((edit.zh, edit.ug, 1), (record.zh, edit.ug, 0), (edit.zh, record.ug, 0)):
            yield _row(record, zh=zh, ug=ug, label=label, kind=edit.kind, quad=quad, origin=edit.origin)


def paper_rows(records: Sequence[Record], split: str) -> Iterator[Row]:
    """Each true pair, then the same Chinese with its Uyghur inverted; training to validation is 8:2."""
    splits = {sentence_key(text): record.split for record in records for text in record.sentences()}
    couples: dict[str, list[tuple[Row, Row]]] = {name: [] for name in SPLITS}
    for record in records:
        rng = random.Random(record.ug)
        written = [(v.kind, v.ug, MODEL) for v in record.variants if v.origin == MODEL]
        edits = written or [(kind, ug, RULE) for kind, ug in edit_uyghur(record.ug, rng)]
        if inversions := [edit for edit in edits if edit[0] in ("negation", "antonym")]:
            kind, ug, origin = rng.choice(inversions)
            if splits.setdefault(sentence_key(ug), record.split) == record.split:
                false = _row(record, ug=ug, label=0, kind=kind, origin=origin)
                couples[record.split].append((_row(record, label=1, kind=kind), false))
    fifth = min(len(couples["validation"]), len(couples["train"]) // 4)
    size = {"train": 4 * fifth, "validation": fifth, "test": len(couples["test"])}[split]
    for couple in random.Random(0).sample(couples[split], size):
        yield from couple


def query_rows(sources: Sources, split: str) -> Iterator[Row]:
    for record in sources.of("xlsim/queries"):
        yield from (_row(record, zh_query=query.zh, ug_query=query.ug) for query in record.variants)


def misspelling_rows(sources: Sources, split: str) -> Iterator[Row]:
    credit = {
        "source": "uyghureditpp",
        "licence": sources.files.pins[MISSPELLINGS]["licence"],
        "origin": HUMAN,
    }
    return ({"wrong": wrong, "right": right} | credit for wrong, right in corrections(sources.files))


def error_rows(sources: Sources, split: str) -> Iterator[Row]:
    """A row for each edited side, against the other as it was. The text is the corpus's, uncleaned."""
    corpus = "ntrex" if split == "train" else "flores"
    lines = ntrex_lines(sources.files) if split == "train" else flores_lines(sources.files, split)
    for error in written_errors({n: x for n, x in lines.items() if x.split == split}, split, corpus):
        for side, edit in ("zh", error.zh), ("ug", error.ug):
            if edit.new:
                found = {side: edit.after, "side": side, "spans": [list(span) for span in edit.new]}
                yield _row(
                    error.record, label=int(error.kind == "same"), kind=error.kind, origin=MODEL, **found
                )


_PAIR, _TRAIN = ("zh", "ug"), ("train",)
CONFIGS = {
    "parallel": Config(
        _PAIR, lambda x, split: parallel_rows([*x.records, *x.of("openharmony", "cldr")], split)
    ),
    "pairs": Config((*_PAIR, "label", "kind", "quad"), lambda x, split: pairs_rows(x.records, split)),
    "paper": Config((*_PAIR, "label", "kind"), lambda x, split: paper_rows(x.records, split)),
    "errors": Config((*_PAIR, "label", "kind", "side", "spans"), error_rows),
    "queries": Config((*_PAIR, "zh_query", "ug_query"), query_rows, _TRAIN),
    "words": Config(_PAIR, lambda x, split: parallel_rows(x.of("xlsim/words"), split), _TRAIN),
    "bible": Config(_PAIR, lambda x, split: parallel_rows(x.of("bible"), split), _TRAIN),
    "misspellings": Config(("wrong", "right"), misspelling_rows, _TRAIN),
}
