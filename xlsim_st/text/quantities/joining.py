"""Reads neighbours together, in either language: 3 yuan 5 jiao, or the two ends of a range."""

import re
from dataclasses import replace

from xlsim_st.text.quantities import kinds, signs, units
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.codes import with_codes
from xlsim_st.text.quantities.digits import romans
from xlsim_st.text.quantities.quantity import Certainty, Quantity, are_joined
from xlsim_st.text.quantities.words import CASE

RANGE = re.compile(r"\s?[-–—~～〜－至到]{1,2}\s?")
_OR = re.compile(r"\s?(?:[或、،]|ياكى)\s?")
_AND = re.compile(r"\s?(?:零|又|ۋە)?\s?")
_MIXED = re.compile("又|(?<=[0-9]) ")
_INFLECTED = re.compile(f"(?:{CASE}|ل[ىۇۈ][قك])$")
_FROM = re.compile("[دت]ىن$")
_LATIN_BEFORE, _LATIN_AFTER = re.compile("[A-Za-z][-_+]?$"), re.compile("-?[A-Za-z]")
_LIST_MARK = re.compile(r"\s{0,2}[(（]?[0-9]{1,2}[.、)）．](?![0-9])")


def _sum(text: str, large: Quantity, small: Quantity) -> Quantity | None:
    """1 hour 30 minutes, 三十八元六角, or 一米七五 with its smaller unit unsaid."""
    if not (large.unit.name and large.certainty and are_joined(text, large, small, _AND)):
        return None
    # 每年三个月 and 一天八小时 are rates, and 2024年 starts a date.
    rate = large.certainty <= Certainty.ONE and (not large.numeral or large.unit.name in ("days", "weeks"))
    dated = large.unit.dimension == "duration" and (large.value > 1000 or rate)
    if dated or _INFLECTED.search(text, large.start, large.end):
        return None
    earlier = large.parts if large.parts and large.parts[-1].unit.name else (large,)
    last = earlier[-1].unit
    lesser = [unit for _, unit in small.readings if unit.converts_to(last) and unit.size < last.size]
    unsaid = small.unit is q.BARE and large.end == small.start and small.value in range(100)
    if lesser and small.certainty and small.value * lesser[0].size < last.size:
        more = small.value * lesser[0].size
    elif unsaid and (last.name == "m" or last.dimension in ("CNY", "temperature")):
        more = small.value / 10 ** (1 if small.end - small.start == 1 else 2) * last.size
    else:
        return None
    total = large.value + more / large.unit.size
    return Quantity(total, large.start, small.end, large.unit, parts=(*earlier, small.in_units(lesser)))


def _with_fraction(text: str, whole: Quantity | None, share: Quantity) -> list[Quantity]:
    """二又二分之一 is one number, and 3/4 before a unit is so much of that unit."""
    found = units.chinese_at(text, share.end)[0] or units.uyghur_at(text, share.end)[0]
    if whole and whole.unit is q.BARE and share.value < 1 and are_joined(text, whole, share, _MIXED):
        mixed = Quantity(whole.value + share.value, whole.start, share.end, parts=(whole, share))
        return [mixed.in_units(found)]
    share = replace(share, also=(*share.also, *(q.Reading(share.value, unit) for unit in found[:1])))
    return [whole, share] if whole else [share]


def _with_sums(text: str, found: list[Quantity]) -> list[Quantity]:
    result: list[Quantity] = []
    for each in found:
        if each.unit is q.FRACTION and each.label:
            result[-1:] = _with_fraction(text, result[-1] if result else None, each)
        elif result and (total := _sum(text, result[-1], each)):
            result[-1] = total
        else:
            result.append(each)
    return result


def _range_start(first: Quantity, last: Quantity) -> Quantity:
    """It shares the end's scale and unit: 3至5万元."""
    if first.unit is not q.BARE or last.unit in (q.CODE, q.WEEKDAY, q.SCORE, q.VERSION):
        return first
    first = replace(first, certainty=max(first.certainty, min(last.certainty, Certainty.FIRM)))
    if last.label:
        return first
    figure, scaled = first.value, first.value * max(last.scale // first.scale, 1)
    if figure < scaled < last.value:
        first = replace(first, value=scaled, numeral=None)
    first = first.in_units([unit for value, unit in last.readings if value == last.value])
    # The other side may name no unit, or the number may have been no part of the range.
    return first.or_else(figure, unit=q.FACE if last.unit.name or last.unit is q.MONTH else q.BARE)


def _with_ranges(text: str, found: list[Quantity]) -> list[Quantity]:
    for at in reversed(range(len(found) - 1)):
        first, last = found[at : at + 2]
        onward = _FROM.search(text, first.start, first.end) and last.start == first.end + 1
        if onward or are_joined(text, first, last, RANGE) or are_joined(text, first, last, _OR):
            found[at] = _range_start(first, last)
            if first.unit is last.unit is q.CLOCK:
                found[at + 1] = kinds.clock_after(first, last)
            elif 1000 <= first.value <= 2100 and first.value % 100 < last.value < 100:
                found[at + 1] = last.or_else(first.value // 100 * 100 + last.value)  # 2018-19
    return found


def is_name(text: str, each: Quantity) -> bool:
    """Whether it is a part of a name such as MP3 or 3D."""
    after = each.unit in q.PLAIN and _LATIN_AFTER.match(text, each.end)
    return bool(after or _LATIN_BEFORE.search(text, max(0, each.start - 2), each.start))


def _may_go(text: str, each: Quantity) -> bool:
    return is_name(text, each) or (each.start < 3 and bool(_LIST_MARK.match(text)))


def joined(text: str, found: list[Quantity]) -> list[Quantity]:
    found = _with_sums(text, [each for each in found if not signs.is_sign(text, each)])
    found = _with_ranges(text, list(with_codes(text, found)))
    signed = (signs.signed(text, *neighbours) for neighbours in zip(found, [None, *found], strict=False))
    found = [each.at_most(Certainty.FIRM) if _may_go(text, each) else each for each in signed]
    return sorted([*found, *romans(text)], key=lambda each: each.start)
