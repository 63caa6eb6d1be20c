"""Reads the quantities of a Chinese text."""

import re
from dataclasses import replace
from fractions import Fraction

from xlsim_st.text.quantities import digits, kinds, units, zh_idioms, zh_measures, zh_numerals, zh_times
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.joining import joined
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.zh_numerals import NUMERAL, SCALES, D, value

_TOKEN = re.compile(
    rf"(?<![{D}0-9])(?P<weekday>{zh_times.WEEKDAY})|{digits.FORMATS}"
    rf"|(?P<whole>{NUMERAL})\s?分之\s?(?P<share>{NUMERAL})"
    rf"|(?P<won>{zh_times.SMALL})\s?比\s?(?P<lost>{zh_times.SMALL})(?![.{SCALES}])|{zh_times.TIME}"
    r"|(?P<doubling>翻了?(?P<doubled>[一两二三四1-4])?番|[翻加]倍)"
    rf"|(?P<each>每)(?!{zh_times.WEEKDAY})(?=[天日周年月]|个?(?:小时|星期|月|季度))"
    rf"|(?P<century>上个?世纪)|(?P<value>{NUMERAL})|(?P<half>半)|(?P<implied>{'|'.join(zh_idioms.IMPLIED)})"
)
_NUMERAL = re.compile(f"(?P<value>{NUMERAL})")
_LIMIT = re.compile("[以之]?[内后]")
_BOTH = re.compile("[这那這们們此]两|两[个個]?[人国者种]|两.{1,4}(?:都|之间)")


def _certainty(text: str, numeral: str, number: Quantity) -> Certainty:
    if number.unit is q.MONTH and number.end - number.start == len(text):
        return Certainty.FIRM  # a calendar's label, which Uyghur may abbreviate
    if numeral[0].isascii() or number.unit in (q.MONTH, q.DAY):
        return Certainty.EXACT
    # A capital alone is a surname or an ordinary word, except in a sum of money.
    capital = numeral in "壹贰叁參肆伍陆陸柒捌玖拾" and all(
        unit.dimension != "CNY" for _, unit in number.readings
    )
    if capital or numeral[0] in "百千万萬亿億佰仟":
        return Certainty.LOOSE
    if number.unit is q.BARE and len(numeral) == 1:
        return Certainty.FIRM if number.value > 1 else Certainty.LOOSE
    if number.value == 1:
        lasting = number.unit.dimension == "duration"
        measures = _LIMIT.match(text, number.end) if lasting else number.unit.name and not number.also
        return Certainty.EXACT if measures and not text.endswith("每", 0, number.start) else Certainty.ONE
    if number.unit in q.PLAIN and re.fullmatch(f"[{D}]{{2,}}", numeral):
        return Certainty.FIRM if len(numeral) > 2 else Certainty.LOOSE
    both = _BOTH.search(text, max(0, number.start - 1), number.start + 7) or numeral in "二俩倆"
    return Certainty.FIRM if number.value == 2 and both and not number.unit.name else Certainty.EXACT


def _numbers(text: str, at: re.Match[str]) -> list[Quantity]:
    numeral, (start, end) = at["value"], at.span()
    counts = zh_measures.CLASSIFIER.match(text, end) or units.chinese_at(text, end)[0]
    if len(numeral) > 1 and numeral[-1] in "两兩" and not (counts and numeral[-2] == "一"):
        numeral, end = numeral[:-1], end - 1  # 二两 is a weight, and 一两天 a day or two
    choices = [numeral] if zh_measures.DISCOUNT.match(text, end) else zh_numerals.alternatives(numeral)
    found: list[Quantity] = []
    for choice in choices:
        number = replace(digits.number(text, value(choice), start, end), scale=zh_numerals.scale_of(choice))
        if text.endswith(("第", "第 "), 0, start):
            read = [replace(number, unit=q.ORDINAL)]
        elif number.unit is q.VERSION:
            read = [number]
        else:
            read = zh_times.dated(text, number) or [zh_measures.measured(text, number)]
        found += [each.at_most(_certainty(text, choice, each)) for each in read]
    if numeral[0] in SCALES and text.endswith(("几", "幾", "数", "數", "上", "数以"), 0, start):
        return [q.roughly(each) for each in found]
    if len(choices) > 1:
        return [each.at_most(Certainty.FIRM) for each in found]
    if re.fullmatch(f"[{D}]{{2,3}}", numeral):  # 五一 and 九一八 are dates
        found += [q.loose(value(part), start, end) for part in (numeral[0], numeral[1:])]
    return found


def _read(text: str, at: re.Match[str]) -> list[Quantity]:
    start, end = at.span()
    if at["weekday"]:
        return [zh_times.weekday(at)]
    if at["whole"]:
        return [kinds.fraction(value(at["share"]), value(at["whole"]), start, end)]
    if at["won"]:
        points = [int(value(at[side])) for side in ("won", "lost")]
        return [kinds.sequence(points, q.SCORE, "{}:{}".format(*points), start, end).at_most(Certainty.FIRM)]
    if at["hour"]:
        plain = _NUMERAL.search(text, start)
        return zh_times.time_of_day(text, at) or (_numbers(text, plain) if plain else [])
    if at["doubling"]:
        return [kinds.doubling(int(value(at["doubled"] or "1")), start, end)]
    if at["century"]:
        return [Quantity(Fraction(20), start, end, q.CENTURY, Certainty.ONE)]
    if at["each"]:
        found, end = units.chinese_at(text, end)
        return [Quantity(Fraction(1), start, end, found[0], Certainty.ONE)] if found else []
    if at["value"]:
        return _numbers(text, at)
    if at["half"]:
        return [zh_measures.half(text, start)]
    if at["implied"]:
        return [q.loose(implied, start, end) for implied in zh_idioms.IMPLIED[at[0]]]
    return digits.formatted(at, *zh_times.period(text, start))


def read(text: str) -> list[Quantity]:
    """The quantities of a prepared text, in order.

    >>> [(str(each), each.unit.name) for each in read("三十八元六角买了二两")]
    [('38.6', 'yuan'), ('2', 'liang')]
    """
    idiomatic = {position for idiom in zh_idioms.IDIOM.finditer(text) for position in range(*idiom.span())}
    found: list[Quantity] = []
    position = 0
    while at := _TOKEN.search(text, position):
        new = _read(text, at)
        position = max([each.end for each in new] or [at.end()])
        idiom = at.start() in idiomatic and not (at["hour"] or at["whole"] or at[0][0].isascii())
        found += [each.at_most(Certainty.LOOSE) if idiom else each for each in new]
    return joined(text, found)
