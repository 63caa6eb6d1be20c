"""What follows a Chinese number: a unit, a classifier, a half, 折 or 成."""

import re
from dataclasses import replace
from fractions import Fraction

from xlsim_st.text.quantities import kinds, units
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.zh_numerals import value

CLASSIFIER = re.compile(
    r"\s?[多余餘]?(?:[个個名位人本只隻条條张張件层層楼樓家辆輛种種场場份号號页頁届屆项項座部封句台支枚棵头頭"
    "匹双雙套间間所门門瓶碗袋箱包盒艘架篇首幅道节節轮輪局级級路站户口把根款批组組列排章集期班床桌滴针剂"
    "盏栋株朵段笔顿票球夜晚步处国声例起]|年[级級]|居室|胞胎)"
)
DISCOUNT = re.compile(r"\s?折(?![叠磨扣断射])")
_TENTHS = re.compile("成(?![员为功立本绩长人年熟都果分])([一二三四五六七八九半](?![个人月年]))?")
_CURRENCY_BEFORE = re.compile("(?:人民币|美[元金]|欧元|英镑|港[币元]|日元)[ :：]?$")
_INCREASE = re.compile("[增加长高多出涨升翻]了?近? ?$")
_HALF = Fraction(1, 2)


def _share(text: str, number: Quantity) -> Quantity | None:
    figure, percent = number.value, units.named("ratio-percent")
    if (found := DISCOUNT.match(text, number.end)) and 0 < figure < 100:
        paid = figure * 10 if figure < 10 else figure
        start = number.start - text.endswith("打", 0, number.start)
        off = Quantity(100 - paid, start, found.end(), percent)
        return off.or_else(paid, unit=q.PAID).or_else(figure, unit=q.FACE)
    if (found := _TENTHS.match(text, number.end)) and figure <= 10:
        rest = 5 if found[1] == "半" else value(found[1] or "0")
        return Quantity(figure * 10 + rest, number.start, found.end(), percent).or_else(figure, unit=q.FACE)
    return None


def _with_unit(text: str, number: Quantity) -> Quantity:
    start, end, figure = number.start, number.end, number.value
    if text.startswith(("个半", "個半"), end):
        found, length = units.chinese_at("个" + text[end + 2 : end + 8], 0)
        more = replace(number, value=figure + _HALF, end=end + max(length + 1, 2), numeral=None)
        return more.in_units(found or [q.COUNT])
    if text.startswith("刻", end) and figure in (1, 3):
        end += 1 + text.startswith("刻钟", end)
        return Quantity(figure * 15, start, end, units.named("duration-minute"))
    found, end = units.chinese_at(text, end)
    currency = _CURRENCY_BEFORE.search(text, max(0, start - 4), start)
    if currency and (not found or found[0] is units.named("CNY-yuan")):
        found = units.chinese_at(text, currency.start())[0]  # 港币五百元
    if found and text.startswith("半", end) and not units.chinese_at(text, end + 1)[0]:
        number, end = replace(number, value=figure + _HALF, numeral=None), end + 1
    if not found:
        found, start = units.sign_before(text, start)
    counted = [q.COUNT] if CLASSIFIER.match(text, end) else []
    return replace(number, start=start, end=end).in_units(found or counted)


def measured(text: str, bare: Quantity) -> Quantity:
    if share := _share(text, bare):
        return share
    number, figure = _with_unit(text, bare), bare.value
    if number.unit.dimension == "multiple":
        return kinds.multiple(number, bool(_INCREASE.search(text, max(0, bare.start - 4), bare.start)))
    if text.startswith("打", bare.end) and figure < 10:
        return number.or_else(figure * 12)
    if text.startswith(tuple("多余餘几幾"), bare.end) and figure < 100 and figure % 10 == 0:
        return number.or_else(*(figure + more for more in range(1, 10)))
    return kinds.year(number)


def half(text: str, start: int) -> Quantity:
    """For a 半 at `start` that follows no number."""
    found, end = units.chinese_at(text, start + 1)
    if found:
        certainty = Certainty.ONE if text.startswith("天", start + 1) else Certainty.EXACT  # "for ages"
        return Quantity(_HALF, start, end, numeral=(start, start + 1)).in_units(found).at_most(certainty)
    if CLASSIFIER.match(text, end):
        return kinds.half(start, end, Certainty.FIRM)
    counted = text.endswith("一", 0, start) or text.startswith(("价", "数"), end)
    return kinds.half(start, end, Certainty.ONE if counted else Certainty.LOOSE)
