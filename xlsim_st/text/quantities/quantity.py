"""What the Chinese and the Uyghur readers yield, and when two of those say the same."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Context
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple, Self

from xlsim_st.finding import Span

# A conversion by a factor that is not whole gets rounded: four weeks are a month, and five miles 8 km.
_ROUNDING = Fraction(1, 12)


class Certainty(IntEnum):
    """How surely a translation has to repeat a number."""

    LOOSE = 0  # may answer a number on the other side, but is never missed: the 十 of 十分, "hundreds"
    ONE = 1  # 一 and بىر, which are articles as often as counts
    FIRM = 2  # may be left out, as the 两 of "both" often is, but not changed
    EXACT = 3


@dataclass(frozen=True, eq=False)
class Unit:
    dimension: str
    size: Fraction = Fraction(1)
    name: str = ""  # in messages
    zh: str = ""  # how each language writes it after a number
    ug: str = ""
    zero: int = 0
    country: str = ""  # tells one dollar from another

    def converts_to(self, other: Self) -> bool:
        countries = {self.country, other.country} - {""}
        return self.dimension == other.dimension and len(countries) < 2


# These three say nothing of what is counted, so they agree with the same figure in any unit.
BARE, COUNT, ORDINAL = PLAIN = Unit("bare"), Unit("count"), Unit("ordinal")
# A second reading that only a plain number answers: the 3 of 15:00.
FACE = Unit("face")
CLOCK, DAY, MONTH, WEEKDAY = Unit("clock"), Unit("day"), Unit("month"), Unit("weekday")
DECADE, CENTURY = Unit("decade"), Unit("century")
CODE, VERSION, SCORE, FRACTION = Unit("code"), Unit("version"), Unit("score"), Unit("ratio")
# Of the full price, in percent: 80 for 八折.
PAID = Unit("paid")


class Reading(NamedTuple):
    value: Fraction
    unit: Unit

    def agrees(self, other: "Reading") -> bool:
        (a, first), (b, second) = self, other
        if first in PLAIN or second in PLAIN:
            return a == b and WEEKDAY not in (first, second)
        if first is FACE or not first.converts_to(second):
            return False
        if first.size == second.size:
            return a == b
        a, b = (a - first.zero) * first.size, (b - second.zero) * second.size
        factor = max(first.size, second.size) / min(first.size, second.size)
        return abs(a - b) <= (factor.denominator > 1) * _ROUNDING * max(abs(a), abs(b))


@dataclass(frozen=True)
class Quantity:
    """A number with its unit, at `start` to `end` of a text."""

    value: Fraction
    start: int
    end: int
    unit: Unit = BARE
    certainty: Certainty = Certainty.EXACT
    also: tuple[Reading, ...] = ()  # what else it may mean, or a translator may write for it
    parts: tuple["Quantity", ...] = ()  # the separate numbers that the other side may give instead
    label: str = ""  # how to show it, where its value would not do
    numeral: Span | None = None  # the number without its unit, where that alone says the value
    vague: bool = False  # "hundreds", which says only an order of magnitude
    scale: int = 1  # of its last word, which the start of a range shares: 3至5万

    def __str__(self) -> str:
        return self.label or in_digits(self.value)

    @property
    def readings(self) -> tuple[Reading, ...]:
        return Reading(self.value, self.unit), *self.also

    def agrees(self, other: "Quantity") -> bool:
        if any(mine.agrees(other.readings[0]) for mine in self.readings):
            return True
        # Two things that each round to a percentage, or imply one, are not equal for that.
        own = self.readings[:1] + tuple(each for each in self.also if each.unit.dimension != "ratio")
        return any(mine.agrees(theirs) for mine in own for theirs in other.also)

    def is_like(self, other: "Quantity") -> bool:
        """Whether both measure the same kind of thing."""
        return self.unit not in PLAIN and self.unit.dimension == other.unit.dimension

    def or_else(self, *values: Fraction | int, unit: Unit | None = None) -> Self:
        more = (Reading(Fraction(value), unit or self.unit) for value in values)
        return replace(self, also=(*self.also, *more))

    def in_units(self, units: Sequence[Unit]) -> Self:
        """With each meaning of its unit's name."""
        if not units:
            return self
        return replace(self, unit=units[0], also=tuple(Reading(self.value, unit) for unit in units[1:]))

    def at_most(self, certainty: Certainty) -> Self:
        return replace(self, certainty=min(self.certainty, certainty))


def roughly(quantity: Quantity) -> Quantity:
    return replace(quantity, certainty=Certainty.ONE, vague=True)


def loose(value: Fraction | int, start: int, end: int, unit: Unit = BARE) -> Quantity:
    return Quantity(Fraction(value), start, end, unit, Certainty.LOOSE)


def are_joined(text: str, first: Quantity, second: Quantity, by: re.Pattern[str]) -> bool:
    return first.end <= second.start and bool(by.fullmatch(text, first.end, second.start))


def in_digits(value: Fraction) -> str:
    """
    >>> in_digits(Fraction(193, 5)), in_digits(Fraction(10**20)), in_digits(Fraction(1, 10**6))
    ('38.6', '100000000000000000000', '0.000001')
    """
    if value.denominator == 1:
        return str(value)
    return f"{Context(prec=15).divide(value.numerator, value.denominator):f}"
