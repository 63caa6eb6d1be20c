"""Undo what keyboards, fonts and PDFs do to Uyghur.

Everything is a stock `Replace`, so the rules travel in tokenizer.json and need none of our code. `Replace`
has no back-references, hence one pass for each target letter. NFKC would be shorter, but it also rewrites
Chinese punctuation, and it turns the glyph of ە into the Arabic heh.
"""

import re
import string
import unicodedata
from collections.abc import Iterator
from functools import cache

from tokenizers import Regex, normalizers

VOWELS = "اەېىوۇۆۈ"
CONSONANTS = "بپتجچخدرزژسشغفقكگڭلمنھۋي"
HAMZA = "ئ"
LETTERS = VOWELS + CONSONANTS + HAMZA

_HEH = "\u0647"  # not a Uyghur letter: typed for ە, for ھ or for both
_YEH = "\u06cc"  # nor is the Persian yeh: typed for ى, for ي or for both
_INVISIBLE = "\u00ad\u061c\u0640\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u206f\ufeff"
_LOOKALIKES = {"\u06a9": "ك", "\u06aa": "ك", "\u06a7": "ف", "\u0763": "ڭ", "\u06c1": _HEH}
_GLYPHS = "\ufb50-\ufdff\ufe70-\ufefc"
# No rule looks beyond such a run.
_RUN = re.compile(f"[\u0600-\u077f{_GLYPHS}{_INVISIBLE}]+|[\uff10-\uff5a]")


def _variants() -> dict[str, str]:
    """Map each target to the characters that always stand for it."""
    targets = {*LETTERS, _HEH, _YEH, "لا", *(HAMZA + vowel for vowel in VOWELS)}
    sources = dict(_LOOKALIKES)
    for code in (*range(0xFB50, 0xFE00), *range(0xFE70, 0xFEFD)):
        plain = unicodedata.normalize("NFKC", chr(code))
        plain = _LOOKALIKES.get(plain, plain)
        if plain in targets:
            sources[chr(code)] = plain
    for digit in range(10):
        sources.update({chr(zero + digit): str(digit) for zero in (0x0660, 0x06F0, 0xFF10)})
    sources.update({chr(ord(letter) + 0xFEE0): letter for letter in string.ascii_letters})
    variants: dict[str, str] = {}
    for source, target in sources.items():
        variants[target] = variants.get(target, "") + source
    return variants


def _context_rules() -> list[tuple[str, str]]:
    """Read the heh and the Persian yeh from their neighbours.

    A Uyghur vowel never starts a word or touches another vowel, so in those places the letter is the
    consonant, and after a consonant it is the vowel. One round settles two letters of a run.
    """
    vowel, consonant = f"[{VOWELS}]", f"[{CONSONANTS}{HAMZA}]"
    start = f"(?<![{LETTERS}{_HEH}{_YEH}])"
    as_h = [
        f"(?:{start}|(?<={vowel})(?<![ي{_YEH}][ۈۇ])){_HEH}",
        f"(?<=[ي{_YEH}][ۈۇ]){_HEH}(?!ن)",  # Chinese loans such as يۈەن do have two vowels in a row
        f"{_HEH}(?={vowel})",
        f"(?<=[ە{_HEH}][نرزۋ]){_HEH}(?={_HEH}(?![{VOWELS}{_HEH}]))",  # تەنھەرىكەت, جەۋھەر, مەزھەپ
        f"(?<=ش[ە{_HEH}]ر){_HEH}(?=ل)",  # شەرھلە-, the one common stem with ھ between consonants
    ]
    as_y = [
        f"{start}{_YEH}(?!{consonant})",
        f"(?<={vowel}){_YEH}",
        f"{_YEH}(?={vowel})",
        f"(?<=[ە{_HEH}][ي{_YEH}]){_YEH}(?={_HEH})",  # مۇئەييەن
    ]
    one_round = [
        ("|".join(as_h), "ھ"),
        ("|".join(as_y), "ي"),
        (f"(?<={consonant}){_YEH}", "ى"),
        (f"(?<={consonant}){_HEH}", "ە"),
    ]
    return [*one_round * 3, (_HEH, "ە"), (_YEH, "ى")]


def rules() -> list[tuple[str, str]]:
    letter = f"[{LETTERS}{_HEH}{_YEH}{_GLYPHS}]"
    return [
        # A heh that does not join the next letter is ە: that is all the two differ in.
        (f"[{_HEH}\ufee9\ufeea](?=\u200c)|[\ufee9\ufeea](?={letter})", "ە"),
        (f"[{_INVISIBLE}]+", ""),
        (f"[\ufeeb\ufeec](?!{letter})", "ھ"),
        *((f"[{sources}]", target) for target, sources in _variants().items()),
        (f"[يى{_YEH}]\u0654", HAMZA),
        *_context_rules(),
    ]


def steps() -> list[normalizers.Normalizer]:
    return [normalizers.Replace(Regex(old), new) for old, new in rules()]


def normalizer() -> normalizers.Normalizer:
    """Return the clean-up as a serialisable normaliser, to put in front of a tokenizer's own."""
    return normalizers.Sequence(steps())


@cache
def _shared() -> tuple[re.Pattern[str], normalizers.Normalizer]:
    dirty = re.compile(f"[{_INVISIBLE}{_HEH}{_YEH}\u0654{''.join(_variants().values())}]")
    return dirty, normalizer()


def clean(text: str) -> str:
    """Return `text` as the tokenizer will read it.

    >>> clean("٢٠٢٤-يىلى")
    '2024-يىلى'
    """
    dirty, shared = _shared()
    if not dirty.search(text):
        return text
    # Rust strings cannot hold the lone surrogates that a badly decoded file name or argument leaves.
    parts = re.split("([\ud800-\udfff]+)", text)
    parts[::2] = [shared.normalize_str(part) for part in parts[::2]]
    return "".join(parts)


def changes(text: str) -> Iterator[tuple[int, int, str]]:
    """The stretches that `clean` rewrites, each with its new text."""
    if _shared()[0].search(text):
        for run in _RUN.finditer(text):
            if (new := clean(run[0])) != run[0]:
                yield *run.span(), new
