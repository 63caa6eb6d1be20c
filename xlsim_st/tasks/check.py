"""`xlsim_st.check`."""

import reprlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from xlsim_st.checks.checker import Checked, Checker
from xlsim_st.errors import InputError
from xlsim_st.runtime import encoders
from xlsim_st.segment import Segment, Text
from xlsim_st.text.sides import in_order


def segment_of(pair: Any, number: int = 1) -> Segment:
    """Two strings, in either order."""
    sides = list(pair) if isinstance(pair, Iterable) and not isinstance(pair, str | Mapping) else []
    if len(sides) != 2 or not all(isinstance(side, str) for side in sides):
        raise InputError(
            f"pair {number}: expected two strings, as in check([(zh, ug)]); got {reprlib.repr(pair)}"
        )
    zh, ug = in_order(*sides)
    return Segment(Text(zh), Text(ug))


def check(
    pairs: Iterable[Sequence[str]],
    model: Any = "base",
    *,
    ignore: Collection[str] = (),
    backend: str | None = None,
    device: str | None = None,
) -> list[Checked]:
    """Judge whether the Chinese and the Uyghur of each pair, in either order, say the same thing.

    Each result has `zh`, `ug`, `score`, `verdict`, `reason`, `findings` and `risk`. `model` is what `load`
    takes or returns. `ignore` holds the ids of checks to leave out.
    """
    segments = [segment_of(pair, number) for number, pair in enumerate(pairs, 1)]
    checker = Checker(encoders.open_encoder(model, device=device, backend=backend), ignore=ignore)
    return [result for _, result in checker.results(segments)]
