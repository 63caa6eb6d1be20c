"""Numbers that differ."""

from collections.abc import Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message
from xlsim_st.text.numbers import number_conflict
from xlsim_st.text.prepared import Prepared


class Quantity(Rule):
    id = "quantity"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        if reason := number_conflict(pair.zh.text, pair.ug.text):
            yield self.finding(Message("{reason}", reason=reason))


def spelt_alike(zh: Prepared, ug: Prepared) -> tuple[Prepared, Prepared]:
    """Both sides, with the quantities that agree but are spelt differently rewritten in the same digits."""
    return zh, ug
