"""The value of a Chinese numeral: everyday, capital or traditional, alone or mixed with digits."""

import re
from fractions import Fraction

from xlsim_st.text.quantities.digits import DIGITS, value_of

_ONES = ("零〇○", "一壹幺", "二两兩贰貳俩倆", "三叁參叄仨", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖")
_DIGIT = {char: value for value, chars in enumerate(_ONES) for char in chars}
_SMALL = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_LARGE = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_TENS = str.maketrans({"廿": "二十", "卅": "三十", "卌": "四十"})

D, SCALES = "".join(_DIGIT), "".join(_SMALL | _LARGE)
# 千米 and 千克 are units, so they lend the number no thousand.
_SCALE = rf"(?:(?!千(?:[米克瓦卡焦伏赫]|字节)|百帕|百分[之点點比])[{SCALES}])"
_LEADING = rf"(?:[{D}廿卅卌]|(?<![{D}十])[{SCALES}]|{_SCALE}|(?<=[十百千])[多余几](?=[万亿]))"
NUMERAL = (
    rf"(?:(?:{DIGITS})(?:\s?[多余]?{_SCALE}{{1,3}}(?:零?(?:[0-9]{{1,4}}(?![0-9.])|[{D}](?=[{SCALES}])))?){{0,4}}"
    rf"|{_LEADING}{{1,30}}(?:[点點][{D}]{{1,9}}(?![{D}十刻])[万亿萬億]{{0,2}})?)"
)


def _spelt_out(digits: str) -> str:
    return "".join(str(_DIGIT[char]) for char in digits)


def value(numeral: str) -> Fraction:
    """
    >>> [int(value(each)) for each in ("两万五", "3万零50", "1.2亿", "叁拾伍万", "廿八", "二〇二五")]
    [25000, 30050, 120000000, 350000, 28, 2025]
    """
    numeral = numeral.translate(_TENS)
    if re.fullmatch(f"[{D}]+", numeral):
        return Fraction(_spelt_out(numeral))
    if point := re.fullmatch(f"(.+)[点點]([{D}]+)(.*)", numeral):
        return (value(point[1]) + Fraction("0." + _spelt_out(point[2]))) * scale_of(point[3])
    total, section, digit, scale, largest = Fraction(0), Fraction(0), Fraction(0), 1, 0
    for token in re.findall(f"{DIGITS}|[{D}{SCALES}]", numeral):
        if token in _SMALL:
            scale = _SMALL[token]
            section, digit = section + (digit or 1) * scale, Fraction(0)
        elif token in _LARGE:
            scale, section = _LARGE[token], section + digit
            total = ((total + section) or 1) * Fraction(scale) if scale > largest else total + section * scale
            section, digit, largest = Fraction(0), Fraction(0), max(scale, largest)
        else:
            digit = Fraction(_DIGIT[token]) if token in _DIGIT else value_of(token)
            scale = scale if digit else 1
    # In 三万五 and 两百五 the last digit counts the next place down.
    return total + section + digit * (scale // 10 if scale > 10 and digit < 10 and digit % 1 == 0 else 1)


def scale_of(numeral: str) -> int:
    """What the scale words at its end multiply by."""
    scale = 1
    for char in numeral[len(numeral.rstrip(SCALES)) :]:
        scale *= (_SMALL | _LARGE)[char]
    return scale


def alternatives(numeral: str) -> list[str]:
    """Split "thirty or forty" into its two numbers.

    >>> alternatives("三四十"), alternatives("十五六"), alternatives("一九")
    (['三十', '四十'], ['十五', '十六'], ['一九'])
    """
    pair = re.fullmatch(f"(|.*[{SCALES}])([{D}])([{D}])([{SCALES}]*)", numeral)
    if pair and _DIGIT[pair[2]] and (_DIGIT[pair[3]] - _DIGIT[pair[2]] == 1 or pair[2] + pair[3] == "三五"):
        return [pair[1] + digit + pair[4] for digit in (pair[2], pair[3])]
    return [numeral]
