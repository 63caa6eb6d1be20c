"""The `datasets` builder. `python -m training.dataset` runs it and writes Parquet."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import datasets

from xlsim_st.fit.edits.minimal import edit_uyghur, minimal_edits
from xlsim_st.text.spelling import clean

from .corpora import TATOEBA_TEST, public_records
from .files import Files
from .records import HUMAN, MODEL, RULE, SPLITS, Record, Variant
from .separate import sentence_key, separate
from .written import written_records

Row = dict[str, Any]
_COLUMNS = {
    "parallel": ["zh", "ug", "source", "licence", "origin"],
    "pairs": ["zh", "ug", "label", "kind", "quad", "source", "licence", "origin"],
    "paper": ["zh", "ug", "label", "kind", "source", "licence", "origin"],
}


def gather(files: Files, never_train: Iterable[str] = ()) -> list[Record]:
    """Every pair of the dataset with its edits, spelt cleanly and kept to one split."""
    records = [*public_records(files), *written_records()]
    for record in records:
        record.zh, record.ug = clean(record.zh), clean(record.ug)
        record.variants = [v._replace(zh=clean(v.zh), ug=clean(v.ug)) for v in record.variants]
        if record.origin == HUMAN:
            edits = minimal_edits(record.zh, record.ug, random.Random(record.ug))
            record.variants += [Variant(edit.kind, edit.zh, edit.ug, RULE) for edit in edits]
    return separate(records, [*files.lines(f"{TATOEBA_TEST}.uig"), *never_train])


def _row(record: Record, **changes: Any) -> Row:
    return {key: getattr(record, key) for key in _COLUMNS["parallel"]} | changes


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


_ROWS = {"parallel": parallel_rows, "pairs": pairs_rows, "paper": paper_rows}


class ChineseUyghurPairs(datasets.GeneratorBasedBuilder):
    """Builds one config from the result of `gather`, which it calls itself when given no `records`."""

    BUILDER_CONFIGS = [datasets.BuilderConfig(name, version=datasets.Version("1.0.0")) for name in _COLUMNS]
    DEFAULT_CONFIG_NAME = "pairs"

    def __init__(self, *args: Any, records: Sequence[Record] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.records = gather(Files()) if records is None else records

    def _info(self) -> datasets.DatasetInfo:
        types = {"label": "int64", "quad": "int64"}
        columns = {name: datasets.Value(types.get(name, "string")) for name in _COLUMNS[self.config.name]}
        return datasets.DatasetInfo(features=datasets.Features(columns))

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(name=split, gen_kwargs={"split": split}) for split in SPLITS]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, Row]]:
        yield from enumerate(_ROWS[self.config.name](self.records, split))
