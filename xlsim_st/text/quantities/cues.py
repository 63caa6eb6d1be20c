"""The words around a number, in a form that both languages share, so that its role can be compared."""

import re
from functools import cache

from xlsim_st.text.quantities.quantity import Quantity
from xlsim_st.text.quantities.words import words
from xlsim_st.text.spelling import LETTERS

# What numbers are often told apart by, where the dictionary lacks it.
_MORE = {
    **{"چوڭ": "成人 大人 成年人", "قۇرامىغا": "成人 成年人", "يارىل": "受伤 伤", "يارىدار": "受伤 伤"},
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
    **{
        "ئەسلى": "原 原价",
        "ھازىر": "现 现价",
        "يۇقىرى": "最高",
        "تۆۋەن": "最低",
        "جەمئىي": "共",
        "قال": "剩 余",
    },
    **{"چىق": "发车 出发", "ماڭ": "发车 出发", "يېتىپ": "到达 抵达", "ئۇت": "胜", "ئۇتتۇر": "负"},
}
CLAUSE_END = re.compile(r"[，。；！？、،؛؟;!?\n和及]|[,.](?![0-9])|\b(?:ۋە|ھەمدە)\b")
_UYGHUR_WORD = re.compile(f"[{LETTERS}]+")
_LONGEST_WORD = 5

Cues = set[str]


@cache
def _dictionary() -> tuple[dict[str, Cues], dict[str, str]]:
    """The Uyghur stems for each Chinese word, and the stem for each form that takes suffixes."""
    entries = [*words()["things"].items(), *((stem, names.split()) for stem, names in _MORE.items())]
    stems: dict[str, Cues] = {}
    for stem, names in entries:
        for name in names:
            stems.setdefault(name, set()).add(stem)
    long = [stem for stem, _ in entries if len(stem) > 3]
    raised = {re.sub("[اە](?=.?$)", vowel, stem): stem for stem in long for vowel in "ېى"}
    return stems, raised | {stem: stem for stem, _ in entries}


def _things(text: str) -> Cues:
    """The dictionary's words in a stretch of either language, as Uyghur stems, and any Latin words."""
    stems, forms = _dictionary()
    found = set(re.findall("[A-Za-z]+", text))
    for word in _UYGHUR_WORD.findall(text):
        found.update([forms[word[:cut]] for cut in range(len(word), 1, -1) if word[:cut] in forms][:2])
    at = 0
    while at < len(text):
        size = next((size for size in range(_LONGEST_WORD, 1, -1) if text[at : at + size] in stems), 1)
        found.update(stems.get(text[at : at + size], ()))
        at += size
    return found


def around(text: str, reach: int, first: Quantity, second: Quantity) -> tuple[Cues, Cues]:
    """For each of two numbers, the words within `reach` characters that go with it and not with the other."""
    if second.start < first.start:
        later, earlier = around(text, reach, second, first)
        return earlier, later
    before = _things(CLAUSE_END.split(text[max(0, first.start - reach) : first.start])[-1])
    after = _things(CLAUSE_END.split(text[second.end : second.end + reach])[0])
    if second.start - first.end > 2 * reach:
        clauses = CLAUSE_END.split(
            f"{text[first.end : first.end + reach]}\n{text[second.start - reach : second.start]}"
        )
    else:
        clauses = CLAUSE_END.split(text[first.end : second.start])
    if len(clauses) > 1:
        before, after = before | _things(clauses[0]), after | _things(clauses[-1])
    elif after:  # each number comes before its noun
        before |= _things(clauses[0])
    else:
        after = _things(clauses[0])
    return before - after, after - before
