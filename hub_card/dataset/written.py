"""The model-written data in `written/`, in the three notations that its README describes."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from .files import read_table
from .records import MODEL, QUERY, SPLITS, Record, Variant

FOLDER = Path(__file__).with_name("written")
LICENCE = "CC-BY-SA-4.0"
KINDS = {
    "neg": "negation",
    "ant": "antonym",
    "num": "number",
    "ent": "entity",
    "word": "word",
    "role": "role",
    "omit": "clause",
    "add": "clause",
    "time": "time",
    "mod": "modality",
    "quant": "quantifier",
    "same": "same",
}
_SLOT = re.compile(r"\{([a-z]+\d?):([^{}|]*)\|([^{}|]*)\}")


def fill(template: str, label: str = "") -> str:
    """The sentence with the slots of one label switched.

    >>> fill("门{neg:开着|没开}", "neg")
    '门没开'
    """
    return " ".join(_SLOT.sub(lambda slot: slot[3] if slot[1] == label else slot[2], template).split())


def _slot_variants(zh: str, ug: str) -> list[Variant]:
    labels = dict.fromkeys(slot[1] for slot in _SLOT.finditer(zh + ug))
    return [Variant(KINDS[x.rstrip("0123456789")], fill(zh, x), fill(ug, x), MODEL) for x in labels]


def written_records(folder: Path = FOLDER) -> Iterator[Record]:
    for split in SPLITS:
        for path in sorted((folder / split).glob("*.tsv")):
            for row in read_table(path):
                if "zh" in row:
                    zh, ug, variants = fill(row["zh"]), fill(row["ug"]), _slot_variants(row["zh"], row["ug"])
                else:
                    zh, ug = row["zh_a"], row["ug_a"]
                    variants = [Variant(row["kind"], row["zh_b"], row["ug_b"], MODEL)]
                yield Record(zh, ug, split, f"xlsim/{path.stem}", LICENCE, MODEL, variants)


def written_queries() -> Iterator[Record]:
    """Formal questions, each with a customer's words for the same need as its variant."""
    for path in sorted((FOLDER / "queries").glob("*.tsv")):
        for row in read_table(path):
            query = Variant(QUERY, row["zh_query"], row["ug_query"], MODEL)
            yield Record(row["zh"], row["ug"], "train", "xlsim/queries", LICENCE, MODEL, [query])


def add_written_edits(by_line: dict[int, Record], path: Path) -> None:
    """Attach edits of a public corpus, kept as spans so that none of its text is stored here."""
    for line in path.read_text(encoding="utf-8").splitlines():
        edit = json.loads(line)
        if record := by_line.get(edit["line"]):
            zh, ug = _splice(record.zh, *edit["zh"]), _splice(record.ug, *edit["ug"])
            record.variants.append(Variant(KINDS[edit["kind"]], zh, ug, MODEL))


def _splice(text: str, start: int, end: int, replacement: str) -> str:
    return " ".join((text[:start] + replacement + text[end:]).split())
