"""Compare the numbers of a Chinese sentence with those of a Uyghur one.

A sentence vector hardly tells 30,000 from 3,000, so the verdict asks this rule too. Translators drop and add
numbers freely (both, a couple, articles), so only a number left over on *each* side counts as a conflict.
"""

from collections import Counter
from fractions import Fraction

from xlsim_st.text import numbers_ug, numbers_zh
from xlsim_st.text.quantities import COUNT, MINUTE, PERCENT, WEEKDAY, Certainty, Quantity, Unit
from xlsim_st.text.spelling import clean

# Numbers that have no exact twin are compared each with each; this bound keeps the time linear.
_MAX_COMPARED = 60
# In Chinese characters. A longer sentence nearly always has an article somewhere.
_SHORT = 50
_ROUNDING = Fraction(7, 100)


def _dimension(quantity: Quantity) -> str | None:
    return quantity.unit.dimension if quantity.unit else None


def _agree(a: Quantity, b: Quantity) -> bool:
    if (a.unit is WEEKDAY) != (b.unit is WEEKDAY):
        return False
    if a.unit and b.unit and a.unit.dimension == b.unit.dimension and a.unit.size != b.unit.size:
        slack = (
            _ROUNDING if a.unit.inexact or b.unit.inexact else Fraction(1, 300) * (a.unit.dimension == "time")
        )
        first, second = a.value * a.unit.size, b.value * b.unit.size
        return abs(first - second) <= slack * max(first, second)
    return a.value == b.value or a.value in b.also or b.value in a.also


def _without_twins(side: list[Quantity], other: list[Quantity]) -> list[Quantity]:
    twins = Counter((each.value, each.unit, each.certainty) for each in other)
    rest = []
    for each in side:
        key = each.value, each.unit, each.certainty
        twins[key] -= 1
        if twins[key] < 0:
            rest.append(each)
    return sorted(rest, key=lambda each: -each.certainty)[:_MAX_COMPARED]


def _is_stray(quantity: Quantity) -> bool:
    return quantity.certainty == Certainty.LOOSE and quantity.unit in (None, COUNT)


def _spare_units(side: list[Quantity], answered: set[int]) -> set[Unit]:
    spare = (each for i, each in enumerate(side) if i not in answered and each.certainty == Certainty.FIRM)
    return {each.unit for each in spare if each.unit and each.unit.name}


def _unanswered(zh: list[Quantity], ug: list[Quantity]) -> tuple[list[Quantity], list[Quantity]]:
    zh, ug = _without_twins(zh, ug), _without_twins(ug, zh)
    pairs = [(i, j) for i, a in enumerate(zh) for j, b in enumerate(ug) if _agree(a, b)]
    spare_zh, spare_ug = _spare_units(zh, {i for i, _ in pairs}), _spare_units(ug, {j for _, j in pairs})
    # The 十 of 十分 does not answer "ten hours" in a sentence that has other hours to account for.
    pairs = [
        (i, j)
        for i, j in pairs
        if not (_is_stray(zh[i]) and ug[j].unit in spare_zh or _is_stray(ug[j]) and zh[i].unit in spare_ug)
    ]
    pairs.sort(key=lambda at: (-zh[at[0]].certainty - ug[at[1]].certainty, zh[at[0]].unit != ug[at[1]].unit))
    left, right = dict(enumerate(zh)), dict(enumerate(ug))
    for i, j in pairs:
        if i in left and j in right:
            del left[i], right[j]
    return [each for each in left.values() if each.certainty], [
        each for each in right.values() if each.certainty
    ]


def _clash(a: Quantity, b: Quantity, alone: bool) -> bool:
    """Whether two unanswered numbers stand for the same thing."""
    if a.unit in (WEEKDAY, MINUTE) or b.unit in (WEEKDAY, MINUTE):
        return a.unit is b.unit or (
            Certainty.FIRM == a.certainty == b.certainty and WEEKDAY not in (a.unit, b.unit)
        )
    if a.certainty == b.certainty == Certainty.FIRM:
        return True
    if a.unit and a.unit is not COUNT and _dimension(a) == _dimension(b):
        return True
    if any(x.value == Fraction(1, 2) and (y.unit is PERCENT or "/" in y.label) for x, y in ((a, b), (b, a))):
        return True
    # A bare 一 or بىر is a count only where nothing else could answer the other side's count.
    counts = all(each.unit in (None, COUNT) for each in (a, b))
    return alone and counts and max(a.certainty, b.certainty) == Certainty.FIRM


def number_conflict(zh: str, ug: str) -> str | None:
    """Return the reason why the numbers of a pair disagree, or None. `ug` is in Arabic script.

    >>> number_conflict("3万人", "3 مىڭ ئادەم")
    'numbers differ: 30000, 3000'
    >>> number_conflict("半小时", "30 مىنۇت")
    """
    left, right = _unanswered(numbers_zh.read(clean(zh)), numbers_ug.read(clean(ug)))
    alone = len(left) == len(right) == 1 and len(zh) <= _SHORT
    clashes = [(a, b) for a in left for b in right if _clash(a, b, alone)]
    if not clashes:
        return None
    a, b = min(clashes, key=lambda pair: _dimension(pair[0]) != _dimension(pair[1]))
    if a.unit and b.unit and a.unit.name and b.unit.name and a.unit != b.unit:
        return f"numbers differ: {a} {a.unit.name}, {b} {b.unit.name}"
    return f"numbers differ: {a}, {b}"
