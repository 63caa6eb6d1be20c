"""Change one number, written in digits or in words, on one side of a pair or on both."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

from xlsim_st.text.quantities.ug_numerals import ONES, TENS

_ZH_DIGITS = " 一二三四五六七八九"


def _chinese(value: int) -> str:
    tens, ones = divmod(value, 10)
    return ((_ZH_DIGITS[tens] if tens > 1 else "") + ("十" if tens else "") + _ZH_DIGITS[ones]).strip()


def _uyghur(value: int, ordinal: bool = False) -> str:
    words = f"{TENS[value // 10]} {ONES[value % 10] if value % 10 else ''}".strip()
    return words.rstrip("ىە") + "ىنچى" if ordinal else words


_ZH_VALUES = {"两": 2, "兩": 2} | {_chinese(value): value for value in range(1, 100)}
_UG_VALUES = {_uyghur(value, ordinal): value for value in range(1, 100) for ordinal in (False, True)}
# Not part of a name, a placeholder, a time, a range or an escape.
_DIGITS = r"(?<![A-Za-z\d.,:/\\$^{#_~–])(?<![A-Za-z\d]-)(?<!%(?=\d+[$a-z]))[1-9][0-9]{0,5}(?:\.[0-9]{1,2})?"
_DIGITS += r"(?![A-Za-z\d$}~–]|[.,:/-]\d)"
_ZH_NUMERALS = "零一二两兩三四五六七八九十百千万萬亿几幾"
_ZH_NUMBER = re.compile(
    rf"{_DIGITS}|(?<![{_ZH_NUMERALS}期周週拜])[一二两兩三四五六七八九十]{{1,3}}"
    "(?=[个個年天次名位人岁歲本只条條张張件块塊元点點层楼家辆种種场杯份周号米倍页届项座部封句秒]|分[钟鐘]|小[时時]|公[里斤])"
)
_UG_WORD = "|".join(sorted(_UG_VALUES, key=lambda words: -len(words)))
_UG_NUMBER = re.compile(rf"{_DIGITS}|(?<![\w-])(?:{_UG_WORD})(?![\w-])")
# The spelling of a detached case suffix depends on how the number sounds.
_UG_CASE = re.compile(r"%? ?-?(?:[دت](?:ىن|ا|ە|ىكى)|[غق]ا|[گك]ە|[غقگك]ىچە)\b")


@dataclass(frozen=True)
class _Number:
    at: re.Match[str]
    value: float

    @property
    def in_words(self) -> bool:
        return not self.at[0][0].isdigit()

    def put(self, new: str) -> str:
        return self.at.string[: self.at.start()] + new + self.at.string[self.at.end() :]


def _numbers(text: str, pattern: re.Pattern[str], words: dict[str, int]) -> dict[float, _Number]:
    """The numbers whose value stands only once, so that there is no doubt which one to pair."""
    found = [
        _Number(at, float(at[0]) if at[0][0].isdigit() else words.get(at[0], 0))
        for at in pattern.finditer(text)
    ]
    values = [number.value for number in found]
    return {number.value: number for number in found if number.value and values.count(number.value) == 1}


def _uyghur_numbers(ug: str) -> dict[float, _Number]:
    numbers = _numbers(ug, _UG_NUMBER, _UG_VALUES)
    return {
        value: number
        for value, number in numbers.items()
        if number.at[0] != "بىر" and not _UG_CASE.match(ug, number.at.end())
    }


def _another(number: _Number, rng: random.Random) -> str:
    """A value of the same size and shape, so that a month stays a month and a year a year."""
    value = number.value
    if "." in number.at[0]:
        whole, fraction = number.at[0].split(".")
        steps = [step for step in (-3, -2, -1, 1, 2, 3) if int(whole) + step > 0]
        return f"{int(whole) + rng.choice(steps)}.{fraction}"
    step = 1 if 1000 < value < 2100 else 10 ** (len(str(int(value))) - len(str(int(value)).rstrip("0")))
    if value <= 31:
        step = 1
    low, high = next(
        (low, high) for low, high in ((2, 12), (13, 24), (21, 30), (20, 99), (20, 10**7)) if value <= high
    )
    nearby = [int(value) + step * distance for distance in range(-6, 7) if distance]
    return str(rng.choice([other for other in nearby if low <= other <= high]))


def _put_uyghur(number: _Number, new: str) -> str:
    return number.put(_uyghur(int(new), number.at[0].endswith("نچى")) if number.in_words else new)


def _put_chinese(number: _Number, new: str) -> str:
    if not number.in_words:
        return number.put(new)
    text, start, end = number.at.string, number.at.start(), number.at.end()
    counted = new == "2" and not text.endswith("第", 0, start) and text[end] not in "号楼"
    return number.put("两" if counted else _chinese(int(new)))


def change_both(zh: str, ug: str, rng: random.Random) -> Iterator[tuple[str, str]]:
    """Yield the pair with one number changed, where that number stands once on each side."""
    chinese, uyghur = _numbers(zh, _ZH_NUMBER, _ZH_VALUES), _uyghur_numbers(ug)
    for value, number in chinese.items():
        if value in uyghur and ("." in number.at[0]) == ("." in uyghur[value].at[0]):
            new = _another(uyghur[value], rng)
            if float(new) not in chinese:
                yield _put_chinese(number, new), _put_uyghur(uyghur[value], new)


def change_uyghur(ug: str, rng: random.Random) -> Iterator[str]:
    """Yield the sentence with one number changed."""
    for number in _uyghur_numbers(ug).values():
        yield _put_uyghur(number, _another(number, rng))
