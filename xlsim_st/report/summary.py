"""Results of a check, for reading on a terminal."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from xlsim_st.checks.checker import VERDICTS, Checked
from xlsim_st.finding import Finding, Message
from xlsim_st.report.language import catalogue, translate
from xlsim_st.report.lines import row_name
from xlsim_st.report.terminal import short, side_lines
from xlsim_st.segment import Segment

if TYPE_CHECKING:  # `xlsim compare` reads no file, and need not wait for every reader
    from xlsim_st.formats.document import Document

SHOWN = 20  # pairs
_LISTED = 10  # findings of a pair


@dataclass(frozen=True)
class Terminal:
    """Draws results in a language, with colour or without."""

    lang: str = "en"
    colour: bool = False

    def say(self, message: str) -> str:
        # No isolates: many terminals draw them as boxes.
        return short(translate(message, self.lang, isolate=False), 600)

    def name(self, word: str) -> str:
        return catalogue(self.lang).get(word, word)

    def verdict(self, result: Checked) -> str:
        return self.name(result.verdict) + ("" if result.score is None else f"  {result.score:.3f}")

    def details(self, result: Checked, listed: Sequence[Finding]) -> list[str]:
        """A side has its own line, so that a terminal keeps its direction."""
        lines = [
            *side_lines(result.zh, result.findings, "zh", self.colour),
            *side_lines(result.ug, result.findings, "ug", self.colour),
            *(f"{self.name(one.severity)} [{one.check}] {self.say(one.message)}" for one in listed[:_LISTED]),
        ]
        if rest := len(listed[_LISTED:]):
            lines.append(self.say(Message("and {count} more", count=rest)))
        return [f"  {line}" for line in lines]

    def pair(self, result: Checked) -> str:
        """One line, and the sides too where there is more to show than the reason."""
        head = self.verdict(result) + (f"  {self.say(result.reason)}" if result.reason else "")
        others = result.findings[bool(result.reason) :]
        spans = (span for finding in result.findings for span in (*finding.zh, *finding.ug))
        more = others or (result.verdict != "unchecked" and any(spans))
        return "\n".join([head, *self.details(result, others)]) if more else head


class Summary:
    """Counts a run's results, and keeps the riskiest pairs that have findings."""

    def __init__(self, document: "Document") -> None:
        self.verdicts: Counter[str] = Counter()
        self.checks: Counter[str] = Counter()
        self._size, self._flagged = len(document), 0
        self._several_files = len({part.table.file for part in document.parts}) > 1
        self._several_sheets = len({part.table.sheet for part in document.parts}) > 1
        self._worst: list[tuple[float, int, Segment, Checked]] = []

    def add(self, segment: Segment, result: Checked) -> None:
        self.verdicts[result.verdict] += 1
        self.checks.update(finding.check for finding in result.findings)
        if result.findings:
            self._flagged += 1
            heapq.heappush(self._worst, (result.risk, -self._flagged, segment, result))
            if len(self._worst) > SHOWN:
                heapq.heappop(self._worst)

    @property
    def passed(self) -> bool:
        """Whether every pair is a match, which one with only warnings is."""
        return self.verdicts["match"] == self.verdicts.total()

    def remarks(self) -> list[Message]:
        """What a finished run left out."""
        skipped = self._size - self.verdicts.total()
        return [Message("{count} skipped: locked, or only tags", count=f"{skipped:,}")] if skipped else []

    def totals(self, terminal: Terminal, remarks: Sequence[Message]) -> str:
        counts = {verdict: f"{self.verdicts[verdict]:,}" for verdict in VERDICTS}
        verdicts = Message(
            "{match} match, {conflict} conflict, {unrelated} unrelated, {unchecked} unchecked", **counts
        )
        if (total := self.verdicts.total()) == 1:
            last = Message("1 pair: {verdicts}", verdicts=verdicts)
        else:
            last = Message("{count} pairs: {verdicts}", count=f"{total:,}", verdicts=verdicts)
        checks = ", ".join(f"{check} {count:,}" for check, count in self.checks.most_common())
        by_check = [Message("Findings: {counts}", counts=checks)] if checks else []
        return "\n".join(map(terminal.say, [*by_check, *remarks, last]))

    def worst(self, terminal: Terminal) -> list[str]:
        """A paragraph for each pair."""
        paragraphs = []
        for *_, segment, result in sorted(self._worst, reverse=True):
            place = (
                self._several_files and segment.origin.file,
                self._several_sheets and segment.origin.sheet,
                row_name(segment, terminal.lang),
            )
            head = f"{', '.join(short(name) for name in place if name)}  {terminal.verdict(result)}"
            paragraphs.append("\n".join([head, *terminal.details(result, result.findings)]))
        if rest := self._flagged - len(self._worst):
            more = Message(
                "and {count} more with findings; --out or --json lists every row", count=f"{rest:,}"
            )
            paragraphs.append(terminal.say(more))
        return paragraphs
