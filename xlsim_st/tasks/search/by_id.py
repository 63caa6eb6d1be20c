"""Adding and removing rows by their ids, of which several sources may hold the same."""

import os
import reprlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.store.entry import OWN_ID, TEXT_ID, UNNAMED, Entry, Source, text_key
from xlsim_st.store.rows import Rows
from xlsim_st.tasks.search.entries import source_name
from xlsim_st.tasks.search.plan import Plan

Holders = dict[Source, list[int]]  # the numbers of each source's rows
_SHOWN = 5


def _listed(sources: Collection[Source]) -> str:
    return ", ".join(map(str, sorted(sources)[:_SHOWN])) + ", …" * (len(sources) > _SHOWN)


def _named(rows: Rows, name: str | Path | None, sheet: str | None) -> list[Source]:
    """The sources that a user may mean: by a name as a hit shows it, by a path, or by a bare file name."""
    known = [source for source in rows.sources() if sheet in (None, source.sheet)]
    if name is None:
        return known
    names = str(name), source_name(name)
    found = [source for source in known if source.name in names or str(source) in names]
    if found or os.path.exists(name):
        return found
    return [source for source in known if Path(source.name).name == str(name)]


def _holders(rows: Rows, keys: Iterable[str], among: Collection[Source]) -> dict[str, Holders]:
    found: dict[str, Holders] = defaultdict(lambda: defaultdict(list))
    for number, key, source in rows.holders(keys):
        if source in among:
            found[key][source].append(number)
    for key, holders in found.items():
        if len(holders) > 1:
            raise InputError(
                f"{len(holders)} sources hold the id {key.removeprefix(OWN_ID)!r} ({_listed(holders)}), "
                "so nothing was changed. Name one: `xlsim index FILE [--sheet S] --out DIR --remove ID`, "
                "or source= and sheet= in Python"
            )
    return dict(found)


def plan_add(rows: Rows, entries: Sequence[Entry], name: str | Path | None, sheet: str | None) -> Plan:
    """A row takes the place, and the source, of the stored ones of its id."""
    among = _named(rows, name, sheet)
    holders = _holders(rows, {entry.key for entry in entries}, set(among))
    homes = [UNNAMED]
    if name is not None:
        homes = among or [Source(source_name(name) if os.path.exists(name) else str(name), sheet or "")]
    if len(homes) > 1 and any(entry.key not in holders for entry in entries):
        raise InputError(f"several sources could take the new rows ({_listed(homes)}); name one")
    numbers = (number for held in holders.values() for each in held.values() for number in each)
    housed = (entry._replace(source=next(iter(holders.get(entry.key, homes)))) for entry in entries)
    plan = Plan()
    plan.replace(rows.numbered(numbers), housed)
    return plan


def plan_removal(rows: Rows, ids: Iterable[str | int], name: str | Path | None, sheet: str | None) -> Plan:
    """A row without an id of its own answers to the one that its hits show, and to its searched text."""
    among = set(_named(rows, name, sheet))
    if not among and (name or sheet):
        wanted = Source(str(name or ""), sheet or "")
        raise InputError(f"no rows came from {wanted}; the sources are {_listed(rows.sources())}")
    numbers: list[int] = []
    for id_ in ids:
        if not isinstance(id_, str | int):
            raise InputError(f"expected an id as a string or an integer, got {reprlib.repr(id_)}")
        text = str(id_).encode(errors="backslashreplace").decode()
        keys = OWN_ID + text, text if text.startswith(TEXT_ID) else text_key([text])
        if not (found := _holders(rows, keys[:1], among) or _holders(rows, keys[1:], among)):
            raise InputError(
                f"no row{f' of {name}' if name else ''} has the id {text!r}, so nothing was changed"
            )
        numbers += (number for held in found.values() for each in held.values() for number in each)
    return Plan(removed=rows.numbered(numbers))
