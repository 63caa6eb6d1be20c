"""Catalogues of one language each, which are joined by the keys of their strings."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from xlsim_st.formats.catalogue.rows import by_place
from xlsim_st.formats.catalogue.source import Change, Unrelated
from xlsim_st.formats.format import Edit, Options
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.rows import Record, Table
from xlsim_st.segment import State
from xlsim_st.text.sides import Languages, are_swapped, languages

MAX_NAME = 1_000  # characters in a name that the ids of several strings repeat
_NOTES = 10


@dataclass(eq=False, slots=True)
class Form:
    """A string, or one plural form of it."""

    id: str
    line: int
    text: str
    place: Any  # what its format needs to write it back
    state: State = "translated"
    source: "Form | None" = None  # the text that it translates, where the file holds that too


Entry = dict[str, Form]  # by plural form; "" where there is no plural


class Row(NamedTuple):
    key: Hashable
    name: str
    forms: tuple[Form | None, Form | None]  # of the record's first two values
    record: Record


def _answering(entry: Entry, name: str) -> Form | None:
    """Chinese has one plural form, which answers each of Uyghur's two."""
    names = (name, "other", "", "msgstr[0]") if name != "other" else (name, "")
    return next((entry[each] for each in names if each in entry), None)


def _pairings(zh: Entry, ug: Entry) -> Iterator[tuple[str, Form | None, Form | None]]:
    for name, form in ug.items():
        yield name, _answering(zh, name) or (None if name else next(iter(zh.values()), None)), form
    if ug.keys() == {""} and "" not in zh:  # a plural that the translation does without
        return
    for name, form in zh.items():
        # A Chinese "one" is never shown, so nothing need answer it.
        if name not in ug and ("other" not in ug if name else ug.keys() <= zh.keys()):
            yield name, form, ug.get("msgstr[0]")


class Catalogue(ABC):
    """One file, held in memory."""

    blank_is_untranslated: ClassVar[bool] = False  # else a string may be blank in both languages on purpose
    columns: ClassVar[tuple[str, str]] = ("source", "text")  # of the file read alone

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.path = path
        self.entries: dict[Hashable, Entry] = {}
        self.notes: tuple[str, ...] = ()

    @abstractmethod
    def rewrite(self, form: Form, words: str, other: Self, model: Form | None) -> Iterable[Change]:
        """Give a string new words. `model` is its counterpart in `other`."""

    @abstractmethod
    def add(self, other: Self, missing: Mapping[Hashable, Mapping[str, str]]) -> Iterable[Change]:
        """Add the strings that only `other` has. `missing` gives their words, by key and plural form."""

    @abstractmethod
    def save(self, target: Path, changes: Iterable[Change]) -> None: ...

    def put(self, key: Hashable, name: str, form: Form) -> None:
        """Of two strings of one name, programs show the later."""
        entry = self.entries.setdefault(key, {})
        if name in entry and len(self.notes) < _NOTES:
            self.notes += (
                f"{self.path}, line {entry[name].line}: left out, as line {form.line} has its name",
            )
        entry[name] = form

    def languages(self) -> Languages:
        texts = (form.text for entry in self.entries.values() for form in entry.values() if form.text)
        return languages(islice(texts, 500))

    def flags(self, state: State) -> dict[str, str]:
        """More fields for a joined row."""
        return {}

    def _alone(self) -> Iterator[Row]:
        parts: Counter[int] = Counter()
        for key, entry in self.entries.items():
            for name, form in entry.items():
                values = {self.columns[0]: form.source.text} if form.source else {}
                values |= {self.columns[1]: form.text} | ({"form": name} if name else {})
                yield Row(
                    key,
                    name,
                    (form.source, form),
                    Record(form.line, form.id, values, form.state, parts[form.line]),
                )
                parts[form.line] += 1

    def _joined(self, ug: Self) -> Iterator[Row]:
        """In the Uyghur catalogue's order and with its line numbers, then the strings that it lacks."""
        parts: Counter[int] = Counter()
        for key in ug.entries | self.entries:
            for name, left, right in _pairings(self.entries.get(key, {}), ug.entries.get(key, {})):
                forms = [form for form in (right, left) if form]
                states = {form.state for form in forms}
                blank = not (self.blank_is_untranslated or any(form.text.strip() for form in forms))
                state: State = "locked" if blank or "locked" in states else max(states)
                values = {"zh": left.text if left else "", "ug": right.text if right else ""}
                values |= self.flags(state) | ({"form": name} if name else {})
                line = forms[0].line
                yield Row(key, name, (left, right), Record(line, forms[0].id, values, state, parts[line]))
                parts[line] += 1

    @classmethod
    def read(cls, path: Path, options: Options) -> list[Table]:
        own = cls(path, options.encoding)
        table = from_records(path, lambda: (row.record for row in own._alone()), separate_ids=True)
        return [replace(table, notes=own.notes)]

    @classmethod
    def join(cls, first: Path, second: Path, options: Options) -> Table:
        zh, ug = cls(first, options.encoding), cls(second, options.encoding)
        if zh.entries and ug.entries and zh.entries.keys().isdisjoint(ug.entries):
            raise Unrelated(f"{first} and {second} have no message in common")
        if are_swapped(zh.languages(), ug.languages()):
            zh, ug = ug, zh
        table = from_records(ug.path, lambda: (row.record for row in zh._joined(ug)), separate_ids=True)
        return replace(table, files=(str(zh.path), str(ug.path)), notes=zh.notes + ug.notes)

    def edited(self, edits: Sequence[Edit], options: Options) -> tuple[Self, list[tuple[Row, Edit]]]:
        """The catalogue that this one was joined with, or itself, and the rows that the edits mean."""
        other, rows = self, self._alone()
        if edits and (files := edits[0].table.files):
            is_chinese = files[0] == str(self.path)
            other = type(self)(Path(files[is_chinese]), options.encoding)
            rows = self._joined(other) if is_chinese else other._joined(self)
        wanted = by_place(edits)
        return other, [
            (row, edit) for row in rows if (edit := wanted.get((row.record.number, row.record.part)))
        ]

    @classmethod
    def correct(cls, source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
        own = cls(source, options.encoding)
        other, rows = own.edited(edits, options)
        changed: dict[Form, tuple[str, Form | None]] = {}  # of two corrections to one string, the later
        missing: dict[Hashable, dict[str, str]] = {}
        for row, edit in rows:
            for place, words in edit.texts.items():
                if other is own:
                    place = int(edit.table.header[place] == cls.columns[1])
                elif edit.table.files[place] != str(source):
                    continue
                if form := row.forms[place]:
                    changed[form] = words, row.forms[1 - place]
                elif other is not own and words:
                    missing.setdefault(row.key, {})[row.name] = words
        changes = [
            change
            for form, (words, model) in changed.items()
            if words != form.text
            for change in own.rewrite(form, words, other, model)
        ]
        own.save(target, [*changes, *(own.add(other, missing) if missing else ())])
