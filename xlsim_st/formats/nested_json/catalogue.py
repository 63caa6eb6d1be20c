"""The strings of a JSON document, known by the keys that lead to them."""

import json
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.keyed import MAX_NAME, Catalogue, Form
from xlsim_st.formats.catalogue.source import Change, newline_of, read_source, spliced, write_text
from xlsim_st.formats.nested_json.tree import Value, parse

_CATEGORIES = {"zero", "one", "two", "few", "many", "other"}
_PLURAL = re.compile(rf"(?s)(.+)_({'|'.join(_CATEGORIES)}|plural)")
_LETTER = re.compile("[\u0600-\u06ff\u4e00-\u9fff]")
Steps = tuple[str | int, ...]


def _identity(steps: Steps) -> str:
    return "".join(
        f"[{step}]" if isinstance(step, int) else step and f".{step}" for step in steps
    ).removeprefix(".")


def _built(value: Value, wanted: Mapping[Value, str]) -> Any:
    """The part of another file's value that leads to the wanted strings."""
    if value.kind == '"':
        return wanted[value]
    if value.kind == "[":
        return _items(value.steps(), 0, wanted)
    label = value.label
    members = (
        (each.key.text, each) for each in value.members if each.key and (each in wanted or each is label)
    )
    return {key: each.text if each is label else _built(each, wanted) for key, each in members}


def _items(steps: Mapping[str | int, Value], held: int, wanted: Mapping[Value, str]) -> list[Any]:
    items: list[Any] = []
    for step, value in steps.items():
        if value in wanted:
            items += [""] * (step - held - len(items)) if isinstance(step, int) else []
            items.append(_built(value, wanted))
    return items


class NestedJson(Catalogue):
    def __init__(self, path: Path, encoding: str | None) -> None:
        super().__init__(path, encoding)
        self.text, self.encoding, self.notes = read_source(path, encoding or "utf-8")
        self.root = parse(path, self.text)
        self._walk(self.root, ())

    def _is_aside(self, step: str | int, depth: int) -> bool:
        """What Flutter and browser extensions keep for translators."""
        if self.path.suffix.lower() == ".arb":
            return str(step).startswith("@")
        return self.path.name == "messages.json" and depth == 1 and step in ("description", "placeholders")

    def _walk(self, value: Value, steps: Steps, form: str = "") -> None:
        members = value.steps()
        if members and len(_identity(steps)) > MAX_NAME:
            raise InputError(
                f"{self.path}, line {value.line}: a key is longer than the limit of {MAX_NAME:,}"
            )
        are_forms = members.keys() <= _CATEGORIES and bool(steps)
        for step, member in members.items():
            name = str(step) if are_forms else form if step == "" else ""
            if self._is_aside(step, len(steps)):
                continue
            if member.kind in "[{":
                self._walk(member, (*steps, step), name)
            elif member.kind == '"':
                self._take(member, (*steps, step), name)

    def _take(self, value: Value, steps: Steps, name: str) -> None:
        key, identity = steps[:-1] if steps[-1] == "" and name else steps, _identity(steps)
        if name:
            key = key[:-1]
        elif suffixed := _PLURAL.fullmatch(str(steps[-1])):
            key, name = (*steps[:-1], suffixed[1]), suffixed[2]
        source = None
        if value.key and _LETTER.search(value.key.text):  # the source text serves as the key
            source = Form(identity, value.line, str(key[-1]), value.key)
        self.put(key, name, Form(identity, value.line, value.text, value, source=source))

    def _dumps(self, value: Any, indent: str | None = None) -> str:
        return json.dumps(value, ensure_ascii=self._is_escaped, indent=indent)

    @cached_property
    def _is_escaped(self) -> bool:
        return self.text.isascii() and "\\u" in self.text

    def rewrite(self, form: Form, words: str, other: Self, model: Form | None) -> Iterable[Change]:
        suffix = form.place.text.removeprefix(form.text)  # of a key that names a plural form
        return [Change(form.place.start, form.place.end, self._dumps(words + suffix))]

    def _space_before(self, value: Value) -> str:
        start = end = (value.key or value).start
        while self.text[start - 1].isspace():
            start -= 1
        space = self.text[start:end]
        return newline_of(space) + space.rpartition("\n")[2] if "\n" in space else space

    def _appended(self, own: Value, members: Iterable[tuple[str | None, Any]]) -> Change:
        """New members, laid out like the last that is there."""
        space = self._space_before(own.members[-1]) if own.members else ""
        step = self._space_before(self.root.members[0]).lstrip("\r\n") if "\n" in space else None
        lines = [
            space
            + ("" if key is None else f"{self._dumps(key)}: ")
            + self._dumps(value, step).replace("\n", space)
            for key, value in members
        ]
        at = own.members[-1].end if own.members else own.start + 1
        return Change(at, at, ",".join([""] * bool(own.members and lines) + lines))

    def _merged(self, own: Value, model: Value, wanted: Mapping[Value, str]) -> Iterator[Change]:
        if own.kind != model.kind:
            if own.kind != "n" and (own.kind != '"' or own.text):
                raise InputError(f"{self.path.name}, line {own.line}: is shaped unlike its counterpart")
            yield Change(own.start, own.end, self._dumps(_built(model, wanted)))
            return
        held, absent = own.steps(), {}
        for step, value in model.steps().items():
            if value in wanted and step in held:
                yield from self._merged(held[step], value, wanted)
            elif value in wanted:
                absent[step] = value
        if own.kind == "[":
            yield self._appended(own, ((None, item) for item in _items(absent, len(own.members), wanted)))
        else:
            yield self._appended(
                own, ((each.key.text if each.key else None, _built(each, wanted)) for each in absent.values())
            )

    def add(self, other: Self, missing: Mapping[Hashable, Mapping[str, str]]) -> Iterable[Change]:
        wanted: dict[Value, str] = {}  # the strings' words, and "" for the values around them
        for key, texts in missing.items():
            for name, words in texts.items():
                value = other.entries[key][name].place
                wanted[value] = words
                while value := value.parent:
                    wanted[value] = ""
        return self._merged(self.root, other.root, wanted)

    def save(self, target: Path, changes: Iterable[Change]) -> None:
        write_text(target, spliced(self.text, changes), self.encoding)
