"""Shortens what a translation copies letter for letter, so that it cannot outweigh what was translated."""

import re
from dataclasses import replace

from xlsim_st.checks.check import Pair

_RUN = re.compile(r"[A-Za-z0-9](?:[ -~]*[A-Za-z0-9])?")
_SHORTEST, _KEPT = 9, 3


def without_copies(pair: Pair) -> Pair:
    """A long code, address or name in Latin letters that stands on both sides keeps only its start."""
    sides = pair.zh, pair.ug
    zh_runs, ug_runs = (
        [run for run in _RUN.finditer(side.text) if len(run[0]) >= _SHORTEST] for side in sides
    )
    copied = {run[0] for run in zh_runs} & {run[0] for run in ug_runs}
    zh, ug = (
        side.replaced(
            (run.start(), run.end(), run[0][:_KEPT].rstrip(" -.,/:_")) for run in runs if run[0] in copied
        )
        for side, runs in zip(sides, (zh_runs, ug_runs), strict=True)
    )
    return replace(pair, zh=zh, ug=ug)
