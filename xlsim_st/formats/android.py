"""Android's string resources, as aapt reads them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self
from xml.sax.saxutils import quoteattr

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.inline import Inline, Tag, read_inline
from xlsim_st.formats.catalogue.keyed import MAX_NAME, Catalogue, Form
from xlsim_st.formats.catalogue.marks import between
from xlsim_st.formats.catalogue.source import Change, Unrelated, require_small
from xlsim_st.formats.catalogue.xml_edit import XmlFile
from xlsim_st.formats.catalogue.xml_tree import Node, read_units, root_tag
from xlsim_st.formats.format import Format
from xlsim_st.segment import State

_KINDS = {"string": "string", "plurals": "plurals", "string-array": "array", "array": "array"}
_TOKEN = re.compile(r'(?s)\\u([0-9A-Fa-f]{4})|\\(.?)|(")|([ \t\r\n]+)|[^\\" \t\r\n]+')
_ESCAPES = {"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n", "\t": "\\t"}
_SPECIAL = re.compile(r"""[\\'"\0-\x1f\ufffe\uffff]|^[@? ]|(?<= ) | \Z""")
_REFERENCE = re.compile(r"\s*(?:@null|@empty|[@?][*+]?(?:[\w.]+:)?\w+/[\w.]+)\s*")


class _Place(NamedTuple):
    resource: Node
    inline: Inline  # as XML gives it, with its escapes


def _meaning(node: Node) -> Tag:
    if ":" in node.name:  # xliff:g only tells translators to leave its text alone
        return Tag(wraps=True)
    if node.tag == "br" and not node.content:
        return Tag(False, "br", "<br/>", blank=True)
    name = " ".join([node.tag, *(f'{key}="{value}"' for key, value in sorted(node.attrs.items()))])
    key = name if node.tag == "annotation" else node.tag  # a link or a font may differ by language
    return Tag(True, key, f"<{key}>", closing=f"</{node.tag}>")


def _unescaped(inline: Inline) -> Inline:
    """Quotes keep the spaces inside them; elsewhere a stretch of spaces is one, and none at either end."""
    runs: list[list[str]] = [[] for _ in inline.runs]
    space: list[str] | None = None  # the run that gets a space if more text follows
    quoted = started = False
    for run, parts in zip(inline.runs, runs, strict=True):
        for token in _TOKEN.finditer(run):
            if token[3]:
                quoted = not quoted
            elif token[4] and not quoted:
                space = parts if space is None and started else space
            else:
                if space is not None:
                    space.append(" ")
                escaped = token[0] if token[2] is None else {"n": "\n", "t": "\t"}.get(token[2], token[2])
                parts.append(chr(int(token[1], 16)) if token[1] else escaped)
                space, started = None, True
    joined = ("".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace") for parts in runs)
    return inline._replace(runs=list(joined))


def _escaped(words: str) -> list[str]:
    """Each character, written so that it means itself inside quotes or outside."""
    characters = list(words)
    for found in _SPECIAL.finditer(words):
        usual = f"\\{found[0]}" if found[0] in "@?" else f"\\u{ord(found[0]):04x}"
        characters[found.start()] = _ESCAPES.get(found[0], usual)
    return characters


def _runs(inline: Inline, words: str) -> list[str]:
    """New text for the gaps in a string's markup, in quotes if the whole of the old text was."""
    old = _unescaped(inline)
    parts = between(old.words, [*old.marks()], words)
    characters = iter(_escaped("".join(parts)))
    runs = ["".join(next(characters) for _ in part) for part in parts]
    written = "".join(inline.runs)
    if re.fullmatch(r'(?s)".*(?<!\\)"', written.strip()):
        ends = [True, *(bool(piece.tag.key) for piece in inline.pieces), True]  # a style ends a quotation
        runs = ['"' * ends[at] + run + '"' * ends[at + 1] for at, run in enumerate(runs)]
        runs = ["" if run == '""' else run for run in runs]
    if written.strip():  # keep the file's layout
        runs[0] = inline.runs[0].removesuffix(inline.runs[0].lstrip(" \t\n")) + runs[0]
        runs[-1] += inline.runs[-1].removeprefix(inline.runs[-1].rstrip(" \t\n"))
    return runs


class Android(Catalogue):
    def __init__(self, path: Path, encoding: str | None) -> None:
        super().__init__(path, encoding)
        require_small(path)
        if root_tag(path, encoding) != "resources":
            raise Unrelated(f"{path}: expected Android's <resources>, the one kind of .xml file that is read")
        self.encoding = encoding
        self.resources: dict[tuple[str, str], Node] = {}
        for node in read_units(path, encoding, {*_KINDS, "item", "style", "integer-array"}, with_root=True):
            if not node.parent:
                self.root = node
            elif kind := _KINDS.get(node.get("type") if node.tag == "item" else node.tag):
                self._take(kind, node)

    def _take(self, kind: str, resource: Node) -> None:
        name, product = resource.get("name"), resource.get("product", "default")
        name = name if product == "default" else f"{product}|{name}"
        if len(name) > MAX_NAME:
            raise InputError(
                f"{self.path}, line {resource.line}: a name is longer than the limit of {MAX_NAME:,}"
            )
        self.resources[kind, name] = resource
        for index, node in enumerate([resource] if kind == "string" else resource.children("item")):
            inline = read_inline(self.path, node, _meaning)
            fixed = node.inherited("translatable", "translate") == "false" or _REFERENCE.fullmatch(
                inline.words
            )
            if resource.tag == "array" and not re.search(r"[^\0-\x7f]", inline.words):  # numbers and colours
                fixed = True
            state: State = "locked" if fixed else "translated"
            identity = f"{name}[{index}]" if kind == "array" else name
            form = Form(identity, node.line, _unescaped(inline).cell(), _Place(resource, inline), state)
            self.put((kind, name, index if kind == "array" else 0), node.get("quantity"), form)

    @cached_property
    def file(self) -> XmlFile:
        return XmlFile(self.path, self.encoding)

    def _content(self, form: Form, words: str) -> str:
        """Other words in the markup of one of this file's strings."""
        return self.file.with_runs(form.place.inline, _runs(form.place.inline, words))

    def rewrite(self, form: Form, words: str, other: Self, model: Form | None) -> Iterator[Change]:
        borrowed = model and form.place.inline.is_blank
        content = other._content(model, words) if model and borrowed else self._content(form, words)
        yield self.file.fill(form.place.inline.node, content)
        yield from self._declare(other, content)

    def _declare(self, other: Self, content: str) -> Iterator[Change]:
        """Declare the prefixes, such as xliff:, of markup that came from the other file."""
        for prefix in dict.fromkeys(re.findall(r"[<\s]([\w.-]++):", content)):
            name, at = f"xmlns:{prefix}", self.root.start + len(f"<{self.root.name}".encode())
            if name not in self.root.attrs and name in other.root.attrs and name not in content:
                self.root.attrs[name] = other.root.attrs[name]
                yield Change(at, at, f" {name}={quoteattr(other.root.attrs[name])}")

    def _element(self, form: Form, words: str) -> str:
        node = form.place.inline.node
        return f"{self.file.start_tag(node)}{self._content(form, words) if words else ''}</{node.name}>"

    def add(self, other: Self, missing: Mapping[Any, Mapping[str, str]]) -> Iterator[Change]:
        items: dict[tuple[str, str], list[str]] = {}
        for (kind, name, index), texts in sorted(missing.items(), key=lambda each: each[0][2]):
            new = items.setdefault((kind, name), [])
            held = len(self.resources[kind, name].children("item")) if (kind, name) in self.resources else 0
            new += ["<item/>"] * (index - held - len(new))  # an array's items are known by their places
            new += [other._element(other.entries[kind, name, index][each], texts[each]) for each in texts]
        last = max(self.resources.values(), key=lambda node: node.start, default=None)
        indent = self.file.indent(last) if last else f"{self.file.newline}    "
        added = []
        for key, new in items.items():
            yield from self._declare(other, "".join(new))
            if key in self.resources:
                yield self.file.append(self.resources[key], new)
            elif key[0] == "string":
                added += new
            else:
                inner, model = indent + indent.lstrip("\r\n"), other.resources[key]
                added.append(f"{other.file.start_tag(model)}{inner}{inner.join(new)}{indent}</{model.name}>")
        if last:
            yield self.file.after(last, added)
        else:
            yield self.file.append(self.root, [*(indent + each for each in added), self.file.newline])

    def save(self, target: Path, changes: Iterable[Change]) -> None:
        self.file.save(target, changes)


FORMAT = Format("Android resources", (".xml",), Android.read, Android.join, Android.correct)
