"""A spreadsheet's numbers and dates, as Excel shows them on Chinese Windows."""

import re
from functools import lru_cache

from xlfmt import format_value

from xlsim_st.formats.table.rows import Typed

_DATE, _MONTH, _DAY = 'yyyy"年"m"月"d"日"', 'yyyy"年"m"月"', 'm"月"d"日"'
_MINUTE, _SECOND = 'h"时"mm"分"', 'h"时"mm"分"ss"秒"'
# The built-in formats that depend on the locale (ECMA-376 part 1, 18.8.30). A file gives only their numbers.
CHINESE_FORMATS = {
    5: '"¥"#,##0;"¥"-#,##0',
    6: '"¥"#,##0;[Red]"¥"-#,##0',
    7: '"¥"#,##0.00;"¥"-#,##0.00',
    8: '"¥"#,##0.00;[Red]"¥"-#,##0.00',
    14: "yyyy/m/d",
    22: "yyyy/m/d h:mm",
    30: "m-d-yy",
    31: _DATE,
    32: _MINUTE,
    33: _SECOND,
    42: '"¥"#,##0;"¥"-#,##0',
    44: '"¥"#,##0.00;"¥"-#,##0.00',
    **dict.fromkeys((27, 36, 50, 52, 57), _MONTH),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), _DAY),
    **dict.fromkeys((34, 55), f"上午/下午{_MINUTE}"),
    **dict.fromkeys((35, 56), f"上午/下午{_SECOND}"),
}
_SYSTEM = {"[$-f800]": _DATE, "[$-x-sysdate]": _DATE, "[$-f400]": "h:mm:ss", "[$-x-systime]": "h:mm:ss"}
_TOKEN = re.compile(r'"[^"]*"|\\.|\[[^]]*\]|上午/下午|G/通用格式|a{3,4}', re.IGNORECASE)
_STAND_INS = {"上午/下午": "AM/PM", "g/通用格式": "General", "aaaa": "dddd", "aaa": "ddd"}
_WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_WORDS = {"AM": "上午", "PM": "下午"}
_WORDS |= {day: f"星期{name}" for day, name in zip(_WEEK, "一二三四五六日", strict=True)}
_WORDS |= {day[:3]: name for day, name in zip(_WEEK, "一二三四五六日", strict=True)}
_WORD = re.compile("|".join(_WORDS))
_MAX_CODE = 255  # as in Excel


@lru_cache(maxsize=1024)
def _in_english(code: str) -> tuple[str, bool]:
    """A format in the tokens that xlfmt knows, and whether its words are to be Chinese."""
    code = next((own for mark, own in _SYSTEM.items() if code.lower().startswith(mark)), code)
    english = _TOKEN.sub(lambda token: _STAND_INS.get(token[0].lower(), token[0]), code)
    return english, english != code or "[$-804]" in code


def _is_date(code: str) -> bool:
    return bool(re.search("[dy]", _TOKEN.sub("", code).replace("General", ""), re.IGNORECASE))


@lru_cache(maxsize=4096, typed=True)
def shown(value: float, code: str, from_1904: bool = False) -> Typed:
    """The text of a number in a format. General keeps every digit, however narrow the column.

    >>> shown(45724, CHINESE_FORMATS[31]), shown(0.05, "0%"), shown(0.625, CHINESE_FORMATS[34])
    ('2025年3月8日', '5%', '下午3时00分')
    """
    text = str(value) if isinstance(value, int) else f"{value:.15g}"
    english, is_chinese = _in_english(code if len(code) <= _MAX_CODE else "General")
    if from_1904 and _is_date(english):
        value += 1462
    if english.lower() not in ("general", "@", ""):
        try:
            formatted = format_value(value, english).strip()
        except (ValueError, ArithmeticError):  # where Excel shows ####
            formatted = "#"
        if set(formatted) != {"#"}:
            text = _WORD.sub(lambda word: _WORDS[word[0]], formatted) if is_chinese else formatted
    return Typed.of(text, value, code)
