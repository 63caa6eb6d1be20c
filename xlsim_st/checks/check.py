"""What a check is, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from xlsim_st.finding import Finding, Message, Severity, Span
from xlsim_st.segment import Segment
from xlsim_st.text.prepared import Prepared, prepare


@dataclass(frozen=True)
class Pair:
    """A segment with both sides prepared, once for all checks."""

    segment: Segment
    zh: Prepared
    ug: Prepared

    @classmethod
    def of(cls, segment: Segment) -> Self:
        return cls(segment, prepare(segment.zh.words), prepare(segment.ug.words, uyghur=True))


@dataclass(frozen=True)
class Term:
    """An entry of a glossary. Any Chinese form may be translated by any Uyghur one."""

    zh: tuple[str, ...]
    ug: tuple[str, ...]
    forbidden_zh: tuple[str, ...] = ()
    forbidden_ug: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    glossary: tuple[Term, ...] = ()


class Rule(ABC):
    """A check that needs no model. One instance sees the pairs of one run, in order."""

    id: ClassVar[str]
    severity: ClassVar[Severity] = "error"
    blocks: ClassVar[bool] = False  # whether a finding leaves nothing to compare, so that no later check runs

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abstractmethod
    def findings(self, pair: Pair) -> Iterable[Finding]: ...

    def finding(self, message: Message, zh: Iterable[Span] = (), ug: Iterable[Span] = ()) -> Finding:
        return Finding(self.id, self.severity, message, tuple(zh), tuple(ug))
