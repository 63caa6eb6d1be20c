"""Finds the unit that follows a number, or the currency before it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from xlsim_st.text.quantities import unit_table
from xlsim_st.text.quantities.quantity import FACE, Unit
from xlsim_st.text.quantities.words import UyghurNames, words

_SYMBOL = re.compile(r"\s?((?:US|HK)\$|°\s?[CF]\b|[A-Za-zµμ]{1,4}[²³23]?(?![A-Za-z0-9])|[^\w\s])")
_SIGN_BEFORE = re.compile(r"((?:US|HK)?[$＄€£￡¥￥₩₽₸₺₹%٪‰℃℉]|\b[A-Z]{3})\s?[-−+]?$")
_ZH_FILLER = re.compile(r"\s?[多余餘]?\s?")
_ZH_GENERAL = re.compile("[个個][多]?")
_UG_FILLER = re.compile(r"\s{0,2}(?:نەچچە |[دت]ىن (?:ئارتۇق|كۆپ|كۆپرەك|ئوشۇق) |(?:[غق]ا|[گك]ە) يېقىن )?")
_LONGEST_CHINESE = 12
_FREEZING = {"temperature-fahrenheit": 32}


class _Row(NamedTuple):
    id: str
    unit: Unit
    names: list[list[str]]  # Chinese, Uyghur, symbols


def _cells(table: str) -> Iterator[list[list[str]]]:
    for line in table.strip().splitlines():
        yield [[name.replace("_", " ") for name in cell.split()] for cell in line.split("|")]


def _measures() -> Iterator[_Row]:
    worded = {str(name): name for name in unit_table.WORDED}
    for (key, name, size), zh, ug, symbols in _cells(unit_table.UNITS):
        if formal := words()["units"].get(key):
            zh, ug = [*zh, formal[0]], [*ug, formal[1]]
        in_zh, in_ug = ((names or symbols)[0].rstrip("?") for names in (zh, ug))
        shown = worded.get(name, name.strip("-"))
        unit = Unit(key.partition("-")[0], Fraction(size), shown, in_zh, in_ug, _FREEZING.get(key, 0))
        yield _Row(key, unit, [zh, ug, symbols])


def _currencies() -> Iterator[_Row]:
    """The last word of a currency's Uyghur name says which kind it is: a dollar, a rouble, a franc."""
    formal = {code: names for code, names in words()["currencies"].items() if not code.startswith("CN")}
    units = {
        code: Unit(ug.split()[-1], name=code, zh=zh, ug=ug, country=code) for code, (zh, ug) in formal.items()
    }
    for (code, *general), *names in _cells(unit_table.CURRENCIES):
        yield _Row(code, replace(units[code], country="") if general else units[code], names)
    for code, (zh, ug) in formal.items():
        yield _Row(code, units[code], [[zh], [ug], [code]])


@cache
def _rows() -> list[_Row]:
    return [*_measures(), *_currencies()]


def _entries(column: int) -> Iterator[tuple[str, Unit]]:
    names = [(name, row.unit) for row in _rows() for name in row.names[column]]
    yield from ((name.rstrip("?"), unit) for name, unit in names)
    yield from ((name.rstrip("?"), FACE) for name, _ in names if name.endswith("?"))


@cache
def _by_name(column: int) -> dict[str, list[Unit]]:
    units: dict[str, list[Unit]] = {name: [] for name in unit_table.NOT_UNITS.split() if column == 0}
    for name, unit in dict.fromkeys(_entries(column)):
        units.setdefault(name, []).append(unit)
    return units


@cache
def _uyghur() -> UyghurNames[Unit]:
    return UyghurNames(_entries(1))


@cache
def named(key: str) -> Unit:
    return next(row.unit for row in _rows() if row.id == key)


def _by_symbol(symbol: str) -> list[Unit]:
    """Case tells 5g from 5G, but nothing in mL or KG."""
    symbols = _by_name(2)
    return symbols.get(symbol.replace(" ", "")) or symbols.get(symbol.lower() if symbol[1:] else "", [])


def _symbol_at(text: str, position: int) -> tuple[list[Unit], int]:
    found = _SYMBOL.match(text, position)
    if not found or not (units := _by_symbol(found[1])):
        return [], position
    # In "5 %10" and "5 $10", the sign belongs to the next number.
    ahead = found[0][0].isspace() and text[found.end() : found.end() + 1].isdigit()
    return ([], position) if ahead else (units, found.end())


def sign_before(text: str, position: int) -> tuple[list[Unit], int]:
    """The units of a sign such as $ or % that stands before a number, and where it starts."""
    found = _SIGN_BEFORE.search(text, max(0, position - 5), position)
    if not found or text[max(0, found.start() - 1) : found.start()].isdigit():
        return [], position
    units = _by_name(2).get(found[1], [])
    return units, found.start() if units else position


def chinese_at(text: str, position: int) -> tuple[list[Unit], int]:
    """What the unit after a number may mean, the likeliest first, and where it ends."""
    start = filler.end() if (filler := _ZH_FILLER.match(text, position)) else position
    general = _ZH_GENERAL.match(text, start)
    for begin in (start, general.end()) if general else (start,):
        for end in range(min(begin + _LONGEST_CHINESE, len(text)), begin, -1):
            if (units := _by_name(0).get(text[begin:end])) is not None:
                fits = units and (begin == start or units[0].dimension in ("duration", "points"))
                return (units, end) if fits else ([], position)
    return _symbol_at(text, position)


def uyghur_at(text: str, position: int) -> tuple[list[Unit], int]:
    """The same for Uyghur, where the end is after the unit's suffixes."""
    start = filler.end() if (filler := _UG_FILLER.match(text, position)) else position
    units, end = _uyghur().at(text, start)
    return (units, end) if units else _symbol_at(text, position)
