"""A side with no text."""

from collections.abc import Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message
from xlsim_st.text.codes import find_codes
from xlsim_st.text.prepared import Prepared


def _is_blank(side: Prepared) -> bool:
    """Tags alone are no text. A placeholder or a link alone may be all that there is to say."""
    return not side.text.strip() and all(code.kind in ("tag", "mnemonic") for code in find_codes(side.given))


class Empty(Rule):
    id = "empty"
    blocks = True

    def findings(self, pair: Pair) -> Iterator[Finding]:
        zh, ug = _is_blank(pair.zh), _is_blank(pair.ug)
        if zh and ug:
            # Markup on both sides has nothing to translate, and is for `tag` to compare.
            if not (find_codes(pair.zh.given) or find_codes(pair.ug.given)):
                yield self.finding(Message("empty: no Chinese or Uyghur text"))
        elif zh:
            yield self.finding(Message("empty: no Chinese text"), ug=[(0, len(pair.ug.given))])
        elif ug:
            yield self.finding(Message("empty: no Uyghur text"), zh=[(0, len(pair.zh.given))])
