"""Spaces that are doubled, missing or out of place."""

import re
from collections.abc import Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.text.codes import masked
from xlsim_st.text.strays import ARABIC

_DOUBLED = re.compile(r"[ \xa0](?<=\S.)[ \xa0]++(?=\S)")
_BEFORE_MARK = re.compile(r"[ \xa0](?:[،؛؟，。？！；]|[.!:,?](?![\w.:)(\0]))(?<=[^\s\0.]..)")
_AFTER_MARK = re.compile(rf"[،؛؟!.](?=[{ARABIC}]{{2}})(?:(?<=[{ARABIC}][^.])|(?<=[{ARABIC}]{{4}}.))")
_HIDDEN = re.compile("[\u200b\ufeff](?<=..)")


def _edges(text: str) -> list[Span]:
    """The space at the start, and that at the end. Either may be empty."""
    return [(0, len(text) - len(text.lstrip())), (len(text.rstrip()), len(text))]


class Spacing(Rule):
    id = "spacing"
    severity = "warning"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        texts = [masked(side.given) for side in (pair.zh, pair.ug)]

        def found(pattern: re.Pattern[str]) -> list[list[Span]]:
            return [[each.span() for each in pattern.finditer(text)] for text in texts]

        # A full-width mark holds its own space, which Uyghur has to type.
        spaced = texts[0].strip()[:1] in "（【《“", texts[0].strip()[-1:] in "：，；、）"
        messages = Message("only one side starts with a space"), Message("only one side ends with a space")
        for message, wide, *edges in zip(messages, spaced, *map(_edges, texts), strict=True):
            zh, ug = ([(start, end)] if end > start else [] for start, end in edges)
            if bool(zh) != bool(ug) and not (
                wide and " " in (texts[0][slice(*edges[0])], texts[1][slice(*edges[1])])
            ):
                yield self.finding(message, zh, ug)
        for message, pattern in (
            (Message("doubled space"), _DOUBLED),
            (Message("zero-width space"), _HIDDEN),
        ):
            zh, ug = found(pattern)
            if bool(zh) != bool(ug):
                yield self.finding(message, zh, ug)
        for message, pattern in (
            (Message("space before punctuation"), _BEFORE_MARK),
            (Message("no space after punctuation"), _AFTER_MARK),
        ):
            if any(spans := found(pattern)):
                yield self.finding(message, *spans)
