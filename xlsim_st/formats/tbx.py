"""TermBase eXchange, versions 2 and 3."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from xlsim_st.formats.catalogue.source import require_short
from xlsim_st.formats.catalogue.tags import language_code
from xlsim_st.formats.catalogue.xml_tree import Node, read_units

_STATUSES = ("administrativeStatus", "normativeAuthorization", "usageStatus", "status", "Status")


class Form(NamedTuple):
    language: str
    text: str
    status: str


def _status(group: Node) -> str:
    """Version 3 may write a data category as an element of its own name."""
    notes = group.descendants("termNote", "admin", "descrip", *_STATUSES)
    return " ".join(note.text for note in notes if note.get("type", note.tag) in _STATUSES)


def read_concepts(path: Path, encoding: str | None) -> Iterator[list[Form]]:
    for entry in read_units(path, encoding, {"termEntry", "conceptEntry"}):
        forms = []
        for section in entry.children("langSet", "langSec"):
            for group in section.children("tig", "ntig", "termSec"):
                for term in group.descendants("term"):
                    require_short(len(term.text), path, term.line)
                    forms.append(Form(language_code(section.get("lang")), term.text, _status(group)))
        if "forbidden" in entry.get("weblate-flags"):  # of the translation, which Weblate writes last
            forms[-1:] = [form._replace(status="forbidden") for form in forms[-1:]]
        yield forms
