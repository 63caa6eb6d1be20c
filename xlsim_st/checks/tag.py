"""Markup that is lost, added, changed or wrongly nested."""

import html
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from xlsim_st.checks.check import Pair, Rule
from xlsim_st.checks.kept import Item, difference, names, spans, surplus
from xlsim_st.finding import Finding, Message
from xlsim_st.segment import Text
from xlsim_st.text import code_patterns
from xlsim_st.text.codes import find_codes, links_in

_ELEMENT = re.compile(r"[<\[](/?)([\w:-]+)(.*?)(/?)[>\]]", re.DOTALL)
_VOID = frozenset(
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"]
)
_HTML = _VOID | frozenset(
    [
        "a",
        "b",
        "big",
        "code",
        "div",
        "em",
        "font",
        "i",
        "li",
        "p",
        "s",
        "small",
        "span",
        "strong",
        "sub",
        "sup",
        "td",
        "tr",
        "u",
        "ul",
    ]
)
_TRANSLATED = frozenset(
    [
        "alt",
        "aria-label",
        "content",
        "dir",
        "example",
        "label",
        "lang",
        "placeholder",
        "summary",
        "title",
        "xml:lang",
    ]
)
_BRACKETS = re.compile('[<〈《‹«“"]')


class _Tag(NamedTuple):
    item: Item
    name: str
    role: str


def _attributes(typed: str) -> frozenset[tuple[str, str]]:
    """Without the values that are translated, or that `link` compares."""
    pairs = (
        (name.lower(), value.strip("\\\"'")) for name, value in re.findall(code_patterns.ATTRIBUTE, typed)
    )
    return frozenset(
        (name, "" if links_in(value) and value[0] not in "“”" else "".join(value.split()))
        for name, value in pairs
        if name not in _TRANSLATED
    )


def _markdown(typed: str) -> str:
    """The key of a mark: * and _ mean the same."""
    if typed.startswith("]"):
        return "]()" if links_in(typed[2:-1]) else typed.split()[0].rstrip(")")
    return typed.replace("_", "*")


def _tags(side: Text) -> list[_Tag]:
    """Entities, comments and escaped line breaks are the translator's to choose."""
    text, tags, in_code = side.words, [], False
    for code in find_codes(text):
        typed, span = text[code.start : code.end], (code.start, code.end)
        if code.kind != "tag" or typed.startswith(("\\", "<!")):
            continue
        key: Hashable
        if element := _ELEMENT.fullmatch(html.unescape(typed)):
            name = element[2].lower()
            role = "alone" if element[4] or name in _VOID else "close" if element[1] else "open"
            value = element[3] if element[3].startswith("=") and not links_in(element[3][1:]) else ""
            key = name, role, _attributes(element[3]), value
            tags.append(_Tag(Item(key, typed, span), name, role))
        elif typed[0] == "`":
            # A command between backticks is kept as it is, and a label may be translated.
            if in_code := not in_code:
                end = text.find(typed, code.end) + len(typed)
                whole = text[code.start : end]
                tags.append(
                    _Tag(Item(whole if whole.isascii() else "`", whole, (code.start, end)), "", "alone")
                )
        elif typed[0] != "&":
            tags.append(_Tag(Item(_markdown(typed), typed.strip(), span), "", "alone"))
    return tags


def _inline(side: Text) -> list[_Tag]:
    """A code takes up no text, so its span is the character beside it."""
    tags = []
    for code in side.codes:
        at = min(max(code.at - (code.role == "close"), 0), len(side.words) - 1)
        item = Item((code.key, code.role), code.shown or code.key, (at, at + 1) if side.words else None)
        tags.append(_Tag(item, code.key, code.role))
    return tags


def _misnested(tags: Sequence[_Tag]) -> list[Item]:
    """The first closing tag that comes too early. A segment may leave a tag open for the next to close."""
    opened: list[_Tag] = []
    opening, closing = ({tag.name for tag in tags if tag.role == role} for role in ("open", "close"))
    paired = opening & closing
    for tag in tags:
        if tag.role == "open" and tag.name in paired:
            opened.append(tag)
        elif tag.role == "close" and tag.name in paired and (not opened or opened.pop().name != tag.name):
            return [tag.item]
    return []


def _is_prose(item: Item, text: str, other: str) -> bool:
    """Whether what reads as markup on one side is only a word in angle brackets, or the other's asterisks."""
    if item.key in ("*", "**", "***", "~~"):
        return text.count(item.shown[0]) == other.count(item.shown[0])
    word = re.fullmatch(r"<([A-Za-z][\w-]*)>", item.shown)
    if not word or word[1].lower() in _HTML or "</" in text or "</" in other:
        return False
    return word[1] in other or bool(_BRACKETS.search(other) and not re.search("<[A-Za-z]", other))


class Tag(Rule):
    id = "tag"

    def findings(self, pair: Pair) -> Iterator[Finding]:
        texts = pair.segment.zh, pair.segment.ug
        for read in (_inline, _tags):
            zh, ug = map(read, texts)
            if zh or ug:
                yield from self._compared(pair, zh, ug, typed=read is _tags)

    def _compared(self, pair: Pair, zh: list[_Tag], ug: list[_Tag], typed: bool) -> Iterator[Finding]:
        zh_items, ug_items = [tag.item for tag in zh], [tag.item for tag in ug]
        only_zh, only_ug = surplus(zh_items, ug_items), surplus(ug_items, zh_items)
        if typed:
            only_zh = _markup(only_zh, pair.zh.given, pair.ug.given)
            only_ug = _markup(only_ug, pair.ug.given, pair.zh.given)
        if only_zh or only_ug:
            yield from difference(self, Message("tag"), only_zh, only_ug)
        elif bool(in_zh := _misnested(zh)) != bool(in_ug := _misnested(ug)):
            message = Message("tags are wrongly nested at {names}", names=names(in_zh + in_ug))
            yield self.finding(message, spans(in_zh), spans(in_ug))


def _markup(items: list[Item], text: str, other: str) -> list[Item]:
    kinds = list({item.shown: item for item in items}.values())[:20]
    prose = {item.shown for item in kinds if _is_prose(item, text, other)}
    return [item for item in items if item.shown not in prose]
