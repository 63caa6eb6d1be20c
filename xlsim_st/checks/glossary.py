"""A term that is not translated as the glossary says, or in a way that it forbids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from xlsim_st.checks.check import Pair, Rule, Settings, Term
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.text.terms import ChineseTerms, ChineseText, UyghurTerms, UyghurText, chinese_key


def _outside(spans: Iterable[Span], others: Sequence[Span]) -> list[Span]:
    covered = {at: end for start, end in sorted(others, key=lambda span: span[1]) for at in range(start, end)}
    return [(start, end) for start, end in spans if covered.get(start, 0) < end]


def _either(forms: Iterable[str]) -> str:
    return " / ".join(dict.fromkeys(forms))


class Glossary(Rule):
    id = "glossary"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._approving: dict[str, list[Term]] = defaultdict(list)
        self._forbidding: dict[str, list[Term]] = defaultdict(list)
        for term in settings.glossary:
            for form in term.zh:
                self._approving[chinese_key(form)].append(term)
            for form in term.forbidden_zh:
                self._forbidding[chinese_key(form)].append(term)
        self._chinese = ChineseTerms([*self._approving, *self._forbidding])
        self._banned = UyghurTerms(
            form for term in settings.glossary if not term.zh for form in term.forbidden_ug
        )

    @cached_property
    def _by_uyghur(self) -> tuple[UyghurTerms, dict[str, list[Term]]]:
        terms = defaultdict(list)
        for term in self.settings.glossary:
            for form in term.ug if term.zh else ():
                terms[form].append(term)
        return UyghurTerms(terms), terms

    def findings(self, pair: Pair) -> Iterator[Finding]:
        if not self.settings.glossary:
            return
        zh, ug = ChineseText(pair.zh), UyghurText(pair.ug)
        hits: dict[str, list[Span]] = defaultdict(list)
        for start, end in self._chinese.find(zh):
            hits[zh.text[start:end]].append((start, end))
        rendered = {
            key: [span for term in self._approving.get(key, ()) for form in term.ug for span in ug.find(form)]
            for key in hits
        }
        # A word that one term forbids may be just what another term of the sentence asks for.
        approved = [span for spans in rendered.values() for span in spans]
        for key, places in hits.items():
            found = [
                *self._in_uyghur(key, ug, approved, rendered[key]),
                *self._in_chinese(key, ug, rendered[key]),
            ]
            if found and (spans := [zh.span(*place) for place in places if zh.is_word(*place)]):
                yield from (self.finding(message, spans, in_uyghur) for message, in_uyghur in found)
        for form, spans in self._banned.find(ug):
            if spans := _outside(spans, approved):
                yield self.finding(Message("forbidden term: {term}", term=form), ug=spans)
        if pair.segment.source == "ug":
            yield from self._from_uyghur(zh, ug, approved)

    def _in_uyghur(
        self, key: str, ug: UyghurText, approved: list[Span], rendered: list[Span]
    ) -> Iterator[tuple[Message, list[Span]]]:
        terms = self._approving.get(key, [])
        right = _either(form for term in terms for form in term.ug)
        forbidden = {
            form: spans
            for term in terms
            for form in term.forbidden_ug
            if (spans := _outside(ug.find(form), approved))
        }
        yield from ((_forbidden(form, right), spans) for form, spans in forbidden.items())
        if right and not (rendered or forbidden):
            typed = next(form for form in terms[0].zh if chinese_key(form) == key)
            yield Message("glossary: {term} should be {right}", term=typed, right=right), []

    def _in_chinese(
        self, key: str, ug: UyghurText, rendered: list[Span]
    ) -> Iterator[tuple[Message, list[Span]]]:
        for term in () if rendered else self._forbidding.get(key, ()):
            spans = [span for form in term.ug for span in ug.find(form)]
            if spans or not term.ug:
                typed = next(form for form in term.forbidden_zh if chinese_key(form) == key)
                yield _forbidden(typed, _either(term.zh)), spans

    def _from_uyghur(self, zh: ChineseText, ug: UyghurText, approved: list[Span]) -> Iterator[Finding]:
        """The terms of a Uyghur source that its translation lacks. Here too the longer term wins."""
        index, by_form = self._by_uyghur
        taken = list(approved)
        for form, spans in sorted(index.find(ug), key=lambda found: -len(found[0])):
            spans, terms = _outside(spans, taken), by_form[form]
            taken += spans
            said = (each for term in terms for each in (*term.zh, *term.forbidden_zh))
            if spans and not any(chinese_key(each) in zh.text for each in said):
                right = _either(each for term in terms for each in term.zh)
                yield self.finding(
                    Message("glossary: {term} should be {right}", term=form, right=right), ug=spans
                )


def _forbidden(form: str, right: str) -> Message:
    if right:
        return Message("forbidden term: {term}; the glossary has {right}", term=form, right=right)
    return Message("forbidden term: {term}", term=form)
