"""Punctuation that one side has and the other lacks, or that belongs to another script."""

import re
from collections.abc import Iterator

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.finding import Finding, Message, Span
from xlsim_st.segment import Side
from xlsim_st.text.codes import find_codes, masked
from xlsim_st.text.prepared import Prepared
from xlsim_st.text.strays import ARABIC

_CLOSERS = "\0 \t\r\n\xa0\u200e\u200f\u202c\"'“”’»«›)）]】」』》"
_END = re.compile(
    r"(?P<ellipsis>(?:…|⋯|\.\.\.|。。。))$|(?P<question>[?？؟][!！]?)$|(?P<colon>[:：])$|(?P<stop>[.。．!！۔;；؛])$"
)
_ENDS = {
    "ellipsis": Message("an ellipsis"),
    "question": Message("a question mark"),
    "colon": Message("a colon"),
    "stop": Message("a full stop"),
}
_MOVABLE = {
    "question": re.compile("[?？؟]"),
    "colon": re.compile("[:：]"),
    "ellipsis": re.compile(r"…|\.{3}"),
}
_PAIRED = (("(（", ")）"), ("[【", "]】"), ("«“《「", "»”》」"))
_ANY_PAIRED = re.compile(r'[(（)）\[【\]】«“《「»”》」"]')
_NUMBERING = re.compile(r"(?<![^\s;；:：،，。])\w{1,2}[)）]|[:;]-?[()]")
_DOUBLED = re.compile(
    r"[,，،、؛;；.。](?:(?<![.。]) ?[,，،、؛;；。.]|(?<![.。].)(?:(?<=\.)\.|(?<=。)[。，.]))(?![.。])"
)
_NOT_UYGHUR = re.compile(rf"[，。？；、！：,;?](?:(?<=[{ARABIC}].)|(?<![,;?])(?<=[\0-\xff].))")
_NOT_CHINESE = re.compile("[،؛؟]")
_LONGEST_LABEL = 6
_BREAK = re.compile(r"\n|\\n")


def _end(text: str) -> re.Match[str] | None:
    end = len(text.rstrip(_CLOSERS))
    return _END.search(text, max(0, end - 3), end)


def _unpaired(text: str) -> list[Span]:
    """Right-to-left text is often typed with its brackets mirrored, so only their numbers are compared."""
    for opening, closing in _PAIRED if _ANY_PAIRED.search(text) else ():
        opened, closed = (sum(map(text.count, marks)) for marks in (opening, closing))
        straight = text.count('"') if "“" in opening else 0
        if abs(opened - closed) > straight or (opened + closed + straight) % 2:
            if opening[0] == "(" and abs(opened - closed) <= len(_NUMBERING.findall(text)):
                continue
            marks = re.escape(opening + closing) + '"' * bool(straight)
            return [mark.span() for mark in re.finditer(f"[{marks}]", text)]
    return []


def _mnemonics(side: Prepared) -> list[Span]:
    return [(code.start, code.end) for code in find_codes(side.given) if code.kind == "mnemonic"]


def _spans(pattern: re.Pattern[str], text: str) -> list[Span]:
    return [mark.span() for mark in pattern.finditer(text)]


class Punctuation(Rule):
    id = "punctuation"
    severity = "warning"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        zh, ug = (masked(side.given) for side in (pair.zh, pair.ug))
        yield from self._ends(zh, ug, pair.segment.source)
        one_sided = (
            (Message("a bracket or quotation mark has no partner"), _unpaired(zh), _unpaired(ug)),
            (Message("doubled punctuation"), _spans(_DOUBLED, zh), _spans(_DOUBLED, ug)),
            (Message("only one side has a menu mnemonic"), _mnemonics(pair.zh), _mnemonics(pair.ug)),
        )
        for message, in_zh, in_ug in one_sided:
            if bool(in_zh) != bool(in_ug):
                yield self.finding(message, in_zh, in_ug)
        if any(foreign := (_spans(_NOT_CHINESE, zh), _spans(_NOT_UYGHUR, ug))):
            yield self.finding(Message("punctuation of another script"), *foreign)
        in_zh, in_ug = (_spans(_BREAK, side.given.rstrip()) for side in (pair.zh, pair.ug))
        if len(in_zh) != len(in_ug):
            yield self.finding(
                Message("line breaks differ: {zh}, {ug}", zh=len(in_zh), ug=len(in_ug)), in_zh, in_ug
            )

    def _ends(self, zh: str, ug: str, source: Side) -> Iterator[Finding]:
        ends = _end(zh), _end(ug)
        kinds = [end.lastgroup if end else None for end in ends]
        if kinds[0] == kinds[1]:
            return
        kind = next(kind for kind in _ENDS if kind in kinds)
        other = ug if kinds[0] == kind else zh
        # The word order may move a quoted question, or what a colon leads to, away from the end.
        if kind in _MOVABLE and _MOVABLE[kind].search(other):
            return
        # Chinese interfaces and headlines leave out the stop of a sentence, which a translator puts in.
        if kinds == [None, "stop"] and source == "zh" and len(zh) > _LONGEST_LABEL:
            return
        if kinds[0] == kind:
            message = Message("only the Chinese ends with {mark}", mark=_ENDS[kind])
        else:
            message = Message("only the Uyghur ends with {mark}", mark=_ENDS[kind])
        yield self.finding(message, *([end.span()] if end else [] for end in ends))
