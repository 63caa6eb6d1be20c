"""The words of an XML element, and the markup among them."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from xlsim_st.formats.catalogue.marks import Mark
from xlsim_st.formats.catalogue.source import require_short
from xlsim_st.formats.catalogue.xml_tree import Node
from xlsim_st.formats.table.rows import Coded
from xlsim_st.segment import Code

Role = Literal["open", "close", "alone"]

_BREAK = re.compile(
    r"(?i)[\r\n\u2028]+|(?:\\[rn])+|&#(?:10|13|xA|xD);|\s*<(?:[\w-]+:)?(?:br|cr|lb|tab|line-break)\b[^<>]*>\s*"
    r"|\\(?:line|par|tab)\s?|<mq:ch val=\"\s+\"\s*/>"
)
_BREAK_TYPE = re.compile(r"(?i)(?:x-|xlf:)?(?:lb|pb|cb|br|tab|line-?break|newline)")


class Tag(NamedTuple):
    """What an inline element means."""

    wraps: bool = False  # whether it holds words, and so opens and closes
    key: str = ""  # none for markup that is no code, such as a comment's marker
    shown: str = ""
    role: Role = "alone"
    closing: str = ""  # how the end of one that wraps is shown
    blank: bool = False  # whether it parts words, as a line break does
    character: str = ""  # for one that only spells a character
    hides_until: str = ""  # the startRef of the element that ends a deleted stretch


class Piece(NamedTuple):
    """A start tag, an end tag or a whole element; with `last`, all from there to that piece."""

    node: Node
    role: Role
    tag: Tag
    last: "Piece | None" = None


class Original(Coded):
    """A cell that its file names as the one translated from."""


class Inline(NamedTuple):
    node: Node
    runs: list[str]  # the text before, between and after the pieces
    pieces: list[Piece]

    @property
    def words(self) -> str:
        blanks = ["\n" * piece.tag.blank for piece in self.pieces]
        return "".join(run + blank for run, blank in zip(self.runs, [*blanks, ""], strict=True))

    @property
    def is_blank(self) -> bool:
        return not (self.words.strip() or any(piece.tag.key for piece in self.pieces))

    def marks(self) -> Iterator[Mark]:
        at = 0
        for run, (_, role, tag, _) in zip(self.runs, self.pieces, strict=False):
            yield Mark(at + len(run), role if tag.wraps else tag.role, tag.blank)
            at += len(run) + tag.blank

    def cell(self, original: bool = False) -> Coded:
        codes = [
            Code(mark.at, tag.key, mark.role, tag.closing if role == "close" else tag.shown)  # type: ignore[arg-type]
            for mark, (_, role, tag, _) in zip(self.marks(), self.pieces, strict=True)
            if tag.key
        ]
        return (Original if original else Coded).of(self.words, codes)


def read_inline(path: Path, node: Node, meaning: Callable[[Node], Tag]) -> Inline:
    runs: list[list[str]] = [[]]
    pieces: list[Piece] = []
    hidden = ""

    def add(piece: Piece) -> None:
        if hidden:
            pieces[-1] = pieces[-1]._replace(last=piece)
        else:
            pieces.append(piece)
            runs.append([])

    def visit(parent: Node) -> None:
        nonlocal hidden
        for item in parent.content:
            if isinstance(item, str):
                runs[-1].append("" if hidden else item)
            elif (tag := meaning(item)).character and not hidden:
                runs[-1].append(tag.character)
            elif tag.wraps:
                tag = Tag(wraps=True) if hidden else tag
                add(Piece(item, "open", tag))
                visit(item)
                add(Piece(item, "close", tag))
            else:
                add(Piece(item, "alone", tag))
                hidden = "" if hidden and item.get("startRef") == hidden else hidden or tag.hides_until

    visit(node)
    inline = Inline(node, ["".join(run) for run in runs], pieces)
    require_short(sum(map(len, inline.runs)), path, node.line)
    return inline


def is_break(native: str, *types: str) -> bool:
    """Whether a code's markup in the original file, or its stated type, is that of a break."""
    return bool(_BREAK.fullmatch(native[:200]) or any(map(_BREAK_TYPE.fullmatch, types)))


def shown(native: str, label: str, role: Role) -> str:
    """The original markup, else a name as translation tools draw it."""
    native = " ".join(native[:200].split())
    drawn = {"open": "<{}>", "close": "</{}>", "alone": "<{}/>"}[role].format(label[:60].strip())
    return (native if len(native) <= 60 else f"{native[:59]}…") or drawn


class Keys:
    """Names the codes of one unit alike on all sides: by their ids, or else by the markup that they hold."""

    def __init__(self) -> None:
        self._by_id: dict[str, str] = {}
        self._by_native: dict[str, str] = {}
        self._this_side: dict[str, str] = {}

    def next_side(self) -> None:
        self._by_native |= self._this_side
        self._this_side = {}

    def key(self, identity: str, native: str) -> str:
        key = self._by_id.get(identity) or self._by_native.get(native) or identity or native
        if identity:
            self._by_id[identity] = key
        if native:
            self._this_side.setdefault(native, key)
        return key
