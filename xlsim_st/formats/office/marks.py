"""The colours of wrong words in a workbook."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from xlsim_st.finding import Finding
from xlsim_st.segment import Side

# No palette offers quite these, so a later run can tell its own marks from the user's colours.
COLOURS = {"warning": "FFB86201", "error": "FFD00001"}


def colours(length: int, findings: Iterable[Finding], side: Side) -> list[str | None]:
    """The colour of each character. An error's covers a warning's."""
    painted: list[str | None] = [None] * length
    for finding in sorted(findings, key=lambda finding: finding.severity == "error"):
        for start, end in getattr(finding, side):
            painted[start:end] = [COLOURS[finding.severity]] * len(painted[start:end])
    return painted


def stretches(text: str, painted: Iterable[str | None]) -> Iterator[tuple[str, str | None]]:
    """
    >>> list(stretches("一次3片", [None, None, "red", None]))
    [('一次', None), ('3', 'red'), ('片', None)]
    """
    for colour, characters in groupby(zip(text, painted, strict=False), key=lambda each: each[1]):
        yield "".join(character for character, _ in characters), colour
