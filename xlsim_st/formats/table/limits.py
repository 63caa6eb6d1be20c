"""How large a table may be. docs/files.md states each limit."""

from xlsim_st.errors import InputError

MAX_ROWS, MAX_COLUMNS = 1_048_576, 16_384  # of a sheet, as in Excel; the columns hold for every table
MAX_CELL = 32_767  # the UTF-16 units that Excel holds in a cell
NARROW = 256  # columns; a table of no more is streamed whatever its length
MAX_WIDE_CELLS = 10_000_000


def require_columns(where: object, count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(f"{where}: has {count:,} columns, above the limit of {MAX_COLUMNS:,}")


def require_area(where: object, rows: int, columns: int) -> None:
    """Every row is filled out to the widest, so one wide row must not multiply a long file's cost."""
    if columns > NARROW and rows * columns > MAX_WIDE_CELLS:
        raise InputError(
            f"{where}: has {rows:,} rows of up to {columns:,} columns, above the limit of "
            f"{MAX_WIDE_CELLS:,} cells for a table of more than {NARROW} columns"
        )
