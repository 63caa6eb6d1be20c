"""What a search returns."""

from dataclasses import dataclass
from typing import Any

from xlsim_st.finding import Finding


@dataclass(frozen=True)
class Hit:
    """The text of a row that is nearest to a query, and the rest of that row."""

    query: str
    rank: int
    text: str
    score: float  # the cosine; for a long text, that of its best part
    fields: dict[str, Any]
    is_answer: bool  # close enough to offer, and with no error among the findings
    findings: list[Finding] | None  # None for a memory's hit that was not checked
    counterpart: str | None  # in a memory, the row's text in the other language
    id: str
    source: str

    def line(self) -> dict[str, Any]:
        """As JSON shows it."""
        findings = None if self.findings is None else [finding.line() for finding in self.findings]
        return vars(self) | {"findings": findings}
