"""`xlsim_st.mine`."""

from collections.abc import Iterable
from typing import Any

from xlsim_st.api.arguments import lines
from xlsim_st.pretrained import encoders
from xlsim_st.tasks import mine as task
from xlsim_st.tasks.sides import chinese_first


def mine(
    zh: str | Iterable[str], ug: str | Iterable[str], model: Any = "base", *, threshold: float | None = None
) -> list[task.MinedPair]:
    """Find the translations, one to one, among two unordered lists of sentences.

    Each result has `zh`, `ug`, `zh_line`, `ug_line` (from 1) and `score`. `threshold` is the least ratio
    margin, by default the model's own. `model` is what `load` takes or returns.
    """
    return task.mine(
        *chinese_first(lines(zh, "zh"), lines(ug, "ug")), encoders.open_encoder(model), threshold
    )
