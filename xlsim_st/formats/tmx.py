"""Translation memories."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from xlsim_st.formats.format import Format, Options
from xlsim_st.formats.markup import LINE, annotations, language_tag, read_units, words
from xlsim_st.formats.table.build import from_records
from xlsim_st.formats.table.header import distinct
from xlsim_st.formats.table.rows import Record, Table


def read_tmx(path: Path, encoding: str | None) -> Iterator[Record]:
    for unit, _ in read_units(path, encoding, {"tu"}):
        variants = unit.findall("tuv")
        names = distinct([language_tag(variant.get("lang", "")) for variant in variants])
        texts = {name: words(variant.find("seg")) for name, variant in zip(names, variants, strict=True)}
        yield Record(int(unit.attrib[LINE]), unit.get("tuid"), texts | annotations(unit))


def _read(path: Path, options: Options) -> list[Table]:
    return [from_records(path, partial(read_tmx, path, options.encoding), tagged=True, separate_ids=True)]


FORMAT = Format("TMX", (".tmx",), _read)
