"""Which column says whether a pair is a translation, and what its cells mean.

A false pair that is taken for a true one teaches the model the mistake, so every doubt is put to the user.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from xlsim_st.errors import InputError
from xlsim_st.formats.document import Pairs
from xlsim_st.formats.table.build import MissingColumn, find_column
from xlsim_st.formats.table.header import fold, listed
from xlsim_st.segment import Origin, Segment

_NAMES = ("label", "labels", "标签", "標籤")
_TRUE = """1 +1 true t yes y match ok good correct right pass positive ✓ ✔ √ ✅
是 对 對 真 正确 正確 合格 通过 通過 ھەئە توغرا"""
_FALSE = """0 -1 false f no n conflict unrelated ng bad incorrect wrong fail negative ✗ ✘ × ❌
否 错 錯 假 错误 錯誤 不对 不對 不正确 不正確 不合格 不通过 不通過 ياق خاتا"""
_MARKS = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)
# As spreadsheets show a whole number, and as people end a word.
_TRAILING = re.compile(r"(?<=\d)(?:[.,]0+)?(?:e\+00)?$|[.。!\ufe0f]+$")
_FIRST_WORD = re.compile(r"[^\W\d]+")
_LONGEST = 60  # characters of a cell that are read
_FEW = 0.05  # false marks, as a share of a column's filled cells, that other text holds by chance


def _plain(cell: object) -> str:
    return _TRAILING.sub("", fold(str(cell).strip()[:_LONGEST]))


def _hint(cell: object) -> bool | None:
    """What a cell may mean. A mark with a remark after it is enough, and so is an x, which may be a tick."""
    plain = _plain(cell)
    word = _FIRST_WORD.match(plain)
    remarked = word and len(word[0].encode()) > 1 and plain[word.end() :].lstrip()[:1] in "(,:;-—،"
    return False if plain == "x" else _MARKS.get(word[0] if word and remarked else plain)


def place(origin: Origin) -> str:
    return f"{origin.file}{f', sheet {origin.sheet!r}' * bool(origin.sheet)}, row {origin.row}"


def _others(part: Pairs) -> list[str]:
    return [name for at, name in enumerate(part.header) if at not in (part.zh_column, part.ug_column)]


def _chosen(part: Pairs, name: str) -> str | None:
    try:
        column = part.header[find_column(part.table.file, part.header, name)]
    except MissingColumn:
        return None
    return column if column in _others(part) else None


def _suspects(parts: Sequence[Pairs]) -> set[str]:
    """The columns that may tell true pairs from false ones, whatever else some of their cells hold."""
    hints: dict[str, Counter[object]] = defaultdict(Counter)
    for segment in (segment for part in parts if _others(part) for segment in part):
        for name, cell in segment.fields.items():
            hints[name][_hint(cell) if str(cell).strip() else "blank"] += 1
    found = set()
    for name, count in hints.items():
        marks, filled = count[True] + count[False], count.total() - count["blank"]
        if len(count) > 1 and (2 * marks > filled or count[False] > max(_FEW * filled, 1)):
            found.add(name)
    return found


def _found(part: Pairs, suspects: set[str]) -> str | None:
    """The column named label, or else a nameless one that holds nothing but labels."""
    named = [name for name in _others(part) if fold(name) in _NAMES]
    if len(named) == 1:
        return named[0]
    if not (likely := named or [name for name in _others(part) if name in suspects]):
        return None
    column, number = likely[0], part.header.index(likely[0]) + 1
    odd = next((segment for segment in part if _plain(segment.fields[column]) not in _MARKS), None)
    if not odd and likely == [f"column {number}"]:
        return column
    mend = f"put 1 or 0 in row {odd.origin.row}, and in any like it, and " if odd else ""
    sheet = f", sheet {part.table.sheet!r}" * bool(part.table.sheet)
    raise InputError(
        f"{part.table.file}{sheet}: the column {listed([column])} may say which pairs are translations. "
        f"If so, {mend}add --labels {number}; if all of them are, add --labels none"
    )


def label_columns(parts: Sequence[Pairs], chosen: str | None) -> list[str | None]:
    """Each part's, if it has one. `chosen` is a name, a number from 1, or none."""
    if chosen and fold(chosen) == "none":
        return [None] * len(parts)
    given = [_chosen(part, chosen) if chosen else None for part in parts]
    if chosen and not any(given):
        names = [*dict.fromkeys(name for part in parts for name in _others(part)), "none"]
        raise InputError(
            f"{parts[0].table.file} has no label column {chosen!r}: --labels takes {listed(names)}"
        )
    suspects = set() if all(given) else _suspects(parts)
    return [column or _found(part, suspects) for part, column in zip(parts, given, strict=True)]


def label_of(segment: Segment, column: str) -> bool:
    cell = str(segment.fields[column]).strip()
    if (label := _MARKS.get(_plain(cell))) is None:
        raise InputError(
            f"{place(segment.origin)}: expected the label 1 or 0 in the column {listed([column])}, got "
            f"{listed([cell]) if cell else 'a blank'}; if that column holds no labels, add --labels none"
        )
    return label
