"""Which row is a table's header, and what its names say."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import regex

from xlsim_st.formats.table.rows import Row
from xlsim_st.text.scripts import language

_TOP = 20  # filled rows among which the header may be


def _names(latin: str, other: str) -> regex.Pattern[str]:
    """Latin names count as whole words, and the others anywhere."""
    return regex.compile(rf"(?<![a-z])(?:{latin})(?![a-z])|{other}")


_LANGUAGES = {
    "zh": _names(
        "zh|zho|chi|chs|cmn|cn|chinese|mandarin", "中文|[汉漢][语語文]|国语|普通话|简体|^[汉中]$|خەنزۇ|خىتاي"
    ),
    "ug": _names("ug|uig|uy|uyg|uyghur|uighur|uygur|uyghurche", "[维維](?:吾[尔爾])?[语語文]|^维$|ئۇيغۇر"),
}
_SIDES = _names(
    "source|src|target|tgt|trg|original|translation|msgid|msgstr",
    "原文|[译譯]文|翻译|源文|源语|目标语|目标文|تەرجىمە|ئەسلى",
)
_IDS = regex.compile("id|tuid|uid|key|no\\.?|#|编号|序号|編號|序號|标识|نومۇر")
_OTHERS = regex.compile(
    "(?:text|sentence|question|answer|query|title|label|score|note|comment|category|english|en|q|a"
    "|文本|句子|内容|问题|问|答案|回答|答|标题|标签|分数|备注|类别|分类|英文|英语|سوئال|جاۋاب|جۈملە|تېكىست|ئىزاھات"
    r")s?[ _]?[\dab]?"
)
# What may stand beside a language or a side in a Chinese or Uyghur name.
_FILLER = regex.compile(r"句子|文本|内容|名称|机器|人工|参考|[言字版本列句]|چە|تىلى|تېكىست|جۈملە|[\W\d_a-z]")


def fold(name: str) -> str:
    """A name without what typing varies: case, width, and spaces around it or between Chinese characters."""
    name = unicodedata.normalize("NFKC", name).casefold()
    return regex.sub(r"\p{Cf}|(?<=\p{Han})\s+(?=\p{Han})", "", name).strip()


def named_language(name: str) -> str | None:
    found = [code for code, names in _LANGUAGES.items() if names.search(fold(name))]
    return found[0] if len(found) == 1 else None


def names_a_side(name: str) -> bool:
    return bool(_SIDES.search(fold(name)))


def names_an_id(name: str) -> bool:
    return bool(_IDS.fullmatch(fold(name)))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with blank and repeated ones told apart."""
    kept: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for place, name in enumerate(names, 1):
        name = candidate = name.strip() or f"column {place}"
        while candidate in kept:
            copies[name] += 1
            candidate = f"{name} ({copies[name] + 1})"
        kept[candidate] = None
    return list(kept)


def listed(names: Sequence[str]) -> str:
    """Names for a message, with no control character left to act on the terminal."""
    return ", ".join(repr(name[:60]) for name in names[:20]) + ", …" * (len(names) > 20)


def _script(cell: str) -> str:
    scripts = (r"[\p{Arabic}\p{Cyrillic}]", r"\p{Han}", r"\p{L}", r"\d")
    return next(
        (kind for kind, script in zip("AHLD", scripts, strict=True) if regex.search(script, cell)), ""
    )


def _is_label(cell: str) -> bool:
    length = len(cell) + 2 * len(regex.findall(r"\p{Han}", cell))
    return length <= 40 and not regex.search(r"[。！？，؟،!?]|\w{4}\.$", cell.strip())


def _is_known(cell: str) -> bool:
    """Whether a cell is a familiar name and little else: 中文句子 or `Uyghur (MT)`, but not 我在学中文."""
    name = fold(regex.sub(r"[(（].*[)）]", "", cell))
    if _IDS.fullmatch(name) or _OTHERS.fullmatch(name):
        return True
    rest = name
    for names in (*_LANGUAGES.values(), _SIDES):
        rest = names.sub("", rest)
    return rest != name and _is_label(cell) and len(rest) <= 12 and not _FILLER.sub("", rest)


def _is_unlike_its_columns(cells: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether a row of unfamiliar names still stands out, by its script, from two of the columns under it."""
    if "D" in map(_script, cells):
        return False
    unlike = 0
    for place, cell in enumerate(cells):
        scripts = Counter(
            _script(row.cells[place]) for row in below if row.cells[place:] and row.cells[place]
        )
        unlike += bool(cell.strip() and scripts) and scripts.most_common(1)[0][0] != _script(cell)
    return unlike >= 2


def find_header(top: Sequence[Row], expected: Collection[str] = ()) -> Row | None:
    """The header among a table's first filled rows. `expected` are names that the user says it holds.

    What stands above the header is dropped as a title, so a row in doubt is taken for data.
    """
    filled = [[cell for cell in row.cells if cell.strip()] for row in top]
    if not filled:
        return None
    if max(map(len, filled)) == 1:  # a list, whose first line is a name or an item
        names_it = _is_known(filled[0][0]) or fold(filled[0][0]) in map(fold, expected)
        return top[0] if names_it else None
    usual = max(2, Counter(map(len, filled)).most_common(1)[0][0])
    first_full = next(at for at, cells in enumerate(filled) if len(cells) >= usual)
    best, most = None, 0
    for at, (row, cells) in enumerate(zip(top[:_TOP], filled, strict=False)):
        known = {cell for cell in cells if _is_known(cell)}
        if expected and {*map(fold, expected)} <= {*map(fold, cells)}:
            return row
        if {"zh", "ug"} <= set(map(named_language, known)):
            return row
        if {"zh", "ug"} <= set(map(language, cells)) and len(known) < 3:  # even 问题 and سوئال are a pair
            if len(cells) >= usual:
                break
        elif len(known) > max(1, most):
            best, most = row, len(known)
        elif at == first_full and not best:
            labels = len(set(cells)) == len(cells) and all(map(_is_label, cells))
            if labels and (2 * len(known) >= len(cells) or _is_unlike_its_columns(row.cells, top[at + 1 :])):
                best = row
    return best
