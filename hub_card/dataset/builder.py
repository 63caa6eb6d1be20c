"""The `datasets` builder. `python -m training.dataset` runs it and writes Parquet."""

import random
from collections.abc import Iterable, Iterator
from typing import Any

import datasets

from xlsim_st.fit.edits.minimal import minimal_edits

from .configs import CONFIGS, CREDIT, Row, Sources
from .corpora import TATOEBA_TEST, public_records
from .files import Files
from .records import HUMAN, RULE, Record, Variant, cleaned
from .separate import separate
from .supplement import supplement
from .written import written_records

_TYPES = {
    "label": datasets.Value("int64"),
    "quad": datasets.Value("int64"),
    "spans": datasets.List(datasets.List(datasets.Value("int64"))),
}


def gather(files: Files, never_train: Iterable[str] = ()) -> list[Record]:
    """Every pair of the dataset with its edits, spelt cleanly and kept to one split."""
    records = [cleaned(record) for record in (*public_records(files), *written_records())]
    for record in records:
        if record.origin == HUMAN:
            edits = minimal_edits(record.zh, record.ug, random.Random(record.ug))
            record.variants += [Variant(edit.kind, edit.zh, edit.ug, RULE) for edit in edits]
    return separate(records, [*files.lines(f"{TATOEBA_TEST}.uig"), *never_train])


def all_sources(files: Files, never_train: Iterable[str] = ()) -> Sources:
    records = gather(files, never_train := list(never_train))
    return Sources(files, records, supplement(files, records, never_train))


class ChineseUyghurPairs(datasets.GeneratorBasedBuilder):
    """Builds one config from the result of `all_sources`, which it calls itself when given no `sources`."""

    BUILDER_CONFIGS = [datasets.BuilderConfig(name, version=datasets.Version("1.1.0")) for name in CONFIGS]
    DEFAULT_CONFIG_NAME = "pairs"

    def __init__(self, *args: Any, sources: Sources | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sources = sources or all_sources(Files())

    def _info(self) -> datasets.DatasetInfo:
        names = (*CONFIGS[self.config.name].columns, *CREDIT)
        columns = {name: _TYPES.get(name, datasets.Value("string")) for name in names}
        return datasets.DatasetInfo(features=datasets.Features(columns))

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        splits = CONFIGS[self.config.name].splits
        return [datasets.SplitGenerator(name=split, gen_kwargs={"split": split}) for split in splits]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, Row]]:
        yield from enumerate(CONFIGS[self.config.name].rows(self.sources, split))
