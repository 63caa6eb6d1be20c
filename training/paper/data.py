"""Labelled pairs in three splits, from our dataset's folder or from a user's file."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pyarrow import parquet
from scipy.cluster.hierarchy import DisjointSet

from hub_card.dataset.records import SPLITS
from training.paper.scales import Scale
from xlsim_st.errors import InputError
from xlsim_st.formats.document import read_document
from xlsim_st.text.spelling import clean

Labelled = tuple[str, str, int]


class Row(NamedTuple):
    zh: str
    ug: str
    label: int
    group: int  # rows that share a sentence are sampled, split and resampled together


Splits = dict[str, list[Row]]


@dataclass
class Data:
    description: str
    configs: dict[str, Splits]
    parallel: list[tuple[str, str]]  # training translations, for word vectors


def shuffled_groups(pairs: Sequence[Labelled]) -> list[list[Row]]:
    linked = DisjointSet(text for pair in pairs for text in pair[:2])
    for zh, ug, _ in pairs:
        linked.merge(zh, ug)
    groups = defaultdict(list)
    for pair in pairs:
        groups[linked[pair[0]]].append(pair)
    order = random.Random(0).sample(list(groups.values()), len(groups))
    return [[Row(*pair, group) for pair in members] for group, members in enumerate(order)]


def reduced(splits: dict[str, list[Labelled]], scale: Scale) -> Splits:
    """Whole groups of each split, up to the scale's size."""
    kept: Splits = {split: [] for split in SPLITS}
    for split, rows in kept.items():
        limit = scale.training_pairs if split == "train" else scale.held_out_pairs
        for group in shuffled_groups(splits[split]):
            if limit is None or len(rows) + len(group) <= limit:
                rows += group
        if {row.label for row in rows} != {0, 1} or len({row.group for row in rows}) < 2:
            raise InputError(
                f"the {split} split needs both labels and two pairs that share no sentence, "
                f"but has {len(rows)} pairs: give more"
            )
    return kept


def divided(pairs: Sequence[Labelled]) -> dict[str, list[Labelled]]:
    """A tenth to test on, and the rest 8:2. No sentence is in two splits."""
    splits: dict[str, list[Labelled]] = {split: [] for split in SPLITS}
    shares = {"train": 0.72, "validation": 0.18, "test": 0.1}
    for group in shuffled_groups(pairs):
        splits[min(shares, key=lambda split: len(splits[split]) / shares[split])] += [r[:3] for r in group]
    return splits


def _columns(path: Path, *names: str) -> list:
    if not path.is_file():
        raise InputError(f"{path} is missing: expected a folder written by `python -m training.dataset`")
    return list(zip(*parquet.read_table(path, columns=list(names)).to_pydict().values(), strict=True))


def from_folder(folder: Path, scale: Scale) -> Data:
    configs = {
        config: reduced(
            {s: _columns(folder / config / f"{s}.parquet", "zh", "ug", "label") for s in SPLITS}, scale
        )
        for config in ("paper", "pairs")
    }
    return Data("our dataset", configs, _columns(folder / "parallel" / "train.parquet", "zh", "ug"))


def from_file(path: Path, scale: Scale) -> Data:
    """The user's pairs stand in for the `paper` config."""
    pairs = []
    for pair in read_document(path):
        zh, ug, row = pair.zh.words, pair.ug.words, pair.origin.row
        label = {name.strip().lower(): str(value).strip() for name, value in pair.fields.items()}.get("label")
        if label not in ("0", "1"):
            raise InputError(f"{path}, row {row}: expected 0 or 1 in a `label` column, got {label!r}")
        if not zh.strip() or not ug.strip():
            raise InputError(f"{path}, row {row}: expected a sentence on each side")
        pairs.append((clean(zh), clean(ug), int(label)))
    splits = divided(pairs)
    return Data(path.name, {"paper": reduced(splits, scale)}, [p[:2] for p in splits["train"] if p[2]])
