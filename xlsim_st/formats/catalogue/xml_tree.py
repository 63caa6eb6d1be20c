"""Streamed XML. Expat is driven directly because no tree library says at which byte an element stands."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.source import declared_encoding, marked_encoding
from xlsim_st.formats.lines import ENCODING_HINT

MAX_DEPTH = 200
MAX_ELEMENTS = 50_000  # in one unit
MAX_UNIT = 8_000_000  # bytes in one unit, tag or comment

_BLOCK = 1 << 18
_DECLARATION = re.compile(rb"<\?xml[^>]*?encoding\s*=\s*[\"']([\w.-]+)")


@dataclass(eq=False, slots=True)
class Node:
    """An element. Its `tag` has no prefix, `attrs` need none, and its offsets count UTF-8 bytes."""

    tag: str
    name: str  # the tag as written
    attrs: dict[str, str]
    parent: "Node | None"
    line: int
    start: int
    close: int = 0  # where its end tag starts
    content: "list[Node | str]" = field(default_factory=list)  # kept only inside a unit

    def get(self, name: str, default: str = "") -> str:
        return self.attrs.get(name, default)

    def children(self, *tags: str) -> "list[Node]":
        return [each for each in self.content if isinstance(each, Node) and (not tags or each.tag in tags)]

    def child(self, *tags: str) -> "Node | None":
        return next((each for each in self.content if isinstance(each, Node) and each.tag in tags), None)

    def descendants(self, *tags: str) -> "Iterator[Node]":
        """The outermost ones with these tags."""
        pending = self.children()[::-1]
        while pending:
            if (node := pending.pop()).tag in tags:
                yield node
            else:
                pending += node.children()[::-1]

    def lineage(self) -> "Iterator[Node]":
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def inherited(self, *names: str) -> str:
        """One of these attributes, from the nearest element that has any."""
        return next((node.attrs[name] for node in self.lineage() for name in names if name in node.attrs), "")

    @property
    def text(self) -> str:
        return "".join([each if isinstance(each, str) else each.text for each in self.content])


class _Reader:
    def __init__(self, path: Path, tags: Collection[str], with_root: bool) -> None:
        self.path, self.tags, self.with_root = path, tags, with_root
        self.units: list[Node] = []  # finished, and not yet taken
        self.unit: Node | None = None
        self.node: Node | None = None
        self.depth = self.elements = self.fed = 0
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = lambda *_: self._refuse(
            "declares XML entities, which are not expanded; write their text out"
        )
        parser.SkippedEntityHandler = self._undefined

    def _refuse(self, cause: str, node: Node | None = None) -> NoReturn:
        raise InputError(f"{self.path}, line {node.line if node else self.parser.CurrentLineNumber}: {cause}")

    def _undefined(self, name: str, _: bool) -> None:
        raise expat.ExpatError(f"undefined entity &{name[:40]};: line {self.parser.CurrentLineNumber}")

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        if attrs:
            attrs = {key.rpartition(":")[2]: value for key, value in attrs.items() if ":" in key} | attrs
        place = self.parser.CurrentLineNumber, self.parser.CurrentByteIndex
        node = Node(name.rpartition(":")[2], name, attrs, self.node, *place)
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self._refuse(f"elements are nested deeper than the limit of {MAX_DEPTH}")
        if self.unit and self.node:
            self.node.content.append(node)
            self.elements += 1
            if self.elements > MAX_ELEMENTS:
                self._refuse(
                    f"<{self.unit.tag}> has more elements than the limit of {MAX_ELEMENTS:,}", self.unit
                )
        elif node.tag in self.tags:
            self.unit, self.elements = node, 0
        self.node = node

    def _end(self, _: str) -> None:
        assert self.node
        self.node.close = self.parser.CurrentByteIndex
        if self.node is self.unit or (self.with_root and self.depth == 1):
            self.units.append(self.node)
            self.unit = None
        self.node = self.node.parent
        self.depth -= 1

    def _text(self, text: str) -> None:
        if self.unit and self.node:
            self.node.content.append(text)

    def feed(self, block: bytes) -> list[Node]:
        """The units that this block completes. An empty block ends the file."""
        self.parser.Parse(block, not block)
        self.fed += len(block)
        if block and self.unit and self.fed - self.unit.start > MAX_UNIT:
            self._refuse(f"<{self.unit.tag}> is longer than the limit of {MAX_UNIT:,} bytes", self.unit)
        if block and self.fed - self.parser.CurrentByteIndex > MAX_UNIT:
            self._refuse(f"a tag or comment is longer than the limit of {MAX_UNIT:,} bytes")
        units, self.units = self.units, []
        return units


def xml_encoding(path: Path, encoding: str | None) -> str:
    if marked := marked_encoding(path, encoding):
        return marked
    with path.open("rb") as file:
        start = file.read(200)
    if declared := _DECLARATION.match(start):
        return declared_encoding(declared[1])
    return {b"<\0": "utf-16-le", b"\0<": "utf-16-be"}.get(start[:2], "utf-8")


def read_units(
    path: Path, encoding: str | None, tags: Collection[str], with_root: bool = False
) -> Iterator[Node]:
    """The outermost elements with these tags, and then the bare root if asked.

    No entity is expanded and no DTD is fetched.
    """
    reader, encoding = _Reader(path, tags, with_root), xml_encoding(path, encoding)
    with path.open(encoding=encoding, newline="") as file:
        try:
            while block := file.read(_BLOCK):
                yield from reader.feed(block.encode())
            yield from reader.feed(b"")
        except expat.ExpatError as error:
            hint = "; write & as &amp; and < as &lt;" * ("invalid token" in str(error))
            raise InputError(f"{path}: broken XML, {error}{hint}") from error
        except UnicodeError as error:
            raise InputError(f"{path}: not {encoding} text; {ENCODING_HINT}") from error


def root_tag(path: Path, encoding: str | None) -> str:
    """Read from the file's start alone, so that a broken file is still known for what it is."""
    with path.open(encoding=xml_encoding(path, encoding), errors="replace") as file:
        start = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", file.read(1 << 16))
    return found[1].rpartition(":")[2] if (found := re.search(r"<([A-Za-z_][\w.:-]*)", start)) else ""
