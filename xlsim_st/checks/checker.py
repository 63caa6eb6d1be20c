"""Runs the checks over segments, and gives each its verdict."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from xlsim_st.checks.check import Pair, Settings, Term
from xlsim_st.checks.meaning.meaning import Meaning, Opinion
from xlsim_st.checks.registry import IDS, RULES
from xlsim_st.errors import InputError
from xlsim_st.finding import Finding
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.segment import Segment

VERDICTS = ("match", "conflict", "unrelated", "unchecked")
CHUNK = 128  # pairs held at a time
_RULE_RISK, _WARNING_RISK = 0.9, 0.1


@dataclass(frozen=True)
class Checked:
    """One pair, with its text as given."""

    zh: str
    ug: str
    score: float | None  # the cosine; None where there is nothing for the model to compare
    verdict: str
    reason: str | None  # the first error's message
    findings: list[Finding]
    risk: float  # the order in which to review: under 0.5 for a match, and up to 1
    file: str | None = None

    def line(self) -> dict[str, Any]:
        """As JSON shows it."""
        return vars(self) | {"findings": [finding.line() for finding in self.findings]}


def is_skipped(segment: Segment) -> bool:
    """Whether the file says that there is nothing to translate: the unit is locked, or holds only tags."""
    wordless = not (segment.zh.words.strip() or segment.ug.words.strip())
    return segment.state == "locked" or (wordless and bool(segment.zh.codes or segment.ug.codes))


def _risk(findings: Sequence[Finding], opinion: Opinion) -> float:
    learnt = any(finding.check == Meaning.id for finding in findings)
    risk = opinion.risk if learnt or not opinion.findings else 0.0
    for finding in findings:
        if finding.severity == "error" and finding.check != Meaning.id:
            risk += (1 - risk) * _RULE_RISK
    if any(finding.severity == "warning" for finding in findings):
        risk += ((1 if risk >= 0.5 else 0.5) - risk) * _WARNING_RISK
    return round(risk, 4) if risk >= 0.5 else min(round(risk, 4), 0.4999)


class Checker:
    """One run. Findings of the checks in `ignore`, and those that `accepted` knows, are left out."""

    def __init__(
        self,
        model: Encoder | Meaning,
        glossary: Iterable[Term] = (),
        ignore: Collection[str] = (),
        accepted: Callable[[Segment, Finding], bool] = lambda *_: False,
    ) -> None:
        if unknown := [name for name in ignore if name not in IDS]:
            raise InputError(f"no check is named {unknown[0]!r}; the checks are {', '.join(IDS)}")
        settings = Settings(tuple(glossary))
        self._rules = [rule(settings) for rule in RULES if rule.blocks or rule.id not in ignore]
        self._meaning = model if isinstance(model, Meaning) else Meaning(model)
        self._ignore, self._accepted = ignore, accepted

    def _by_rule(self, pair: Pair) -> tuple[list[Finding], bool]:
        """The rules' findings, and whether the two sides can be compared."""
        findings: list[Finding] = []
        for rule in self._rules:
            findings += (found := list(rule.findings(pair)))
            if found and rule.blocks:
                return findings, False
        return findings, True

    def _result(self, segment: Segment, ruled: list[Finding], comparable: bool, opinion: Opinion) -> Checked:
        findings = [
            finding
            for finding in sorted([*ruled, *opinion.findings], key=lambda each: each.severity != "error")
            if finding.check not in self._ignore and not self._accepted(segment, finding)
        ]
        errors = [finding for finding in findings if finding.severity == "error"]
        learnt = any(finding.check == Meaning.id for finding in errors)
        if not errors:
            verdict = "match"
        elif not comparable or (learnt and opinion.score is None):
            verdict = "unchecked"
        else:
            verdict = "unrelated" if learnt and not opinion.related else "conflict"
        reason = errors[0].message if errors else None
        texts = segment.zh.words, segment.ug.words
        risk = _risk(findings, opinion)
        return Checked(*texts, opinion.score, verdict, reason, findings, risk, segment.origin.file)

    def check(self, segments: Sequence[Segment]) -> list[Checked]:
        """One result for each of a few segments."""
        pairs = [Pair.of(segment) for segment in segments]
        ruled = [self._by_rule(pair) for pair in pairs]
        comparable = [at for at, (_, whether) in enumerate(ruled) if whether]
        opinions = dict(
            zip(comparable, self._meaning.opinions([pairs[at] for at in comparable]), strict=True)
        )
        return [
            self._result(segment, *ruled[at], opinions.get(at, Opinion(None)))
            for at, segment in enumerate(segments)
        ]

    def results(self, segments: Iterable[Segment]) -> Iterator[tuple[Segment, Checked]]:
        """Stream any number of segments, in order and without the skipped ones."""
        wanted = (segment for segment in segments if not is_skipped(segment))
        while chunk := list(islice(wanted, CHUNK)):
            yield from zip(chunk, self.check(chunk), strict=True)
