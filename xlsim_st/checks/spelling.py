"""A known misspelling of a Uyghur word."""

import re
from collections import defaultdict
from collections.abc import Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.text.spelling import LETTERS
from xlsim_st.text.word_lists import word_lists

_WORD = re.compile(f"[{LETTERS}]+")


class Spelling(Rule):
    id = "spelling"
    severity = "warning"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        misspellings = word_lists().misspellings
        found: dict[str, list[Span]] = defaultdict(list)
        for word in _WORD.finditer(pair.ug.text):
            if word[0] in misspellings:
                span = pair.ug.span(*word.span())
                # A word typed in Latin or Cyrillic has our spelling, and not its writer's.
                if pair.ug.given[span[0]] >= "\u0600":
                    found[word[0]].append(span)
        for wrong, spans in found.items():
            message = Message("spelling: {wrong} should be {right}", wrong=wrong, right=misspellings[wrong])
            yield self.finding(message, ug=spans)
