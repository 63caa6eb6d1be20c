"""Aligns two documents in order, with omissions and merges."""

from xlsim_st.tasks.align.aligner import AlignedGroup, align, align_lines, counterparts

__all__ = ["AlignedGroup", "align", "align_lines", "counterparts"]
