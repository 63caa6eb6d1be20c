"""Writes mined or aligned pairs, as TSV or TMX."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO
from xml.sax.saxutils import escape, quoteattr

from xlsim_st.atomic import staged
from xlsim_st.formats.outputs import NOT_XML, as_text

_TMX_START = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
<header creationtool="xlsim" creationtoolversion="1" segtype="sentence" o-tmf="xlsim" adminlang="en"
  srclang="zh" datatype="plaintext"/>
<body>
"""


def _text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    return "" if value is None else str(round(value, 4) if isinstance(value, float) else value)


def _write_tsv(file: TextIO, rows: Iterable[Mapping[str, Any]], names: Sequence[str]) -> None:
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    file.write("\ufeff")  # without it, Excel reads the locale's encoding
    writer.writerow(names)
    writer.writerows([as_text(_text(row[name])) for name in names] for row in rows)


def _write_tmx(file: TextIO, rows: Iterable[Mapping[str, Any]], names: Sequence[str]) -> None:
    file.write(_TMX_START)
    for row in rows:
        texts = {name: escape(NOT_XML.sub(" ", _text(row[name]))) for name in names}
        sides = [f'<tuv xml:lang="{code}"><seg>{texts.pop(code)}</seg></tuv>' for code in ("zh", "ug")]
        notes = [f"<prop type={quoteattr(f'x-{name}')}>{text}</prop>" for name, text in texts.items() if text]
        file.write("\n  ".join(["<tu>", *notes, *sides]) + "\n</tu>\n")
    file.write("</body>\n</tmx>\n")


_WRITERS = {".tsv": _write_tsv, ".txt": _write_tsv, ".tmx": _write_tmx}
SUFFIXES = tuple(_WRITERS)


def write_pairs(out: Path, rows: Iterable[Mapping[str, Any]], names: Sequence[str]) -> None:
    """Write the values `names`, among them zh and ug, of each row. The file appears whole or not at all.

    Call `outputs.require_output(out, SUFFIXES, inputs)` before the work that makes the rows.
    """
    with staged(out) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        _WRITERS[out.suffix.lower()](file, rows, names)
