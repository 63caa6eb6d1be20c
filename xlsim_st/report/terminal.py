"""Users' text on a terminal."""

import re

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line, with escape sequences and direction overrides spelled out rather than obeyed."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)
