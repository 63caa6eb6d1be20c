"""`xlsim_st.align`."""

from collections.abc import Iterable
from typing import Any

from xlsim_st.api.arguments import lines
from xlsim_st.pretrained import encoders
from xlsim_st.tasks import align as task
from xlsim_st.tasks.sides import chinese_first


def align(
    zh: str | Iterable[str], ug: str | Iterable[str], model: Any = "base", *, split: bool = True
) -> list[task.AlignedGroup]:
    """Align two documents in order. Each is a string or a list of lines.

    Each result has `zh`, `ug`, `zh_lines`, `ug_lines` (from 1; one is empty for an omission) and `score`.
    With `split=False` a line is one sentence. `model` is what `load` takes or returns.
    """
    return task.align(*chinese_first(lines(zh, "zh"), lines(ug, "ug")), encoders.open_encoder(model), split)
