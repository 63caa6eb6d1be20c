"""Reads the quantities of a Chinese text."""

import re
from dataclasses import replace
from fractions import Fraction

from xlsim_st.text.quantities import digits, kinds, units, zh_idioms, zh_numerals
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.joining import joined
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.zh_numerals import NUMERAL, SCALES, D, value

_HALF = Fraction(1, 2)
_SMALL = rf"(?:[0-9]{{1,2}}(?![0-9])|[{D}十廿]{{1,3}})"
_MINUTES = {"半": 30, "一刻": 15, "三刻": 45}
_PERIODS: dict[kinds.Period, str] = {
    "morning": "上午|早上|早晨|清晨|清早|凌晨|[今明]?[早晨]",
    "noon": "中午|正午",
    "afternoon": "下午|午后|傍晚|黄昏",
    "night": "晚上|晚间|夜[里间晚裡]|[深半午]夜|[今明昨当]?[晚夜]",
}
_PERIOD = re.compile(
    f"(?:{'|'.join(f'(?P<{key}>{names})' for key, names in _PERIODS.items())})[的约 ]{{0,2}}$"
)
_TOKEN = re.compile(
    rf"(?<![{D}0-9])(?:星期|[礼禮]拜|[周週])(?P<weekday>[一二三四五六日天])(?![次天个十百]|小时)"
    rf"|{digits.FORMATS}"
    rf"|(?P<whole>{NUMERAL})\s?分之\s?(?P<share>{NUMERAL})"
    rf"|(?P<won>{_SMALL})\s?比\s?(?P<lost>{_SMALL})(?![.{SCALES}])"
    rf"|(?:差(?P<early>一刻|{_SMALL})分?钟?)?(?P<hour>{_SMALL})\s?(?P<mark>[点點][钟鐘整]?|[时時](?![间代期候速]))"
    rf"\s?(?:(?P<to>差)|过)?(?P<minute>半|[一三]刻|{_SMALL})?(?P<minutes>\s?分)?"
    rf"|翻了?(?P<doubled>[一两二三四1-4])?[番倍]|加倍"
    rf"|每(?P<each>(?=[天日周年月]|个?(?:小时|星期|月)))|(?P<value>{NUMERAL})|(?P<half>半)"
    rf"|(?P<implied>{'|'.join(zh_idioms.IMPLIED)})"
)
_NUMERAL = re.compile(f"(?P<value>{NUMERAL})")
_CLASSIFIER = re.compile(
    r"\s?[多余餘]?(?:[个個名位人本只隻条條张張件层層楼樓家辆輛种種场場份号號页頁届屆项項座部封句台支枚棵头頭匹双雙套间間所"
    "门門瓶碗袋箱包盒艘架篇首幅道节節轮輪局级級路站户口把根款批组組列排章集期班床桌滴针剂盏栋株朵段笔顿票球夜晚步处国声例起]"
    "|年[级級]|居室|胞胎)"
)
_DISCOUNT = re.compile(r"\s?折(?![叠磨扣断射])")
_TENTHS = re.compile("成(?![员为功立本绩长人年熟都果分])([一二三四五六七八九半](?![个人月年]))?")
_CURRENCY_BEFORE = re.compile("(?:人民币|美[元金]|欧元|英镑|港[币元]|日元)[ :：]?$")


def _period(text: str, start: int) -> tuple[kinds.Period | None, int]:
    found = _PERIOD.search(text, max(0, start - 4), start)
    return next(((key, found.start()) for key in _PERIODS if found and found[key]), (None, start))


def _time(text: str, at: re.Match[str]) -> list[Quantity]:
    """Nothing where 点 is a decimal point, an item or "a little", or where 时 is "when"."""
    period, start = _period(text, at.start())
    said = at["early"] or at["minute"] or "0"
    hours = [value(hour) for hour in zh_numerals.alternatives(at["hour"])]
    minute = _MINUTES.get(said) or value(said)
    sure = period or at["minutes"] or at["early"] or at["mark"][1:] or said in _MINUTES or "十" in said
    decimal = at["minute"] and not at["minute"].isascii()
    if max(hours) > 24 or minute > 59 or (not sure and (decimal or text.endswith("第", 0, start))):
        return []
    minute *= -1 if at["early"] or at["to"] else 1
    times = [kinds.clock(int(hour), minute, start, at.end(), period) for hour in hours]
    little = at["hour"] == "一" and not text.startswith(("到", "至"), at.end())
    return times if sure else [time.at_most(Certainty.LOOSE if little else Certainty.FIRM) for time in times]


def _dated(text: str, number: Quantity) -> list[Quantity]:
    start, end, figure = number.start, number.end, number.value
    if not (found := re.compile(r"\s?(年代|世[纪紀]|月|[日号號])").match(text, end)):
        return []
    word, number = found[1], replace(number, end=found.end())
    if word == "年代":
        return kinds.decade(number)
    if word[0] == "世":
        return [replace(number, unit=q.CENTURY)]
    if word == "月":
        lasting = [units.named("duration-month")] * text.startswith(("内", "后", "龄"), found.end())
        return [number.in_units([q.MONTH, *lasting])] if figure <= 12 else []
    if text.endswith(("月", "月 "), 0, start):
        return [replace(number, unit=q.DAY)]
    return [number.in_units([units.named("duration-day"), q.DAY])] if word == "日" and figure > 1 else []


def _share(text: str, number: Quantity) -> list[Quantity]:
    """A discount in 折, or tenths in 成."""
    figure, percent = number.value, units.named("ratio-percent")
    if (found := _DISCOUNT.match(text, number.end)) and 0 < figure < 100:
        paid = figure * 10 if figure < 10 else figure
        start = number.start - text.endswith("打", 0, number.start)
        off = Quantity(100 - paid, start, found.end(), percent)
        return [off.or_else(paid, unit=q.PAID).or_else(figure, unit=q.FACE)]
    if (found := _TENTHS.match(text, number.end)) and figure <= 10:
        rest = 5 if found[1] == "半" else value(found[1] or "0")
        tenths = Quantity(figure * 10 + rest, number.start, found.end(), percent, Certainty.FIRM)
        return [tenths.or_else(figure, unit=q.FACE)]
    return []


def _measured(text: str, number: Quantity) -> Quantity:
    start, end, figure = number.start, number.end, number.value
    if text.startswith(("个半", "個半"), end):
        found, length = units.chinese_at("个" + text[end + 2 : end + 8], 0)
        return replace(number, value=figure + _HALF, end=end + max(length + 1, 2), numeral=None).in_units(
            found
        )
    if text.startswith("刻", end) and figure in (1, 3):
        end += 1 + text.startswith("刻钟", end)
        return Quantity(figure * 15, start, end, units.named("duration-minute"))
    found, end = units.chinese_at(text, end)
    if currency := _CURRENCY_BEFORE.search(text, max(0, start - 4), start):
        money = units.chinese_at(text, currency.start())[0]
        found = money if not found or found[0].dimension == "CNY" == money[0].dimension[:0] + "CNY" else found
    if found and text.startswith("半", end) and not units.chinese_at(text, end + 1)[0]:
        number, end = replace(number, value=figure + _HALF, numeral=None), end + 1
    if not found:
        found, start = units.sign_before(text, start)
    counted = [q.COUNT] if _CLASSIFIER.match(text, end) else []
    number = kinds.year(replace(number, start=start, end=end).in_units(found or counted))
    if number.unit.dimension == "multiple":
        return kinds.multiple(
            number, bool(re.search("[增加长高多出涨升]了?近?$", text[max(0, start - 4) : start]))
        )
    if text.startswith("打", end) and figure < 10:
        return number.or_else(figure * 12)
    if text.startswith(
        tuple("多余餘几幾"), start + len(str(figure)) if text[start].isascii() else _end(number)
    ):
        return number.or_else(*(figure + more for more in range(1, 10) if figure < 100 and figure % 10 == 0))
    return number


def _end(number: Quantity) -> int:
    return number.numeral[1] if number.numeral else number.end


def _certainty(text: str, numeral: str, number: Quantity) -> Certainty:
    if numeral[0].isascii() or number.unit in (q.MONTH, q.DAY):
        return Certainty.EXACT
    vague = text.endswith(tuple("几幾数數上"), 0, number.start) and numeral[0] in SCALES
    measured = number.unit not in q.PLAIN and all(unit is not q.FACE for _, unit in number.also)
    if vague or numeral[0] in "百千万萬亿億佰仟" or (number.unit is q.BARE and len(numeral) == 1):
        return Certainty.LOOSE
    if number.value == 1:
        return Certainty.ONE
    if number.unit is q.BARE and not re.search(f"[{SCALES}点]", numeral):
        return Certainty.FIRM if len(numeral) > 2 else Certainty.LOOSE
    return Certainty.EXACT if measured or number.value > 2 else Certainty.FIRM


def _numbers(text: str, at: re.Match[str]) -> list[Quantity]:
    numeral, (start, end) = at["value"], at.span()
    if (
        len(numeral) > 1
        and numeral[-1] in "两兩"
        and numeral[-2] != "一"
        or text[start : end + 1] == "一两重"
    ):
        numeral, end = numeral[:-1], end - 1  # the weight
    elif numeral == "一两" and not (_CLASSIFIER.match(text, end) or units.chinese_at(text, end)[0]):
        numeral, end = "一", end - 1
    shares = _DISCOUNT.match(text, end) and len(numeral) == 2
    choices = [numeral] if shares else zh_numerals.alternatives(numeral)
    found: list[Quantity] = []
    for choice in choices:
        number = replace(digits.number(text, value(choice), start, end), scale=zh_numerals.scale_of(choice))
        if text.endswith(("第", "第 "), 0, start):
            read = [replace(number, unit=q.ORDINAL)]
        elif number.unit is q.VERSION:
            read = [number]
        else:
            read = _dated(text, number) or _share(text, number) or [_measured(text, number)]
        found += [each.at_most(_certainty(text, choice, each)) for each in read]
    if len(choices) > 1:
        return [each.at_most(Certainty.FIRM) for each in found]
    if re.fullmatch(f"[{D}]{{2,3}}", numeral):  # 五一 and 九一八 are dates
        found += [q.loose(value(part), start, end) for part in {numeral[0], numeral[1:]}]
    return found


def _half(text: str, start: int) -> Quantity:
    number = Quantity(_HALF, start, start + 1, numeral=(start, start + 1))
    found, end = units.chinese_at(text, start + 1)
    if found:
        return replace(number, end=end).in_units(found).at_most(Certainty.FIRM)
    counted = (
        text.endswith("一", 0, start) or _CLASSIFIER.match(text, end) or text.startswith(("价", "数"), end)
    )
    return kinds.half(start, end, Certainty.ONE if counted else Certainty.LOOSE)


def _read(text: str, at: re.Match[str]) -> list[Quantity]:
    start, end = at.span()
    if at["weekday"]:
        day = kinds.weekday("一二三四五六日".index(at["weekday"].replace("天", "日")) + 1, start, end)
        return [day]
    if at["whole"]:
        return [kinds.fraction(value(at["share"]), value(at["whole"]), start, end)]
    if at["won"]:
        points = [int(value(at[side])) for side in ("won", "lost")]
        return [kinds.sequence(points, q.SCORE, "{}:{}".format(*points), start, end).at_most(Certainty.FIRM)]
    if at["hour"]:
        plain = _NUMERAL.search(text, start)
        return _time(text, at) or (_numbers(text, plain) if plain else [])
    if at[0][0] in "翻加":
        return [kinds.doubling(int(value(at["doubled"] or "1")), start, end)]
    if at["each"] is not None:
        found, end = units.chinese_at(text, end)
        return [Quantity(Fraction(1), start, end, certainty=Certainty.ONE).in_units(found)] if found else []
    if at["value"]:
        return _numbers(text, at)
    if at["half"]:
        return [_half(text, start)]
    if at["implied"]:
        return [q.loose(implied, start, end) for implied in zh_idioms.IMPLIED[at[0]]]
    return digits.formatted(at, *_period(text, start))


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
