"""Write Arabic-script Uyghur in its other scripts, to measure how well they are read back."""

import re

from xlsim_st.text.spelling import HAMZA, LETTERS, clean

_ARABIC = "ا ە ې ى و ۇ ۆ ۈ ب پ ت ج چ خ د ر ز ژ س ش غ ف ق ك گ ڭ ل م ن ھ ۋ ي ئ ، ؛ ؟"
_LATIN = "a e ë i o u ö ü b p t j ch x d r z zh s sh gh f q k g ng l m n h w y ' , ; ?"
_CYRILLIC = "а ә е и о у ө ү б п т җ ч х д р з ж с ш ғ ф қ к г ң л м н һ в й ъ , ; ?"
_TO_LATIN = str.maketrans(dict(zip(_ARABIC.split(), _LATIN.split(), strict=True)))
_TO_CYRILLIC = str.maketrans(dict(zip(_ARABIC.split(), _CYRILLIC.split(), strict=True)))
_UNMARKED = str.maketrans("ëöüËÖÜ", "eouEOU", "'")
_FIRST_HAMZA = re.compile(f"(?<![{LETTERS}]){HAMZA}")
_FALSE_DIGRAPH = re.compile("(?<=[سزگڭ])(?=ھ)|(?<=ن)(?=[گغ])")


def _capitalised(written: str, original: str) -> str:
    return written[:1].upper() + written[1:] if original[:1] in LETTERS else written


def to_latin(text: str, marks: bool = True) -> str:
    """Write `text` in ULY or, without `marks`, as it is typed on an English keyboard.

    >>> to_latin("ئۇ ئەتە كېلەمدۇ؟"), to_latin("جەمئىيەت ئۈچۈن", marks=False)
    ('U ete këlemdu?', 'Jemiyet uchun')
    """
    text = clean(text)
    written = _FALSE_DIGRAPH.sub("'", _FIRST_HAMZA.sub("", text)).translate(_TO_LATIN)
    return _capitalised(written if marks else written.translate(_UNMARKED), text)


def to_cyrillic(text: str) -> str:
    """Write `text` in the Cyrillic alphabet of Kazakhstan's Uyghurs, which has no sign between vowels.

    >>> to_cyrillic("سائەت ياخشى")
    'Саәт яхши'
    """
    text = clean(text)
    written = _FIRST_HAMZA.sub("", text).translate(_TO_CYRILLIC).replace("йа", "я").replace("йу", "ю")
    return _capitalised(re.sub("(?<=[аәеиоуөүяю])ъ", "", written), text)
