"""Read the numbers of a Chinese text, in digits or in words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from xlsim_st.text import quantities as q
from xlsim_st.text.quantities import Certainty, Quantity

_DIGIT = {char: value for value, chars in enumerate(
    ("零〇", "一壹幺", "二两兩贰俩倆", "三叁仨", "四肆", "五伍", "六", "七柒", "八捌", "九玖")
) for char in chars}  # fmt: skip
_SMALL = {"十": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_LARGE = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_D, _SCALES = "".join(_DIGIT), "".join(_SMALL | _LARGE)

_IDIOMS = """
十分(?![钟鐘之])(?<![点點时時差了得]十分)(?<![一二三四五六七八九]十分) 十足 十字 十全十美 十万火急 万一 萬一
万分(?!之) (?<![0-9一二两三四五六七八九十几数])千万(?=[不别要记注小]) 万岁 万物 万能 万圣 万事 万众 万维
万无一失 千方百计 千里迢迢 千家万户 成千上万 千变万化 千辛万苦 千言万语 百姓 百货 百科 百合 百般
百分[比点號号率] 一心一意 三心二意 一举两得 一石二鸟 一清二楚 一干二净 数一数二 独一无二 一五一十
三番[五两]次 三言两语 接二连三 再三 三明治 三角 三文鱼 四面八方 四处 四周(?![前后内]) 四季 四肢 四川
五颜六色 五花八门 五湖四海 五官 五金 五角大楼 七上八下 七嘴八舌 乱七八糟 胡说八道 八卦 九牛一毛 十有八九
二手 二氧 二维 二极 零[件食钱售下部] 两[边侧岸者手眼旁面端性极难] 半[岛导径途球夜身决]
一[些样樣起直定切般旦边邊致再向共律带系下点點会會](?![0-9半钟]) [统唯同单专之每另某任这那哪]一(?![十百千万])
一[个個]?人(?=[住去在]) 一天到晚 有一天 一年[一四][度季] 第[一二]次世界 第三方 一模一样 [队退入]伍 放肆 大肆
"""
_IDIOM = re.compile("|".join(_IDIOMS.split()))
_CLASSIFIER = re.compile(
    r"\s?[多余餘]?[个個名位人本只隻条條张張件块塊层層楼樓家辆輛种種场場杯份号號日页頁届屆项項座部封句台支枚棵头頭匹双雙套间間所"
    "门門片粒颗顆瓶碗袋箱包盒艘架篇首幅道节節轮輪局级級度路站户口把根款批组組列排章集期班床桌勺滴针剂盏栋株朵段笔顿票球分夜晚步处国声]"
    "|\\s?[美欧英港日][元镑币]|年[级級]|世[纪紀]|居室|胞胎|比[零一二三四五六七八九十]"
)
_PLAIN = rf"[0-9]{{1,2}}|[{_D}十]{{1,3}}"
# 千米 and 千克 are units, so they lend the number no thousand.
_VALUE = (
    rf"(?:(?:{q.DIGITS})(?:\s?多?(?!千[米克瓦卡])[{_SCALES}]{{1,3}}(?:\s?[0-9]{{1,4}}(?![0-9.]))?){{0,3}}"
    rf"|(?:(?!(?<=[{_D}十])千[米克瓦卡])[{_D}{_SCALES}]|(?<=[十百千])[多余](?=[万亿])){{1,24}}"
    rf"(?:[点點][{_D}]{{1,9}}(?![{_D}十分刻])[万亿萬億]?)?)"
)
_TOKEN = re.compile(
    rf"(?<![每{_D}0-9])(?:星期|[礼禮]拜|[周週])(?P<weekday>[一二三四五六日天])(?![次天个])"
    r"|(?<![0-9:])(?P<hh>[0-9]{1,2})[:：](?P<mm>[0-5][0-9])(?![0-9])"
    rf"|(?P<bottom>{_VALUE})\s?(?:分之|/(?=[0-9]{{1,3}}(?![0-9/]))(?<![0-9]{{4}}/))\s?(?P<top>{_VALUE})"
    rf"|(?P<hour>{_PLAIN})\s?(?:[点點](?![点點儿兒]|[{_D}]{{1,9}}(?![{_D}十分刻]))[钟鐘]?|[时時](?=\s?[0-9{_D}十]{{1,3}}\s?分))"
    rf"\s?(?P<minute>半|[一三]刻|(?:{_PLAIN})(?![0-9]))?"
    rf"|(?P<value>{_VALUE})|(?P<half>半)|(?P<hint>[首双雙初头頭元]|翻倍|翻番|翻了?一番)"
)
_HINTS = {"双": 2, "雙": 2, "翻倍": 2, "翻番": 2, "翻一番": 2, "翻了一番": 2}
_RANGE = re.compile(rf"\s?[-–—~～至到或、]\s?(?:{q.DIGITS}|[{_D}十]{{1,3}})\s?([百千万萬亿億]{{1,2}})")


def _value(text: str) -> Fraction:
    if re.fullmatch(f"[{_D}]+", text):
        return Fraction(int("".join(str(_DIGIT[char]) for char in text)))
    text = re.sub(
        f"([{_D}]?)[点點]([{_D}]+)",
        lambda at: f"{_DIGIT.get(at[1], 0)}." + "".join(str(_DIGIT[char]) for char in at[2]),
        text,
    )
    total, section, digit, scale, largest = Fraction(0), Fraction(0), Fraction(0), 1, 0
    for token in re.findall(f"{q.DIGITS}|[{_D}{_SCALES}]", text):
        if token in _SMALL:
            scale = _SMALL[token]
            section, digit = section + (digit or 1) * scale, Fraction(0)
        elif token in _LARGE:
            scale, section = _LARGE[token], section + digit
            total = ((total + section) or 1) * Fraction(scale) if scale > largest else total + section * scale
            section, digit, largest = Fraction(0), Fraction(0), max(scale, largest)
        else:
            digit = Fraction(_DIGIT[token]) if token in _DIGIT else q.digit_value(token)
            scale = scale if digit else 1
    # In 三万五 and 两百五 the last digit counts the next place down.
    return total + section + digit * (scale // 10 if scale > 10 and digit < 10 and digit % 1 == 0 else 1)


def _alternatives(words: str) -> list[str]:
    """Split 三四十, "thirty or forty", into its two numbers."""
    pair = re.fullmatch(f"([^{_D}]*|.*[{_SCALES}])([{_D}])([{_D}])([{_SCALES}]*)", words)
    if pair and _DIGIT[pair[2]] and _DIGIT[pair[3]] - _DIGIT[pair[2]] in (1, 2):
        return [pair[1] + digit + pair[4] for digit in (pair[2], pair[3])]
    return [words]


def _read_value(text: str, at: re.Match[str], words: str) -> Iterator[Quantity]:
    value, start, end = _value(words), at.start(), at.end()
    before, after = text[max(0, start - 4) : start].rstrip(), text[end : end + 6].lstrip()
    unit, unit_end = q.unit_at(q.ZH_UNIT, text, end + after.startswith(("个半", "個半")) * 2)
    if after.startswith(("个半", "個半")):
        value += Fraction(1, 2)
        unit = unit or q.unit_at(q.ZH_UNIT, "个" + after[2:], 0)[0]
    elif unit and text.startswith("半", unit_end):
        value += Fraction(1, 2)
    also: list[Fraction] = []
    if before.endswith("第"):
        unit = q.ORDINAL
    elif after.startswith("月") and value <= 12:
        unit = q.MONTH
    elif after.startswith("折") and 0 < value < 100:
        paid = value * 10 if value < 10 else value
        value, also, unit = 100 - paid, [paid, value], q.PERCENT
    elif re.match("成(?![员为功立本绩长])", after) and value <= 10:
        value, also, unit = value * 10, [value], q.PERCENT
    elif after.startswith("刻") and value in (1, 3):
        value, unit = value * 15, q.NAMED["min"]
    elif after.startswith("打") and value < 10:
        also = [value * 12]
    elif unit and unit.dimension == "multiple" and (value == 1 or re.search("[增加长高多出]了?$", before)):
        also = [value + 1]
    elif unit and unit.name == "years" and 1900 < value < 2100:
        also = [value % 100]
    elif after.startswith(("时", "時")) and 12 < value <= 24:
        also = [value - 12]
    elif after.startswith(("多", "余", "餘", "几", "幾")) and value < 100 and value % 10 == 0:
        also = [value + more for more in range(1, 10)]
    elif scale := _RANGE.match(text, end):
        also = [value * _value(scale[1])]
    if not unit and _CLASSIFIER.match(after):
        unit = q.COUNT
    if words[0].isascii():
        certainty = Certainty.FIRM
    elif words[0] in "百千万萬亿億" or re.search("[几幾]$|[数數]$", before) and words[0] == "十":
        certainty = Certainty.LOOSE
    elif value == 1:
        certainty = Certainty.FIRM if unit is q.MONTH else Certainty.ONE if unit else Certainty.LOOSE
    else:
        certainty = Certainty.FIRM if unit or value > 10 or "点" in words else Certainty.LOOSE
    quantity = Quantity(value, start, unit_end, certainty, unit, tuple(also))
    yield from q.decade(quantity) if after.startswith("年代") else [quantity]
    if re.fullmatch(q.DIGITS, words):
        yield from q.digit_groups(words, start)


def _read(text: str, at: re.Match[str]) -> Iterator[Quantity]:
    start, end = at.span()
    if at["weekday"]:
        yield q.weekday("一二三四五六日".index(at["weekday"].replace("天", "日")) + 1, start)
    elif at["hh"]:
        yield from q.clock(int(at["hh"]), int(at["mm"]), start, end)
    elif at["bottom"]:
        yield from q.fraction(_value(at["top"]), _value(at["bottom"]), start, end)
    elif at["hour"]:
        minute = at["minute"] or "0"
        minutes = {"半": 30, "一刻": 15, "三刻": 45}.get(minute) or int(_value(minute))
        for hour in _alternatives(at["hour"]):
            yield from q.clock(int(_value(hour)), minutes, start, end)
    elif at["value"]:
        for words in _alternatives(at["value"]):
            yield from _read_value(text, at, words)
    elif at["half"]:
        unit, end = q.unit_at(q.ZH_UNIT, text, end)
        counted = text.endswith("一", 0, start) or _CLASSIFIER.match(text, end)
        certainty = Certainty.FIRM if unit else Certainty.ONE if counted else Certainty.LOOSE
        yield Quantity(Fraction(1, 2), start, end, certainty, unit, () if unit else (Fraction(50),))
    else:
        yield q.loose(_HINTS.get(at["hint"], 1), start)


def read(text: str) -> list[Quantity]:
    """Return the numbers of `text`, which has been cleaned."""
    text = q.without_markup(text)
    in_idiom = {position for idiom in _IDIOM.finditer(text) for position in range(*idiom.span())}
    found: list[Quantity] = []
    for at in _TOKEN.finditer(text):
        if at["half"] and found and found[-1].end >= at.end():
            continue  # already counted, in 一个半小时
        idiom = at.start() in in_idiom and not _is_time(text, at)
        found += [replace(each, certainty=Certainty.LOOSE) if idiom else each for each in _read(text, at)]
    return q.with_sums(found)


def _is_time(text: str, at: re.Match[str]) -> bool:
    """一点 is "a little", except after a part of the day."""
    return bool(at["hour"] and (at["minute"] or text.endswith(("午", "凌晨", "夜里"), 0, at.start())))
