"""What both languages write in digits: numbers, dates, times, versions, scores and fractions."""

import re
import unicodedata
from fractions import Fraction

from xlsim_st.text.quantities import kinds
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.units import named

_GLYPHS = "½¼¾⅓⅔⅛"
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN = re.compile("(?<![A-Za-z0-9])(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?![A-Za-z0-9])")
# Every run is bounded, so that no input costs more than linear time.
DIGITS = (
    r"[1-9][0-9]{0,2}(?:[,،，٬\u00a0\u2009\u202f ][0-9]{3}(?![0-9])){1,5}(?:[.٫][0-9]{1,9})?"
    rf"|[0-9]{{1,18}}[.٫．][0-9]{{1,18}}|(?<![0-9][,،])[0-9]{{1,6}}[,،][0-9]{{1,2}}(?![0-9]|[,،][0-9])"
    rf"|[0-9]{{0,3}}[{_GLYPHS}]|[0-9]{{1,30}}"
)
FORMATS = (
    r"(?<![0-9])(?P<year>[12][0-9]{3})(?P<by>[-/.])(?P<month>1[0-2]|0?[1-9])(?P=by)"
    r"(?P<day>3[01]|[12][0-9]|0?[1-9])(?![0-9]|\.[0-9])"
    r"|(?<![0-9])(?P<either>[0-3]?[0-9](?P<sep>[-/.])[0-3]?[0-9](?P=sep)[12][0-9]{3})(?![0-9]|\.[0-9])"
    r"|(?P<version>[0-9]{1,8}(?:\.[0-9]{1,8}){2,5})"
    r"|(?P<hh>[01]?[0-9]|2[0-4]) ?[:：] ?(?P<mm>[0-5][0-9])(?:[:：](?P<ss>[0-5][0-9]))?(?![0-9])"
    r"|(?P<score>[0-9]{1,3}[:：∶][0-9]{1,3})(?![0-9]|[.,][0-9])"
    r"|(?<![0-9]/)(?P<top>[0-9]{1,3})[/⁄](?P<bottom>[0-9]{1,4})(?![0-9/]|\.[0-9])"
)
_AM_PM = re.compile(r" ?(?:(a\.?m\b\.?|چ\.? ?ب\b)|p\.?m\b\.?|چ\.? ?ك\b)", re.IGNORECASE)
_VERSION_BEFORE = re.compile(r"(?:\b[vV]|(?<![A-Za-z])[vV]|版本号?[为是:：]?|نەشرى?:?) ?$")
_VERSION_AFTER = re.compile(" ?-?(?:版|نەشر)")


def value_of(digits: str) -> Fraction:
    """
    >>> [float(value_of(digits)) for digits in ("1,250.50", "3,5", "1½")]
    [1250.5, 3.5, 1.5]
    """
    if digits[-1] in _GLYPHS:
        return int(digits[:-1] or 0) + Fraction(unicodedata.numeric(digits[-1])).limit_denominator(10)
    return Fraction(re.sub("[^0-9.]", "", re.sub("[٫．]|[,،](?=[0-9]{1,2}$)", ".", digits)))


def number(text: str, value: Fraction, start: int, end: int) -> Quantity:
    """A bare number. "100,200" may be a list of two, and version 3.10 is not 3.1."""
    typed = text[start:end]
    if re.fullmatch(r"[0-9]{1,8}\.[0-9]{1,8}", typed) and (
        _VERSION_BEFORE.search(text, max(0, start - 8), start) or _VERSION_AFTER.match(text, end)
    ):
        return kinds.sequence(_numbers(typed), q.VERSION, typed, start, end).or_else(value, unit=q.FACE)
    groups = _numbers(typed) if re.fullmatch(r"[0-9]+(?:[\W][0-9]+)+", typed) else []
    listed = len(groups) > 1 and not re.search("[.٫．]", typed)
    parts = tuple(Quantity(Fraction(group), start, end) for group in groups if listed)
    return Quantity(value, start, end, parts=parts, numeral=(start, end))


def _numbers(typed: str) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]+", typed)]


def period_after(text: str, end: int) -> tuple[kinds.Period | None, int]:
    found = _AM_PM.match(text, end)
    return ("morning" if found[1] else "afternoon", found.end()) if found else (None, end)


def _date(at: re.Match[str]) -> list[Quantity]:
    units = {"year": named("duration-year"), "month": q.MONTH, "day": q.DAY}
    return [kinds.year(Quantity(Fraction(at[key]), *at.span(key), unit)) for key, unit in units.items()]


def _date_with_year_last(at: re.Match[str]) -> list[Quantity]:
    """With dots the day comes first; with slashes or dashes either may."""
    each = re.compile("[0-9]+").finditer(at.string, *at.span())
    first, second, year = (Quantity(Fraction(part[0]), *part.span()) for part in each)
    if at["sep"] == "." and second.value <= 12:
        first, second = first.in_units([q.DAY]), second.in_units([q.MONTH])
    return [first, second, year]


def _clock(at: re.Match[str], period: kinds.Period | None, start: int) -> Quantity:
    after, end = period_after(at.string, at.end())
    if at["hh"].startswith("0"):
        period = period or "morning"
    minute = int(at["mm"]) + Fraction(int(at["ss"] or 0), 60)
    return kinds.clock(int(at["hh"]), minute, start, end, after or period)


def formatted(at: re.Match[str], period: kinds.Period | None, period_start: int) -> list[Quantity]:
    """The quantities of a match of FORMATS, given the part of the day that is named before it."""
    start, end = at.span()
    if at["year"]:
        return _date(at)
    if at["either"]:
        return _date_with_year_last(at)
    if at["hh"]:
        return [_clock(at, period, period_start)]
    if at["top"]:
        return [kinds.fraction(Fraction(at["top"]), Fraction(at["bottom"]), start, end)]
    found = kinds.sequence(_numbers(at[0]), q.VERSION if at["version"] else q.SCORE, at[0], start, end)
    if re.fullmatch(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+", at[0]):
        found = found.or_else(int(at[0].replace(".", "")), unit=q.BARE)
    return [found if at["version"] else found.at_most(Certainty.FIRM)]


def romans(text: str) -> list[Quantity]:
    """Up to XXXIX, as for centuries and kings. They may be mere letters, so none is ever missed.

    >>> [str(each) for each in romans("XIX, Louis XIV, XML")]
    ['19', '14']
    """
    return [
        q.loose(10 * len(at[1]) + _ROMAN_UNITS.index(at[2]), *at.span())
        for at in _ROMAN.finditer(text)
        if at[0]
    ]
