"""Read the numbers of a Uyghur text, in digits, in words or in both (2 مىليون 500 مىڭ)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from xlsim_st.text import quantities as q
from xlsim_st.text.quantities import Certainty, Quantity
from xlsim_st.text.spelling import LETTERS

ONES = ("نۆل", "بىر", "ئىككى", "ئۈچ", "تۆت", "بەش", "ئالتە", "يەتتە", "سەككىز", "توققۇز")
TENS = ("", "ئون", "يىگىرمە", "ئوتتۇز", "قىرىق", "ئەللىك", "ئاتمىش", "يەتمىش", "سەكسەن", "توقسان")
_SCALES = {"يۈز": 100, "مىڭ": 10**3, "تۈمەن": 10**4, "مىليون": 10**6, "مىليارد": 10**9, "تىرىليون": 10**12}
_MISSPELT = {"يىگرىمە": 20, "مىلىيون": 10**6, "مىللىيون": 10**6, "مىليارت": 10**9, "مىلىيارد": 10**9}
_HALF = Fraction(1, 2)
_VALUES: dict[str, Fraction | int] = {
    **{word: value for value, word in enumerate(ONES)},
    **{word: 10 * value for value, word in enumerate(TENS) if word},
    **_SCALES,
    **_MISSPELT,
    "تىرىللىيون": 10**12,
    "يېرىم": _HALF,
    "يېرەم": _HALF,
    "يۇز": 100,
}
_RAISED = {word[:-1] + "ى": value for word, value in _VALUES.items() if word.endswith("ە")}
_CASE = "نى|نىڭ|[دت](?:[اە]|ىن|ىكى|ەك)|[غق]ا|[گك]ە|[غقگك]ىچە|ل[ىۇۈ][قك]|چە"
_SUFFIX = (
    rf"ى?نچى\w{{0,12}}|(?:ى|سى|ى?لى?سى|ى?مىز|ى?ڭلار|ە?يلەن|ل[اە]ر|لى[غگ][اە]ن)?(?:{_CASE})?(?:ل[اە]|مۇ|دۇر)?"
)
_WORD = f"(?P<word>{'|'.join(_VALUES)}|(?:{'|'.join(_RAISED)})(?=[{LETTERS}]{{2}}))(?P<suffix>{_SUFFIX})"
_MONTHS = "يانۋار فېۋرال مارت ئاپرېل ماي ئىيۇن ئىيۇل ئاۋغۇست س[ېى]نتەبى?ر ئۆكتەبى?ر نويابى?ر د[ېى]كابى?ر"
_MONTH = re.compile("|".join(f"({month})" for month in _MONTHS.split()))
_DAYS = ("دۈشەنب", "سەيشەنب", "چارشەنب", "پەيشەنب", "جۈم", "شەنب", "يەكشەنب")
_HINTS = {"تۇنجى": (1,), "قوش": (2,), "جۈپ": (2,), "چارەك": (4, 1, 15, 25), "يەككە": (1,), "بىرەر": (1,)}
_TOKEN = re.compile(
    r"(?<![0-9:])(?P<hh>[0-9]{1,2})(?: ?: ?|(?<=سائەت [0-9])\.|(?<=سائەت [0-9]{2})\.)"
    r"(?P<mm>[0-5][0-9])(?![0-9])"
    r"|(?<![0-9/])(?P<top>[0-9]{1,3})/(?P<bottom>[0-9]{1,3})(?![0-9/])"
    rf"|(?P<digits>{q.DIGITS})|(?<![{LETTERS}])(?:(?!يۈز ب[ەې]ر){_WORD}"
    rf"|(?P<month>{_MONTHS.replace(' ', '|')})(?:ى)?(?:{_CASE})?"
    rf"|(?P<day>{'|'.join(_DAYS)})[ەى](?:سى)?(?:{_CASE})?"
    rf"|(?P<hint>{'|'.join(_HINTS)}))(?![{LETTERS}])"
)
_DECIMAL_COMMA = re.compile(r"(?<![0-9,])([0-9]{1,9}),([0-9]{1,2})(?![-0-9,])")
_NOT_A_COUNT = re.compile(
    r"[ -]{1,2}(?:ئاز|قىس[ىم]|نەچچ|قانچ|قەدەر|تەرەپ|خىل|ياق|بىر|مۇنچ|قاتار|نەرس|مەزگىل|دەم|مەھەل"
    "|ۋاقىت|يەر|تۈركۈم|ئوبدان|پۈتۈن|تۇتاش|يۈرۈش|كۈنى|كۈنلەر|ئامال|چاغ)"
)
_CLASSIFIER = re.compile(" (?:دانە|تال|نەپەر|پارچە|تۈپ|جۈپ|كىشىلىك|قۇتا|ئىستاكان|بوتۇلكا|چىنە|قوشۇق|قەۋەت)")


@dataclass
class _Number:
    """A number as it grows from left to right: `total` is closed by thousands, `group` is still open."""

    start: int
    end: int
    first: str
    total: Fraction = Fraction(0)
    group: Fraction = Fraction(0)
    room: Fraction | int = 10**15
    scale: int = 0
    suffix: str = ""

    def take(self, at: re.Match[str]) -> bool:
        """Add the next token, unless it starts another number, as بەش does after تۆت."""
        word = at["word"]
        value = (_VALUES | _RAISED)[word] if word else q.digit_value(at["digits"])
        fresh = at.start() == self.start
        if word and value == 100:
            if not (fresh or 0 < self.group < 10 or (not self.group and self.total)):
                return False
            self.group, self.room = (self.group or Fraction(1)) * 100, 100
        elif word and value > 100:
            if value > self.scale:
                self.total = (self.total + self.group or Fraction(1)) * value
            elif self.group and value < self.scale:
                self.total += self.group * value
            else:
                return False
            self.group, self.room, self.scale = Fraction(0), value, max(self.scale, int(value))
        elif fresh or (0 < value < self.room and (word or self.room >= 100)):
            self.group += value
            self.room = 0 if value % 1 else 10 if word and value >= 10 else 1
        else:
            return False
        self.end, self.suffix = at.end(), at["suffix"] or ""
        return True

    @property
    def value(self) -> Fraction:
        return self.total + self.group


def _certainty(text: str, number: _Number, has_unit: bool) -> Certainty:
    before = text[max(0, number.start - 8) : number.start]
    if number.first[0].isascii():
        return Certainty.FIRM
    alone = number.end - number.start == len(number.first + number.suffix)
    if re.search("لى[غگ]|ل[اە]ر|سى|مىز|ڭلار", number.suffix) and "نچى" not in number.suffix:
        return Certainty.LOOSE
    if _VALUES.get(number.first, 0) >= 100 and (
        before.endswith(("نەچچە ", "قانچە ")) or (alone and not has_unit)
    ):
        counts = (
            _VALUES[number.first] > 100 and not number.suffix and not before.endswith(("نەچچە ", "قانچە "))
        )
        return Certainty.ONE if counts else Certainty.LOOSE
    if number.value == 10 and before.endswith(("نەچچە ", "قانچە ")):
        return Certainty.LOOSE
    if number.value == _HALF and not has_unit:
        return Certainty.ONE
    if number.value != 1:
        return Certainty.FIRM
    if "نچى" in number.suffix:
        return Certainty.ONE
    idiom = before.endswith(("ھەر ", "ھېچ ", "مەلۇم ", "يەنە ")) or _NOT_A_COUNT.match(text, number.end)
    return Certainty.LOOSE if idiom or number.suffix else Certainty.ONE


def _after_hour_word(before: str) -> bool:
    """سائەت announces a time, with at most a part of the day in between."""
    found = re.search(r"سائەت(\s{1,2}\w{3,7})?\s{0,2}$", before)
    return bool(found and (not found[1] or re.search("كەچ|ئەتىگەن|سەھەر", before)))


def _read_number(text: str, number: _Number) -> Iterator[Quantity]:
    value, start, end = number.value, number.start, number.end
    before, after = text[max(0, start - 12) : start], text[end : end + 40]
    unit, unit_end = (None, end) if number.suffix else q.unit_at(q.UG_UNIT, text, end)
    ordinal = "نچى" in number.suffix or re.match(rf" ?[-–‑_] ?[{LETTERS}]| ?ى?نچى", after)
    if _after_hour_word(before) and value <= 24 and not (unit or ordinal):
        hour, minutes = q.clock(int(value), int(value % 1 * 60), start, end)
        # 8 گە 10 مىنۇت قالغاندا is 7:50.
        to = re.match(r"(?: ?[غقگك][اە])? (\w{1,9}(?: \w{1,9})?) مىنۇت قال", after)
        yield from (replace(hour, also=(value - 1,)), minutes) if to else (hour, minutes)
        return
    also: tuple[Fraction, ...] = ()
    if ordinal:
        noun = after.lstrip(" -–‑_")
        unit = q.MONTH if re.match("ئاي(?!ال|رى|لان)", noun) and value <= 12 else q.ORDINAL
    elif re.search("[%٪] ?$|يۈزدە $", before):
        unit = q.PERCENT
    elif not unit and _CLASSIFIER.match(after):
        unit = q.COUNT
    elif unit and unit.name == "min" and after.startswith(" مىنۇت قال"):
        also = (60 - value,)
    if 1900 < value < 2100 and "يىل" in after[:6]:
        also = (value % 100,)
    elif value == _HALF and (not unit or unit.dimension == "multiple"):
        also = (Fraction(50),)
    elif not unit and value <= 24 and "يېرىم" in text[start:end]:
        also = (value - _HALF,)  # half past, with no word for "o'clock"
    elif scale := re.match(rf" ?(?:[-–—~،]|[دت]ىن|ياكى)? ?[\w.]{{1,9}} ({'|'.join(_SCALES)})", after):
        also = (value * _SCALES[scale[1]],)
    quantity = Quantity(value, start, unit_end, _certainty(text, number, bool(unit)), unit, also)
    yield from q.decade(quantity) if re.match(r"[ \-–‑]{0,3}يىلل[اى]ر", after) else [quantity]


def _read_other(text: str, at: re.Match[str]) -> Iterator[Quantity]:
    start, end = at.span()
    if at["hh"]:
        yield from q.clock(int(at["hh"]), int(at["mm"]), start, end)
    elif at["top"]:
        yield from q.fraction(Fraction(at["top"]), Fraction(at["bottom"]), start, end)
    elif at["day"]:
        yield q.weekday(_DAYS.index(at["day"]) + 1, start)
    elif month := _MONTH.match(at["month"] or ""):
        # ماي is also oil.
        dated = re.search(r"(?:[-–]|يىلى|نچى) ?$", text[max(0, start - 5) : start]) or text.startswith(
            " ئ", end
        )
        certainty = Certainty.FIRM if month[0] != "ماي" or dated else Certainty.LOOSE
        yield Quantity(Fraction(month.lastindex or 0), start, end, certainty, q.MONTH)
    elif at["hint"] == "تۇنجى":
        yield Quantity(Fraction(1), start, end, Certainty.ONE, q.ORDINAL)
    else:
        yield from (q.loose(value, start) for value in _HINTS[at["hint"]])


def _is_fraction(text: str, bottom: _Number, top: _Number) -> bool:
    """ئۈچتىن بىر is a third, but ئۈچتىن بىرگە is "from three to one"."""
    between = bottom.suffix + text[bottom.end : min(top.start, bottom.end + 8)]
    onward = re.match(" ?[غقگك](?:[اە]\\b|ىچە)| مىنۇت", top.suffix + text[top.end : top.end + 6])
    return bool(re.fullmatch(" ?[دت]ىن ", between)) and top.value < bottom.value <= 1000 and not onward


def _join(text: str, numbers: list[_Number]) -> Iterator[Quantity]:
    """Read numbers that only make sense together: fractions, and decimals in words."""
    position = 0
    while position < len(numbers):
        number, *rest = numbers[position : position + 3]
        between = text[number.end : min(rest[0].start, number.end + 9)].strip() if rest else ""
        if between == "پۈتۈن" and len(rest) == 2 and rest[0].value in (10, 100, 1000):
            value = number.value + (rest[1].group or rest[1].value / (rest[1].scale or 1)) / rest[0].value
            number = replace(
                rest[1], start=number.start, total=value * (rest[1].scale or 1), group=Fraction(0)
            )
            position += 2
        elif between in ("چېكىت", "نۇقتا"):
            scale = rest[0].scale or 1
            value = number.value + rest[0].value / scale / 10 ** len(str(rest[0].value // scale))
            number = replace(rest[0], start=number.start, total=value * scale, group=Fraction(0))
            position += 1
        elif rest and _is_fraction(text, number, rest[0]):
            yield from q.fraction(rest[0].value, number.value, number.start, rest[0].end)
            position += 2
            continue
        yield from _read_number(text, number)
        position += 1


def read(text: str) -> list[Quantity]:
    """Return the numbers of `text`, which has been cleaned and is in Arabic script."""
    text = _DECIMAL_COMMA.sub(r"\1.\2", q.without_markup(text))
    numbers: list[_Number] = []
    others: list[Quantity] = []
    for at in _TOKEN.finditer(text):
        if not (at["digits"] or at["word"]):
            others += _read_other(text, at)
            continue
        others += q.digit_groups(at["digits"] or "", at.start())
        last = numbers[-1] if numbers else None
        adjacent = (
            last and not last.suffix and at.start() - last.end < 3 and not text[last.end : at.start()].strip()
        )
        if not (last and adjacent and last.take(at)):
            numbers.append(_Number(at.start(), at.end(), at["word"] or at["digits"]))
            numbers[-1].take(at)
    return q.with_sums(list(_join(text, numbers))) + others
