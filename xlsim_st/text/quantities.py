"""What the Chinese and the Uyghur number readers have in common: their result, units and digits."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from itertools import pairwise


class Certainty(IntEnum):
    """How surely a translation has to repeat a number."""

    LOOSE = 0  # may answer a number on the other side, but is never missed: the 十 of 十分, "hundreds"
    ONE = 1  # 一 and بىر, which are articles as often as counts
    FIRM = 2


@dataclass(frozen=True)
class Unit:
    """`size` is in the smallest common unit of `dimension`. Conversions of an `inexact` unit get rounded."""

    name: str
    dimension: str
    size: Fraction = Fraction(1)
    inexact: bool = False


@dataclass(frozen=True)
class Quantity:
    """A number in a text. `also` holds other values that a translator may write for it: 3 for 15 o'clock."""

    value: Fraction
    start: int
    end: int
    certainty: Certainty = Certainty.FIRM
    unit: Unit | None = None
    also: tuple[Fraction, ...] = ()
    label: str = ""

    def __str__(self) -> str:
        if self.label:
            return self.label
        return str(self.value) if self.value.denominator == 1 else f"{float(self.value):.15g}"


ORDINAL, COUNT, PERCENT = Unit("", "ordinal"), Unit("", "count"), Unit("", "percent")
HOUR, MINUTE, MONTH = Unit("", "hour of day"), Unit("", "minute of hour"), Unit("", "month of year")
WEEKDAY = Unit("", "weekday")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# Name, dimension, size, and the patterns that follow a number in Chinese and in Uyghur.
_UNITS = [
    ("s", "time", "1", "秒", "سېكۇنت|سېكۇند"),
    ("min", "time", "60", "分[钟鐘]", "مىنۇت"),
    ("h", "time", "3600", "[个個]?(?:小[时時]|[钟鐘][头頭])", "سائەت|سائىت"),
    ("days", "time", "86400", "天|[昼晝]夜", "كۈن|سوتكا"),
    ("weeks", "time", "604800", "[个個]?(?:星期|[礼禮]拜)|[周週](?![岁歲年])", "ھەپت[ەى]"),
    ("months", "time", "~2629800", "[个個]多?月", "ئاي(?!ال|لان|رى|لىن|رو)|ئېيى"),
    ("quarters", "time", "~7889400", "[个個]?季度", "پەسىل"),
    ("years", "time", "31557600", "[周週]?年(?![级級代])", "يىل(?!ان|تىز)"),
    ("centuries", "time", "3155760000", "[个個]世[纪紀]", "ئەسىر"),
    ("mm", "length", "1", "毫米|mm", "مىللىمېتى?ر|mm"),
    ("cm", "length", "10", "厘米|公分|cm", "سانت[ىې]م[ېى]?تى?ر|cm"),
    ("m", "length", "1000", "米|公尺", "مېتى?ر"),
    ("km", "length", "1000000", "公里|千米|km", "كىلومېتى?ر|km"),
    ("li", "length", "500000", "里(?=[路地])", r"لى\b"),
    ("in", "length", "~25.4", "英寸", "دى?يۇي?م|ئىنگلىز سۇڭ"),
    ("ft", "length", "~304.8", "英尺", "فوت |فۇت(?!بول)|ئىنگلىز چى"),
    ("miles", "length", "~1609344", "英里", "(?:ئىنگلىز )?مىل(?!ل|ي|ىي|اد)"),
    ("mg", "mass", "0.001", "毫克|mg", "مىللىگى?رام|mg"),
    ("g", "mass", "1", "克(?!拉)", "گى?رام"),
    ("jin", "mass", "500", "斤", "جىڭ"),
    ("kg", "mass", "1000", "公斤|千克|kg", "كىلوگى?رام|كىلو(?![مۋبگك])|kg"),
    ("t", "mass", "1000000", "[吨噸]", "تونن[اى]"),
    ("ml", "volume", "1", "毫升|ml", "مىللىلىتى?ر|ml"),
    ("l", "volume", "1000", "公?升", "لىتى?ر"),
    ("m²", "area", "1", "平方?米", "كى?ۋادرات مېتى?ر"),
    ("mu", "area", "~666.67", "[亩畝]", r"مو(?:\b|لۇق|دىن|غا)"),
    ("ha", "area", "10000", "公[顷頃]", "گېكتار"),
    ("km²", "area", "1000000", "平方(?:公里|千米)", "كى?ۋادرات كىلومېتى?ر"),
    ("yuan", "money", "1", "元|[块塊](?:[钱錢]|(?=[0-9一二三四五六七八九]))", "يۈەن|كوي"),
    ("jiao", "money", "0.1", "[角毛][钱錢]", "موچەن"),
    ("", "times", "1", "次|遍|趟", "قېتىم|رەت|مەرتەم"),
    ("", "multiple", "1", "倍", "ھەسس[ەى]"),
    ("", "age", "1", "周?[岁歲]", "ياش|يېش"),
    ("", "percent", "1", "[%％]|[个個]百分[点點]", "[%٪]|پىرسەنت"),
]
UNITS = [Unit(name, kind, Fraction(size.lstrip("~")), "~" in size) for name, kind, size, _, _ in _UNITS]
NAMED = {unit.name: unit for unit in UNITS}
ZH_UNIT = re.compile(r"\s?[多余餘]?\s?(?:" + "|".join(f"({row[3]})" for row in _UNITS) + ")")
UG_UNIT = re.compile(r"\s{0,2}(?:نەچچە )?(?:" + "|".join(f"({row[4]})" for row in _UNITS) + ")")

#: Runs are cut at 18 digits, so that no input costs more than linear time.
DIGITS = (
    r"(?:0[0-9]{3}|[0-9]{1,3})(?:[,،，٬\u00a0\u2009\u202f ][0-9]{3}(?![0-9])){1,5}(?:\.[0-9]{1,9})?"
    r"|(?<![0-9]\.)[0-9]{1,18}[.٫][0-9]{1,18}(?![0-9]|\.[0-9])|[0-9]{1,18}"
)
_MARKUP = re.compile(
    r"%[0-9]{1,3}\$[-+0-9.,]{0,6}[a-zA-Z]|%[-+0-9.]{1,6}l{0,2}[sdfxu](?![a-zA-Z])|%\(\w{1,40}\)[-+0-9.]{0,6}\w"
    r"|\{[\w:.!]{0,40}\}|\\u[0-9a-fA-F]{4}|&#?\w{1,8};|</?[a-zA-Z][^<>]{0,200}>|\$\(\w{1,40}\)"
)
_PARTS = {"½": ".5", "¼": ".25", "¾": ".75"}


def without_markup(text: str) -> str:
    """Blank out placeholders, tags and escapes, whose digits count nothing."""
    text = re.sub("(?<![0-9])(?=[½¼¾])", "0", _MARKUP.sub(" _ ", text))
    return re.sub("[½¼¾]", lambda part: _PARTS[part[0]], text)


def digit_value(digits: str) -> Fraction:
    return Fraction(re.sub("[^0-9.]", "", digits.replace("٫", ".")))


def digit_groups(digits: str, start: int) -> list[Quantity]:
    """The other reading of "100, 200" or "3 500": separate numbers, and no thousands."""
    groups = re.split("[^0-9.٫]", digits)
    return [loose(digit_value(group), start) for group in groups] if len(groups) > 1 else []


def unit_at(pattern: re.Pattern[str], text: str, position: int) -> tuple[Unit | None, int]:
    """The unit that starts at `position`, and where it ends."""
    found = pattern.match(text, position)
    return (UNITS[found.lastindex - 1], found.end()) if found and found.lastindex else (None, position)


def loose(value: Fraction | int, start: int, unit: Unit | None = None) -> Quantity:
    return Quantity(Fraction(value), start, start, Certainty.LOOSE, unit)


def weekday(day: int, start: int) -> Quantity:
    return Quantity(Fraction(day), start, start, unit=WEEKDAY, label=_WEEKDAYS[day - 1])


def clock(hour: int, minute: int | None, start: int, end: int) -> list[Quantity]:
    """A time as two numbers, since Uyghur says the minutes apart from the hour."""
    label = f"{hour}:{minute or 0:02}"
    other = (Fraction(hour - 12),) if hour > 12 else (Fraction(12),) if hour == 0 else ()
    certainty = Certainty.FIRM if minute else Certainty.ONE
    return [
        Quantity(Fraction(hour), start, end, unit=HOUR, also=other, label=label),
        Quantity(Fraction(minute or 0), start, end, certainty, MINUTE, label=label),
    ]


def fraction(top: Fraction, bottom: Fraction, start: int, end: int) -> list[Quantity]:
    """A fraction as its two numbers, since "3/4" and ئۈچتىن بىر may also be a date or a range."""
    if bottom == 100:
        return [Quantity(top, start, end, unit=PERCENT), loose(100, start)]
    parts = [Quantity(part, start, end, label=f"{top}/{bottom}") for part in (bottom, top)]
    shares = [top / bottom, Fraction(round(100 * top / bottom))] if bottom else []
    return parts + [loose(share, start) for share in shares]


def decade(year: Quantity) -> list[Quantity]:
    """The 1980s are also the 80s of the 20th century."""
    if year.value < 1000:
        return [year]
    century = year.value // 100 + 1
    short = year.value % 100 or Fraction(century)
    return [replace(year, unit=None, also=(short,)), loose(century, year.start)]


def with_sums(quantities: list[Quantity]) -> list[Quantity]:
    """Add the total of neighbours such as 1 hour 30 minutes, which the other side may give as one number."""
    sums = []
    for first, second in pairwise(quantities):
        large, small = first.unit, second.unit
        if large and second.start - first.end <= 2:
            if not small and (large is NAMED["m"] or large is NAMED["yuan"]) and second.value < 100:
                # Heights and prices leave the smaller unit unsaid: 一米七, 三块五.
                part = second.value / (10 if second.value < 10 else 100)
                sums.append(loose(first.value + part, first.start, large))
            elif small and large.dimension == small.dimension and large.size > small.size:
                sums.append(loose(first.value * large.size / small.size + second.value, first.start, small))
    return quantities + sums
