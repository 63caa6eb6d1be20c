"""A JSON document with the offsets of its values, which the standard parser does not give."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.source import MAX_TEXT, Lines, require_short
from xlsim_st.formats.json_lines import MAX_DEPTH
from xlsim_st.formats.lines import NOT_TEXT

# A string is followed only until it is known to be too long.
_TOKEN = re.compile(rf'(?s)"(?:[^"\\]++|\\.){{0,{MAX_TEXT + 2}}}+"?|[{{}}\[\]]|[^\s\ufeff,:{{}}\[\]"]++')
_DECODER = json.JSONDecoder(strict=False, parse_int=float)
_LABELS = ("name", "quantity", "id", "key")
_PAYLOADS = ("value", "message", "translation", "text")


@dataclass(eq=False, slots=True)
class Value:
    kind: str  # its first character: one of {[" or that of a number, true, false or null
    line: int
    start: int
    end: int
    text: str = ""
    parent: "Value | None" = None
    key: "Value | None" = None
    members: "list[Value]" = field(default_factory=list)

    @property
    def label(self) -> "Value | None":
        """The member that names an item of an array, as in OpenHarmony's {"name": "ok", "value": "确定"}."""
        if self.kind != "{" or not self.parent or self.parent.kind != "[":
            return None
        found = {member.key.text: member for member in self.members if member.key}
        labels = (found[name] for name in _LABELS if name in found and not found.keys().isdisjoint(_PAYLOADS))
        return next((each for each in labels if each.text and each.text.isascii()), None)

    def steps(self) -> "dict[str | int, Value]":
        """The members by key, label or place. Of two alike, programs read the later."""
        if self.kind == "[":
            return {label.text if (label := each.label) else at: each for at, each in enumerate(self.members)}
        found: dict[str | int, Value] = {each.key.text: each for each in self.members if each.key}
        if self.label:  # the rest describes it
            return {"": next(found[name] for name in _PAYLOADS if name in found)}
        return found


def _build(path: Path, text: str) -> Value:
    lines, key, depth = Lines(text), None, 0
    top = parent = Value("[", 1, 0, 0)
    for token in _TOKEN.finditer(text):
        if token[0] in "]}":
            parent.end, depth = token.end(), depth - 1
            parent = parent.parent or top
            continue
        value = Value(token[0][0], lines.at(token.start()), *token.span())
        if value.kind == '"':
            require_short(value.end - value.start - len('""'), path, value.line)
            value.text = _DECODER.decode(token[0]) if "\\" in token[0] else token[0][1:-1]
            if NOT_TEXT.search(value.text):
                raise InputError(f"{path}, line {value.line}: an escape spells a NUL or half a character")
        if parent.kind == "{" and not key:
            key = value
            continue
        value.parent, value.key, key = parent if depth else None, key, None
        parent.members.append(value)
        if value.kind in "[{":
            parent, depth = value, depth + 1
            if depth > MAX_DEPTH:
                raise RecursionError
    return top.members[0]


def parse(path: Path, text: str) -> Value:
    try:
        _DECODER.decode(text.removeprefix("\ufeff"))
        return _build(path, text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: broken JSON ({error.msg}: column {error.colno})"
        ) from error
    except RecursionError:
        raise InputError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels") from None
