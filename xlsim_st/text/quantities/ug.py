"""Reads the quantities of a Uyghur text."""

import re
from dataclasses import replace
from fractions import Fraction

from xlsim_st.text.quantities import digits, kinds, ug_times, units
from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.joining import joined
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.ug_numerals import HALF, Number, number_at
from xlsim_st.text.spelling import LETTERS

_TOKEN = re.compile(rf"{digits.FORMATS}|(?P<start>[0-9½¼¾⅓⅔⅛]|(?<![{LETTERS}])[{LETTERS}]+)")
_IMPLIED = {
    **dict.fromkeys(("يەككە", "بىرەر", "يالغۇز", "دەسلەپكى", "بىردىنبىر"), (1,)),
    **dict.fromkeys(("قوش", "جۈپ", "ئەتىسى", "قايتا", "قوشكېزەك"), (2,)),
    **dict.fromkeys(("چارەك", "چارىكى", "چارىكىنى", "چارىكىدىن"), (Fraction(1, 4), 15, 25)),
}
_EACH = {"كۈنىگە": "day", "ھەپتىسىگە": "week", "ئېيىغا": "month", "يىلىغا": "year", "سائىتىگە": "hour"}
_WITHIN = {"كۈندە": "day", "ھەپتىدە": "week", "ئايدا": "month", "يىلدا": "year"}
_ORDINAL = re.compile(rf" ?[-–‑_] ?(?=[{LETTERS}])")
_NOT_A_COUNT = re.compile(
    r"[ -]{1,2}(?:ئاز|قىس[ىم]|نەچچ|قانچ|قەدەر|تەرەپ|خىل|ياق|بىر|مۇنچ|قاتار|نەرس|مەزگىل|دەم|مەھەل"
    "|ۋاقىت|يەر|تۈركۈم|ئوبدان|پۈتۈن|تۇتاش|يۈرۈش|كۈنى|كۈنلەر|ئامال|چاغ)"
)
_CLASSIFIER = re.compile(" (?:نەپەر|پارچە|تۈپ|جۈپ|كىشى|ئادەم|قۇتا|بوتۇلكا|چىنە|قەۋەت|خالتا|تۇياق|باش\\b)")
_ONWARD = re.compile(r" ?[غقگك](?:[اە]\b|ىچە)")
_MORE_THAN = re.compile("(?:[دت]ىن (?:ئارتۇق|كۆپ|ئوشۇق)|(?:[غق]ا|[گك]ە) يېقىن)")
_PORTION = re.compile(r" (?:قىس\w{1,12}|ئىستاكان|قوشۇق)\b")
_UNHYPHENATED_MONTH = re.compile("(?<=[0-9]) ?ئاي(?:نىڭ|دا|دىن)")
_IDIOM = re.compile(
    "(?:تۆت|ئۈچ) (?:كۆز|تەرەپ|تەرىپ|ئەتراپ|كوچا|بۇلۇڭ|چاسا|ئۆلچەم|ئوكسى|پەسىل)|ئىككىنچى (?:دۇنيا|بىر)"
)
_OFF = re.compile(r"[^.،؛]{0,12}?(?:ئەرزان|ئېتىبار(?! باھا)|چۈش[ۈتك]|كېم[ەى]ي|تۆۋەنل)")
_GROWN = re.compile(r"(?: \w{1,12})? (?:ئاش|ئېش|كۆپ|ئۆس|ئۆرل|ئارت|يۇقىرى)")
_DOUBLED = re.compile(r"(?: قېتىم)? قاتل[اى]\w{0,12}")


def _fraction(text: str, bottom: Number) -> list[Quantity]:
    """ئۈچتىن بىر is a third and يۈزدە بەش five percent, but ئۈچتىن بەشكە is "from three to five"."""
    decimal = re.fullmatch("د[اە]", bottom.suffix) and bottom.value in (10, 100, 1000, 10000)
    if not (decimal or re.fullmatch("[دت]ىن", bottom.suffix)) or not (top := number_at(text, bottom.end + 1)):
        return []
    if bottom.value > 10000 or bottom.value % 1 or "نچى" in top.suffix or _ORDINAL.match(text, top.end):
        return []
    onward = _ONWARD.match(text, top.stem_end) or units.uyghur_at(text, top.end)[0]
    in_digits = text[bottom.start].isascii()
    proper = top.value < bottom.value and not (in_digits and onward)
    if proper or (decimal and top.value <= bottom.value) or _PORTION.match(text, top.end):
        return [kinds.fraction(top.value, bottom.value, bottom.start, top.end)]
    return []


def _measured(text: str, number: Number, plain: Quantity) -> Quantity:
    found, end = ([], number.end) if number.suffix else units.uyghur_at(text, number.end)
    if _MORE_THAN.match(text, number.end - len(number.suffix)):
        found, end = units.uyghur_at(text, number.end - len(number.suffix))
    signs, start = units.sign_before(text, number.start)
    if signs and not (found and found[0].dimension == "points"):
        found, end = signs, number.end
    counted = [q.COUNT] if _CLASSIFIER.match(text, number.end) else []
    quantity = replace(plain, start=start, end=max(end, number.end)).in_units(found or counted)
    if quantity.unit.dimension == "multiple":
        return kinds.multiple(quantity, bool(_GROWN.match(text, quantity.end)))
    if quantity.value <= 12 and _UNHYPHENATED_MONTH.match(text, number.end):
        return quantity.or_else(quantity.value, unit=q.MONTH)
    return kinds.year(quantity)


def _as_price(text: str, share: Quantity) -> Quantity:
    """A share may be what is paid, unless it is said to be taken off."""
    if share.unit.dimension != "ratio" or _OFF.match(text, share.end):
        return share
    return share.or_else(share.value * share.unit.size * 100, unit=q.PAID)


def _certainty(text: str, number: Number, unit: q.Unit) -> Certainty:
    before = text[max(0, number.start - 8) : number.start]
    if text[number.start].isascii() and number.value == 1 and unit.dimension == "piece":
        return Certainty.FIRM  # the singular form of a message, whose Chinese has a placeholder
    if text[number.start].isascii() or unit in (q.MONTH, q.CLOCK):
        return Certainty.EXACT
    ordinal = "نچى" in number.suffix
    if not ordinal and re.search("لى[غگ]|ل[اە][رپ]|سى|مىز|ڭلار|يل", number.suffix):
        return Certainty.LOOSE
    if _IDIOM.match(text, number.start):
        return Certainty.LOOSE
    if number.pieces == 1 and number.value >= 100 and (unit is q.BARE or number.suffix):
        return Certainty.ONE if number.value > 100 and not number.suffix else Certainty.LOOSE
    if number.value == 1:
        idiom = before.endswith(("ھەر ", "ھېچ ", "مەلۇم ", "يەنە ")) or _NOT_A_COUNT.match(text, number.end)
        return Certainty.LOOSE if not ordinal and (idiom or number.suffix) else Certainty.ONE
    if number.value == 0 or (number.suffix and not ordinal and unit is q.BARE and number.value <= 10):
        return Certainty.FIRM
    return Certainty.EXACT if number.value > 2 or unit not in (q.BARE, q.ORDINAL) else Certainty.FIRM


def _number(text: str, number: Number) -> list[Quantity]:
    plain = digits.number(text, number.value, number.start, number.stem_end)
    plain = replace(plain, end=number.end, scale=number.scale)
    dash = not number.suffix and text[number.end - 1].isdigit() and _ORDINAL.match(text, number.end)
    if plain.unit is q.VERSION:
        return [plain]
    if dash or "نچى" in number.suffix:
        found = ug_times.dated(text, plain) or [replace(plain, unit=q.ORDINAL)]
    elif time := ug_times.time_of_day(text, number):
        found = time
    elif shares := _fraction(text, number):
        return [_as_price(text, shares[0])]
    elif (doubled := _DOUBLED.match(text, number.end)) and number.value in (1, 2, 3, 4):
        return [kinds.doubling(int(number.value), number.start, doubled.end()).or_else(number.value)]
    elif number.value >= 1000 and text.startswith(" يىلل", number.end):
        found = ug_times.dated(text, plain)
    else:
        found = [_as_price(text, _measured(text, number, plain))]
    if number.value == HALF and found[0].unit in q.PLAIN and not text[number.start].isascii():
        return [kinds.half(number.start, number.end, Certainty.ONE)]
    several = text.endswith(("نەچچە ", "قانچە "), 0, number.start) or re.match("لى[غگ]|ل[اە]پ", number.suffix)
    if several and number.value >= 10 and not text[number.start].isascii():
        return [q.roughly(each) for each in found]
    return [each.at_most(_certainty(text, number, each.unit)) for each in found]


def _word(text: str, word: str, start: int, end: int) -> list[Quantity]:
    if span := _EACH.get(word) or (word in _WITHIN and number_at(text, end + 1) and _WITHIN[word]):
        return [Quantity(Fraction(1), start, end, units.named(f"duration-{span}"), Certainty.ONE)]
    if word == "ھەر":
        found, end = units.uyghur_at(text, end)
        lasting = found and found[0].dimension == "duration"
        return [Quantity(Fraction(1), start, end, found[0], Certainty.ONE)] if lasting else []
    if word == "تۇنجى":
        return [Quantity(Fraction(1), start, end, q.ORDINAL, Certainty.ONE)]
    if word.startswith(("قاتلان", "قاتلىن", "ھەسسىل")):
        return [kinds.doubling(1, start, end).at_most(Certainty.LOOSE)]
    return [q.loose(value, start, end) for value in _IMPLIED.get(word, ())] or ug_times.named_date(
        text, start
    )


def read(text: str) -> list[Quantity]:
    """The quantities of a prepared text, in order.

    >>> [str(each) for each in read("كەچ سائەت سەككىز يېرىمدا 2 مىليون 500 مىڭ ئادەم")]
    ['20:30', '2500000']
    """
    found: list[Quantity] = []
    position = 0
    while at := _TOKEN.search(text, position):
        if at["top"] and int(at["top"]) > int(at["bottom"]) and text.startswith(" قىس", at.end()):
            # Typed as it is said, the denominator first.
            new = [kinds.fraction(Fraction(at["bottom"]), Fraction(at["top"]), *at.span())]
        elif not at["start"]:
            period, _, start = ug_times.lead(text, at.start())
            new = digits.formatted(at, period, start)
        elif number := number_at(text, at.start()):
            new = _number(text, number)
        else:
            new = _word(text, at[0], *at.span())
        position = max([at.end(), *(each.end for each in new)])
        found += new
    return joined(text, found)
