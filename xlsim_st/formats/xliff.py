"""XLIFF 1.2 and 2."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import Element

from xlsim_st.formats.format import Format, Options
from xlsim_st.formats.markup import LINE, annotations, language_tag, read_units, words
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.rows import Record, Table


def _segments(unit: Element) -> list[tuple[Element, Element | None, Element | None]]:
    """Each segment, with its source and its target."""
    if unit.tag == "unit":
        return [(each, each.find("source"), each.find("target")) for each in unit.findall("segment")]
    sources = unit.findall("seg-source//mrk[@mtype='seg']")
    targets = {mark.get("mid"): mark for mark in unit.findall("target//mrk[@mtype='seg']")}
    if len(sources) > 1 and targets:
        return [(source, source, targets.get(source.get("mid"))) for source in sources]
    return [(unit, unit.find("source"), unit.find("target"))]


def read_xliff(path: Path, encoding: str | None) -> Iterator[Record]:
    for unit, around in read_units(path, encoding, {"trans-unit", "unit"}):
        source_name = language_tag(around.get("source-language") or around.get("srcLang") or "source")
        target_name = language_tag(around.get("target-language") or around.get("trgLang") or "target")
        if source_name == target_name:
            source_name, target_name = "source", "target"
        for segment, source, target in _segments(unit):
            texts = {source_name: words(source), target_name: words(target)}
            yield Record(int(segment.attrib[LINE]), unit.get("id"), texts | annotations(unit))


def _read(path: Path, options: Options) -> list[Table]:
    return [from_records(path, partial(read_xliff, path, options.encoding), tagged=True, separate_ids=True)]


FORMAT = Format("XLIFF", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), _read)
