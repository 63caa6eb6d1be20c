"""Which files of a folder hold translations, and which two of them belong together."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from xlsim_st.errors import InputError
from xlsim_st.formats import android, gettext, nested_json, subtitles, tmx, xliff
from xlsim_st.formats.catalogue.tags import language_code
from xlsim_st.formats.catalogue.xml_tree import root_tag
from xlsim_st.formats.registry import format_of

MAX_FILES = 200_000

BILINGUAL = (*tmx.FORMAT.suffixes, *xliff.FORMAT.suffixes)
_JOINED = (gettext.PO, gettext.MO, android.FORMAT, nested_json.FORMAT, subtitles.FORMAT)
_SUFFIXES = {*BILINGUAL, *(suffix for each in _JOINED for suffix in each.suffixes)}
_GENERATED = {"node_modules", "build", "venv", "site-packages", "oh_modules", "__pycache__"}
_TAG = re.compile(
    r"(?i)(?:b\+)?(?<![a-z0-9])(zh|zho|chs|cht|ug|uig)"
    r"((?:[-_+@]r?(?:hans|hant|arab|latn|latin|cyrl|cn|sg|tw|hk|mo|kz)(?![a-z0-9]))*)(?![a-z0-9])"
)
_TRADITIONAL = re.compile("(?i)cht|hant|^(?!.*hans).*(?:tw|hk|mo)")


class Located(NamedTuple):
    path: Path
    language: str  # zh, ug, or "" where the path names neither
    traditional: bool
    pattern: str  # the path below the folder, with a NUL for each mention of its language


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: cannot be read ({error.strerror})")

    seen = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _GENERATED)
        if (seen := seen + len(names)) > MAX_FILES:
            raise InputError(
                f"{folder}: holds more files than the limit of {MAX_FILES:,}; name a folder inside it"
            )
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _locate(folder: Path, path: Path) -> Located:
    """The mention nearest to the file counts, so that a project's folder may be called zh-ug."""
    stem, suffix = path.relative_to(folder).with_suffix("").as_posix(), path.suffix.lower()
    suffix = {".mo": ".po", ".vtt": ".srt"}.get(suffix, suffix)
    if not (tags := list(_TAG.finditer(stem))):
        return Located(path, "", False, stem + suffix)
    tag = tags[-1]
    pattern = f"{stem[: tag.start()]}\0{stem[tag.end() :]}"
    twice = rf"(?<![^/]){re.escape(tag[0])}(?=/)"  # as in ug/app_ug.po
    pattern = re.sub(twice, "\0", pattern) + suffix
    return Located(path, language_code(tag[1]), bool(_TRADITIONAL.search(tag[0])), pattern)


def catalogues(folder: Path) -> tuple[list[Located], list[Path]]:
    """The files of a type that holds translations, and the others, among them what msgfmt compiled."""
    paths = list(_walk(folder))
    found = [_locate(folder, path) for path in paths if path.suffix.lower() in _SUFFIXES and path.is_file()]
    sources = {
        (each.language, "" if _TAG.fullmatch(each.path.stem) else each.path.stem)  # po/ug.po is any domain's
        for each in found
        if format_of(each.path) is gettext.PO
    }
    found = [
        each
        for each in found
        if format_of(each.path) is not gettext.MO
        or sources.isdisjoint([(each.language, ""), (each.language, each.path.stem)])
    ]
    kept = {each.path for each in found}
    return found, [path for path in paths if path not in kept]


def is_resources(path: Path, encoding: str | None) -> bool:
    """False for the layouts, drawables and other XML that stand beside an app's strings."""
    return format_of(path) is not android.FORMAT or root_tag(path, encoding) == "resources"


def _defaults(pattern: str) -> list[str]:
    """Where an app keeps the strings of its own language: values/, base/, or a name without a language."""
    bare = re.sub("[-_.]\0|\0[-_./]", "", pattern)
    return [bare, *(pattern.replace("\0", name) for name in ("base", "default"))]


def counterparts(files: Sequence[Located]) -> Iterator[tuple[Located, list[Located]]]:
    """Each Uyghur file of one folder, with the files that may be its Chinese, the likeliest first."""
    others = defaultdict(list)
    for each in sorted(files, key=lambda each: each.traditional):
        others[each.language, each.pattern].append(each)
    for each in files:
        if each.language == "ug" and each.path.suffix.lower() not in BILINGUAL:
            chinese = others["zh", each.pattern]
            defaults = [other for pattern in _defaults(each.pattern) for other in others["", pattern]]
            yield each, sorted([*chinese, *defaults], key=lambda other: other.traditional)


def across(first: Sequence[Located], second: Sequence[Located]) -> Iterator[tuple[Located, Located]]:
    """The files of two folders that have the same path, but for its language."""
    others = defaultdict(list)
    for each in sorted(first, key=lambda each: each.traditional):
        for pattern in dict.fromkeys([each.pattern, _defaults(each.pattern)[0]]):
            others[pattern].append(each)
    for each in sorted(second, key=lambda each: each.traditional):
        rivals = (
            other for pattern in (each.pattern, _defaults(each.pattern)[0]) for other in others[pattern]
        )
        other = next(
            (other for other in rivals if not each.language or other.language != each.language), None
        )
        if other and each.path.suffix.lower() not in BILINGUAL:
            yield other, each
