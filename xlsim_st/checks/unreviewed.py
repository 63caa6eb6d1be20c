"""A unit that its own file marks as not ready."""

from collections.abc import Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message


class Unreviewed(Rule):
    id = "unreviewed"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        if pair.segment.state == "unreviewed":
            message = Message("unreviewed: marked as fuzzy or as needing review")
            if pair.segment.source == "zh":
                yield self.finding(message, ug=[(0, len(pair.ug.given))])
            else:
                yield self.finding(message, zh=[(0, len(pair.zh.given))])
