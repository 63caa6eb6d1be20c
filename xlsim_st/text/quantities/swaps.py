"""Finds two numbers that have changed places, by their units, their direction and the words around them."""

import re
from collections import Counter
from collections.abc import Iterator

from xlsim_st.text.quantities import cues
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.joining import RANGE, is_name
from xlsim_st.text.quantities.matching import Couple
from xlsim_st.text.quantities.quantity import Certainty, Quantity

_ZH_CHANGE = re.compile("[^，。；]{0,8}[到至为為成]了?约? ?")
_ZH_AMONG = re.compile(r"\w{0,5}[中里]有?")
_UG_FROM, _UG_TO = re.compile(r"\w* ?[دت]ىن\b"), re.compile(r"\w* ?(?:[غق]ا|[گك]ە|[غقگك]ىچە)\b")
_ZH_REACH, _UG_REACH = 12, 45  # characters: about a short clause
_NEIGHBOURS = 3


def _goes_from(ug: str, first: Quantity, second: Quantity) -> bool:
    """Whether the Uyghur says "from the first to the second", on the numbers or on their nouns."""
    if not 0 < second.start - first.end < _UG_REACH:
        return False
    starts = _UG_FROM.search(ug, max(first.start, first.end - 4), second.start)
    return bool(starts and _UG_TO.search(ug, max(second.start, second.end - 4), second.end + 14))


def _crossed_units(one: Couple, other: Couple) -> bool:
    """3天5人 against "5 days, 3 people": the one unit has gone to the other number."""
    (a, b), (c, d) = one, other
    ranked = a.unit is d.unit is q.ORDINAL and c.unit is q.COUNT and b.unit is not q.ORDINAL
    return ranked or (a.is_like(d) and b.unit in q.PLAIN and c.unit in q.PLAIN)


def _are_parallel(text: str, reach: int, first: Quantity, second: Quantity, breaks: int) -> bool:
    """Whether they are in one unit, near each other, and have so many clause ends between them."""
    alike = first.unit is second.unit or {first.unit, second.unit} <= {q.BARE, q.COUNT}
    near = 1 < second.start - first.end < reach
    return alike and near and len(cues.CLAUSE_END.findall(text, first.end, second.start)) == breaks


def _are_swapped(zh: str, ug: str, one: Couple, other: Couple) -> bool:
    (a, b), (c, d) = one, other
    if _crossed_units(one, other) or _crossed_units(other, one):
        return True
    if (a.is_like(b) or c.is_like(d)) and not (a.is_like(c) or b.is_like(d)):
        return False  # a unit has stayed with its number
    if q.are_joined(zh, a, c, RANGE):
        return _goes_from(ug, d, b)
    if q.are_joined(zh, a, c, _ZH_CHANGE) and (_goes_from(ug, b, d) or _goes_from(ug, d, b)):
        return d.start < b.start
    if q.are_joined(zh, a, c, _ZH_AMONG) and d.start < b.start:
        return bool(_UG_FROM.search(ug, d.start, b.start))
    around_a, around_c = cues.around(zh, _ZH_REACH, a, c)
    around_b, around_d = cues.around(ug, _UG_REACH, b, d)
    straight = len(around_a & around_b) + len(around_c & around_d)
    crossed = bool(around_a & around_d) + bool(around_c & around_b)
    if crossed == 2:
        return straight <= (c.start - a.end < _ZH_REACH) and abs(d.start - b.start) < 2 * _UG_REACH
    # A translation keeps the order of a list, so there it is enough that no word has stayed with its number.
    return not straight and any(
        _are_parallel(zh, _ZH_REACH, a, c, breaks) and _are_parallel(ug, _UG_REACH, d, b, breaks)
        for breaks in ((0, 1) if crossed else (1,))
    )


def _has_role(zh: str, a: Quantity, b: Quantity) -> bool:
    counts = max(a.certainty, b.certainty) >= Certainty.FIRM or a.unit.dimension == "piece"
    return (
        counts
        and bool(a.certainty or b.certainty >= Certainty.FIRM)
        and bool(b.certainty)
        and not is_name(zh, a)
    )


def swapped(zh: str, ug: str, couples: list[Couple]) -> Iterator[tuple[Couple, Couple]]:
    """The couples, two at a time, that agree only because their numbers have changed places."""
    counted = [couple for couple in couples if _has_role(zh, *couple)]
    # Where a number stands twice, which answers which is a guess.
    times = Counter((a.value, a.unit) for a, _ in counted)
    free = [(a, b) for a, b in counted if times[a.value, a.unit] == 1]
    taken: set[int] = set()
    for at, one in enumerate(free):
        for to, other in enumerate(free[at + 1 : at + 1 + _NEIGHBOURS], at + 1):
            apart = all(x.end <= y.start or y.end <= x.start for x, y in zip(one, other, strict=True))
            if not apart or taken & {at, to} or one[0].agrees(other[0]) or one[1].agrees(other[1]):
                continue
            if _are_swapped(zh, ug, one, other):
                taken |= {at, to}
                yield one, other
