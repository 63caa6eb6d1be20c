"""The tables of pairs that a folder holds, with notes on what was left out."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from xlsim_st.errors import InputError
from xlsim_st.formats import gettext
from xlsim_st.formats.catalogue.source import Unrelated
from xlsim_st.formats.folder.paths import BILINGUAL, Located, across, catalogues, counterparts, is_resources
from xlsim_st.formats.format import Options
from xlsim_st.formats.gettext.catalogue import Gettext
from xlsim_st.formats.registry import format_of, join_files
from xlsim_st.formats.table.build import MissingColumn
from xlsim_st.formats.table.columns import pair_columns
from xlsim_st.formats.table.header import listed
from xlsim_st.formats.table.rows import Table
from xlsim_st.text.sides import languages

# Persian and Arabic, which a catalogue's short strings give away only by lacking Uyghur's vowels.
_NOT_UYGHUR = re.compile("(?=[^ۇۆۈېەڭۋ]*$)(?s:.*[\u06cc\u06a9\u0629\u0623\u0639\u062d].*)")

Found = tuple[Table, int, int]  # with the places of the Chinese and the Uyghur


def _share(table: Table, place: int, code: str) -> float | None:
    """How much of a column is in a language; None if it is empty."""
    texts = (cells[place] for cells in table.sample)
    found = languages("?" if _NOT_UYGHUR.fullmatch(text) else text for text in texts)
    return found[code] / found.total() if found else None


def _bilingual(file: Located, options: Options) -> Found | None:
    """A file that holds Chinese and Uyghur, or one of them and the promise of the other."""
    (table,) = format_of(file.path).read(file.path, options)
    if not table.size:
        return None
    try:
        zh, ug = pair_columns(file.path, table, ())
    except MissingColumn:
        return None
    chinese, uyghur = _share(table, zh, "zh"), _share(table, ug, "ug")
    if table.header[:2] == list(Gettext.columns):  # English msgids may quote a word of either
        source, promised = (chinese, "ug") if zh == 0 else (uyghur, "zh")
        sound = (source or 0) > 0.3 and (file.language == promised or (min(chinese or 0, uyghur or 0) > 0.3))
    else:
        named = [table.header[at].partition("-")[0] for at in (zh, ug)]
        sound = (named[0] == "zh" or bool(chinese)) and (named[1] == "ug" or (uyghur or 0) > 0.3)
    return (table, zh, ug) if sound else None


class _Search:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.found: list[Found] = []
        self.used: set[Path] = set()
        self.notes: list[str] = []

    def alone(self, files: Iterable[Located]) -> None:
        for file in files:
            is_gettext = format_of(file.path) in (gettext.PO, gettext.MO)
            try:
                may_be = is_gettext or file.path.suffix.lower() in BILINGUAL
                found = _bilingual(file, self.options) if may_be else None
            except InputError as error:
                if file.language or not is_gettext:
                    raise
                self.notes.append(f"left out {error}")  # it may well be another language's
                self.used.add(file.path)
                continue
            if found:
                self.found.append(found)
                self.used.add(file.path)

    def together(self, first: Located, second: Located, by_name: bool) -> None:
        """Unless their paths name both languages, their text must show them."""
        paths = first.path, second.path
        if not self.used.isdisjoint(paths[1:]) or not all(
            is_resources(path, self.options.encoding) for path in paths
        ):
            return
        try:
            table = join_files(*paths, self.options)
        except Unrelated:
            return
        chinese, uyghur = _share(table, 0, "zh"), _share(table, 1, "ug")
        if by_name or ((chinese or 0) > 0.3 and (uyghur is None or uyghur > 0 or second.language == "ug")):
            self.found.append((table, 0, 1))
            self.used.update(paths)


def _left_out(folders: Sequence[Path], paths: Sequence[Path], why: str) -> list[str]:
    names = [str(path.relative_to(folders[0]) if len(folders) == 1 else path)[-60:] for path in paths[:5]]
    count = f"{len(paths):,} file" + "s" * (len(paths) != 1)
    return [f"left out {count} {why}: {listed(names)}{', …' * (len(paths) > 5)}"] * bool(paths)


def read_folders(folders: Sequence[Path], options: Options) -> tuple[list[Found], list[str]]:
    listings, search = [catalogues(folder) for folder in folders], _Search(options)
    files = [file for found, _ in listings for file in found]
    search.alone({file.path: file for file in files}.values())
    if len(folders) == 1:
        for uyghur, candidates in counterparts(files):
            for chinese in candidates:
                search.together(chinese, uyghur, by_name=chinese.language == "zh")
    else:
        for first, second in across(listings[0][0], listings[1][0]):
            if first.path not in search.used:
                search.together(first, second, by_name={first.language, second.language} == {"zh", "ug"})
    unused = [file for file in files if file.path not in search.used]
    single = [file.path for file in unused if file.language and not file.traditional]
    foreign = [file.path for file in unused if not file.language or file.traditional]
    notes = [
        *search.notes,
        *_left_out(folders, single, "with no counterpart that shares its strings"),
        *_left_out(folders, foreign, "in other languages, or with no translations"),
        *_left_out(folders, [path for _, others in listings for path in others], "of other types"),
    ]
    if not search.found:
        names = " and ".join(map(str, folders))
        raise InputError("; ".join([f"{names}: found no Chinese and Uyghur catalogues", *notes]))
    return sorted(search.found, key=lambda found: found[0].file), notes
