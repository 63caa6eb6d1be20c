"""Quantities that differ, have changed places, or stand on one side only."""

import re
from collections.abc import Iterable, Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Span
from xlsim_st.text.prepared import Prepared
from xlsim_st.text.quantities.faults import faults
from xlsim_st.text.quantities.quantity import Quantity as Amount
from xlsim_st.text.quantities.quantity import loose
from xlsim_st.text.quantities.respelling import respellings
from xlsim_st.text.quantities.units import named

# Uyghur types 1% as %1, which preparing the text takes out as one of Qt's placeholders.
_PERCENT_OR_PLACEHOLDER = re.compile(r"%([1-9])(?![0-9$]|[.,][0-9])")


def _spans(side: Prepared, amounts: Iterable[Amount]) -> list[Span]:
    return sorted({side.span(amount.start, amount.end) for amount in amounts})


class Quantity(Rule):
    id = "quantity"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        zh, ug = pair.zh, pair.ug
        taken_out = set(_PERCENT_OR_PLACEHOLDER.findall(ug.given)) - set(
            _PERCENT_OR_PLACEHOLDER.findall(ug.text)
        )
        spare = [loose(int(digit), 0, 0, named("ratio-percent")) for digit in sorted(taken_out)]
        for fault in faults(zh.text, ug.text, spare):
            yield self.finding(fault.message, _spans(zh, fault.zh), _spans(ug, fault.ug))


def spelt_alike(zh: Prepared, ug: Prepared) -> tuple[Prepared, Prepared]:
    """Both sides, with the quantities that agree but are spelt differently rewritten in the same digits.

    >>> [side.text for side in spelt_alike(Prepared.of("下午三点开会"), Prepared.of("يىغىن سائەت 15:00 دە"))]
    ['15:00开会', 'يىغىن سائەت 15:00 دە']
    """
    left, right = respellings(zh.text, ug.text)
    return zh.replaced(left), ug.replaced(right)
