"""Translation memories."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from xlsim_st.errors import InputError
from xlsim_st.formats.catalogue.inline import Inline, Keys, Role, Tag, is_break, read_inline, shown
from xlsim_st.formats.catalogue.rows import NOTE, Parts, annotations, by_place, column_for, notes
from xlsim_st.formats.catalogue.source import Change
from xlsim_st.formats.catalogue.tags import language_code, language_tag
from xlsim_st.formats.catalogue.xml_edit import XmlFile, prefixed, xml_text
from xlsim_st.formats.catalogue.xml_tree import Node, read_units
from xlsim_st.formats.format import Edit, Format, Options
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.header import distinct
from xlsim_st.formats.table.rows import Record, Table

MAX_VARIANTS = 1_000  # of one unit


class _Unit(NamedTuple):
    node: Node
    variants: dict[str, Node]
    texts: dict[str, Inline]
    record: Record


def _text(path: Path, segment: Node, keys: Keys) -> Inline:
    opened: dict[str, Tag] = {}  # by `i`, which pairs the tags of one side, as `x` pairs the sides

    def meaning(node: Node) -> Tag:
        kind, pair = node.get("type"), node.get("i")
        if node.tag == "hi":
            key = keys.key(node.get("x"), f"hi {kind}")
            return Tag(True, key, shown("", kind or "hi", "open"), closing=shown("", kind or "hi", "close"))
        if node.tag not in ("bpt", "ept", "it", "ph", "ut"):
            return Tag(wraps=True)
        native, label = node.text, f"{kind or node.tag} {node.get('x') or pair}"
        if node.tag == "ept":
            start = opened.get(pair, Tag(key=pair or native or node.tag))
            return Tag(False, start.key, shown(native, start.closing or label, "close"), "close")
        roles: dict[str, Role] = {"bpt": "open", "begin": "open", "end": "close"}
        role = roles.get(node.get("pos", node.tag), "alone")
        key = keys.key(node.get("x"), native or label)
        blank = role == "alone" and is_break(native, kind)
        opened[pair] = Tag(False, key, shown(native, label, role), role, label, blank)
        return opened[pair]

    keys.next_side()
    return read_inline(path, segment, meaning)


def _units(path: Path, encoding: str | None) -> Iterator[_Unit]:
    parts, usual = Parts(), ""
    for node in read_units(path, encoding, {"header", "tu"}):
        if node.tag == "header":
            usual = node.get("srclang")
            continue
        if len(found := node.children("tuv")) > MAX_VARIANTS:
            raise InputError(f"{path}, line {node.line}: more <tuv> than the limit of {MAX_VARIANTS:,}")
        names = distinct([language_tag(variant.get("lang")) for variant in found])
        variants, keys = dict(zip(names, found, strict=True)), Keys()
        texts = {name: _text(path, seg, keys) for name in names if (seg := variants[name].child("seg"))}
        source = language_code(node.get("srclang", usual))
        values = dict.fromkeys(names, "") | annotations(path, node)
        values |= {name: text.cell(name.partition("-")[0] == source) for name, text in texts.items()}
        record = Record(node.line, node.get("tuid") or None, values, part=parts.next(node.line))
        yield _Unit(node, variants, texts, record)


def _read(path: Path, options: Options) -> list[Table]:
    def records() -> Iterator[Record]:
        return (unit.record for unit in _units(path, options.encoding))

    return [from_records(path, records, tagged=True, separate_ids=True)]


def _corrections(file: XmlFile, unit: _Unit, edit: Edit, spelt: dict[str, str]) -> Iterator[Change]:
    names = {place: column_for(edit, place, unit.variants) for place in edit.columns}
    filled = [text for name in names.values() if (text := unit.texts.get(name)) and not text.is_blank]
    for place, words in edit.texts.items():
        own = unit.texts.get(name := names[place])
        if words == (own.words if own else ""):
            continue
        model = own if own and not own.is_blank else next(iter(filled), None)
        content = file.with_words(model, words) if model else xml_text(words)
        seg, tuv = prefixed("seg", unit.node), prefixed("tuv", unit.node)
        if own:
            yield file.fill(own.node, content)
        elif name in unit.variants:
            yield file.append(unit.variants[name], [f"<{seg}>{content}</{seg}>"])
        else:
            language = quoteattr(spelt.get(column_for(edit, place, spelt), name))
            yield file.append(unit.node, [f"<{tuv} xml:lang={language}><{seg}>{content}</{seg}></{tuv}>"])


def _correct(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    file, wanted = XmlFile(source, options.encoding), by_place(edits)
    spelt: dict[str, str] = {}  # each language's tag, as this file writes it
    edited = []
    for unit in _units(source, options.encoding):
        spelt |= {name: variant.get("lang") for name, variant in unit.variants.items()}
        if edit := wanted.get((unit.record.number, unit.record.part)):
            edited.append((unit, edit))
    file.save(target, (change for each in edited for change in _corrections(file, *each, spelt)))


def _annotate(source: Path, target: Path, edits: Sequence[Edit], options: Options) -> None:
    file, wanted = XmlFile(source, options.encoding), by_place(edits)
    changes = []
    for node, variants, _, record in _units(source, options.encoding):
        changes += [file.remove(note) for note in node.children("note") if note.text.startswith(NOTE)]
        if variants and (edit := wanted.get((record.number, record.part))):
            note = prefixed("note", node)
            lines = (f"<{note}>{xml_text(line)}</{note}>" for line in notes(edit, record))
            changes.append(file.before(next(iter(variants.values())), lines))
    file.save(target, changes)


FORMAT = Format("TMX", (".tmx",), _read, correct=_correct, annotate=_annotate)
