"""Several files by name, as a commit hook is given them."""

import os
from collections.abc import Sequence
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats.document import Document, Pairs, read_document
from xlsim_st.formats.folder.paths import catalogues, counterparts
from xlsim_st.formats.folder.tables import _Search
from xlsim_st.formats.format import Options
from xlsim_st.formats.lines import require_file


def _root(paths: Sequence[Path]) -> Path:
    """Where to look for counterparts: the current folder, or one that holds files from outside it."""
    if all(Path.cwd() in path.parents for path in paths):
        return Path()
    return Path(os.path.commonpath([path.parent for path in paths]))


def read_each(
    paths: Sequence[Path],
    *,
    columns: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Document:
    """A table is read alone, and a catalogue as in a run over its project's folder.

    So one of two catalogues brings in the other, and those in other languages are left out. A Uyghur one
    with no counterpart is refused, since passing it unread would look like a clean check.
    """
    named = {require_file(path).parent.resolve() / path.name: path for path in paths}
    files, _ = catalogues(_root(list(named)))
    wanted = [file for file in files if file.path.absolute() in named]
    groups = [
        (uyghur, candidates)
        for uyghur, candidates in counterparts(files)
        if any(file.path.absolute() in named for file in (uyghur, *candidates))
    ]
    search = _Search(Options(encoding))
    search.alone(dict.fromkeys([*wanted, *(uyghur for uyghur, _ in groups)]))
    for uyghur, candidates in groups:
        for chinese in candidates:
            search.together(chinese, uyghur, by_name=chinese.language == "zh")
    parts = [Pairs(*found) for found in search.found]
    notes = [note for part in parts for note in part.table.notes]
    for file in wanted:
        path = named.pop(file.path.absolute())
        if file.path in search.used:
            continue
        if file.language == "ug":
            raise InputError(f"{path}: found no Chinese for it, in it or in a catalogue with a matching path")
        notes.append(f"left out {path}: no Chinese and Uyghur pairs")
    options = Options(encoding)
    for path in named.values():
        document = read_document(path, columns=columns, encoding=encoding, sheet=sheet)
        parts += document.parts
        notes += (f"{path}: {note}" for note in document.notes)
        options = document.options
    return Document(parts, options, notes)
