"""The pairs of a user's files that can be learnt from, each with whether it is a translation."""

from collections import Counter
from typing import NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.fit.labels import label_columns, label_of
from xlsim_st.formats.document import Document
from xlsim_st.formats.table.header import listed
from xlsim_st.text.prepared import prepare
from xlsim_st.text.scripts import language

FEWEST_PAIRS, MOST_PAIRS = 50, 200_000


class Example(NamedTuple):
    """Prepared texts, as the checks give them to the model."""

    zh: str
    ug: str
    true: bool = True


class Given(NamedTuple):
    examples: list[Example]
    notes: list[str]  # what was chosen or left out, to tell the user


def read_examples(document: Document, labels: str | None = None) -> Given:
    """`labels` names the label column. A label outranks a copy of its pair that has none."""
    if len(document) > MOST_PAIRS:
        raise InputError(
            f"{document.files[0]}: {len(document):,} pairs, and training takes at most {MOST_PAIRS:,}"
        )
    columns = label_columns(document.parts, labels)
    said: dict[tuple[str, str], set[bool]] = {}
    left_out: Counter[str] = Counter()
    for part, column in zip(document.parts, columns, strict=True):
        for segment in part:
            zh, ug = (
                prepare(segment.zh.words).text.strip(),
                prepare(segment.ug.words, uyghur=True).text.strip(),
            )
            if (language(zh), language(ug)) != ("zh", "ug"):
                left_out["with an empty or untranslated side"] += 1
            elif column:
                said.setdefault((zh, ug), set()).add(label_of(segment, column))
            elif segment.state != "translated":
                left_out[f"marked as {segment.state}"] += 1
            else:
                said.setdefault((zh, ug), set())
    left_out["labelled both true and false"] = sum(len(marks) > 1 for marks in said.values())
    examples = [Example(*pair, all(marks)) for pair, marks in said.items() if len(marks) < 2]
    notes = [
        f"Leaving out {count:,} pair{'s' * (count > 1)} {why}" for why, count in left_out.items() if count
    ]
    if not (names := [*dict.fromkeys(filter(None, columns))]):
        return Given(examples, ["No label column: every pair counts as a translation", *notes])
    false = sum(not example.true for example in examples)
    rest = "" if all(columns) else "; a pair without one counts as a translation"
    counts = f"{len(examples) - false:,} true, {false:,} false"
    return Given(examples, [f"Labels from the column {listed(names)}{rest}: {counts}", *notes])


def require_enough(examples: list[Example]) -> None:
    if (count := sum(example.true for example in examples)) < FEWEST_PAIRS:
        raise InputError(f"expected at least {FEWEST_PAIRS} different true pairs, got {count}")
