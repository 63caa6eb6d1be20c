"""Finds two numbers that have changed places, by the words around each."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from xlsim_st.text.quantities import quantity as q
from xlsim_st.text.quantities.matching import Couple
from xlsim_st.text.quantities.quantity import Certainty, Quantity
from xlsim_st.text.quantities.words import words
from xlsim_st.text.spelling import LETTERS

# What numbers are often told apart by, where the dictionary lacks it.
_MORE = {
    **{"چوڭلار": "成人 大人 成年人", "قۇرامىغا": "成人 成年人", "يارىل": "受伤 伤", "يارىدار": "受伤 伤"},
    **{"قازا": "死亡 死 遇难", "قىز": "女", "ئەر": "男", "كىشى": "人", "ئېگىزلىك": "高", "چوڭقۇرلۇق": "深"},
    **{
        "تارماق": "款",
        "بىنا": "号楼 栋",
        "ۋاگون": "车厢 车",
        "ئورۇن": "座 座位",
        "نەشپۈت": "梨",
        "رەت": "排",
    },
    **{"ئەتىگەن": "早 早上 上午", "كەچ": "晚 晚上", "بۇرۇن": "上午", "كېيىن": "下午", "بۇلتۇر": "去年"},
    **{"چىق": "发车 出发", "ماڭ": "发车 出发", "يېتىپ": "到达 抵达", "ئۇت": "胜", "ئۇتتۇر": "负"},
}
_CLAUSE_END = re.compile(r"[，。；！？、،؛؟;!?\n和及]|[,.](?![0-9])|\b(?:ۋە|ھەمدە)\b")
_UYGHUR_WORD = re.compile(f"[{LETTERS}]+")
_ZH_FROM, _ZH_TO = re.compile("[从從由自][^，。]{0,6}$"), re.compile("[到至为為成]了?约? ?$")
_UG_FROM, _UG_TO = re.compile(r"\w* ?[دت]ىن\b"), re.compile(r"\w* ?(?:[غق]ا|[گك]ە|[غقگك]ىچە)\b")
_REACH = {"zh": 12, "ug": 45}  # characters on each side of a number
_NEIGHBOURS = 3
_LONGEST_WORD = 5

Cues = set[object]


@cache
def _dictionary() -> tuple[dict[str, set[str]], dict[str, str]]:
    """The Uyghur stems for each Chinese word, and the stem for each form that takes suffixes."""
    entries = [*words()["things"].items(), *((stem, names.split()) for stem, names in _MORE.items())]
    stems: dict[str, set[str]] = {}
    for stem, names in entries:
        for name in names:
            stems.setdefault(name, set()).add(stem)
    raised = {
        re.sub("[اە](?=.?$)", vowel, stem): stem for stem, _ in entries for vowel in "ېى" if len(stem) > 3
    }
    return stems, raised | {stem: stem for stem, _ in entries}


def _things(text: str) -> Cues:
    """The dictionary's words in a stretch of either language, as Uyghur stems."""
    stems, forms = _dictionary()
    found: Cues = set()
    for word in _UYGHUR_WORD.findall(text):
        known = [forms[word[:cut]] for cut in range(len(word), 1, -1) if word[:cut] in forms]
        found.update(known[:2])
    at = 0
    while at < len(text):
        size = next((size for size in range(_LONGEST_WORD, 1, -1) if text[at : at + size] in stems), 1)
        found.update(stems.get(text[at : at + size], ()))
        at += size
    return found | set(re.findall("[A-Za-z]+", text))


def _direction(text: str, each: Quantity) -> Cues:
    """Whether it is where a change or a range starts, or where it ends."""
    start = max(0, each.start - 8)
    ending = text[max(each.start, each.end - 4) : each.end + 8]
    if _ZH_TO.search(text, start, each.start) or _UG_TO.match(ending):
        return {"to"}
    return {"from"} if _ZH_FROM.search(text, start, each.start) or _UG_FROM.match(ending) else set()


def _surroundings(text: str, reach: int, first: Quantity, second: Quantity) -> tuple[Cues, Cues]:
    """The words that go with one number and not with the other."""
    if second.start < first.start:
        later, earlier = _surroundings(text, reach, second, first)
        return earlier, later
    before = _things(_CLAUSE_END.split(text[max(0, first.start - reach) : first.start])[-1])
    after = _things(_CLAUSE_END.split(text[second.end : second.end + reach])[0])
    far = second.start - first.end > 2 * reach
    between = (
        text[first.end : second.start]
        if not far
        else (f"{text[first.end : first.end + reach]}\n{text[second.start - reach : second.start]}")
    )
    clauses = _CLAUSE_END.split(between)
    if len(clauses) > 1:
        before, after = before | _things(clauses[0]), after | _things(clauses[-1])
    elif after:
        before |= _things(between)
    else:
        after = _things(between)
    before |= _direction(text, first)
    after |= _direction(text, second)
    return before - after, after - before


def _crossed_units(one: Couple, other: Couple) -> bool:
    """3天5人 against "5 days, 3 people": each unit has gone to the other number."""
    (a, b), (c, d) = one, other
    return a.is_like(d) and b.unit in q.PLAIN and c.unit in q.PLAIN


def _are_swapped(zh: str, ug: str, one: Couple, other: Couple) -> bool:
    if _crossed_units(one, other) or _crossed_units(other, one):
        return True
    (a, b), (c, d) = one, other
    if any(x.unit not in q.PLAIN and y.unit not in q.PLAIN and not x.is_like(y) for x, y in ((a, d), (c, b))):
        return False
    around_a, around_c = _surroundings(zh, _REACH["zh"], a, c)
    around_b, around_d = _surroundings(ug, _REACH["ug"], b, d)
    straight = len(around_a & around_b) + len(around_c & around_d)
    crossed = len(around_a & around_d), len(around_c & around_b)
    if all(crossed):
        return sum(crossed) > 2 * straight or straight <= 1
    # A translation keeps the order of a list, so there one word that has moved is enough.
    return any(crossed) and not straight and d.start < b.start and _is_list(zh, a, c) and _is_list(ug, d, b)


def _is_list(text: str, first: Quantity, second: Quantity) -> bool:
    near = 0 < second.start - first.end < _REACH["ug"]
    alike = first.unit is second.unit or {first.unit, second.unit} <= {q.BARE, q.COUNT}
    return near and alike and len(_CLAUSE_END.findall(text, first.end, second.start)) == 1


def swapped(zh: str, ug: str, couples: list[Couple]) -> Iterator[tuple[Couple, Couple]]:
    """The couples, two at a time, that agree only because their numbers have changed places."""
    counted = [
        (a, b)
        for a, b in couples
        if min(a.certainty, b.certainty) >= Certainty.ONE
        and (max(a.certainty, b.certainty) >= Certainty.FIRM or a.unit.dimension == "piece")
    ]
    # Where a number stands twice, which answers which is a guess.
    times = Counter((a.value, a.unit) for a, _ in counted)
    free = [couple for couple in counted if times[couple[0].value, couple[0].unit] == 1]
    taken: set[int] = set()
    for at, one in enumerate(free):
        for to, other in enumerate(free[at + 1 : at + 1 + _NEIGHBOURS], at + 1):
            apart = all(x.end <= y.start or y.end <= x.start for x, y in zip(one, other, strict=True))
            if (
                apart
                and not taken & {at, to}
                and not one[0].agrees(other[0])
                and _are_swapped(zh, ug, one, other)
            ):
                taken |= {at, to}
                yield one, other
