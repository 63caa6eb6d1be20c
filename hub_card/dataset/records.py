"""What the readers yield."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from xlsim_st.text.spelling import clean

SPLITS = ("train", "validation", "test")
HUMAN, RULE, MODEL = "human", "rule-made", "model-written"
QUERY = "query"  # the kind of a variant that asks the same in other words


class Variant(NamedTuple):
    """A pair after one edit of both sides. The kind `same` keeps the meaning; every other changes it."""

    kind: str
    zh: str
    ug: str
    origin: str


@dataclass
class Record:
    """A translation pair and its edited variants, which always share its split."""

    zh: str
    ug: str
    split: str
    source: str
    licence: str
    origin: str
    variants: list[Variant] = field(default_factory=list)

    def sentences(self) -> list[str]:
        return [self.zh, self.ug, *(text for variant in self.variants for text in (variant.zh, variant.ug))]


def cleaned(record: Record) -> Record:
    variants = [v._replace(zh=clean(v.zh), ug=clean(v.ug)) for v in record.variants]
    return replace(record, zh=clean(record.zh), ug=clean(record.ug), variants=variants)
