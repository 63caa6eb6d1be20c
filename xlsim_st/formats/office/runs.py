"""Text that a file keeps in runs, each with its own formatting."""

from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.format import Edit
from xlsim_st.formats.outputs import NOT_XML


def respread(runs: Sequence[str], text: str) -> list[str]:
    """Share a corrected text among one or more old runs, so that the words that stay keep their formatting.

    >>> respread(["一次", "2", "片"], "每次3片。")
    ['每次', '3', '片。']
    """
    old, ends = "".join(runs), list(accumulate(map(len, runs)))
    new = [""] * len(runs)
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, text).get_opcodes():
        if kind == "equal":
            for at in range(start, end):
                new[bisect_right(ends, at)] += old[at]
        else:
            follows = kind == "insert" and start > 0 and old[start - 1] != "\n"
            new[min(bisect_right(ends, start - follows), len(runs) - 1)] += text[new_start:new_end]
    return new


def corrected_cells(edits: Sequence[Edit]) -> dict[str | None, dict[tuple[int, int], str]]:
    """The new texts by sheet, and by the row and column that hold each."""
    sheets: dict[str | None, dict[tuple[int, int], str]] = {}
    for edit in edits:
        for place, text in edit.texts.items():
            sheets.setdefault(edit.table.sheet, {})[edit.table.cell_at(edit.row, place)] = text
    return sheets


def xml_text(source: Path, row: int, text: str) -> str:
    """A correction for a format that has no way to spell a control character."""
    if found := NOT_XML.search(text):
        raise InputError(f"{source.name}, row {row}: this type of file cannot hold {found[0]!r}")
    return text.replace("\r\n", "\n").replace("\r", "\n")
