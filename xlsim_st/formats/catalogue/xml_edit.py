"""Changes to an XML file that leave every other byte as it was."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from xlsim_st.finding import Span
from xlsim_st.formats.catalogue.inline import Inline, Piece
from xlsim_st.formats.catalogue.marks import between
from xlsim_st.formats.catalogue.source import Change, decoded, newline_of, spliced, write_text
from xlsim_st.formats.catalogue.xml_tree import Node, xml_encoding
from xlsim_st.formats.outputs import NOT_XML

_TAG = re.compile(rb"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ASIDES = re.compile(r"(?s)<!\[CDATA\[.*?]]>|(<!--.*?-->|<\?.*?\?>)")
_SPACE = b" \t\r\n"


def xml_text(text: str) -> str:
    return escape(NOT_XML.sub(" ", text), {"\r": "&#13;"})


def prefixed(tag: str, like: Node) -> str:
    """A tag in the namespace of another element."""
    return like.name.removesuffix(like.tag) + tag


class XmlFile:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self.encoding = xml_encoding(path, encoding)
        text = decoded(path, path.read_bytes(), self.encoding)
        self.data, self.newline = text.encode(), newline_of(text)

    def save(self, target: Path, changes: Iterable[Change]) -> None:
        write_text(target, spliced(self.data, changes).decode(), self.encoding, "xmlcharrefreplace")

    def raw(self, start: int, end: int) -> str:
        return self.data[start:end].decode()

    def _tag_end(self, start: int) -> int:
        found = _TAG.match(self.data, start)
        assert found
        return found.end()

    def _is_empty_tag(self, node: Node) -> bool:
        return self.data.endswith(b"/>", 0, self._tag_end(node.start))

    def start_tag(self, node: Node) -> str:
        return self.raw(node.start, self._tag_end(node.start)).removesuffix(">").removesuffix("/") + ">"

    def inside(self, node: Node) -> Span:
        start = self._tag_end(node.start)
        return start, start if self._is_empty_tag(node) else node.close

    def end(self, node: Node) -> int:
        return self._tag_end(node.start if self._is_empty_tag(node) else node.close)

    def _space_before(self, at: int) -> int:
        while self.data[at - 1] in _SPACE:
            at -= 1
        return at

    def indent(self, node: Node) -> str:
        """The line break and the spaces before an element, so far as it has them."""
        space = self.raw(self._space_before(node.start), node.start)
        return self.newline + space.rpartition("\n")[2] if "\n" in space else space

    def after(self, node: Node, elements: Iterable[str]) -> Change:
        indent = self.indent(node)
        return Change(self.end(node), self.end(node), "".join(indent + each for each in elements))

    def before(self, node: Node, elements: Iterable[str]) -> Change:
        indent, at = self.indent(node), self._space_before(node.start)
        return Change(at, at, "".join(indent + each for each in elements))

    def append(self, parent: Node, elements: Sequence[str]) -> Change:
        if children := parent.children():
            return self.after(children[-1], elements)
        if self._is_empty_tag(parent):
            return self.fill(parent, "".join(elements))
        return Change(parent.close, parent.close, "".join(elements))

    def remove(self, node: Node) -> Change:
        """Undoes `before` and `after`."""
        return Change(self._space_before(node.start), self.end(node), "")

    def fill(self, node: Node, content: str) -> Change:
        start, end = self.inside(node)
        if self._is_empty_tag(node):
            return Change(start - len("/>"), end, f">{content}</{node.name}>")
        return Change(start, end, content)

    def content(self, node: Node, changes: Iterable[Change]) -> str:
        """What is inside an element once these changes are made."""
        start, end = self.inside(node)
        moved = (Change(each.start - start, each.end - start, each.new) for each in changes)
        return spliced(self.data[start:end], moved).decode()

    def _span(self, piece: Piece) -> Span:
        node, (start, end) = piece.node, self.inside(piece.node)
        spans = {"open": (node.start, start), "close": (end, self.end(node))}
        first, last = spans.get(piece.role, (node.start, self.end(node)))
        return first, self._span(piece.last)[1] if piece.last else last

    def _run(self, old: str, text: str, as_xml: Callable[[str], str]) -> str:
        """Text to stand in place of `old`, with its comments, and in a CDATA section if that was."""
        plain = NOT_XML.search(text) or "]]>" in text or "\r" in text
        new = f"<![CDATA[{text}]]>" if "<![CDATA[" in old and not plain else as_xml(text)
        return new.replace("\n", self.newline) + "".join(_ASIDES.findall(old))

    def with_runs(self, inline: Inline, runs: Sequence[str], as_xml: Callable[[str], str] = xml_text) -> str:
        """An element's content with other text among its markup."""
        start, end = self.inside(inline.node)
        edges = [start, *(edge for piece in inline.pieces for edge in self._span(piece)), end]
        changes = [
            Change(first, last, self._run(self.raw(first, last), new, as_xml))
            for first, last, old, new in zip(edges[::2], edges[1::2], inline.runs, runs, strict=True)
            if new != old
        ]
        return self.content(inline.node, changes)

    def with_words(self, inline: Inline, words: str, as_xml: Callable[[str], str] = xml_text) -> str:
        return self.with_runs(inline, between(inline.words, [*inline.marks()], words), as_xml)
