"""Reads neighbours together: 3 yuan 5 jiao, the ends of a range, a phone number's groups, a minus sign."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.quantity import Certainty, Quantity, Reading

_AND = re.compile(r"\s?(?:零|又|ۋە)?\s?")
_RANGE = re.compile(r"\s?(?:[-–—~～〜－至到或、،]{1,2}|ياكى)\s?")
_FROM = re.compile(r"[دت]ىن$")
_GROUPS = re.compile(r"[)）]?\s?[-–—－]?\s?[(（]?")
_MINUS = re.compile(
    r"(?:(?P<word>零下|负|負|مىنۇس|نۆلدىن تۆۋەن|نۆلدىن تۆۋەندە|نۆل گى?رادۇستىن تۆۋەن) ?(?:摄氏)?|(?P<sign>[-−－–﹣]))$"
)
_SIGN_FOLLOWS = re.compile(r"(?:^|[\s(（:：=,，、~～为是至到于在达约温度得])$")
_COLD = re.compile(" سوغۇق")
_FALL = re.compile("下[降跌滑]|[减降][少低]|亏|跌|تۆۋەنل|چۈش[تۈك]|ئازا?ي|ئازى|كېم[ەى]ي|زىيان")
_NAME_BEFORE = re.compile(r"[A-Za-z][-_]?$")
_LIST_MARK = re.compile(r"\s*[(（]?[0-9]{1,2}(?:[.、)）．](?![0-9]))")
_SHORTEST_CODE, _LONGEST_CODE = 6, 30


def _gap(text: str, first: Quantity, second: Quantity, pattern: re.Pattern[str]) -> bool:
    return first.end <= second.start and bool(pattern.fullmatch(text, first.end, second.start))


def _sum(text: str, large: Quantity, small: Quantity) -> Quantity | None:
    """1 hour 30 minutes, 三十八元六角, or 一米七五 with its smaller unit unsaid."""
    if (
        not large.unit.name
        or not _gap(text, large, small, _AND)
        or _FROM.search(text, large.start, large.end)
    ):
        return None
    if large.unit.dimension == "duration" and large.value > 1000:
        return None
    last = large.parts[-1] if large.parts and large.parts[-1].unit.name else large
    lesser = [
        unit for _, unit in small.readings if unit.converts_to(last.unit) and unit.size < last.unit.size
    ]
    unsaid = small.unit is q.BARE and large.end == small.start and small.value < 100 and small.value % 1 == 0
    if lesser and small.value * lesser[0].size < last.unit.size:
        more = small.value * lesser[0].size / large.unit.size
    elif unsaid and (last.unit.name == "m" or last.unit.dimension == "CNY"):
        more = small.value / 10 ** min(small.end - small.start, 2) * last.unit.size / large.unit.size
    else:
        return None
    parts = (*(large.parts if last is not large else [large]), small.in_units(lesser))
    return Quantity(large.value + more, large.start, small.end, large.unit, parts=parts)


def _sums(text: str, found: list[Quantity]) -> list[Quantity]:
    result: list[Quantity] = []
    for each in found:
        if result and (total := _sum(text, result[-1], each)):
            result[-1] = total
        else:
            result.append(each)
    return result


def _group(text: str, each: Quantity) -> str:
    """The digits of what may be a group of a phone number, which can also be spelt out one by one."""
    if each.unit not in q.PLAIN or not each.numeral:
        return ""
    typed = text[slice(*each.numeral)].replace(" ", "")
    if typed.isascii():
        return typed if typed.isdigit() else ""
    return str(each.value) if each.value in range(10) and len(typed) > 1 else ""


def _code(text: str, run: list[Quantity]) -> Iterator[Quantity]:
    groups = [_group(text, each) for each in run]
    spelt = not any(text[each.start].isascii() for each in run)
    ranged = len(run) == 2 and groups[0][0] != "0" and text[run[0].end : run[1].start].strip() != ""
    ranged = ranged and (1000 <= run[0].value <= 2100 or all(group.endswith("0") for group in groups))
    if len(run) < 2 or ranged or len("".join(groups)) < (3 if spelt else _SHORTEST_CODE):
        yield from run
        return
    start, end = run[0].start, run[-1].end
    label = "".join(groups)
    code = Quantity(Fraction(int(label)), start, end, q.CODE, parts=tuple(run), label=label)
    abroad = text.endswith("+", 0, start)
    yield code.or_else(int("".join(groups[1:]))) if abroad else code


def _codes(text: str, found: list[Quantity]) -> Iterator[Quantity]:
    run: list[Quantity] = []
    for each in found:
        grouped = _group(text, each)
        if run and not (grouped and len(run) < _LONGEST_CODE and _gap(text, run[-1], each, _GROUPS)):
            yield from _code(text, run)
            run = []
        if grouped:
            run.append(each)
        else:
            yield each
    if run:
        yield from _code(text, run)


def _range_start(first: Quantity, last: Quantity) -> Quantity:
    """It shares the end's scale and unit: 3至5万元."""
    if first.unit is not q.BARE or last.unit in (q.CODE, q.WEEKDAY, q.SCORE, q.VERSION):
        return first
    certainty = max(first.certainty, min(last.certainty, Certainty.FIRM))
    if last.unit is q.CLOCK or last.label:
        return replace(first, certainty=certainty)
    scaled = first.value * last.scale / first.scale if first.scale < last.scale else first.value
    value = scaled if scaled < last.value else first.value
    units = [unit for figure, unit in last.readings if figure == last.value]
    shared = replace(
        first, value=value, certainty=certainty, numeral=None if value != first.value else first.numeral
    )
    shared = shared.in_units(units).or_else(first.value, unit=q.FACE)
    return shared if last.unit.name or last.unit is q.MONTH else shared.or_else(value, unit=q.BARE)


def _ranges(text: str, found: list[Quantity]) -> list[Quantity]:
    for at in reversed(range(len(found) - 1)):
        first, last = found[at : at + 2]
        onward = _FROM.search(text, first.start, first.end) and last.start == first.end + 1
        if onward or _gap(text, first, last, _RANGE):
            found[at] = _range_start(first, last)
            if 1000 <= first.value <= 2100 and first.value % 100 < last.value < 100:
                found[at + 1] = last.or_else(first.value // 100 * 100 + last.value)  # 2018-19
    return found


def _negated(each: Quantity, start: int) -> Quantity:
    also = tuple(Reading(-value, unit) for value, unit in each.also)
    label = each.label and f"-{each.label}"
    return replace(each, value=-each.value, also=also, start=start, label=label, numeral=None, parts=())


def _signed(text: str, each: Quantity, previous: Quantity | None) -> Quantity:
    """A hyphen is a minus sign only where it can be neither a dash nor a bullet."""
    if each.unit in (q.CLOCK, q.CODE, q.MONTH, q.DAY, q.WEEKDAY, q.ORDINAL, q.SCORE, q.VERSION):
        return each
    cold = each.unit.dimension == "temperature"
    inner = each.numeral[0] if each.numeral else each.start
    minus = _MINUS.search(text, max(0, each.start - 24), each.start) or _MINUS.search(text, each.start, inner)
    if not minus:
        if cold and _COLD.match(text, each.end):
            return _negated(each, each.start).or_else(each.value)
        falling = _FALL.search(text, max(0, each.start - 4), each.end + 16)
        return each.or_else(-each.value) if falling and not cold else each
    start = min(minus.start(), each.start)
    if minus["word"]:
        return replace(_negated(each, start), certainty=Certainty.EXACT) if each.certainty or cold else each
    before = text[max(0, start - 1) : start]
    if (previous and not text[previous.end : start][:3].strip()) or (before.isascii() and before.isalnum()):
        return each
    sure = cold or minus["sign"] == "−" or _SIGN_FOLLOWS.search(before)
    return _negated(each, start) if sure else each.or_else(-each.value)


def _is_label(text: str, each: Quantity) -> bool:
    """Whether it is part of a name such as MP3, or numbers a list: a translation may do without those."""
    if _NAME_BEFORE.search(text, max(0, each.start - 2), each.start):
        return True
    if each.unit in q.PLAIN and re.match("-?[A-Za-z]", text[each.end : each.end + 2]):
        return True
    return each.start < 3 and bool(_LIST_MARK.match(text))


def joined(text: str, found: list[Quantity]) -> list[Quantity]:
    # The zero of "below zero" and of "above zero" is a sign.
    found = [
        each
        for each in found
        if each.value or not re.match("零[下上]|نۆلدىن [تي]", text[each.start : each.end + 8])
    ]
    found = _ranges(text, list(_codes(text, _sums(text, found))))
    signed = (_signed(text, each, previous) for each, previous in zip(found, [None, *found], strict=False))
    return [each.at_most(Certainty.FIRM) if _is_label(text, each) else each for each in signed]
