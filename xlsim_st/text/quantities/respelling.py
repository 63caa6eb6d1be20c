"""Rewrites quantities that agree into the same digits and unit, for a reader that does no arithmetic."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities import ug as uyghur
from xlsim_st.text.quantities import zh as chinese
from xlsim_st.text.quantities.matching import Couple, match
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.units import named
from xlsim_st.text.quantities.words import CASE, inflected

Change = tuple[int, int, str]

_CHINESE = {q.MONTH: "月", q.DAY: "日", q.CENTURY: "世纪", q.DECADE: "年代"}
_ENDING = re.compile(f"(?:{CASE})$")
_ORDINAL = re.compile("ى?نچى ")
_CENTURY = re.compile("(?:上个?|[0-9]{2} ?|[一二十八九]{2,3})世纪的? ?$")
_IN_DATE = re.compile("[-/.][0-9]")


def _ending(text: str, each: Quantity) -> str:
    found = _ENDING.search(text, each.start, each.end)
    return found[0] if found else ""


def _uyghur(text: str, b: Quantity) -> Change:
    """Only the numeral where that will do, so that the unit keeps its suffixes."""
    if b.numeral:
        start, end = b.numeral
        if ordinal := _ORDINAL.match(text, end):
            return start, ordinal.end(), f"{b}-"
        return start, end, f"{b} " if text[end : end + 1].isalpha() else str(b)
    ending = _ending(text, b)
    if b.unit is q.MONTH:
        return b.start, b.end, f"{b}-{inflected('ئاي', ending)}"
    if b.unit.name:
        return b.start, b.end, f"{b} {inflected(b.unit.ug, ending)}"
    lead = "سائەت " if b.unit is q.CLOCK and text[b.start].isalpha() else ""
    return b.start, b.end, f"{lead}{b}{b.unit.zh} {ending}".rstrip()


def _chinese(text: str, a: Quantity, b: Quantity) -> Change:
    """In the Uyghur's unit, since Chinese needs no suffixes."""
    start, end, typed = a.start, a.end, text[a.start : a.end]
    same_unit = b.unit in q.PLAIN or (a.unit.size == b.unit.size and not b.label)
    if a.numeral and a.value == b.value and same_unit:
        return *a.numeral, str(b)
    unit = a.unit if b.unit in q.PLAIN else b.unit
    written = f"{b}{_CHINESE.get(unit, unit.zh)}"
    if typed.endswith("折"):
        written = f"优惠{written}" if a.value == b.value and not b.also else f"按原价的{written}"
    elif typed.startswith(("翻", "加")):
        written = f"达到{written}" if a.value == b.value else f"增加{written}"
    elif (
        unit is q.DECADE and (century := _CENTURY.search(text, max(0, start - 8), start)) and len(str(b)) > 2
    ):
        start = century.start()
    return start, end + bool(_is_in_date(text, a) and _IN_DATE.match(text, end)), written


def _common(zh: str, a: Quantity, b: Quantity) -> Quantity | None:
    """The Uyghur quantity as both sides are to say it."""
    if a.unit is q.CLOCK:
        # The side that says which half of the day it is lends that to the other.
        surer = min(a, b, key=lambda each: len(each.also)) if b.unit is q.CLOCK else a
        return replace(b, unit=q.CLOCK, label=surer.label, numeral=None)
    if a.unit in q.PLAIN or b.unit in q.PLAIN:
        return b if a.value == b.value else None
    if zh.endswith("折", 0, a.end) and b.unit.dimension == "ratio":
        percent = b.value * b.unit.size * 100
        paid = b.also if percent != a.value or b.value == Fraction(1, 2) else ()
        return replace(b, value=percent, unit=named("ratio-percent"), label="", numeral=None, also=paid)
    if a.unit.dimension == "multiple" and a.value != b.value and not zh.startswith(("翻", "加"), a.start):
        return None  # "by two times" and "to three times" differ in their verbs too
    unit = next((unit for value, unit in b.readings if value == b.value and unit.converts_to(a.unit)), None)
    return replace(b, unit=unit, numeral=None if unit.dimension == "ratio" else b.numeral) if unit else None


def _is_in_date(text: str, each: Quantity) -> bool:
    """Whether it is a part of a date in digits, such as 2025-02-11."""
    return not each.numeral and text[each.start : each.end].isdigit()


def _is_spelt_apart(zh: str, ug: str, a: Quantity, b: Quantity) -> bool:
    if a.vague or b.vague or q.WEEKDAY in (a.unit, b.unit) or max(a.certainty, b.certainty) < Certainty.FIRM:
        return False
    implied = any(not (each.certainty or each.numeral) for each in (a, b))
    if implied or (b.unit is q.CENTURY and not b.numeral):
        return False
    typed = [text[slice(*each.numeral or (each.start, each.end))] for text, each in ((zh, a), (ug, b))]
    if _is_in_date(ug, b):
        return False
    return typed[0] != typed[1] or a.value != b.value or _is_in_date(zh, a)


def _day_first(ug: str, changes: list[Change], couples: list[Couple]) -> list[Change]:
    """1-ماي becomes 5-ئاينىڭ 1-كۈنى, since a month in digits comes before its day."""
    by_start = {change[0]: change for change in changes}
    for day, month in pairwise(sorted((b for _, b in couples), key=lambda each: each.start)):
        in_order = (day.unit, month.unit) == (q.DAY, q.MONTH) and month.start - day.end <= 3
        if in_order and not month.numeral and month.start in by_start:
            del by_start[month.start]
            said = ug.startswith(" كۈن", month.end)
            word = "" if said else inflected("كۈنى", _ending(ug, month))
            by_start[day.start] = day.start, month.end + said, f"{month}-ئاينىڭ {day}-{word}"
    return list(by_start.values())


def _in_order(text: str, changes: list[Change]) -> list[Change]:
    """Without those that change nothing. Two that share their words, as in 三四十, become a range."""
    result: list[Change] = []
    for start, end, new in sorted(changes, key=lambda change: change[0]):
        if result and result[-1][:2] == (start, end):
            result[-1] = start, end, f"{result[-1][2]}-{new}"
        elif not result or result[-1][1] <= start:
            result.append((start, end, new))
    return [(start, end, new) for start, end, new in result if text[start:end] != new]


def respellings(zh: str, ug: str) -> tuple[list[Change], list[Change]]:
    """The stretches of each prepared text to rewrite, in order.

    >>> respellings("36个月", "ئۈچ يىل")
    ([(0, 4, '3年')], [(0, 3, '3')])
    """
    couples = match(chinese.read(zh), uyghur.read(ug)).couples
    left: list[Change] = []
    right: list[Change] = []
    for a, b in couples:
        if _is_spelt_apart(zh, ug, a, b) and (common := _common(zh, a, b)):
            left.append(_chinese(zh, a, common))
            right.append(_uyghur(ug, common))
    return _in_order(zh, left), _in_order(ug, _day_first(ug, right, couples))
