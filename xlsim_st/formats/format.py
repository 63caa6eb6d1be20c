"""What a file type provides. Each is one `Format`, listed in the registry."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from xlsim_st.finding import Finding
from xlsim_st.formats.table.rows import Table


@dataclass(frozen=True)
class Options:
    encoding: str | None = None
    sheet: str | None = None
    expected: Collection[str] = ()  # column names that the user gave, which identify a header


@dataclass(frozen=True)
class Edit:
    """What to change in one row when a file is written back."""

    table: Table
    row: int
    part: int
    columns: tuple[int, int]  # the places of the Chinese and the Uyghur in the table's header
    texts: Mapping[int, str] = field(default_factory=dict)  # corrected cells, by place
    findings: Sequence[Finding] = ()
    results: Mapping[str, object] = field(default_factory=dict)  # our columns, by name


Writer = Callable[[Path, Path, Sequence[Edit], Options], None]  # from the first path to the second


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[Path, Options], list[Table]]  # a table for each sheet; any fault is raised here
    join: Callable[[Path, Path, Options], Table] | None = None  # two files of one language each
    correct: Writer | None = None  # a copy with the edits' `texts`, and nothing else changed
    annotate: Writer | None = None  # a copy with their `findings` as notes, or `results` as columns
