"""`xlsim_st.check`."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from xlsim_st.errors import InputError
from xlsim_st.pretrained import encoders
from xlsim_st.tasks.check import Checked, check_pairs


def _two_strings(pair: Any, number: int) -> tuple[str, str]:
    sides = list(pair) if isinstance(pair, Iterable) and not isinstance(pair, str | Mapping) else []
    if len(sides) != 2 or not all(isinstance(side, str) for side in sides):
        raise InputError(
            f"pair {number}: expected two strings, as in check([(zh, ug)]); got {reprlib.repr(pair)}"
        )
    return sides[0], sides[1]


def check(pairs: Iterable[Sequence[str]], model: Any = "base") -> list[Checked]:
    """Judge whether the Chinese and the Uyghur of each pair, in either order, say the same thing.

    Each result has `zh`, `ug`, `score`, `verdict` and `reason`. `model` is what `load` takes or returns;
    pass a loaded model to call this many times.
    """
    valid = [_two_strings(pair, number) for number, pair in enumerate(pairs, 1)]
    return list(check_pairs(valid, encoders.open_encoder(model)))
