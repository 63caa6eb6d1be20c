"""Phone numbers and other codes, whose digits may be grouped in any way or spelt out one by one."""

import re
from collections.abc import Iterator
from fractions import Fraction

from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.quantity import Quantity

_BETWEEN = re.compile(r"[)）]?\s?[-–—－]?\s?[(（]?")
_SHORTEST, _LONGEST_GROUP, _MOST_GROUPS = 6, 12, 20


def _group(text: str, each: Quantity) -> str:
    """Its digits, if it can be a group."""
    if each.unit not in q.PLAIN or not each.numeral:
        return ""
    typed = text[slice(*each.numeral)].replace(" ", "")
    if typed.isascii():
        return typed if typed.isdigit() and len(typed) <= _LONGEST_GROUP else ""
    return str(each.value) if each.value in range(10) and len(typed) > 1 else ""


def _is_range(text: str, first: Quantity, last: Quantity) -> bool:
    dashed = text[first.end : last.start].strip() and text[first.start] != "0"
    return bool(dashed) and (1000 <= first.value <= 2100 or first.value % 10 == last.value % 10 == 0)


def _code(text: str, run: list[Quantity]) -> list[Quantity]:
    digits = "".join(_group(text, each) for each in run)
    if len(run) < 2 or (len(run) == 2 and (len(digits) < _SHORTEST or _is_range(text, *run))):
        return run
    start = run[0].start - (text.endswith(("(", "（"), 0, run[0].start) and text[run[0].end] in ")）")
    start -= text.endswith("+", 0, start)
    code = Quantity(Fraction(digits), start, run[-1].end, q.CODE, parts=tuple(run), label=digits)
    if text[start] == "+":  # the country's prefix may be left out
        code = code.or_else(*(int(digits[cut:] or 0) for cut in (1, 2, 3)))
    return [code.at_most(max(each.certainty for each in run))]


def _continues(text: str, last: Quantity, each: Quantity) -> bool:
    unsuffixed = last.numeral == (last.start, last.end)
    return unsuffixed and q.are_joined(text, last, each, _BETWEEN)


def with_codes(text: str, found: list[Quantity]) -> Iterator[Quantity]:
    run: list[Quantity] = []
    for each in found:
        grouped = _group(text, each)
        if not (grouped and 0 < len(run) < _MOST_GROUPS and _continues(text, run[-1], each)):
            yield from _code(text, run)
            run = []
        if grouped:
            run.append(each)
        else:
            yield each
    yield from _code(text, run)
