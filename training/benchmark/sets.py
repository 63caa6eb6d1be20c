"""The validation and test sets. Choose on the first, report on the second, train on neither."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hub_card.dataset.builder import gather
from hub_card.dataset.files import Files, read_table
from hub_card.dataset.records import MODEL, Record
from hub_card.dataset.separate import sentence_key
from training.benchmark import software
from training.benchmark.usts import Scored, scored_pairs
from xlsim_st.text.spelling import clean

FOLDER = Path(__file__).parents[1] / "sets"
_POOL = 2000


class Quad(NamedTuple):
    kind: str
    zh_a: str
    ug_a: str
    zh_b: str
    ug_b: str


@dataclass
class Sets:
    quads: dict[str, list[Quad]]
    pools: dict[str, list[tuple[str, str]]]
    usts: list[Scored]
    faq: list[dict[str, str]]


def set_sentences() -> Iterator[str]:
    for path in sorted(FOLDER.glob("*.tsv")):
        if ".train." not in path.name:
            yield from (
                text for row in read_table(path) for name, text in row.items() if name[:2] in ("zh", "ug")
            )


def all_records(files: Files) -> list[Record]:
    """The dataset, with nothing in its training split that these sets hold."""
    return gather(files, set_sentences())


def held_out_sentences(records: Sequence[Record]) -> list[str]:
    held_out = [text for record in records if record.split != "train" for text in record.sentences()]
    return [*held_out, *set_sentences()]


def build_sets(files: Files, records: Sequence[Record], split: str) -> Sets:
    def written(source: str) -> list[Quad]:
        return [
            Quad(v.kind, r.zh, r.ug, v.zh, v.ug)
            for r in records
            if (r.split, r.source) == (split, source)
            for v in r.variants
            if v.origin == MODEL and v.kind != "same"
        ]

    seen = {sentence_key(text) for r in records if r.split == "train" for text in r.sentences()}
    messages = [m._replace(zh=clean(m.zh), ug=clean(m.ug)) for m in software.messages(files, split)]
    quads = {
        "written": written("xlsim/fresh"),
        "flores": written("flores200"),
        "software": [
            Quad(kind, a.zh, a.ug, b.zh, b.ug) for kind, a, b in software.minimal_pairs(messages, seen)
        ],
    }
    if split == "validation":
        quads["contrast"] = written("xlsim/contrast")
    pools = {
        "flores": [(r.zh, r.ug) for r in records if (r.split, r.source) == (split, "flores200")],
        "strings": software.string_pool(messages, seen, _POOL),
    }
    return Sets(quads, pools, scored_pairs(files, split), read_table(FOLDER / f"faq.{split}.tsv"))
