"""What stands in a text without being language: placeholders, markup, addresses and menu mnemonics."""

from typing import Literal, NamedTuple


class Found(NamedTuple):
    kind: Literal["placeholder", "tag", "link", "mnemonic"]
    start: int
    end: int
    stand_in: str  # what the model reads in its place


def find_codes(text: str) -> list[Found]:
    """In order, and without overlaps."""
    return []
