"""Whether the numbers of a pair disagree."""

from xlsim_st.text.quantities.faults import faults


def number_conflict(zh: str, ug: str) -> str | None:
    """The first fault in the quantities of two normalised texts."""
    return next((fault.message for fault in faults(zh, ug)), None)
