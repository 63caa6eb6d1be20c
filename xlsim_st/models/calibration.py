"""A model's thresholds and read-out, as kept under the `xlsim` key of its config.json."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from xlsim_st.errors import InputError

CONFIG_KEY = "xlsim"
FORMAT = 1


@dataclass(frozen=True)
class Calibration:
    """How to read one model's vectors. The defaults are where a fit starts; no verdict rests on them."""

    match: float = 0.6  # least agreement of a translation
    related: float = 0.3  # least cosine of two sentences on one subject
    cosine: float = 0.6  # least cosine of a translation, for those who do without the read-out
    margin: float = 1.15  # least ratio margin of a mined pair
    meaning_dimensions: tuple[int, ...] = ()
    meaning_weight: float = 1.0
    fingerprint: str = ""  # of the model that these were fitted on

    def agreement(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The read-out: the cosine of each pair of rows, with the meaning dimensions stretched."""
        weights = np.ones(first.shape[-1], dtype=np.float32)
        weights[[index for index in self.meaning_dimensions if index < len(weights)]] = self.meaning_weight
        first, second = first * weights, second * weights
        norms = np.linalg.norm(first, axis=-1) * np.linalg.norm(second, axis=-1)
        return (first * second).sum(axis=-1) / np.maximum(norms, 1e-12)

    def verdicts(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """`match`, `conflict` or `unrelated` for each pair of unit vectors, before the number rule."""
        related = (first * second).sum(axis=-1) >= self.related
        matching = self.agreement(first, second) >= self.match
        return np.where(related, np.where(matching, "match", "conflict"), "unrelated")

    def to_config(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self), "meaning_dimensions": list(self.meaning_dimensions)}

    @classmethod
    def from_config(cls, stored: Mapping[str, Any] | None, name: str) -> Self:
        """Read what `to_config` wrote. `name` says in an error which model it came from."""
        try:
            fields = dict(stored or {"format": FORMAT})
            if (found := fields.pop("format", None)) == FORMAT:
                dimensions = tuple(map(int, fields.pop("meaning_dimensions", ())))
                fingerprint = str(fields.pop("fingerprint", ""))
                numbers = {key: float(value) for key, value in fields.items()}
                return cls(**numbers, meaning_dimensions=dimensions, fingerprint=fingerprint)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"{name}: the `{CONFIG_KEY}` entry of its settings is damaged ({error})"
            ) from error
        raise InputError(f"{name}: expected thresholds in format {FORMAT}, got {found}; upgrade xlsim-st")
