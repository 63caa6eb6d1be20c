"""Which of two sides is the Chinese one. Every way in asks here, and nothing later does."""

from collections import Counter
from collections.abc import Iterable, Sequence

from xlsim_st.errors import InputError
from xlsim_st.text.scripts import language

Languages = Counter[str | None]
_SAMPLE, _START = 1000, 500


def languages(texts: Iterable[str]) -> Languages:
    return Counter(language(text[:_START]) for text in texts if text.strip())


def are_swapped(first: Languages, second: Languages) -> bool:
    """Whether the second of two lots of text is the Chinese one."""
    return first["ug"] + second["zh"] > first["zh"] + second["ug"]


def in_order(first: str, second: str) -> tuple[str, str]:
    """The Chinese and the Uyghur of one pair."""
    return (second, first) if are_swapped(languages([first]), languages([second])) else (first, second)


def _main_language(texts: Sequence[str]) -> Languages:
    """One vote for the language that most texts are in, or none if hardly any is in either."""
    filled = [text for text in texts if text.strip()]
    votes = languages(filled[:: len(filled) // _SAMPLE + 1])
    known = votes["zh"] + votes["ug"]
    return Counter([max(("zh", "ug"), key=lambda code: votes[code])] if 5 * known > votes.total() else [])


def chinese_first(
    first: Sequence[str], second: Sequence[str], names: tuple[str, str] = ("the first text", "the second")
) -> tuple[Sequence[str], Sequence[str]]:
    """The Chinese lines and the Uyghur lines, whichever way round they were given."""
    one, other = _main_language(first), _main_language(second)
    if one and one == other:
        both = "Chinese" if one["zh"] else "Uyghur"
        raise InputError(
            f"expected a Chinese and a Uyghur side, but {names[0]} and {names[1]} are both {both}"
        )
    return (second, first) if are_swapped(one, other) else (first, second)
