"""A pair under review, and the form in which it is stored."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from xlsim_st.checks.baseline import Key
from xlsim_st.finding import Finding, Message
from xlsim_st.formats.catalogue.marks import corrected
from xlsim_st.segment import Code, Origin, Segment, Side, Text


def mark_of(segment: Segment, finding: Finding) -> str:
    """What a baseline knows the finding by, in short."""
    return hashlib.sha256(json.dumps(Key.of(segment, finding)).encode()).hexdigest()[:16]


def _stored_value(value: object) -> Any:
    """A message is kept as its template, so that it can be read in any language."""
    if isinstance(value, Message):
        values = {name: _stored_value(each) for name, each in value.values.items()}
        return {"template": value.template, "values": values}
    return value if isinstance(value, int | float) else str(value)


def _value(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    return Message(stored["template"], **{name: _value(each) for name, each in stored["values"].items()})


def _finding(stored: dict[str, Any]) -> Finding:
    zh, ug = (tuple((start, end) for start, end in stored[side]) for side in ("zh", "ug"))
    return Finding(stored["check"], stored["severity"], _value(stored["message"]), zh, ug)


def _segment(stored: dict[str, Any]) -> Segment:
    zh, ug = (
        Text(stored[side]["words"], tuple(Code(**code) for code in stored[side]["codes"]))
        for side in ("zh", "ug")
    )
    return Segment(zh, ug, Origin(**stored["origin"]), stored["state"], stored["fields"], stored["source"])


@dataclass(frozen=True)
class Row:
    number: int
    original: Segment  # its `origin.file` starts from the review's folder
    corrections: dict[Side, str] = field(default_factory=dict)
    marks: list[str] = field(default_factory=list)  # of accepted findings; they lapse when the text changes
    verdict: str | None = None  # None until it is checked
    score: float | None = None
    risk: float = 0.0
    findings: list[Finding] = field(default_factory=list)  # of the text as it stands, accepted or not
    first_checks: list[str] = field(default_factory=list)  # those that found fault with the original
    gists: list[int] = field(default_factory=list)  # of its sides; only rows that share one can disagree

    @cached_property
    def segment(self) -> Segment:
        """With the corrections."""
        was = self.original
        zh = corrected(was.zh, self.corrections["zh"], was.ug) if "zh" in self.corrections else was.zh
        ug = corrected(was.ug, self.corrections["ug"], was.zh) if "ug" in self.corrections else was.ug
        return replace(was, zh=zh, ug=ug)

    @cached_property
    def accepted(self) -> list[Finding]:
        return [each for each in self.findings if self.marks and mark_of(self.segment, each) in self.marks]

    @property
    def open(self) -> list[Finding]:
        return [each for each in self.findings if each not in self.accepted]

    def dumps(self) -> str:
        was = self.original
        sides = {
            side: {"words": text.words, "codes": [*map(asdict, text.codes)]}
            for side, text in (("zh", was.zh), ("ug", was.ug))
        }
        fields = {name: value for name, value in was.fields.items() if value not in ("", None)}
        stored = {name: getattr(self, name) for name in self.__dataclass_fields__} | {
            "original": vars(was) | sides | {"origin": vars(was.origin), "fields": fields},
            "findings": [each.line() | {"message": _stored_value(each.message)} for each in self.findings],
        }
        return json.dumps(stored, ensure_ascii=False, separators=(",", ":"), default=str)

    @classmethod
    def loads(cls, text: str) -> Self:
        stored = json.loads(text)
        findings = [*map(_finding, stored["findings"])]
        return cls(**stored | {"original": _segment(stored["original"]), "findings": findings})
