"""How much shared words add to a cosine, and how high that sum, a hit's merit, must be for an answer.

`python -m training.benchmark.search` fits them for each model, and writes weights.json.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

FILE = Path(__file__).with_name("weights.json")
RIVALS = 5


class Weights(NamedTuple):
    words: float = 0
    names: float = 0
    lead: float = 0  # over `rivalry` times the mean merit of the rows that follow the best
    rivalry: float = 0
    least: float = -1
    enough: float = 2  # however many rows are as good

    def bar(self, rivals: np.ndarray) -> float:
        """The merit that an answer needs. A query that has no answer is about as near to many rows.

        >>> weights = Weights(lead=0.25, rivalry=0.5, least=0.4, enough=0.7)
        >>> [weights.bar(np.array(rivals)) for rivals in ([0.6, 0.4], [0.1], [1, 1], [])]
        [0.5, 0.4, 0.7, 0.55]
        """
        if not len(rivals):
            return (self.least + self.enough) / 2
        return min(max(self.lead + self.rivalry * float(rivals.mean()), self.least), self.enough)


def weights_of(fingerprint: str) -> Weights:
    """Any other model gets those of `base`, from which most are trained."""
    fitted = json.loads(FILE.read_bytes())
    own = (each for each in fitted.values() if each["fingerprint"] == fingerprint)
    return Weights(**next(own, fitted["base"])["weights"])
