"""A reviser's decisions, as labelled pairs."""

from collections.abc import Iterable, Iterator

from xlsim_st.checks.check import Pair
from xlsim_st.checks.glossary import Glossary
from xlsim_st.checks.meaning.meaning import Meaning
from xlsim_st.checks.quantity import Quantity
from xlsim_st.segment import Segment
from xlsim_st.server.review.row import Row

_OF_MEANING = {Meaning.id, Quantity.id, Glossary.id}


def _letters(segment: Segment) -> list[str]:
    pair = Pair.of(segment)
    return ["".join(filter(str.isalnum, side.text)) for side in (pair.zh, pair.ug)]


def _was_wrong(row: Row) -> bool:
    """Mending a tag or a comma does not make the old pair a false one, and the model should not learn so."""
    old, checks = _letters(row.original), set(row.first_checks)
    if not (row.corrections and all(old)):
        return False
    reworded = old != _letters(row.segment)
    return Quantity.id in checks or (reworded and (not checks or bool(checks & _OF_MEANING)))


def labelled(rows: Iterable[Row]) -> Iterator[dict[str, object]]:
    """Of rows that were corrected or had a finding accepted."""
    for row in rows:
        if _was_wrong(row):
            yield {"zh": row.original.zh.words, "ug": row.original.ug.words, "label": 0}
        if row.verdict == "match" and row.score is not None:
            yield {"zh": row.segment.zh.words, "ug": row.segment.ug.words, "label": 1}
