"""A label is one integer that names a part of a searched cell of a row. Labels sort by row."""

MAX_SEARCHED, MAX_PARTS = 16, 1 << 18
PER_ROW = MAX_SEARCHED * MAX_PARTS


def label(row: int, place: int, part: int) -> int:
    """`place` counts the row's searched cells."""
    return row * PER_ROW + place * MAX_PARTS + part


def row_and_place(label: int) -> tuple[int, int]:
    """
    >>> row_and_place(label(7, 1, 300))
    (7, 1)
    """
    return divmod(label // MAX_PARTS, MAX_SEARCHED)
