"""Rewrites quantities that agree into the same digits and unit, for a reader that does no arithmetic."""

import re
from dataclasses import replace

from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities import ug as uyghur
from xlsim_st.text.quantities import zh as chinese
from xlsim_st.text.quantities.matching import Couple, match
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.words import CASE

Change = tuple[int, int, str]

_CHINESE = {q.MONTH: "月", q.DAY: "日", q.CENTURY: "世纪", q.DECADE: "年代"}
_ENDING = re.compile(f"(?:{CASE})$")
_ORDINAL = re.compile(r"ى?نچى ")
_DISCOUNT = re.compile("折$")


def _ending(text: str, each: Quantity) -> str:
    found = _ENDING.search(text, each.start, each.end)
    return found[0] if found else ""


def _uyghur_change(text: str, b: Quantity) -> Change | None:
    """Only the numeral where that will do, so that the unit keeps its suffixes."""
    if b.numeral and b.unit.dimension != "ratio":
        start, end = b.numeral
        if ordinal := _ORDINAL.match(text, end):
            return start, ordinal.end(), f"{b}-"
        suffixed = text[end : end + 1].isalpha() and not text[start].isascii()
        return start, end, f"{b} " if suffixed else str(b)
    ending = _ending(text, b)
    if b.unit is q.MONTH:
        return (b.start, b.end, f"{b}-ئاي{ending}") if text[b.start].isalpha() else None
    if b.unit.name:
        return b.start, b.end, f"{b} {b.unit.ug}{ending}"
    lead = "سائەت " if b.unit is q.CLOCK else ""
    return b.start, b.end, f"{lead}{b}{b.unit.zh if b.unit.dimension == 'ratio' else ''} {ending}".rstrip()


def _chinese_change(text: str, a: Quantity, b: Quantity) -> Change:
    if a.numeral and a.value == b.value and a.unit.size == b.unit.size and not b.label:
        return *a.numeral, str(b)
    unit = b.unit if b.unit not in q.PLAIN else a.unit
    written = f"{b}{_CHINESE.get(unit, unit.zh)}"
    if _DISCOUNT.search(text, a.start, a.end):
        written = f"优惠{written}" if a.value == b.value * b.unit.size * 100 else f"按原价的{written}"
    return a.start, a.end, written


def _changes(zh: str, ug: str, a: Quantity, b: Quantity) -> tuple[Change, Change | None] | None:
    if a.unit is q.CLOCK is b.unit:
        # The side that says which half of the day it is lends that to the other.
        b = replace(b, label=min(a, b, key=lambda each: len(each.also)).label)
    elif a.unit in q.PLAIN or b.unit in q.PLAIN:
        if a.value != b.value:
            return None
        b = replace(b, label=a.label) if a.unit is q.CODE else b
    elif a.unit.dimension != b.unit.dimension and not _DISCOUNT.search(zh, a.start, a.end):
        return None
    if b.unit.dimension == "multiple" and a.value != b.value:
        return None
    return _chinese_change(zh, a, b), _uyghur_change(ug, b)


def _is_counted(couple: Couple) -> bool:
    a, b = couple
    if a.vague or b.vague or q.WEEKDAY in (a.unit, b.unit) or not (a.certainty and b.certainty):
        return False
    return max(a.certainty, b.certainty) >= Certainty.FIRM


def _day_first(ug: str, changes: list[Change], couples: list[Couple]) -> list[Change]:
    """1-ماي becomes 5-ئاينىڭ 1-كۈنى, since a month in digits comes before its day."""
    by_start = {change[0]: change for change in changes}
    ordered = sorted((b for _, b in couples), key=lambda each: each.start)
    for day, month in zip(ordered, ordered[1:], strict=False):
        if (day.unit, month.unit) == (q.DAY, q.MONTH) and month.start - day.end <= 3 and not month.numeral:
            if not ug[month.start].isalpha():
                continue
            by_start.pop(month.start, None)
            said = ug.startswith(" كۈن", month.end)
            end = month.end + said
            by_start[day.start] = day.start, end, f"{month}-ئاينىڭ {day}-" + ("" if said else "كۈنى")
    return list(by_start.values())


def _in_order(text: str, changes: list[Change]) -> list[Change]:
    """Without those that change nothing, or that share their words, as the two numbers of 三四十 do."""
    changes = sorted(set(changes))
    edges = [0, *(end for _, end, _ in changes)], [*(start for start, _, _ in changes[1:]), len(text)]
    return [
        (start, end, new)
        for (start, end, new), earlier, later in zip(changes, *edges, strict=False)
        if earlier <= start and end <= later and text[start:end] != new
    ]


def respellings(zh: str, ug: str) -> tuple[list[Change], list[Change]]:
    """The stretches of each prepared text to rewrite, in order.

    >>> respellings("36个月", "ئۈچ يىل")
    ([(0, 4, '3年')], [(0, 3, '3')])
    """
    couples = list(filter(_is_counted, match(chinese.read(zh), uyghur.read(ug)).couples))
    left: list[Change] = []
    right: list[Change] = []
    for a, b in couples:
        alike = zh[a.start : a.end].strip("%") == ug[b.start : b.end].strip("%")
        if not alike and (changes := _changes(zh, ug, a, b)):
            left.append(changes[0])
            right += filter(None, changes[1:])
    return _in_order(zh, left), _in_order(ug, _day_first(ug, right, couples))
