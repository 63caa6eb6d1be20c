"""PO files as msgfmt reads them, with offsets. polib and Babel each refuse or misread some that it takes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, NoReturn

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.rows import NOTE
from xlsim_st.formats.catalogue.source import MAX_TEXT, Lines, require_short
from xlsim_st.formats.lines import ENCODING_HINT, NOT_TEXT

MAX_FORMS = 100
MAX_CONTINUED = 100_000  # lines that end in a backslash

_CONTINUED = re.compile(r"\\\r?\n")
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_SPACE = re.compile(r"[\s\ufeff]*+")
_COMMENTS = re.compile(rf"#[^\n]*+(?:\s*+#[^\n]*+){{0,{MAX_TEXT // 2}}}+")
_KEYWORD = re.compile(
    r"(?P<word>domain|msgctxt|msgid_plural|msgid|msgstr(?:\s*+\[\s*+(?P<index>[0-9]{1,9})\s*+])?)"
    rf"\s*+(?P<strings>{_STRING}(?:\s*+{_STRING})*+)"
)
_LINE = r"(?<![^\n])[^\S\n]*+"
_OBSOLETE = re.compile(rf"(?s).*{_LINE}#~[^\n]*+\s*+")
_FLAGS = re.compile(rf"{_LINE}#[,!]([^\n]*+)")
_AUTOMATIC = re.compile(rf"{_LINE}#[.:|,!]")
_OURS = re.compile(rf"{_LINE}(# {NOTE}[^\r\n]*+)")
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]+)+)|\\(.)")
_LETTERS = dict(zip('ntbrfva\\"', '\n\t\b\r\f\v\a\\"', strict=True))
_QUOTED = str.maketrans({character: f"\\{letter}" for letter, character in _LETTERS.items()} | {"\0": " "})
_FOLLOWS = {"msgctxt": (None,), "msgid": (None, "msgctxt"), "msgid_plural": ("msgid",), "msgstr": ("msgid",)}


class Value(NamedTuple):
    text: str
    start: int = 0  # of its quoted strings
    end: int = 0


@dataclass
class Message:
    line: int  # of its first comment or keyword; in a compiled catalogue, its place
    start: int = 0  # where a translator's comment may be added
    domain: str = ""
    flags: list[str] = field(default_factory=list)
    values: dict[str, Value] = field(default_factory=dict)  # by keyword, such as msgid or msgstr[0]

    @property
    def key(self) -> tuple[str, str | None, str]:
        context = self.values.get("msgctxt")
        return self.domain, context.text if context else None, self.values["msgid"].text

    @property
    def is_complete(self) -> bool:
        return "msgstr" in self.values or "msgstr[0]" in self.values

    @property
    def is_header(self) -> bool:
        return "msgctxt" not in self.values and not self.values["msgid"].text


def quoted(text: str, newline: str) -> str:
    """As gettext writes it: a text of several lines starts on a line of its own."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    return newline.join(
        f'"{line.translate(_QUOTED)}"' for line in (lines if len(lines) == 1 else ["", *lines])
    )


class Parser:
    def __init__(self, path: Path, text: str, encoding: str) -> None:
        self.path, self.encoding = path, encoding
        if (continued := text.count("\\\n") + text.count("\\\r\n")) > MAX_CONTINUED:
            raise InputError(f"{path}: more lines end in a backslash than the limit of {MAX_CONTINUED:,}")
        text = text if "\n" in text else text.replace("\r", "\n")
        # A backslash at the end of a line joins it to the next, wherever it stands.
        self._text = _CONTINUED.sub("", text) if continued else text
        self._joins, self._taken = list[int](), [0]
        for found in _CONTINUED.finditer(text) if continued else ():
            self._joins.append(found.start() - self._taken[-1])
            self._taken.append(self._taken[-1] + len(found[0]))
        self._lines = Lines(text)
        self.notes: list[Value] = []  # the comments that an earlier run of ours wrote

    def _offset(self, at: int) -> int:
        return at + self._taken[bisect_right(self._joins, at)]

    def _value(self, text: str, start: int, end: int) -> Value:
        return Value(text, self._offset(start), self._offset(end - 1) + 1)

    def _line(self, at: int) -> int:
        return self._lines.at(self._offset(at))

    def _refuse(self, cause: str, at: int) -> NoReturn:
        raise InputError(f"{self.path}: not a gettext catalogue ({cause} on line {self._line(at)})")

    def _unescaped(self, found: re.Match[str]) -> str:
        """A numbered escape is a byte, which may be part of a character, so it waits as a surrogate."""
        if not found[1]:
            return _LETTERS.get(found[2], found[0])
        numbers = (
            int(each[1:][-2:], 16) if each[0] == "x" else int(each, 8) for each in found[1].split("\\")[1:]
        )
        return bytes(number & 0xFF for number in numbers).decode("ascii", "surrogateescape")

    def _strings(self, token: re.Match[str], lenient: bool) -> Value:
        line = self._line(token.start())
        require_short(token.end() - token.start("strings") - len('""'), self.path, line)
        parts = (_ESCAPE.sub(self._unescaped, each[1:-1]) for each in re.findall(_STRING, token["strings"]))
        text = "".join(part.partition("\0")[0] for part in parts)
        if NOT_TEXT.search(text):
            charset = "utf-8" if self.encoding.startswith("utf") else self.encoding
            try:
                text = text.encode(charset, "surrogateescape").decode(
                    charset, "replace" if lenient else "strict"
                )
            except UnicodeError as error:
                cause = f"not text in the charset that it declares; {ENCODING_HINT}"
                raise InputError(f"{self.path}, line {line}: {cause}") from error
        return self._value(text, *token.span("strings"))

    def _comments(self, message: Message, comments: str, start: int) -> None:
        """Lines of comment that follow one another. Those down to an obsolete message's last are its own."""
        for ours in _OURS.finditer(comments) if NOTE in comments else ():
            self.notes.append(self._value(ours[1], start + ours.start(1), start + ours.end(1)))
        if "#~" in comments and not message.values and (obsolete := _OBSOLETE.match(comments)):
            comments, start = comments[obsolete.end() :], start + obsolete.end()
            message.line = self._line(start) if comments else 0
        require_short(len(comments), self.path, message.line)
        message.flags += " ".join(_FLAGS.findall(comments)).replace(",", " ").split()
        if automatic := _AUTOMATIC.search(comments):
            message.start = min(message.start, self._offset(start + automatic.start()))

    def _keyword(self, message: Message, token: re.Match[str]) -> None:
        word, last = token["word"], next(reversed(message.values), None)
        if token["index"]:
            word, index = f"msgstr[{int(token['index'])}]", int(token["index"])
            if index >= MAX_FORMS:
                self._refuse(f"more plural forms than the limit of {MAX_FORMS}", token.start())
            expected = last == (f"msgstr[{index - 1}]" if index else "msgid_plural")
        else:
            expected = last in _FOLLOWS.get(word, ())
        if not expected:
            self._refuse(f"{word} is out of place", token.start())
        message.line = message.line or self._line(token.start())
        message.start = min(message.start, self._offset(token.start()))
        message.values[word] = self._strings(token, lenient=word == "msgstr" and message.is_header)

    def _tokens(self) -> Iterator[re.Match[str]]:
        """Strings are followed only until they are known to be too long."""
        text, at, last = self._text, 0, 0
        while (space := _SPACE.match(text, at)) and (at := space.end()) < len(text):
            reach = at + MAX_TEXT + 100
            if not (token := _COMMENTS.match(text, at) or _KEYWORD.match(text, at, reach)):
                start = last if text[at] == '"' else at  # it may go on with the last keyword's strings
                lines = text[at : reach + 100].split("\n", 2)[:2]
                require_short(at - start + sum(map(len, lines)), self.path, self._line(start))
                self._refuse("a syntax error", at)
            yield token
            last, at = token.span()

    def messages(self) -> Iterator[Message]:
        """Without the obsolete ones."""
        message, domain, end = None, "", self._offset(len(self._text))
        for token in self._tokens():
            is_comment = token.re is _COMMENTS
            if message and message.is_complete and (is_comment or not token["index"]):
                yield message
                message = None
            message = message or Message(self._line(token.start()), end, domain)
            if is_comment:
                self._comments(message, token[0], token.start())
            elif token["word"] == "domain" and not message.values:
                message, domain = None, self._strings(token, lenient=True).text
            else:
                self._keyword(message, token)
        if message and message.is_complete:
            yield message
        elif message and message.values:
            self._refuse("msgstr is missing", len(self._text.rstrip()) - 1)
