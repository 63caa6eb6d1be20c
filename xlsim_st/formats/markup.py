"""What TMX and XLIFF share: streamed XML, and text among inline tags."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from xlsim_st.errors import InputError
from xlsim_st.formats.lines import ENCODING_HINT, stated_encoding

LINE = "{line}"  # the attribute under which each element carries its line number
_CODES = {"bpt", "ept", "ph", "it", "ut"}  # these hold the original file's markup, not words


class Unit(NamedTuple):
    element: Element
    inherited: dict[str, str]  # its attributes, over those of the elements around it


class _Builder(TreeBuilder):
    """Builds elements without namespaces, and takes each finished unit out of the tree."""

    def __init__(self, tags: set[str]) -> None:
        super().__init__()
        self.tags = tags
        self.parser = DefusedXMLParser(target=self)
        self.open: list[Element] = []
        self.units: list[Unit] = []

    def start(self, tag: str, attrs: dict[str, str]) -> Element:
        attrs = {name.rpartition("}")[2]: value for name, value in attrs.items()}
        attrs[LINE] = str(self.parser.parser.CurrentLineNumber)
        self.open.append(super().start(tag.rpartition("}")[2], attrs))
        return self.open[-1]

    def end(self, tag: str) -> Element:
        element = super().end(self.open[-1].tag)
        if element.tag in self.tags and len(self.open) > 1:
            self.units.append(
                Unit(element, {name: value for each in self.open for name, value in each.items()})
            )
            self.open[-2].remove(element)
        self.open.pop()
        return element


def read_units(path: Path, encoding: str | None, tags: set[str]) -> Iterator[Unit]:
    """The elements of these tags. No entity is expanded and no DTD is fetched."""
    builder = _Builder(tags)
    encoding = stated_encoding(path, encoding)
    file: Any
    with open(path, "r" if encoding else "rb", encoding=encoding) as file:
        try:
            while block := file.read(1 << 16):
                builder.parser.feed(block)
                yield from builder.units
                builder.units.clear()
            builder.parser.close()
            yield from builder.units
        except DefusedXmlException as error:
            raise InputError(
                f"{path}: declares XML entities, which are not expanded; write their text out"
            ) from error
        except ParseError as error:
            hint = (
                f"; write & as &amp; and < as &lt;, or else {ENCODING_HINT}"
                if "invalid token" in str(error)
                else ""
            )
            raise InputError(f"{path}: broken XML, {error}{hint}") from error
        except (ValueError, LookupError) as error:
            raise InputError(f"{path}: cannot be read as text ({error}); {ENCODING_HINT}") from error


def words(element: Element | None) -> str:
    """A segment's text, with that inside its inline tags and without the markup that they stand for."""
    parts: list[str] = []
    pending: list[Element | str] = [] if element is None else [element]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            parts.append(item)
        elif item.tag not in _CODES and item.get("mtype") != "x-sdl-deleted":
            parts.append(item.text or "")
            pending += [part for child in reversed(item) for part in (child.tail or "", child)]
    return "".join(parts)


def language_tag(tag: str) -> str:
    return tag.strip().lower().replace("_", "-")


def annotations(element: Element) -> dict[str, str]:
    """A unit's notes and TMX properties."""
    found: dict[str, list[str]] = {}
    for note in element.iter():
        if note.tag in ("note", "prop"):
            found.setdefault(f"prop:{note.get('type')}" if note.tag == "prop" else "note", []).append(
                words(note)
            )
    return {name: "\n".join(texts) for name, texts in found.items()}
