"""Checks of what callers pass to `mine` and `align`."""

import re
import reprlib
from collections.abc import Iterable

from xlsim_st.errors import InputError


def lines(text: str | Iterable[str], name: str) -> list[str]:
    found = re.split(r"\r\n?|\n", text) if isinstance(text, str) else list(text)
    for number, line in enumerate(found, 1):
        if not isinstance(line, str):
            raise InputError(f"{name}, line {number}: expected a string, got {reprlib.repr(line)}")
    return found
