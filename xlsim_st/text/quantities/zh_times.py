"""Chinese times of day and dates."""

import re
from dataclasses import replace

from xlsim_st.text.quantities import kinds, units
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.zh_numerals import D, alternatives, value

SMALL = r"(?:[0-9]{1,2}(?![0-9])|[零〇一二两兩三四五六七八九十廿]{1,3})"
WEEKDAY = r"(?:星期|[礼禮]拜|[周週])[一二三四五六日天](?![次天个十百]|小时)"
TIME = (
    rf"(?:差(?P<early>一刻|{SMALL})分?钟?)?(?P<hour>{SMALL})\s?(?P<mark>[点點][钟鐘整]?|[时時](?![间代期候速]))"
    rf"(?:\s?(?:(?P<to>差)|过)?(?P<minute>半|[一三]刻|{SMALL})(?P<minutes>\s?分)?)?"
)
_MINUTES = {"半": 30, "一刻": 15, "三刻": 45}
_PERIODS: dict[kinds.Period, str] = {
    "morning": "上午|早上|早晨|清晨|清早|凌晨|[今明]?(?<![最提])[早晨]",
    "noon": "中午|正午",
    "afternoon": "下午|午后|傍晚|黄昏",
    "night": "晚上|晚间|夜[里间晚裡]|[深半午]夜|[今明昨当]?(?<!最)[晚夜]",
}
_NAMED = "|".join(f"(?P<{key}>{names})" for key, names in _PERIODS.items())
_PERIOD = re.compile(f"(?:{_NAMED})[的约从在 :：]{{0,2}}$")
_EARLIER = re.compile(rf"(?=[上下中早晚凌傍][午上晨晚])(?:{_NAMED})[^\W0-9{D}十]{{0,8}}$")
_ITEMS = re.compile("建议|要求|意见|原因|理由|内容|看法|希望|声明|共识|体会|很")
_DATE_WORD = re.compile(r"\s?(年代|世[纪紀]|月份?|日(?![元圆圓币])|[号號])")


def period(text: str, start: int) -> tuple[kinds.Period | None, int]:
    """The part of the day that is named before `start`, and where its name starts."""
    found = _PERIOD.search(text, max(0, start - 4), start)
    named = found or _EARLIER.search(text, max(0, start - 10), start)
    return next((key for key in _PERIODS if named and named[key]), None), found.start() if found else start


def weekday(at: re.Match[str]) -> Quantity:
    return kinds.weekday("一二三四五六日".index(at[0][-1].replace("天", "日")) + 1, *at.span())


def time_of_day(text: str, at: re.Match[str]) -> list[Quantity]:
    """For a match of TIME. Nothing where its 点 is a decimal point or an item."""
    part, start = period(text, at.start())
    said = at["early"] or at["minute"] or "0"
    hours = [value(hour) for hour in alternatives(at["hour"])]
    minute = _MINUTES.get(said) or value(said)
    little = at["hour"] in "一两" and not (at["minute"] or text.startswith(("到", "至"), at.end()))
    if little and at.start() - start == 1:
        return []  # 晚一点 is "a little later"
    # A time has 零 before a single minute: 九点五分 is 9.5 points.
    minutes = said in _MINUTES or "十" in said or (at["minutes"] and (said.isascii() or said[0] == "零"))
    sure = part or minutes or at["early"] or at["to"] or at["mark"][1:]
    if max(hours) > 24 or minute > 59 or (not sure and (not said.isascii() or text.endswith("第", 0, start))):
        return []
    minute *= -1 if at["early"] or at["to"] else 1
    times = [kinds.clock(int(hour), minute, start, at.end(), part) for hour in hours]
    doubtful = not sure and (little or _ITEMS.match(text, at.end()))
    return [time.at_most(Certainty.LOOSE) for time in times] if doubtful else times


def dated(text: str, number: Quantity) -> list[Quantity]:
    """A number with the word that makes it a part of a date."""
    if not (found := _DATE_WORD.match(text, number.end)):
        return []
    word, start, number = found[1], number.start, replace(number, end=found.end())
    if word == "年代":
        return kinds.decade(number)
    if word[0] == "世":
        return [kinds.century(number, "年代" in text[number.end : number.end + 8])]
    if word[0] == "月":
        lasting = text.startswith(("内", "后", "龄"), number.end) or "近" in text[max(0, start - 2) : start]
        meanings = [q.MONTH, units.named("duration-month")] if lasting else [q.MONTH]
        return [number.in_units(meanings)] if number.value <= 12 else []
    if text.endswith(("月", "月 ", "月初"), 0, start) and number.value <= 31:
        return [replace(number, unit=q.DAY)]
    return [number.in_units([units.named("duration-day"), q.DAY])] if word == "日" else []
