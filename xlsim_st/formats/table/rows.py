"""What the readers hand over."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from xlsim_st.segment import Code, State


class Row(NamedTuple):
    number: int  # as the user's editor or spreadsheet shows it
    id: str | None
    cells: list[str]
    state: State = "translated"
    part: int = 0  # tells apart the rows of one number


class Record(NamedTuple):
    """A row of a format that names each value."""

    number: int
    id: str | None
    values: dict[str, str]
    state: State = "translated"
    part: int = 0


class Coded(str):
    """The words of a cell whose file keeps inline codes apart from them."""

    codes: tuple[Code, ...]

    @classmethod
    def of(cls, words: str, codes: Sequence[Code]) -> Self:
        cell = cls(words)
        cell.codes = tuple(codes)
        return cell


class Typed(str):
    """The text of a spreadsheet's number or date, which remembers enough to be written back as one."""

    value: Any
    number_format: str

    @classmethod
    def of(cls, text: str, value: Any, number_format: str) -> Self:
        cell = cls(text)
        cell.value, cell.number_format = value, number_format
        return cell


def _same_cell(row: int, place: int) -> tuple[int, int]:
    return row, place


@dataclass(frozen=True)
class Table:
    """A file that has been read through once without error. Each iteration streams it again."""

    header: list[str]  # distinct names, one for each cell of a row; "column 3" where the file gives none
    size: int
    sample: Sequence[Sequence[str]]  # the cells of some rows from all over the file
    stream: Callable[[], Iterator[Row]]
    header_row: int = 0  # 0 where no row is a header
    separate_ids: bool = False  # whether the format keeps ids outside the columns
    file: str = ""
    files: tuple[str, ...] = ()  # of two files joined, the one that holds each of the first two columns
    sheet: str | None = None
    notes: tuple[str, ...] = ()  # what the reader chose, such as the encoding, to tell the user
    # The row and column of the file that hold the cell of this row and place: a merged cell is kept once.
    cell_at: Callable[[int, int], tuple[int, int]] = _same_cell

    @property
    def rows(self) -> Iterator[Row]:
        return self.stream()

    def __iter__(self) -> Iterator[Row]:
        return self.stream()
