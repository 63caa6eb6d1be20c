"""Chinese pairs whose similarity people scored from 0 to 5 (USTS: Wang et al., TACL 2023).

Its sentences are not free, so they are fetched to be measured on and enter neither the dataset nor a model.
"""

import json
from typing import NamedTuple

from hub_card.dataset.files import Files

_HALVES = {"validation": 0, "test": 1}


class Scored(NamedTuple):
    first: str
    second: str
    score: float


def scored_pairs(files: Files, split: str) -> list[Scored]:
    """Every other pair of both dev files: the one where the raters agreed, and the one where they did not."""
    found = []
    for name in "ustsu", "ustsc":
        rows = [*json.loads(files.path(f"usts/{name}-dev.json").read_bytes()).values()]
        found += [Scored(row["s1"], row["s2"], row["mean_score"]) for row in rows[_HALVES[split] :: 2]]
    return found
