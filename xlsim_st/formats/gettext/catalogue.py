"""A PO or MO file's messages, and changes to a PO file."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from xlsim_st.errors import InputError
from xlsim_st.finding import Span
from xlsim_st.formats.catalogue.keyed import Catalogue, Form
from xlsim_st.formats.catalogue.rows import notes
from xlsim_st.formats.catalogue.source import (
    NEWLINE,
    Change,
    declared_encoding,
    decoded,
    held_bytes,
    marked_encoding,
    newline_of,
    spliced,
    write_text,
)
from xlsim_st.formats.format import Edit, Options
from xlsim_st.formats.gettext.compiled import compiled_messages
from xlsim_st.formats.gettext.syntax import Message, Parser, Value, quoted
from xlsim_st.segment import State

_HEADER = re.compile(rb'msgid\s*+""\s*+msgstr((?:\s*+"(?:[^"\\]++|\\.)*+")++)', re.DOTALL)
_OBSOLETE = re.compile(r"(?m)^#~[^\r\n]*+(?:\r?\n#~[^\r\n]*+)*+")


def _charset(header: bytes) -> str:
    found = re.search(rb"charset=([\w.-]+)", re.sub(rb'"\s*+"', b"", header))
    return declared_encoding(found[1]) if found else "utf-8"


class Gettext(Catalogue):
    blank_is_untranslated = True
    columns = ("msgid", "msgstr")

    def __init__(self, path: Path, encoding: str | None) -> None:
        super().__init__(path, encoding)
        data, stated = held_bytes(path), marked_encoding(path, encoding)
        self.messages: dict[Hashable, Message] = {}
        self.plurals = 0  # as the header states
        if path.suffix.lower() == ".mo":
            messages = compiled_messages(path, data, stated or _charset(data))
        else:
            self.encoding = stated or _charset(found[1] if (found := _HEADER.search(data)) else b"")
            self.text = decoded(path, data, self.encoding, "surrogateescape")  # a comment may hold any bytes
            self.newline, self.parser = newline_of(self.text), Parser(path, self.text, self.encoding)
            messages = self.parser.messages()
        for message in messages:
            self._take(message)

    def _take(self, message: Message) -> None:
        values = message.values
        if message.is_header:
            found = re.search(r"nplurals\s*=\s*([1-9])", values.get("msgstr", Value("")).text)
            self.plurals = int(found[1]) if found else 0
            return
        _, context, msgid = key = message.key
        identity = f"{context}|{msgid}" if context else msgid
        state: State = "unreviewed" if "fuzzy" in message.flags else "translated"
        sources = [values[word] for word in ("msgid", "msgid_plural") if word in values]
        singular, plural = (
            Form(identity, message.line, each.text, each) for each in (sources[0], sources[-1])
        )
        forms = {word: value for word, value in values.items() if word.startswith("msgstr")}
        if (earlier := self.messages.setdefault(key, message)) is not message:
            raise InputError(f"{self.path}, line {message.line}: repeats the message of line {earlier.line}")
        for word, value in forms.items():
            source = singular if word == "msgstr[0]" and len(forms) > 1 else plural
            form = Form(
                identity, message.line, value.text, value, state if value.text else "translated", source
            )
            self.put(key, "" if word == "msgstr" else word, form)

    def flags(self, state: State) -> dict[str, str]:
        return {"flags": "fuzzy"} if state == "unreviewed" else {}

    def rewrite(self, form: Form, words: str, other: Self, model: Form | None) -> Iterable[Change]:
        return [Change(form.place.start, form.place.end, quoted(words, self.newline))]

    @property
    def _ended(self) -> bool:
        return not self.text or self.text.endswith(("\n", "\r"))

    def _at_end(self, lines: Iterable[str]) -> Change:
        """Whole lines. In a file that ends without a line break, so do they."""
        new = "".join(line + self.newline if self._ended else self.newline + line for line in lines)
        return Change(len(self.text), len(self.text), new)

    def _entry(self, model: Message, texts: Mapping[str, str]) -> Iterator[str]:
        if flags := [flag for flag in model.flags if flag != "fuzzy"]:
            yield f"#, {', '.join(flags)}"
        values = {word: value.text for word, value in model.values.items() if not word.startswith("msgstr")}
        words = [f"msgstr[{index}]" for index in range(self.plurals or len(texts))]
        for word in words if "msgid_plural" in values else ["msgstr"]:
            values[word] = texts.get(word, [*texts.values()][-1])
        yield from (f"{word} {quoted(text, self.newline)}" for word, text in values.items())

    def _obsolete(self) -> dict[Hashable, Span]:
        found: dict[Hashable, Span] = {}
        for block in _OBSOLETE.finditer(self.text):
            revived = re.sub(r"(?m)^#~(\|.*)?", "", block[0])
            with suppress(InputError, ValueError):
                (message,) = Parser(self.path, revived, self.encoding).messages()
                found[message.key] = block.span()
        return found

    def add(self, other: Self, missing: Mapping[Hashable, Mapping[str, str]]) -> Iterator[Change]:
        obsolete = self._obsolete()
        for key, texts in missing.items():
            lines = self._entry(other.messages[key], texts)
            if key in obsolete:  # msgfmt would take it for a second definition
                yield Change(*obsolete[key], self.newline.join(lines))
            else:
                yield self._at_end(["", *lines])

    def save(self, target: Path, changes: Iterable[Change]) -> None:
        write_text(target, spliced(self.text, changes), self.encoding, "surrogateescape")

    def _without(self, comment: Value) -> Change:
        """With the line break that came with it."""
        if self.text.endswith(self.newline, 0, comment.start) and not self._ended:
            return Change(comment.start - len(self.newline), comment.end, "")
        after = NEWLINE.match(self.text, comment.end)
        return Change(comment.start, after.end() if after else comment.end, "")

    @classmethod
    def annotate(cls, source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
        own = cls(source, options.encoding)
        changes = [*map(own._without, own.parser.notes)]
        for row, edit in own.edited(edits, options)[1]:
            message = own.messages.get(row.key)
            label = row.name if message else f"“{row.record.id}” is not in this file"
            # A final backslash would join the next line to the comment.
            lines = [f"# {line}" + " " * line.endswith("\\") for line in notes(edit, row.record, label)]
            if message:
                changes.append(
                    Change(message.start, message.start, "".join(line + own.newline for line in lines))
                )
            else:
                changes.append(own._at_end(lines))
        own.save(target, changes)
