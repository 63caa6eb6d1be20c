"""Takes out what a translation copies letter for letter, so that it cannot outweigh what was translated."""

import re
from dataclasses import replace

from xlsim_st.checks.check import Pair

_RUN = re.compile(r"[A-Za-z0-9](?:[ -~]*[A-Za-z0-9])?")
_SHORTEST = 9


def without_copies(pair: Pair) -> Pair:
    """Without each long code or address that stands on both sides, unless a side has no other word."""
    sides = pair.zh, pair.ug
    runs = [[run for run in _RUN.finditer(side.text) if len(run[0]) >= _SHORTEST] for side in sides]
    copied = {run[0] for run in runs[0]} & {run[0] for run in runs[1]}
    zh, ug = (
        side.replaced((run.start(), run.end(), " ") for run in own if run[0] in copied)
        for side, own in zip(sides, runs, strict=True)
    )
    return replace(pair, zh=zh, ug=ug) if all(any(map(str.isalpha, side.text)) for side in (zh, ug)) else pair
