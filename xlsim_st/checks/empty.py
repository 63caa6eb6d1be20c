"""A side with no text."""

from collections.abc import Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message
from xlsim_st.text.spelling import clean


class Empty(Rule):
    id = "empty"
    blocks = True

    def findings(self, pair: Pair) -> Iterator[Finding]:
        zh, ug = (clean(side.given).strip() for side in (pair.zh, pair.ug))
        if not (zh or ug):
            yield self.finding(Message("empty: no Chinese or Uyghur text"))
        elif not zh:
            yield self.finding(Message("empty: no Chinese text"))
        elif not ug:
            yield self.finding(Message("empty: no Uyghur text"))
