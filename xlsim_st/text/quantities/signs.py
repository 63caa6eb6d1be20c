"""Negative numbers: a minus sign, or the words for one."""

import re
from dataclasses import replace

from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.quantity import Certainty, Quantity, Reading

_MINUS = re.compile(
    r"(?:(?P<word>零下|[负負]|مىنۇس|نۆل(?:دىن| گى?رادۇستىن) (?:تۆۋەن|تۆۋەندە)) ?(?:摄氏)?"
    r"|(?P<sign>[-−－–﹣]))$"
)
_ZERO_AS_SIGN = re.compile("零[下上]|نۆل(?:دىن| گى?رادۇستىن) (?:تۆۋەن|يۇقىرى)\\w{0,2} [0-9نبئتيسق]")
_BEFORE_A_SIGN = re.compile(r"|[\s(（:：=,，、~～为是至到于在达约温度得]")
# In right-to-left text the sign is often typed after the number, so that it shows on its left.
_TRAILING = re.compile(r"-(?:[\s℃°.،]|$|گى?رادۇس)")
_COLD = re.compile(" سوغۇق")
_FALL = re.compile("下[降跌滑]|[减降][少低]|[亏跌]|تۆۋەنل|چۈش[تۈك]|ئازا?ي|ئازى|كېم[ەى]ي|زىيان")
_UNSIGNED = (q.CLOCK, q.CODE, q.MONTH, q.DAY, q.WEEKDAY, q.DECADE, q.CENTURY, q.ORDINAL, q.SCORE, q.VERSION)


def is_sign(text: str, each: Quantity) -> bool:
    """Whether it is the zero of "5 below zero" or of "5 above zero"."""
    return each.value == 0 and bool(_ZERO_AS_SIGN.match(text, each.start))


def _negated(each: Quantity, start: int) -> Quantity:
    also = tuple(Reading(-value, unit) for value, unit in each.also)
    label = each.label and f"-{each.label}"
    return replace(each, value=-each.value, also=also, start=start, label=label, numeral=None, parts=())


def signed(text: str, each: Quantity, previous: Quantity | None) -> Quantity:
    """A hyphen is a minus sign only where it can be no dash. A fall of 3% may be written -3%."""
    if each.unit in (q.BARE, q.ORDINAL) and each.numeral and _TRAILING.match(text, each.numeral[1]):
        return each.or_else(-each.value)
    if each.unit in _UNSIGNED or each.unit.dimension == "duration":
        return each
    cold = each.unit.dimension == "temperature"
    inner = each.numeral[0] if each.numeral else each.start
    minus = _MINUS.search(text, max(0, each.start - 24), each.start) or _MINUS.search(text, each.start, inner)
    if not minus:
        if cold and _TRAILING.match(text, each.end):
            return _negated(each, each.start)
        if cold and _COLD.match(text, each.end):
            return _negated(each, each.start).or_else(each.value)
        falling = not cold and _FALL.search(text, max(0, each.start - 4), each.end + 16)
        return each.or_else(-each.value) if falling else each
    start = min(minus.start(), each.start)
    before = text[max(0, start - 1) : start]
    adjacent = previous and start - previous.end <= 1 and not text[previous.end : start].strip()
    if minus["word"]:
        lost_games = minus["word"] == "负" and (adjacent or not each.certainty)
        return each if lost_games else replace(_negated(each, start), certainty=Certainty.EXACT)
    onward = previous and text.endswith("ىن", 0, previous.end)
    if (adjacent and not onward) or (before.isascii() and before.isalnum()):
        return each
    sure = cold or minus["sign"] == "−" or _BEFORE_A_SIGN.fullmatch(before)
    return _negated(each, start) if sure else each.or_else(-each.value)
