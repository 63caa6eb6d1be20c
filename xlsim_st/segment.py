"""What every reader yields: a Chinese text, its Uyghur counterpart, and where they stand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

State = Literal["translated", "unreviewed", "locked"]
Side = Literal["zh", "ug"]


@dataclass(frozen=True)
class Code:
    """An inline code that the file keeps apart from the words, such as XLIFF's `<ph>` or TMX's `<bpt>`."""

    at: int  # its offset in the words, of which it takes up none
    key: str  # the same for the same code on the other side
    role: Literal["open", "close", "alone"] = "alone"
    shown: str = ""  # how to name it to a person, such as <b>


@dataclass(frozen=True)
class Text:
    """Placeholders and markup that are typed as text, such as %s, are part of `words`."""

    words: str
    codes: tuple[Code, ...] = ()


@dataclass(frozen=True)
class Origin:
    """Enough to name a segment and to write back to it. No two segments of a run have the same one."""

    file: str | None = None
    sheet: str | None = None
    row: int | None = None  # as the user's editor or spreadsheet shows it
    id: str | None = None
    part: int = 0  # tells apart the segments of one row, such as plural forms


@dataclass(frozen=True)
class Segment:
    zh: Text
    ug: Text
    origin: Origin = Origin()
    state: State = "translated"
    fields: Mapping[str, object] = field(default_factory=dict)  # the rest of its row, by column
    source: Side = "zh"  # the side that was translated from, where the file says
