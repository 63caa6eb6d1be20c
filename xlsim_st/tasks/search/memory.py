"""Whether a translation memory's row says what a query says."""

import threading
import warnings
from collections.abc import Sequence
from functools import cached_property

from xlsim_st.checks.checker import Checker
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.segment import Segment, Text
from xlsim_st.text.scripts import language

Sides = tuple[str, str]  # a row's Chinese and its Uyghur
# These look at one side, or across rows, and not at what differs between a query and a row.
_BESIDE_THE_POINT = ("consistency", "repeat", "spacing", "spelling")


def is_identical(query: str, texts: Sequence[str]) -> bool:
    return query.split() in (text.split() for text in texts)


class Comparer:
    """Checks compare Chinese with Uyghur, so a query meets the row's side in the other language."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._turn = encoder, threading.Lock()

    @cached_property
    def checker(self) -> Checker | None:
        try:
            return Checker(self._encoder, ignore=_BESIDE_THE_POINT)
        except InputError as error:
            warnings.warn(
                f"a memory's hits are unchecked, so only identical text is an answer; {error}", stacklevel=2
            )
            return None

    def findings(self, pairs: Sequence[tuple[str, Sides]]) -> list[list[Finding] | None]:
        """For each query and row. None where they could not be compared."""
        found: list[list[Finding] | None] = [[] if is_identical(*pair) else None for pair in pairs]
        segments = {
            at: Segment(Text(query), Text(ug))
            if code == "zh"
            else Segment(Text(zh), Text(query), source="ug")
            for at, (query, (zh, ug)) in enumerate(pairs)
            if found[at] is None and (code := language(query))
        }
        if segments:
            with self._turn:
                results = self.checker.results(segments.values()) if self.checker else ()
                for at, (_, checked) in zip(segments, results, strict=False):
                    found[at] = checked.findings
        return found
