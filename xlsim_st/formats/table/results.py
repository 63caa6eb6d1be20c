"""The columns that an earlier check added to a table."""

from collections.abc import Sequence

from xlsim_st.formats.table.rows import Table

_VERDICTS = {"match", "conflict", "unrelated", "unchecked"}


def verdict_column(table: Table) -> int | None:
    """Known by what it holds, since a table with no header gives it no name."""
    for place, name in reversed(list(enumerate(table.header))):
        may_be = name in ("verdict", "verdict (2)", f"column {place + 1}")
        if may_be and (found := {cells[place] for cells in table.sample} - {""}) and found <= _VERDICTS:
            return place
    return None


def earlier_results(table: Table, names: Sequence[str]) -> dict[str, int]:
    """The place of each of our columns, `names`, that the table has already."""
    if "verdict" not in names or (verdict := verdict_column(table)) is None:
        return {}
    if table.header_row:
        # The user's own `score`, where it could not be renamed, comes first and makes ours `score (2)`.
        places = {name.removesuffix(" (2)"): place for place, name in enumerate(table.header)}
        return {name: places[name] for name in names if name in places}
    start = verdict - names.index("verdict")
    return {name: start + at for at, name in enumerate(names)} if start >= 2 else {}


def messages(table: Table) -> list[int]:
    """The places of our messages, which quote both languages and may be written in either."""
    if (verdict := verdict_column(table)) is None:
        return []
    after = range(verdict + 1, len(table.header))
    return [at for at in after if table.header[at] in ("reason", "findings", f"column {at + 1}")]
