"""Edits of whole clauses, made on both sides of a pair at once."""

import random
import re

_ZH_CLAUSE, _UG_CLAUSE = (
    re.compile("[^，。；？！]+[，。；？！]*"),
    re.compile(r"(?:[^،.؛؟!]|\.(?=\w))+[،.؛؟!]*\s*"),
)
_UNEVEN = 1.7
_STATEMENT = re.compile(r"(?:[دت]ى|[دت][ىۇۈ]ڭ|[غقگك][اە]ن|بار|يوق|كېرەك|ئەمەس|(?P<present>(?<=[اە])يدۇ))\.$")


def without_a_clause(zh: str, ug: str, rng: random.Random) -> tuple[str, str] | None:
    """Only where both sides have clauses of like number and length, which then nearly always correspond."""
    left, right = _ZH_CLAUSE.findall(zh), _UG_CLAUSE.findall(ug)
    if not 1 < len(left) == len(right) or min(map(len, left)) < 5:
        return None
    if any(
        not 1 / _UNEVEN < len(a) * len(ug) / len(b) / len(zh) < _UNEVEN
        for a, b in zip(left, right, strict=True)
    ):
        return None
    gone = rng.randrange(len(left))
    zh, ug = ("".join(parts[:gone] + parts[gone + 1 :]).strip() for parts in (left, right))
    return re.sub("[，；]$", "。", zh), re.sub("[،؛]$", ".", ug)


def as_a_question(zh: str, ug: str) -> tuple[str, str] | None:
    """
    >>> as_a_question("他来了。", "ئۇ كەلدى.")
    ('他来了吗？', 'ئۇ كەلدىمۇ؟')
    """
    if not (zh.endswith("。") and len(_ZH_CLAUSE.findall(zh)) == 1 and (ending := _STATEMENT.search(ug))):
        return None
    return f"{zh[:-1]}吗？", f"{ug[: ending.start()]}مدۇ؟" if ending["present"] else f"{ug[:-1]}مۇ؟"
