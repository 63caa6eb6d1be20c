"""Builds the quantities that are more than a value and a unit, the same way for both languages."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import Literal

from xlsim_st.finding import Message
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.quantity import Certainty, Quantity, in_digits
from xlsim_st.text.quantities.units import named

Period = Literal["morning", "noon", "afternoon", "night"]

_WEEKDAYS = (
    *(Message("Monday"), Message("Tuesday"), Message("Wednesday"), Message("Thursday")),
    *(Message("Friday"), Message("Saturday"), Message("Sunday")),
)
# The hours that are after noon, when said with each part of the day.
_AFTER_NOON = {"morning": (), "noon": (12, 1, 2, 3), "afternoon": range(1, 13), "night": range(5, 12)}
_HALF_DAY, _DAY = 12 * 60, 24 * 60


def _parts(values: Sequence[Fraction | int], start: int, end: int) -> tuple[Quantity, ...]:
    return tuple(Quantity(Fraction(value), start, end) for value in values)


def weekday(day: int, start: int, end: int) -> Quantity:
    return Quantity(Fraction(day), start, end, q.WEEKDAY, Certainty.FIRM, label=_WEEKDAYS[day - 1])


def clock(hour: int, minute: Fraction | int, start: int, end: int, period: Period | None = None) -> Quantity:
    """A time of day in minutes. Without a part of the day, 8:00 may be 20:00. `minute` may be negative.

    >>> print(clock(3, 0, 0, 4, "afternoon"), clock(8, -10, 0, 5))
    15:00 7:50
    """
    said = hour
    if period and hour <= 12 and not (period == "morning" and hour == 12):
        hour = hour % 12 + 12 * (hour in _AFTER_NOON[period])
    value = Fraction(hour * 60 + minute) % _DAY
    label = f"{value // 60}:{floor(value % 60):02}" + (f":{floor(value % 1 * 60):02}" if value % 1 else "")
    rest: list[Fraction | int] = [floor(abs(Fraction(minute))), Fraction(minute % 1 * 60)]
    parts = _parts([said, *(each for each in rest if each)], start, end)
    time = Quantity(value, start, end, q.CLOCK, parts=parts, label=label)
    if 0 < said <= 12 and (not period or (period, said) == ("morning", 12)):
        time = time.or_else((value + _HALF_DAY) % _DAY)
    if value % 30 == 0:
        time = time.or_else(value / 60, value / 60 % 12 or 12, unit=q.FACE)
    return time


def clock_after(first: Quantity, last: Quantity) -> Quantity:
    """The end of a stretch of time: in 下午2点到4点, it is in the afternoon too."""
    settled = not any(unit is q.CLOCK for _, unit in first.also)
    if not (settled and (last.value + _HALF_DAY, q.CLOCK) in last.also and last.value < first.value):
        return last
    if last.value + _HALF_DAY < first.value:
        return last  # past midnight
    return clock(int(last.value // 60), last.value % 60, last.start, last.end, "afternoon")


def fraction(top: Fraction, bottom: Fraction, start: int, end: int) -> Quantity:
    parts = _parts((top, bottom), start, end)
    if bottom in (100, 1000):
        unit = named("ratio-percent" if bottom == 100 else "ratio-permille")
        return Quantity(top, start, end, unit, parts=parts)
    value, label = top / (bottom or 1), f"{in_digits(top)}/{in_digits(bottom)}"
    share = Quantity(value, start, end, q.FRACTION, parts=parts, label=label)
    percent = value * 100
    return share.or_else(floor(percent), *(round(percent, n) for n in range(3)), unit=named("ratio-percent"))


def half(start: int, end: int, certainty: Certainty) -> Quantity:
    """Half of something that is not a unit, which may be a price."""
    share = Quantity(Fraction(1, 2), start, end, q.FRACTION, certainty)
    return share.or_else(Fraction(1, 2), unit=q.BARE).or_else(50, unit=q.PAID).or_else(50, 2, unit=q.FACE)


def sequence(numbers: Sequence[int], unit: q.Unit, label: str, start: int, end: int) -> Quantity:
    """Numbers whose order matters, as in a version or a score."""
    value = sum((Fraction(number, 10 ** (9 * place)) for place, number in enumerate(numbers)), Fraction(0))
    if unit is q.SCORE:
        value += Fraction(1, 10**18)  # 2:0 is not 2, though version 2.0 is
    return Quantity(value, start, end, unit, parts=_parts(numbers, start, end), label=label)


def decade(year: Quantity) -> list[Quantity]:
    """The 1980s are the 80s of the 20th century, and the 1800s may be the 19th."""
    short = replace(year, value=year.value % 100, unit=q.DECADE, also=(), label=str(year))
    short = short.or_else(year.value, unit=named("duration-year")).or_else(year.value, unit=q.FACE)
    if year.value < 1000:
        return [short.or_else(1900 + year.value, unit=named("duration-year"))]
    century = Quantity(Fraction(year.value // 100 + 1), year.start, year.end, q.CENTURY, Certainty.ONE)
    return [short if short.value else short.at_most(Certainty.ONE), century]


def century(number: Quantity, of_decade: bool) -> Quantity:
    """That of a decade may go without saying."""
    return replace(number, unit=q.CENTURY).at_most(Certainty.FIRM if of_decade else Certainty.EXACT)


def year(quantity: Quantity) -> Quantity:
    """A year may be written with two digits."""
    dated = quantity.unit is named("duration-year") and 1900 < quantity.value < 2100
    return quantity.or_else(quantity.value % 100) if dated else quantity


def multiple(quantity: Quantity, increase: bool) -> Quantity:
    """To grow by two times is to become three times as much, or to grow by 200%."""
    value = quantity.value
    if increase or value == 1:
        quantity = quantity.or_else(value + 1).or_else(value + 1, unit=q.FACE)
    return quantity.or_else(100 * value, 100 * (value - 1), unit=named("ratio-percent"))


def doubling(times: int, start: int, end: int) -> Quantity:
    """翻两番 is four times as much."""
    grown = Quantity(Fraction(2**times), start, end, named("multiple-times"), Certainty.FIRM)
    grown = grown.or_else(times, 2**times, unit=q.FACE)
    return grown.or_else(100 * (2**times - 1), unit=named("ratio-percent"))
