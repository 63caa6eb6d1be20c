"""Results of a check, for reading on a terminal."""

from collections import Counter

from xlsim_st.checks.checker import VERDICTS, Checked
from xlsim_st.report.terminal import printable
from xlsim_st.segment import Segment

_SHOWN = 5  # pairs of each verdict
_WIDTH = 300  # characters of a side


def describe(result: Checked) -> str:
    score = None if result.score is None else f"{result.score:.3f}"
    return "  ".join(filter(None, (result.verdict, score, result.reason)))


def _short(text: str) -> str:
    """Cut from the middle, since a Uyghur sentence ends with its negation."""
    return printable(text if len(text) <= _WIDTH else f"{text[: _WIDTH // 2]} … {text[-_WIDTH // 2 :]}")


class Summary:
    """Counts the verdicts, and keeps the lowest-scoring pairs of each."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._worst: dict[str, list[tuple[Segment, Checked]]] = {verdict: [] for verdict in VERDICTS[1:]}

    def add(self, pair: Segment, result: Checked) -> None:
        self.counts[result.verdict] += 1
        if (worst := self._worst.get(result.verdict)) is not None:
            worst[:] = sorted([*worst, (pair, result)], key=lambda entry: entry[1].score or 0)[:_SHOWN]

    def totals(self) -> str:
        total = self.counts.total()
        counts = ", ".join(f"{self.counts[verdict]:,} {verdict}" for verdict in VERDICTS)
        return f"{total:,} pair{'s' * (total != 1)}: {counts}"

    def worst(self) -> list[str]:
        """A paragraph for each pair. A side has its own line, so that a terminal keeps its direction."""
        paragraphs = []
        for verdict, entries in self._worst.items():
            for pair, result in entries:
                place = f"row {pair.origin.row}" + (f" ({_short(pair.origin.id)})" if pair.origin.id else "")
                sides = [f"  {_short(text)}" for text in (result.zh, result.ug) if text.strip()]
                paragraphs.append("\n".join([f"{place}  {describe(result)}", *sides]))
            if rest := self.counts[verdict] - len(entries):
                paragraphs.append(f"and {rest:,} more {verdict}; --out or --json lists every row")
        return paragraphs
