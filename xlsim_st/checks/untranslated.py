"""A side that is not in its language."""

from collections.abc import Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message
from xlsim_st.text.scripts import language


class Untranslated(Rule):
    id = "untranslated"
    blocks = True

    def findings(self, pair: Pair) -> Iterator[Finding]:
        if pair.zh.given.split() == pair.ug.given.split():
            yield self.finding(Message("untranslated: both sides are the same"))
        elif language(pair.zh.text) != "zh":
            yield self.finding(Message("untranslated: the Chinese side is not Chinese"))
        elif language(pair.ug.text) != "ug":
            yield self.finding(Message("untranslated: the Uyghur side is not Uyghur"))
