"""Corrections and notes, written into a copy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.inline import Inline, read_inline
from xlsim_st.formats.catalogue.rows import NOTE, by_place, column_for, notes
from xlsim_st.formats.catalogue.source import Change, spliced
from xlsim_st.formats.catalogue.xml_edit import XmlFile, prefixed, xml_text
from xlsim_st.formats.catalogue.xml_tree import Node
from xlsim_st.formats.format import Edit, Options
from xlsim_st.formats.outputs import NOT_XML
from xlsim_st.formats.xliff.reading import Segment, Unit, read_records, segment_marks


def _version_2_text(text: str) -> str:
    parts = zip(NOT_XML.split(text), [*NOT_XML.findall(text), ""], strict=True)
    return "".join(xml_text(part) + (other and f'<cp hex="{ord(other):04X}"/>') for part, other in parts)


def _content(file: XmlFile, unit: Unit, own: Inline | None, other: Inline | None, words: str) -> str:
    """A side that had no text takes the other side's codes."""
    as_xml = _version_2_text if unit.node.tag == "unit" else xml_text
    model = own if own and not (own.is_blank and other and not own.pieces) else other
    return file.with_words(model, words, as_xml) if model else as_xml(words)


def _target(file: XmlFile, holder: Node, content: str) -> Change:
    if target := holder.child("target"):
        return file.fill(target, content)
    name = prefixed("target", holder)
    elements, source = [f"<{name}>{content}</{name}>"], holder.child("seg-source") or holder.child("source")
    return file.after(source, elements) if source else file.append(holder, elements)


def _missing_marks(file: XmlFile, unit: Unit, contents: Mapping[int, str]) -> Iterator[Change]:
    """Gives a target the marked segments that it lacks."""
    segmented, target = unit.node.child("seg-source"), unit.node.child("target")
    if segmented and not segment_marks(target):
        fills = [file.fill(each.node, contents.get(at, "")) for at, each in enumerate(unit.segments)]
        yield _target(file, unit.node, file.content(segmented, fills))
        return
    place = segment_marks(target)[0].start
    for at, segment in enumerate(unit.segments):
        if segment.target:
            place = file.end(segment.target.node)
        elif at in contents:
            yield Change(place, place, f"{file.start_tag(segment.node)}{contents[at]}</{segment.node.name}>")


def _targets(file: XmlFile, unit: Unit, texts: Mapping[int, str]) -> Iterator[Change]:
    missing = {}
    for at, words in texts.items():
        node, source, target, _ = unit.segments[at]
        content = _content(file, unit, target, source, words)
        if target:
            yield file.fill(target.node, content)
        elif node.tag == "mrk":
            missing[at] = content
        else:
            yield _target(file, node, content)
    if missing:
        yield from _missing_marks(file, unit, missing)


def _replaced(whole: str, segments: Iterable[Segment], texts: Mapping[int, str]) -> str:
    changes, done = [], 0
    for at, segment in enumerate(segments):
        if segment.source and (start := whole.find(segment.source.words, done)) >= 0:
            done = start + len(segment.source.words)
            changes += [Change(start, done, texts[at])] if at in texts else []
    return spliced(whole, changes)


def _sources(path: Path, file: XmlFile, unit: Unit, texts: Mapping[int, str]) -> Iterator[Change]:
    for at, words in texts.items():
        if not (source := unit.segments[at].source):
            raise InputError(f"{path.name}, line {unit.node.line}: the unit has no <source> to correct")
        yield file.fill(source.node, _content(file, unit, source, None, words))
    # <source> and <seg-source> must go on saying the same.
    if texts and (twin := unit.node.child("source" if unit.segments[0].node.tag == "mrk" else "seg-source")):
        whole = read_inline(path, twin, unit.codes.meaning)
        yield file.fill(twin, file.with_words(whole, _replaced(whole.words, unit.segments, texts)))


def correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    file, wanted = XmlFile(source, options.encoding), by_place(edits)
    changes: list[Change] = []
    for unit, records in read_records(source, options.encoding):
        texts: tuple[dict[int, str], ...] = ({}, {})  # for the sources and the targets, by segment
        for at, record in enumerate(records):
            if edit := wanted.get((record.number, record.part)):
                names = list(record.values)[:2]
                for place, words in edit.texts.items():
                    if (name := column_for(edit, place, names)) not in names:
                        raise InputError(
                            f"{source.name}, line {record.number}: its <file> has no {name} side"
                        )
                    if words != record.values[name]:
                        texts[names.index(name)][at] = words
        changes += [*_sources(source, file, unit, texts[0]), *_targets(file, unit, texts[1])]
    file.save(target, changes)


def _noted(file: XmlFile, unit: Node, lines: Sequence[str]) -> Iterator[Change]:
    """Puts the lines in place of our earlier notes, where the schema allows notes."""
    holder = unit.child("notes") if unit.tag == "unit" else unit
    present = holder.children("note") if holder else []
    ours = [note for note in present if note.text.startswith(NOTE)]
    name, author = prefixed("note", unit), "category" if unit.tag == "unit" else "from"
    new = [f'<{name} {author}="xlsim">{xml_text(line)}</{name}>' for line in lines]
    if holder and holder is not unit and ours and ours == present and not new:
        yield file.remove(holder)
        return
    yield from map(file.remove, ours)
    if not new:
        return
    if anchors := present or unit.children("source", "seg-source", "target"):
        yield file.after(anchors[-1], new)
    elif holder:
        yield file.append(holder, new)
    elif first := unit.child("originalData", "segment", "ignorable"):
        yield file.before(first, [f"<{prefixed('notes', unit)}>{''.join(new)}</{prefixed('notes', unit)}>"])


def annotate(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    file, wanted = XmlFile(source, options.encoding), by_place(edits)
    changes: list[Change] = []
    for unit, records in read_records(source, options.encoding):
        lines: list[str] = []
        for place, (segment, record) in enumerate(zip(unit.segments, records, strict=True), 1):
            if edit := wanted.get((record.number, record.part)):
                label = f"segment {segment.node.get('mid') or segment.node.get('id') or place}"
                lines += notes(edit, record, label if len(records) > 1 else "")
        changes += _noted(file, unit.node, lines)
    file.save(target, changes)
