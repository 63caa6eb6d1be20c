"""Which columns of a table an index should compare with queries."""

from collections.abc import Mapping, Sequence

import regex

from xlsim_st.errors import InputError
from xlsim_st.formats.table.columns import languages
from xlsim_st.formats.table.header import fold, named_language, names_a_side, names_an_id
from xlsim_st.text.scripts import language

_QUESTION = regex.compile(r"(?<![a-z])(?:questions?|query|q|so'?al)(?![a-z])|[问問]|سوئال|соал")
_ANSWER = regex.compile(r"(?<![a-z])(?:answers?|reply|response|jawab)(?![a-z])|^a$|答|回复|جاۋاب|җавап")
_ASIDE = regex.compile(
    r"(?<![a-z])(?:notes?|comments?|category|type|label|tags?|domain|prop)(?![a-z])"
    r"|备注|类别|分类|类型|标签|编号|序号|ئىزاھات|تۈرى"
)


def _language(cells: Sequence[str]) -> str | None:
    found = languages(cells)
    return max(("zh", "ug"), key=found.__getitem__) if found["zh"] + found["ug"] > found[None] else None


def _repeats(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    return 2 * len(set(filled)) <= len(filled)


def searched_columns(
    header: Sequence[str], sample: Sequence[Sequence[str]], source: str, option: str = "--columns"
) -> list[str]:
    """A list's only column, an FAQ's questions, or both sides of a memory. `source` is named in errors."""
    columns = dict(zip(header, zip(*sample, strict=True), strict=True))
    filled = [name for name in header if any(cell.strip() for cell in columns[name])]
    names = [name for name in header if not names_an_id(name)] or list(header)
    names = [name for name in names if name in filled or _QUESTION.search(fold(name))]
    for unwanted in (_ANSWER, _ASIDE):
        names = [name for name in names if not unwanted.search(fold(name))] or names
    if questions := [name for name in names if _QUESTION.search(fold(name))]:
        if set(questions).isdisjoint(filled):
            raise InputError(f"{source}: {questions[0]} is empty; name the columns to search with {option}")
        return questions
    if len(names) == 1:
        return names
    spoken = {name: _language(columns[name]) for name in names}
    chosen = []
    for code in ("zh", "ug"):
        fit = [name for name in names if spoken[name] == code]
        fit = [name for name in fit if named_language(name) or names_a_side(name)] or fit
        fit = [name for name in fit if not _repeats(columns[name])] or fit
        if len(fit) > 2:  # two are taken for a question and its answer
            raise InputError(
                f"{source}: several columns could be searched ({', '.join(fit)}); name them with {option}"
            )
        chosen += fit[:1]
    if not chosen:
        raise InputError(
            f"{source}: found no Chinese or Uyghur among {', '.join(header)}; name some with {option}"
        )
    return [name for name in header if name in chosen]


def memory_columns(cells: Mapping[str, object], searched: Sequence[str]) -> tuple[str, str] | None:
    """The columns of the Chinese and the Uyghur, if this row is a translation and not a question.

    >>> memory_columns({"id": "1", "原文": "你好", "译文": "ياخشىمۇسىز"}, ["原文"])
    ('原文', '译文')
    """
    if any(names.search(fold(name)) for names in (_QUESTION, _ANSWER) for name in searched):
        return None
    texts = {name: cell for name, cell in cells.items() if isinstance(cell, str) and cell.strip()}
    others = [name for name in texts if name not in searched and (named_language(name) or names_a_side(name))]
    others = [name for name in others if not _ANSWER.search(fold(name)) and not _ASIDE.search(fold(name))]
    sides: dict[str | None, str] = {}
    for name in *searched, *others:
        sides.setdefault(language(texts[name]) or named_language(name), name)
    if {"zh", "ug"} <= sides.keys() and (sides["zh"] in searched or sides["ug"] in searched):
        return sides["zh"], sides["ug"]
    return None
