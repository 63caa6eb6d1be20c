"""Uyghur times of day and dates."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

from xlsim_st.text.quantities import digits, kinds, units
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.ug_numerals import Number, number_at
from xlsim_st.text.quantities.words import UyghurNames, words

_PERIODS: dict[kinds.Period, str] = {
    "morning": r"چۈشتىن (?:بۇرۇن|ئىلگىرى|ئاۋۋال)|ئەت[ىې]گەن|(?:تاڭ )?سەھەر|تاڭ|چ\.? ?ب",
    "afternoon": r"چۈشتىن ك[ېىە]يى?ن|كەچقۇرۇن|چ\.? ?ك",
    "noon": "چۈش",
    "night": "(?:يېرىم )?كېچ[ەى]|كەچ|ئاخش[اى]م|تۈن",
}
_NAMED = "|".join(f"(?P<{key}>{names})" for key, names in _PERIODS.items())
_LEAD = re.compile(
    rf"(?<!\w)(?:(?:{_NAMED})(?:ل[ىۈ][كق])?(?:[سقك]?ى)?(?:[دت][اە]|[دت]ىكى)?،? )?"
    r"(?P<hour>سائەت(?:نى)? ?(?:تەخمىنەن |دەل )?)?$"
)
_EARLIER = re.compile(
    rf"\b(?=چۈشتىن|ئەت|كەچ[قت]|ئاخش)(?:{_NAMED})\w{{0,4}}(?: (?!سائەت)[^\W0-9]{{1,15}}){{1,3}} $"
)
_HOUR_WORD = re.compile(r"سائەت $")
_PAST = re.compile(r"(?: مىنۇت)? (?:(ئۆت)|قال|كەم)\w{0,12}| مىنۇت\w{0,6}(?! ?\w{0,9} سېكۇن)")
_DOTTED = re.compile(r"([0-9]{1,2})\.([0-5][0-9])")
_DATE_WORD = re.compile(
    r"[-–‑_ ]{0,3}(?:(?P<decade>يىلل[اى]ر)|(?P<year>يىل)|(?P<century>ئەسى?ر)"
    r"|(?P<month>ئاي(?!ال|رى|لان|لى[نم]|رو)|ئېيى)|(?P<day>كۈن|چ[ېى]سل))\w{0,12}"
)
_BEFORE_MONTH = re.compile(r"(?:[0-9] ?[-–]|يىلى?|نچى) ?$")
_AFTER_NAME = re.compile(" ئ(?:ېيى|اي)|(?<=نىڭ) [0-9]")
_DASHES = re.compile("[-–‑_ ]{0,3}")
_AFTER_MONTH = re.compile(r"(?:ئاي|[رتلنس]|ماي)نىڭ $|-ئاي $")


@cache
def _calendar() -> UyghurNames[tuple[q.Unit, int]]:
    months = [(name, (q.MONTH, month)) for month, name in enumerate(words()["months"], 1)]
    days = [(name, (q.WEEKDAY, day)) for day, name in enumerate(words()["weekdays"], 1)]
    return UyghurNames([*months, *days, ("ئاۋگۇست", (q.MONTH, 8)), ("ئوكتەبىر", (q.MONTH, 10))])


def named_date(text: str, start: int) -> list[Quantity]:
    """A month or a weekday by its name."""
    meanings, end = _calendar().at(text, start)
    if not meanings:
        return []
    unit, number = meanings[0]
    if unit is q.WEEKDAY:
        return [kinds.weekday(number, start, end)]
    beside = _BEFORE_MONTH.search(text, max(0, start - 5), start) or _AFTER_NAME.match(text, end)
    alone = Certainty.LOOSE if number == 5 else Certainty.FIRM  # ماي is also oil
    return [Quantity(Fraction(number), start, end, q.MONTH, Certainty.EXACT if beside else alone)]


def lead(text: str, start: int) -> tuple[kinds.Period | None, bool, int]:
    """The part of the day before a number, whether "o'clock" is said, and where these start."""
    found = _LEAD.search(text, max(0, start - 40), start)
    if not found:
        return None, False, start
    period = next((key for key in _PERIODS if found[key]), None)
    reach = found.start()
    if period and (earlier := _HOUR_WORD.search(text, max(0, reach - 6), reach)):
        return period, True, earlier.start()
    if found["hour"] and not period and (named := _EARLIER.search(text, max(0, reach - 60), reach)):
        period = next(key for key in _PERIODS if named[key])
    return period, bool(found["hour"]), reach


def _minutes(text: str, hour: Number) -> tuple[Fraction, int]:
    """8 دىن 10 مىنۇت ئۆتكەندە is 8:10, and 8 گە 10 مىنۇت قالغاندا is 7:50."""
    said = number_at(text, hour.end + 1)
    minute, end = (said.value, said.end) if said else (Fraction(15), hour.end + len(" چارەك"))
    if not (said or text.startswith(" چارەك", hour.end)) or minute > 59:
        return Fraction(0), hour.end
    if past := _PAST.match(text, end):
        return -minute if re.search("قال|كەم", past[0]) else minute, past.end()
    return (minute, end) if said and not hour.suffix and minute >= 10 else (Fraction(0), hour.end)


def time_of_day(text: str, number: Number) -> list[Quantity]:
    period, announced, start = lead(text, number.start)
    after, end = digits.period_after(text, number.end)
    dotted = _DOTTED.fullmatch(text, number.start, number.stem_end)
    minute, said_end = _minutes(text, number)
    told = said_end > number.end and number.suffix and re.search("ئۆت|قال", text[number.end : said_end])
    located = period and (dotted or re.match("[دتغقگك]", number.suffix))
    if not (announced or after or located or told) or number.value >= 25:
        return []
    if not (number.suffix or after) and units.uyghur_at(text, number.end)[0]:
        return []
    minute = Fraction(dotted[2]) if dotted else minute + number.value % 1 * 60
    return [kinds.clock(int(number.value), minute, start, max(end, said_end), after or period)]


def dated(text: str, ordinal: Quantity) -> list[Quantity]:
    """An ordinal with the word that makes it a part of a date."""
    gap = dashes.end() if (dashes := _DASHES.match(text, ordinal.end)) else ordinal.end
    if any(month.unit is q.MONTH for month in named_date(text, gap)) and ordinal.value <= 31:
        return [replace(ordinal, unit=q.DAY)]
    in_month = _AFTER_MONTH.search(text, max(0, ordinal.start - 8), ordinal.start)
    if not (found := _DATE_WORD.match(text, ordinal.end)):
        return []
    whole = replace(ordinal, end=found.end())
    if found["decade"] and ordinal.value % 10 == 0:
        return kinds.decade(whole)
    if ordinal.value <= 12 and "يىللىق" in found[0]:
        return []  # a grade at school
    if found["decade"] or found["year"]:
        return [kinds.year(replace(whole, unit=units.named("duration-year")))]
    if found["century"]:
        return [kinds.century(whole, "يىلل" in text[whole.end : whole.end + 20])]
    if found["month"]:
        lasting = [units.named("duration-month")] if found["month"] == "ئېيى" else []
        return [whole.in_units([q.MONTH, *lasting])] if ordinal.value <= 12 else []
    return [whole.in_units([q.DAY] if in_month else [q.DAY, units.named("duration-day")])]
