"""Matches a name in Uyghur letters with the Chinese characters or Latin letters that spell its sound."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from anyascii import anyascii

# Consonants that one language writes for another's share a capital. Vowels are a, e, i and u.
_UYGHUR = str.maketrans("بپفۋتدكگقغخھسزشچجژلرمنڭياەېىوۇۆۈ", "PPFWTTKKKKHHSSCCCCLLMNNiaeeiuuuu", "ئ")
_LATIN = str.maketrans("bpfvwtdkgqchszxjlrmnyo", "PPFWWTTKKKKHSSSCLLMNiu")
_PINYIN = str.maketrans("bpfwtdkghszcxqjlrmnyo", "PPFWTTKKHSSSCCCLLMNiu")
_DIGRAPHS = re.compile("[csz]h|ng|ph|th")
_AS_ONE = {"ch": "j", "sh": "j", "zh": "j", "ng": "n", "ph": "f", "th": "t"}
_NEAR = {"CS", "CK", "FW", "FP", "HK", "MN", "ST", "Wu", "Ci", "ae", "ei", "au", "eu"}
_CHANCE, _SURE = 3.0, 6.5  # scores that chance often reaches, and hardly ever


@cache
def _syllable(character: str) -> str:
    pinyin = _DIGRAPHS.sub(lambda found: _AS_ONE[found[0]], anyascii(character).lower())
    return "L" if pinyin == "er" else pinyin.translate(_PINYIN)


@lru_cache(maxsize=50_000)
def sounds(piece: str) -> str:
    """Of a Uyghur word, a Chinese character, or a piece in Latin letters."""
    if piece.isascii():
        return _DIGRAPHS.sub(lambda found: _AS_ONE[found[0]], piece.lower()).translate(_LATIN)
    if "\u4e00" <= piece[0] <= "\u9fff":
        return _syllable(piece[0])
    return piece.translate(_UYGHUR)


def _alike(one: str, other: str) -> float:
    return 1.0 if one == other else 0.4 if one + other in _NEAR or other + one in _NEAR else 0.0


@cache
def _openers(sound: str) -> frozenset[str]:
    return frozenset(other for other in "PFWTKHSCLMNaeiu" if _alike(sound, other))


@lru_cache(maxsize=200_000)
def _step(piece: str, ahead: str) -> tuple[float, int] | None:
    """The score of reading `piece` at the start of `ahead`, and how many letters that takes."""
    score, at = 0.0, 0
    for place, sound in enumerate(piece):
        consonant = sound.isupper()
        for skip in (0, 1, 2) if consonant else (0,):
            if at + skip < len(ahead) and (likeness := _alike(sound, ahead[at + skip])):
                skipped = sum(1.5 if each.isupper() else 0.4 for each in ahead[at : at + skip])
                score, at = score + likeness * (2 if consonant else 1) - skipped, at + skip + 1
                break
        else:
            if consonant and not place:
                return None
            score -= 1.2 if consonant else 0.4
    return (score, at) if at else None


def echoes(word: str, pieces: list[str]) -> Iterator[tuple[int, int, float]]:
    """The runs of `pieces` that sound like the start of `word`, each with a strength of up to 1.

    >>> list(echoes(sounds("تۇرسۇننىڭ"), [*map(sounds, "我是吐尔逊")]))
    [(2, 5, 1.0)]
    """
    openers = _openers(word[:1])
    for start in [at for at, piece in enumerate(pieces) if piece[:1] in openers]:
        total, at, best = 0.0, 0, (0.0, start)
        for end in range(start, len(pieces)):
            if not (step := _step(pieces[end], word[at : at + len(pieces[end]) + 3])):
                break
            total, at = total + step[0], at + step[1]
            best = max(best, (total, end + 1))
        if best[0] > _CHANCE:
            yield start, best[1], min((best[0] - _CHANCE) / (_SURE - _CHANCE), 1.0)
