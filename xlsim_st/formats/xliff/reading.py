"""Units, their segments, and the languages of each <file>."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

from xlsim_st.formats.catalogue.inline import Inline, read_inline
from xlsim_st.formats.catalogue.rows import Parts, annotations
from xlsim_st.formats.catalogue.tags import language_code, language_tag
from xlsim_st.formats.catalogue.xml_tree import Node, read_units
from xlsim_st.formats.format import Options
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.rows import Record, Table
from xlsim_st.formats.xliff.codes import Codes
from xlsim_st.formats.xliff.states import state_of
from xlsim_st.segment import State
from xlsim_st.text.sides import languages

_SAMPLE = 30  # units at the start of a <file>, whose text is held against its language tags
_OTHER = {"zh": "ug", "ug": "zh"}


class Segment(NamedTuple):
    node: Node  # <segment>, the source's <mrk>, or the unit
    source: Inline | None
    target: Inline | None
    state: State


class Unit(NamedTuple):
    node: Node
    segments: list[Segment]
    codes: Codes


def segment_marks(node: Node | None) -> list[Node]:
    marks = []
    for mark in node.descendants("mrk") if node else ():
        marks += [mark] if mark.get("mtype") == "seg" else segment_marks(mark)
    return marks


def _has_loose_words(node: Node) -> bool:
    """Whether any text stands outside the marked segments."""
    return any(
        each.strip() if isinstance(each, str) else each.tag in ("g", "mrk") and _has_loose_words(each)
        for each in node.content
        if isinstance(each, str) or each.get("mtype") != "seg"
    )


def _marked_sides(unit: Node) -> list[tuple[Node, Node | None]]:
    """The marked segments of XLIFF 1.2, paired by `mid` or else in order. None if text would be missed."""
    target = unit.child("target")
    sources, targets = segment_marks(unit.child("seg-source")), segment_marks(target)
    if target and _has_loose_words(target):
        return []
    mids, by_mid = {mark.get("mid") for mark in sources}, {mark.get("mid"): mark for mark in targets}
    if len(mids) == len(sources) and len(by_mid) == len(targets) and by_mid.keys() <= mids:
        return [(mark, by_mid.get(mark.get("mid"))) for mark in sources]
    return list(zip(sources, targets, strict=True)) if len(sources) == len(targets) else []


def _sides(unit: Node) -> Sequence[tuple[Node, Node | None, Node | None]]:
    if unit.tag == "unit":
        return [(each, each.child("source"), each.child("target")) for each in unit.children("segment")]
    marked = [(source, source, target) for source, target in _marked_sides(unit)]
    return marked or [(unit, unit.child("source"), unit.child("target"))]


def _unit(path: Path, node: Node, defined: Mapping[str, str]) -> Unit:
    codes, segments, whole = Codes(node, defined), [], node.child("target")
    trados = {seg.get("id"): seg for each in node.children("seg-defs") for seg in each.children("seg")}

    def text(side: Node | None) -> Inline | None:
        codes.keys.next_side()
        return read_inline(path, side, codes.meaning) if side else None

    for segment, *sides in _sides(node):
        source, target = map(text, sides)
        translation = whole or target.node if target and not target.is_blank else None
        status = trados.get(segment.get("mid").replace("_x0020_", " "))
        segments.append(Segment(segment, source, target, state_of(node, segment, translation, status)))
    return Unit(node, segments, codes)


def _units(path: Path, encoding: str | None) -> Iterator[Unit]:
    defined: dict[str, str] = {}
    for node in read_units(path, encoding, {"trans-unit", "unit", "tag"}):
        if node.tag != "tag":
            yield _unit(path, node, defined)
        elif code := node.child("ph"):
            defined[node.get("id")] = code.text[:200]


def _named(tag: str, texts: Iterable[Inline | None]) -> str:
    """The tag, unless the text is plainly Chinese or Uyghur and the tag says otherwise."""
    found = languages(text.words for text in texts if text)
    code = next((code for code in _OTHER if 2 * found[code] > found.total()), None)
    return code if code and code != language_code(tag) else language_tag(tag)


def _columns(first: Sequence[Unit]) -> tuple[str, str]:
    segments = [segment for unit in first for segment in unit.segments[:_SAMPLE]]
    stated = language_tag(first[0].node.inherited("target-language", "trgLang"))
    source = _named(first[0].node.inherited("source-language", "srcLang"), (each.source for each in segments))
    target = _named(stated, (each.target for each in segments))
    code = language_code(source)
    if language_code(target) in ("", code):  # not translated yet, so the text cannot tell
        regions = "-" in stated and "-" in source and stated != source
        target = stated if regions or language_code(stated) not in ("", code) else _OTHER.get(code, "")
    return source or "source", target or "target"


def _file_of(unit: Unit) -> Node | None:
    return next((node for node in unit.node.lineage() if node.tag == "file"), None)


def read_records(path: Path, encoding: str | None) -> Iterator[tuple[Unit, list[Record]]]:
    """Each unit with a record for each segment, whose first two values are the source and the target."""
    parts = Parts()
    for _, units in groupby(_units(path, encoding), _file_of):
        first = list(islice(units, _SAMPLE))
        source_name, target_name = _columns(first)
        for unit in chain(first, units):  # noqa: B031
            records, notes = [], annotations(path, unit.node)
            for node, source, target, state in unit.segments:
                line = (unit.node if node.tag == "mrk" and len(unit.segments) == 1 else node).line
                values = {
                    source_name: source.cell(original=True) if source else "",
                    target_name: target.cell() if target else "",
                }
                records.append(
                    Record(line, unit.node.get("id") or None, values | notes, state, parts.next(line))
                )
            yield unit, records


def read(path: Path, options: Options) -> list[Table]:
    def records() -> Iterator[Record]:
        return (record for _, each in read_records(path, options.encoding) for record in each)

    return [from_records(path, records, tagged=True, separate_ids=True)]
