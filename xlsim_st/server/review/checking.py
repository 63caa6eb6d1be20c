"""Checks a review's rows: in its job, and again after each decision."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from xlsim_st.checks.check import Pair, Settings, Term
from xlsim_st.checks.checker import Checker
from xlsim_st.checks.consistency import Consistency, gist
from xlsim_st.finding import Finding
from xlsim_st.runtime.encoder import Encoder
from xlsim_st.segment import Origin, Segment
from xlsim_st.server.review.database import Database
from xlsim_st.server.review.row import Row, mark_of


def _gists(segment: Segment) -> list[int]:
    pair = Pair.of(segment)
    return [zlib.crc32(gist(side).encode()) for side in (pair.zh, pair.ug)]


class RowChecker:
    """Each row by itself. What rows say of each other changes with every correction: see `compare`."""

    def __init__(self, encoder: Encoder, glossary: Iterable[Term]) -> None:
        self._checker = Checker(encoder, glossary, [Consistency.id], self._is_accepted)
        self._marks: set[str] = set()
        self._found: dict[Origin, list[Finding]] = defaultdict(list)

    def _is_accepted(self, segment: Segment, finding: Finding) -> bool:
        self._found[segment.origin].append(finding)
        return bool(self._marks) and mark_of(segment, finding) in self._marks

    def check(self, rows: Sequence[Row]) -> list[Row]:
        self._marks = {mark for row in rows for mark in row.marks}
        self._found.clear()
        checked = []
        for row, result in zip(rows, self._checker.check([row.segment for row in rows]), strict=True):
            findings = self._found[row.segment.origin]
            checked.append(
                replace(
                    row,
                    verdict=result.verdict,
                    score=result.score,
                    risk=result.risk,
                    findings=findings,
                    first_checks=row.first_checks if row.verdict else [each.check for each in findings],
                    gists=[] if result.score is None else _gists(row.segment),
                )
            )
        return checked


def _named(segment: Segment) -> Segment:
    """Messages name other rows by their origin, and a review has no more than one pair of files."""
    return replace(segment, origin=replace(segment.origin, file=None))


def compare(review: Database, gists: Iterable[int]) -> list[Row]:
    """Renew the `consistency` findings of the rows that have one of these gists. Returns those changed."""
    touched = review.sharing(gists)
    numbers, rule, changed = {row.number for row in touched}, Consistency(Settings()), []
    for row in review.sharing(shared for each in touched for shared in each.gists):
        findings = [each for each in row.findings if each.check != rule.id]
        findings += rule.findings(Pair.of(_named(row.segment)))
        if row.number in numbers and findings != row.findings:
            changed.append(replace(row, findings=findings))
    review.save(changed)
    return changed
