"""Which rows a search is held to."""

import json
import reprlib
from collections.abc import Mapping
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.formats.table.header import listed
from xlsim_st.store.rows import Rows

Conditions = frozenset[tuple[str, frozenset[str]]]  # each field, and the values of which it must have one


def _text(value: Any) -> str:
    """A file's cells and the command line's values are all text, so 7 and "7" are the same."""
    if type(value) in (str, int):
        return str(value).strip()
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _texts(value: Any) -> frozenset[str]:
    return frozenset(map(_text, value if isinstance(value, list | tuple | set | frozenset) else [value]))


def conditions(where: Mapping[str, Any]) -> Conditions:
    try:
        found = frozenset((name.strip(), _texts(value)) for name, value in where.items())
        "".join(name + "".join(values) for name, values in found).encode()
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(f"where: expected a dict of fields and values, got {reprlib.repr(where)}") from error
    return found


def matching(rows: Rows, wanted: Conditions) -> list[int]:
    """The numbers of the rows that meet every condition. A list meets one if any of its items does."""
    _, values = min(wanted, key=lambda condition: len(condition[1]))
    found = [
        number
        for value in values
        for number, cells in rows.containing(value)
        if all(values & _texts(cells.get(name)) for name, values in wanted)
    ]
    for name, _ in wanted if rows.settings.rows and not found else ():
        if not any(name in cells for _, cells in rows.containing(name)):
            firsts = (entry for source in rows.sources() for entry in rows.of(source, 1).values() if entry)
            names = list(dict.fromkeys(name for entry in firsts for name in entry.cells))
            raise InputError(f"no row has the field {name!r}; the fields are {listed(names)}")
    return found
