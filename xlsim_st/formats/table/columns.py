"""Which columns of a table hold the Chinese and the Uyghur."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.table.build import MissingColumn, find_column
from xlsim_st.formats.table.header import listed, named_language, names_a_side
from xlsim_st.formats.table.results import messages
from xlsim_st.formats.table.rows import Table
from xlsim_st.text.sides import are_swapped, languages

_NAMES = {"zh": "Chinese", "ug": "Uyghur"}


def _candidates(code: str, header: Sequence[str], found: list[Counter[str | None]]) -> list[int]:
    """The columns that fit a language. The header decides among those of its script."""
    fit = [place for place, counts in enumerate(found) if 2 * counts[code] > counts.total()]
    fit = fit or [place for place, counts in enumerate(found) if counts[code]]
    named = [place for place, name in enumerate(header) if named_language(name) == code]
    sides = [place for place in fit if names_a_side(header[place])]
    if agreed := [place for place in named if place in fit]:
        return sorted({*agreed, *sides}) if code == "ug" else agreed  # a second translation is a rival
    # A named column may be empty, or hold the other language; one of numbers, such as zh_line, comes last.
    textual = [place for place in named if not found[place] or found[place].keys() - {None}]
    return textual or sides or fit or named


def _detect(path: str, header: Sequence[str], found: list[Counter[str | None]]) -> list[int]:
    places = {code: _candidates(code, header, found) for code in _NAMES}
    advice = "name the two to read with --columns, as in --columns 1,2"
    for code, other in ("ug", "zh"), ("zh", "ug"):
        if len(places[code]) == 1:
            places[other] = [place for place in places[other] if place not in places[code]]
    for code, other in ("ug", "zh"), ("zh", "ug"):
        if not places[code] and places[other]:  # nothing is translated yet
            spare = [place for place, name in enumerate(header) if names_a_side(name) and not found[place]]
            places[code] = spare
        if not places[code]:
            hint = advice if len(header) > 1 else "separate the two sides with a tab, or give two files"
            raise MissingColumn(f"{path}: found no {_NAMES[code]} column among {listed(header)}; {hint}")
    for code, fit in places.items():
        if len(fit) > 1:
            names = listed([header[place] for place in fit])
            raise InputError(f"{path}: several columns could be the {_NAMES[code]} ({names}); {advice}")
    return places["zh"] + places["ug"]


def pair_columns(path: Path, table: Table, chosen: Sequence[str]) -> tuple[int, int]:
    """The places of the Chinese and the Uyghur. `chosen` names both, in either order, or is empty."""
    where = str(path) if table.sheet is None else f"{path}, sheet {table.sheet!r}"
    found = [languages(column) for column in zip(*table.sample, strict=True)]
    for place in messages(table):
        found[place].clear()
    places = [find_column(where, table.header, name) for name in chosen]
    first, second = places or _detect(where, table.header, found)
    if first == second:
        raise InputError(f"{where}: --columns names {table.header[first]!r} twice")
    return (second, first) if are_swapped(found[first], found[second]) else (first, second)


def _is_uyghur(table: Table, place: int) -> bool:
    """Whether a column holds Uyghur, or by its name is waiting for it."""
    found, name = languages(cells[place] for cells in table.sample), table.header[place]
    is_named = named_language(name) == "ug" or names_a_side(name)
    return 5 * found["ug"] > found.total() or (is_named and 2 * found[None] <= found.total())


def _holds_pairs(table: Table, zh: int, ug: int) -> bool:
    has_text = any(languages(cells[at] for cells in table.sample).keys() - {None} for at in (zh, ug))
    return has_text and _is_uyghur(table, ug)


def pair_tables(
    path: Path, tables: Sequence[Table], chosen: Sequence[str]
) -> tuple[list[tuple[Table, int, int]], list[str]]:
    """A file's tables of pairs with the places of their two sides, and a note on each that is left out."""
    likely = [each for each in tables if any(_is_uyghur(each, at) for at in range(len(each.header)))]
    fitting, errors = [], []
    for table in likely or tables:
        try:
            fitting.append((table, *pair_columns(path, table, chosen)))
        except MissingColumn as error:
            errors.append(error)
    if not fitting:
        raise errors[0]
    paired = [each for each in fitting if _holds_pairs(*each)] or fitting
    kept = {table.sheet for table, _, _ in paired}
    left = [str(table.sheet) for table in tables if table.sheet not in kept]
    return paired, [f"{path}: left out {listed(left)}, with no Chinese and Uyghur columns"] * bool(left)
