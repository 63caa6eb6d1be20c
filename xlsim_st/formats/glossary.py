"""Glossaries, from any table or from TBX."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import partial
from itertools import islice
from pathlib import Path

import regex

from xlsim_st.checks.check import Term
from xlsim_st.errors import InputError
from xlsim_st.formats.format import Options
from xlsim_st.formats.lines import require_file
from xlsim_st.formats.registry import read_tables
from xlsim_st.formats.table.columns import pair_tables
from xlsim_st.formats.table.header import distinct, fold, named_language
from xlsim_st.formats.table.rows import Row, Table
from xlsim_st.formats.tbx import read_concepts
from xlsim_st.text.scripts import language

_FORBIDDEN = re.compile(
    r"forbid|prohibit|deprecat|supersed|obsolete|banned|avoid|reject|black ?list"
    r"|(?:not|n['’]t)[ _-]?(?:use|recommend|allow)"
    r"|禁|弃用|停用|废[弃止]|避免|误译|错误|勿用|不(?:推荐|要用|可用|得)"
    r"|چەكلەن|مەنئى|ئىشلىتىلمە|خاتا"
)
_STATUS = re.compile(r"status|state|usage|flags?|状态|狀態|ھالەت|ھالىت")
_VARIANTS = re.compile(r"synonym|variant|alias|alternat|abbrev|同义|别名|别称|简称|变体|又称|مەنىداش")
_ASIDE = re.compile(
    r"definition|description|explanation|context|example|note|comment|domain|subject|category"
    r"|定义|释义|解释|说明|描述|例句|示例|语境|备注|注释|领域|类别|分类|词性|来源|ئىزاھ|مىسال|ساھە"
)
_TERMS = re.compile(
    r"term|source|target|术语|词[条语汇]|名词|译[名法文]|原文|[中维汉][文语]"
    r"|ئاتالغۇ|تەرجىم|ئۇيغۇر|خەنزۇ"
)
_NAMES = (_FORBIDDEN, _STATUS, _VARIANTS, _ASIDE, _TERMS)
_YES = re.compile(r"y(?:es)?|true|[1x是✓√]|ھەئە")
_NO = re.compile(r"no?|false|[0否无/—–-]*|n/a|none|ياق|يوق")
# A slash or a comma inside TCP/IP or 1,000 parts nothing.
_BETWEEN = re.compile(r"[;；؛|｜、，،／\r\n]|(?<![A-Z\d])/|/(?![A-Z\d])|(?<!\d),|,(?!\d)")
_HAN = regex.compile(r"\p{Han}")


def _tidy(forms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(form.split()) for form in forms))))


def _variants(cells: Iterable[str]) -> tuple[str, ...]:
    return _tidy(form for cell in cells for form in _BETWEEN.split(cell) if regex.search(r"\w", form))


def _by_script(cells: Iterable[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    forms = _variants(cell for cell in cells if not _NO.fullmatch(fold(cell)))
    return tuple(filter(_HAN.search, forms)), tuple(form for form in forms if not _HAN.search(form))


def _named(header: Sequence[str], names: re.Pattern[str]) -> list[int]:
    return [place for place, name in enumerate(header) if names.search(fold(name))]


def _with_header(table: Table) -> Table:
    """The table's reader may not know a glossary's names for its columns, and take them for data."""
    if table.header_row:
        return table
    for place, top in enumerate(islice(table, 5), 1):
        known = [cell for cell in top.cells if any(names.search(fold(cell)) for names in _NAMES)]
        is_pair = {"zh", "ug"} <= set(map(language, top.cells))
        if len(known) >= (3 if is_pair else 2):
            sample = [row.cells for row in islice(table, place, place + 500)] or table.sample
            rows = partial(_after, table, place)
            return replace(
                table, header=distinct(top.cells), header_row=top.number, sample=sample, stream=rows
            )
    return table


def _after(table: Table, count: int) -> Iterator[Row]:
    return islice(table, count, None)


def _only_terms(table: Table) -> Table:
    """With the other columns hidden from the choice of the two sides."""
    others = {at for names in (_FORBIDDEN, _STATUS, _VARIANTS, _ASIDE) for at in _named(table.header, names)}

    def hide(cells: Sequence[str]) -> list[str]:
        return ["" if at in others else cell for at, cell in enumerate(cells)]

    return replace(table, header=hide(table.header), sample=[*map(hide, table.sample)])


def _rows(table: Table, header: Sequence[str], zh: int, ug: int) -> Iterator[tuple[Term, bool]]:
    """Each row's term, and whether the row as a whole is marked as forbidden."""
    banned, statuses = _named(header, _FORBIDDEN), _named(header, _STATUS)
    extra = [at for at in _named(header, _VARIANTS) if at not in banned and at not in statuses]
    for cells in (row.cells for row in table):
        ticked = [
            at for at in banned if _YES.fullmatch(fold(cells[at])) or _FORBIDDEN.fullmatch(fold(cells[at]))
        ]
        marked = bool(ticked) or any(_FORBIDDEN.search(fold(cells[at])) for at in statuses)
        more_zh, more_ug = _by_script(cells[at] for at in extra)
        listed = [at for at in banned if at not in ticked and at not in statuses]
        chinese = [at for at in listed if named_language(header[at]) == "zh"]
        not_zh, not_ug = _by_script(cells[at] for at in listed if at not in chinese)
        not_zh += _variants(cells[at] for at in chinese)
        yield Term(_variants([cells[zh]]) + more_zh, _variants([cells[ug]]) + more_ug, not_zh, not_ug), marked


def _from_tables(path: Path, encoding: str | None) -> Iterator[Term]:
    tables = [*map(_with_header, read_tables(path, Options(encoding)))]
    headers = {table.sheet: table.header for table in tables}
    try:
        paired, _ = pair_tables(path, [*map(_only_terms, tables)], ())
    except InputError as error:  # its advice, --columns, is not for glossaries
        cause = str(error).rpartition("; ")[0]
        raise InputError(
            f"{cause}; head the glossary's columns zh, ug and, if you like, forbidden"
        ) from error
    rows = [row for table, zh, ug in paired for row in _rows(table, headers[table.sheet], zh, ug)]
    by_zh = {form: term for term, marked in rows if not marked for form in term.zh}
    by_ug = {form: term for term, marked in rows if not marked for form in term.ug}
    for term, marked in rows:
        if not marked:
            yield term
        # A forbidden row bans whichever of its sides no sound row has.
        elif known := next((by_zh[form] for form in term.zh if form in by_zh), None):
            yield Term(known.zh, (), term.forbidden_zh, term.ug + term.forbidden_ug)
        elif known := next((by_ug[form] for form in term.ug if form in by_ug), None):
            yield Term(known.zh, (), term.zh + term.forbidden_zh, term.forbidden_ug)
        elif term.ug:
            yield Term(term.zh, (), term.forbidden_zh, term.ug + term.forbidden_ug)
        else:
            yield Term((), (), term.zh + term.forbidden_zh, term.forbidden_ug)


def _from_tbx(path: Path, encoding: str | None) -> Iterator[Term]:
    for forms in read_concepts(path, encoding):
        kinds = [(form.language, bool(_FORBIDDEN.search(fold(form.status))), form.text) for form in forms]
        wanted = ("zh", False), ("ug", False), ("zh", True), ("ug", True)
        yield Term(*(_tidy(kind[2] for kind in kinds if kind[:2] == each) for each in wanted))


def _merged(terms: Iterable[Term]) -> Iterator[Term]:
    """Entries for the same Chinese are alternatives, so they become one."""
    groups: dict[object, list[Term]] = {}
    for place, term in enumerate(terms):
        groups.setdefault(frozenset(term.zh) or place, []).append(term)
    for group in groups.values():
        kinds = zip(*map(astuple, group), strict=True)
        yield Term(*(_tidy(form for forms in kind for form in forms) for kind in kinds))


def read_glossary(path: str | Path, encoding: str | None = None) -> tuple[Term, ...]:
    """The entries that ask for something. One that only forbids may have no `zh` or no `ug`."""
    path = require_file(path)
    read = _from_tbx if path.suffix.lower() in (".tbx", ".xml") else _from_tables
    terms = _merged(read(path, encoding))
    if found := tuple(
        term for term in terms if (term.zh and term.ug) or term.forbidden_zh or term.forbidden_ug
    ):
        return found
    raise InputError(f"{path}: holds no term in both Chinese and Uyghur")
