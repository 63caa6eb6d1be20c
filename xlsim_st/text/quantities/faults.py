"""What is wrong with the quantities of a pair: a changed value or unit, a swap, or an omission."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xlsim_st.finding import Message
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities import swaps
from xlsim_st.text.quantities import ug as uyghur
from xlsim_st.text.quantities import zh as chinese
from xlsim_st.text.quantities.joining import RANGE
from xlsim_st.text.quantities.matching import MAX_COMPARED, Couple, Matching, match
from xlsim_st.text.quantities.quantity import Certainty, Quantity

# In Chinese characters. A longer sentence nearly always has an article somewhere.
_SHORT = 50
_OPEN_BRACKET = re.compile(r"[(（][^()（）]*$")
_ASIDE_REACH = 20


class Fault(NamedTuple):
    message: Message
    zh: tuple[Quantity, ...] = ()
    ug: tuple[Quantity, ...] = ()


def _clash(a: Quantity, b: Quantity, short: bool, alone: bool) -> bool:
    """Whether two unanswered numbers stand for the same thing."""
    if a.vague or b.vague:
        return a.vague and b.vague
    if a.is_like(b) or a.unit is b.unit is q.ORDINAL:
        return True
    if q.WEEKDAY in (a.unit, b.unit):
        return False
    if short and a.numeral and b.numeral and a.unit.name and b.unit.name:
        return True
    if min(a.certainty, b.certainty) >= Certainty.FIRM:
        return True
    # A bare 一 or بىر is a count only where nothing else could answer the other side's count.
    counts = all(each.unit in q.PLAIN or each.unit.dimension in ("piece", "ratio") for each in (a, b))
    return alone and counts and max(a.certainty, b.certainty) >= Certainty.FIRM


def _clashes(left: Matching, short: bool) -> list[Couple]:
    """Take the numbers that stand for the same thing out of what is left."""
    alone = short and all(
        len([each for each in side if not each.unit.name]) == 1 for side in (left.zh, left.ug)
    )
    candidates = [(a, b) for a in left.zh for b in left.ug if _clash(a, b, short, alone)]

    def rank(couple: Couple) -> tuple[bool, bool, bool, int, int]:
        a, b = couple
        firm = min(a.certainty, b.certainty) >= Certainty.FIRM
        return not firm, a.unit is not b.unit, not (a.is_like(b) or a.value == b.value), a.start, b.start

    clashes = []
    for a, b in sorted(candidates, key=rank):
        if a in left.zh and b in left.ug:
            left.zh.remove(a)
            left.ug.remove(b)
            clashes.append((a, b))
    return sorted(clashes, key=lambda couple: couple[0].start)


def _difference(zh: str, ug: str, a: Quantity, b: Quantity) -> Fault:
    shown: list[str] = [a.label or str(a), b.label or str(b)]
    if a.unit.name and b.unit.name and a.unit.name != b.unit.name:
        shown = [Message("{value} {unit}", value=str(each), unit=each.unit.name) for each in (a, b)]
    elif shown[0] == shown[1]:
        message = Message("units differ: {zh}, {ug}", zh=zh[a.start : a.end], ug=ug[b.start : b.end])
        return Fault(message, (a,), (b,))
    return Fault(Message("numbers differ: {zh}, {ug}", zh=shown[0], ug=shown[1]), (a,), (b,))


def _swap(one: Couple, other: Couple) -> Fault:
    first, second = one[0], other[0]
    values = {"first": str(first), "second": str(second)}
    if {first.unit, second.unit} == {q.MONTH, q.DAY}:
        message = Message("day and month are swapped: {first}, {second}", **values)
    else:
        message = Message("numbers are swapped: {first}, {second}", **values)
    return Fault(message, (first, second), tuple(sorted((one[1], other[1]), key=lambda each: each.start)))


def _continues(zh: str, a: Quantity, c: Quantity) -> bool:
    """Whether they are the two ends of a range."""
    return a.start == c.start or q.are_joined(zh, a, c, RANGE)


def _differences(zh: str, ug: str, clashes: list[Couple]) -> Iterator[Fault]:
    while clashes:
        a, b = clashes.pop(0)
        mirrored = (each for each in clashes if a.value == each[1].value != b.value == each[0].value)
        if mirror := next(mirrored, None):
            clashes.remove(mirror)
            yield _swap((a, b), mirror)
        elif clashes and _continues(zh, a, clashes[0][0]):
            c, d = clashes.pop(0)
            yield Fault(_difference(zh, ug, a, b).message, tuple(dict.fromkeys((a, c))), (b, d))
        else:
            yield _difference(zh, ug, a, b)


def _is_due(text: str, each: Quantity, short: bool) -> bool:
    """Whether a translation has to give it. "The three of them" comes and goes in a long sentence."""
    if each.unit in q.PLAIN and each.value in range(1, 11):
        in_digits = text[each.start].isascii()
        return each.certainty is Certainty.EXACT and each.value > 1 and (short or in_digits)
    return each.certainty is Certainty.EXACT


def _omitted(
    text: str, left: list[Quantity], known: list[Quantity], short: bool
) -> list[tuple[Quantity, ...]]:
    """Not a number that is only said again, nor one in brackets, where a translator explains or converts.

    Neighbours, such as the parts of a date, are one omission.
    """
    runs: list[tuple[Quantity, ...]] = []
    for each in sorted(left, key=lambda each: each.start):
        aside = known and _OPEN_BRACKET.search(text, max(0, each.start - _ASIDE_REACH), each.start)
        if aside or not _is_due(text, each, short) or any(each.agrees(other) for other in known):
            continue
        earlier = runs.pop() if runs and each.start - runs[-1][-1].end <= 1 else ()
        runs.append((*earlier, each))
    return runs


def _listed(run: tuple[Quantity, ...]) -> str:
    return ", ".join(map(str, run))


def faults(zh: str, ug: str, spare: Iterable[Quantity] = ()) -> list[Fault]:
    """The faults of two prepared texts. `spare` are more quantities that the Uyghur may be read to have.

    >>> [fault.message for fault in faults("3万人等了半小时", "3 مىڭ ئادەم 30 مىنۇت ساقلىدى")]
    ['numbers differ: 30000, 3000']
    """
    left = match(chinese.read(zh), [*uyghur.read(ug), *spare])
    short = len(zh) <= _SHORT
    found = list(_differences(zh, ug, _clashes(left, short)))
    found += [_swap(*couples) for couples in swaps.swapped(zh, ug, left.couples)]
    found.sort(key=lambda fault: fault.zh[0].start)
    if left.complete:
        known = list({each.readings: each for couple in left.couples for each in couple}.values())
        known = known[: 4 * MAX_COMPARED]
        brief = len(zh) <= _SHORT // 2
        for run in _omitted(zh, left.zh, known, brief):
            found.append(Fault(Message("number missing from the Uyghur: {zh}", zh=_listed(run)), zh=run))
        for run in _omitted(ug, left.ug, known, brief):
            found.append(Fault(Message("number missing from the Chinese: {ug}", ug=_listed(run)), ug=run))
    return found
