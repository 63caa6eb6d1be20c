"""The numbers of a Uyghur text, in digits, in words or in both (2 مىليون 500 مىڭ)."""

import re
from dataclasses import dataclass
from fractions import Fraction

from xlsim_st.text.quantities.digits import DIGITS, value_of
from xlsim_st.text.quantities.words import CASE
from xlsim_st.text.spelling import LETTERS

ONES = ("نۆل", "بىر", "ئىككى", "ئۈچ", "تۆت", "بەش", "ئالتە", "يەتتە", "سەككىز", "توققۇز")
TENS = ("", "ئون", "يىگىرمە", "ئوتتۇز", "قىرىق", "ئەللىك", "ئاتمىش", "يەتمىش", "سەكسەن", "توقسان")
HALF = Fraction(1, 2)
_WORDS: dict[str, Fraction | int] = {
    **{word: value for value, word in enumerate(ONES)},
    **{word: 10 * value for value, word in enumerate(TENS) if word},
    **{"يىگرىمە": 20, "يېگىرمە": 20, "تۆرت": 4, "قىرق": 40, "ئالتمىش": 60, "يۈز": 100, "يۇز": 100},
    **{"مىڭ": 10**3, "تۈمەن": 10**4, "يېرىم": HALF, "يېرەم": HALF},
    **dict.fromkeys(("مىليون", "مىلىيون", "مىللىيون", "مىلليون"), 10**6),
    **dict.fromkeys(("مىليارد", "مىليارت", "مىلىيارد", "مىللىيارد"), 10**9),
    **dict.fromkeys(("تىرىليون", "تىرىللىيون", "تىرىلليون", "ترىليون", "ترىللىئون", "تىرلىيون"), 10**12),
}
_RAISED = {word[:-1] + "ى": value for word, value in _WORDS.items() if word.endswith("ە")}
_VALUES = _WORDS | _RAISED | {"ئىكك": 2, "ئالت": 6, "يەتت": 7, "سەكسىن": 80, "توقسىن": 90}
_SUFFIX = (
    r"ى?نچى\w{0,12}|(?:ى|سى|ى?لى?سى|ى?مىز|ى?ڭلار|ە?يلى?[ەى]ن|ل[اە]ر|لى[غگ][اە]ن|ل[اە]پ)?"
    rf"(?:{CASE}|ل[ىۇۈ][قك]|چە)?(?:ل[اە]|مۇ|دۇر)?"
)
_WORD = rf"{'|'.join(_WORDS)}|(?:{'|'.join(_RAISED)})(?=[{LETTERS}]{{2}})|(?:ئىكك|ئالت|يەتت)(?=ەيل)"
_WORD += "|(?:سەكس|توقس)ىن(?=ى)"
# يۈز is also "face", and "to happen" with بەر; چەت ئەللىك is a foreigner.
_NO_NUMBER = "يۈز ب[ەې]ر|يۈز[ -]?تۇران|(?<=بىر )يۈزى|(?<=ئىككى )يۈزى|(?<=چەت )ئەللىك"
# It is a sheet's side too: بىر يۈزلۈك is "single-sided", unless it is said of a banknote.
_NO_NUMBER += "|(?:(?<=بىر )|(?<=ئىككى )|(?<=قوش )|(?<=كۆپ ))يۈزلۈك(?! (?:قەغەز )?(?:پۇل|ئاقچ|يۈەن|دوللار))"
_PIECE = re.compile(
    rf"(?P<digits>{DIGITS})|(?!{_NO_NUMBER})(?P<word>{_WORD})(?P<suffix>{_SUFFIX})(?![{LETTERS}])"
)
_GAP = re.compile(r"\s{0,2}(?:نەچچە (?=مى))?")
_POINT = re.compile(" (?:(پۈتۈن)|چېكىت|نۇقتا) ")
_CASE_APART = re.compile(rf"[ -]?({CASE}|ى?نچى\w{{0,12}})(?![{LETTERS}])")


@dataclass
class Number:
    """A number as it grows from left to right: `total` is closed by thousands, `group` is still open."""

    start: int
    end: int  # after its suffix
    stem_end: int = 0
    suffix: str = ""
    pieces: int = 0
    total: Fraction = Fraction(0)
    group: Fraction = Fraction(0)
    room: Fraction | int = 10**15
    largest: int = 0
    scale: int = 1  # of its last word

    @property
    def value(self) -> Fraction:
        return self.total + self.group

    def take(self, at: re.Match[str]) -> bool:
        """Add the next piece, unless it starts another number, as بەش does after تۆت."""
        word = at["word"]
        value = _VALUES[word] if word else value_of(at["digits"])
        if word and value == 100:
            if self.group >= 100 or (self.pieces and not self.value):
                return False
            self.group, self.room = (self.group or Fraction(1)) * 100, 100
        elif word and value > 100:
            if value > self.largest:
                self.total = (self.value or Fraction(1)) * value
            elif self.group and value < self.largest:
                self.total += self.group * value
            else:
                return False
            self.group, self.room, self.largest = Fraction(0), value, max(self.largest, int(value))
        elif not self.pieces or (0 < value < self.room and (word or self.room >= 100)):
            self.group += value
            self.room = 0 if value % 1 or not value else 10 if word and value >= 10 else 1
        else:
            return False
        self.scale = self.scale * int(value) if word and value >= 100 else 1
        self.end, self.suffix, self.pieces = at.end(), at["suffix"] or "", self.pieces + 1
        self.stem_end = self.end - len(self.suffix)
        return True


def _whole_at(text: str, position: int) -> Number | None:
    number = Number(position, position)
    while not number.suffix and (piece := _PIECE.match(text, position)) and number.take(piece):
        position = gap.end() if (gap := _GAP.match(text, number.end)) else number.end
    if not number.suffix and (apart := _CASE_APART.match(text, number.end)):
        number.end, number.suffix = apart.end(), apart[1]
    return number if number.pieces else None


def number_at(text: str, position: int) -> Number | None:
    """
    >>> float(number_at("ئۈچ پۈتۈن ئوندا بەش مىليون", 0).value)
    3500000.0
    """
    number = _whole_at(text, position)
    point = _POINT.match(text, number.end) if number and not number.suffix else None
    if not (number and point and (rest := _whole_at(text, point.end()))):
        return number
    places = None
    if rest.suffix.startswith(("د", "ت")) and rest.value and (top := _whole_at(text, rest.end + 1)):
        places, rest = rest.value, top
    elif rest.value == 0 and (top := _whole_at(text, rest.end + 1)):
        places, rest = Fraction(100), top
    scale = rest.largest or 1
    decimals = rest.value / scale
    rest.total = (number.value + decimals / (places or 10 ** len(str(int(decimals))))) * scale
    rest.start, rest.group, rest.pieces = number.start, Fraction(0), number.pieces + rest.pieces
    return rest
