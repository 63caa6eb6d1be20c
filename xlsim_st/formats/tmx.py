"""Translation memories."""

from collections.abc import Iterator
from pathlib import Path

from xlsim_st.formats.header import distinct
from xlsim_st.formats.markup import LINE, annotations, language_tag, read_units, words
from xlsim_st.formats.rows import Record


def read_tmx(path: Path, encoding: str | None) -> Iterator[Record]:
    for unit, _ in read_units(path, encoding, {"tu"}):
        variants = unit.findall("tuv")
        names = distinct([language_tag(variant.get("lang", "")) for variant in variants])
        texts = {name: words(variant.find("seg")) for name, variant in zip(names, variants, strict=True)}
        yield Record(int(unit.attrib[LINE]), unit.get("tuid"), texts | annotations(unit))
