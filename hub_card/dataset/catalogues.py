"""Software strings: Android resources, and gettext catalogues inside wheels and Debian packages."""

import io
import re
import subprocess
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib
import regex
from defusedxml import ElementTree

from xlsim_st.errors import InputError

_CATALOGUE = re.compile(r"(.*)/(ug|zh_CN|zh_Hans)/LC_MESSAGES/(.*\.mo)")
_ACCELERATOR = re.compile(r"\s*[(（][_~&][A-Za-z0-9][)）]|(?<![A-Za-z])[_~](?=\w)|_(?=[^\x00-\x7f])")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>")
_LONGEST = 200


class Message(NamedTuple):
    english: str
    zh: str
    ug: str


def tidy(text: str) -> str:
    """A string as the user of the program sees it."""
    return " ".join(_ACCELERATOR.sub("", _MARKUP.sub("", text)).split())


def translated(zh: str, ug: str) -> bool:
    return bool(regex.search(r"\p{Han}", zh) and regex.search(r"\p{Arabic}", ug)) and len(ug) <= _LONGEST


def android_messages(zh_file: Path, ug_file: Path) -> list[Message]:
    zh, ug = _android_strings(zh_file), _android_strings(ug_file)
    return [Message(key, zh[key], ug[key]) for key in zh if key in ug and translated(zh[key], ug[key])]


def _android_strings(path: Path) -> dict[str, str]:
    strings = {}
    for node in ElementTree.parse(path).getroot().iter("string"):
        text = re.sub(r"\\[nt]", " ", "".join(node.itertext()))
        text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), text)
        text = re.sub(r'\\(.)|"', lambda match: match[1] or "", text)
        strings[f"{node.get('name')}/{node.get('product', 'default')}"] = tidy(text)
    return strings


def package_messages(*packages: Path) -> list[Message]:
    """The messages that the packages, taken together, translate into both languages."""
    zh: dict[tuple[str, ...], str] = {}
    ug: dict[tuple[str, ...], str] = {}
    for package in packages:
        for name, content in _catalogues(package):
            folder, language, domain = name.groups()
            for entry in polib.mofile(content):
                key = (folder, domain, entry.msgctxt or "", entry.msgid)
                (ug if language == "ug" else zh)[key] = tidy(entry.msgstr)
    return [
        Message(tidy(key[-1].replace("_", "")), zh[key], ug[key])
        for key in sorted(zh.keys() & ug.keys())
        if translated(zh[key], ug[key])
    ]


def _catalogues(package: Path) -> Iterator[tuple[re.Match[str], bytes]]:
    if package.suffix == ".whl":
        with zipfile.ZipFile(package) as wheel:
            yield from ((m, wheel.read(m[0])) for m in map(_CATALOGUE.fullmatch, wheel.namelist()) if m)
        return
    try:
        tar = subprocess.run(["dpkg-deb", "--fsys-tarfile", package], check=True, capture_output=True).stdout
    except FileNotFoundError as error:
        raise InputError(f"{package}: reading it needs dpkg-deb; install it or pass --no-packages") from error
    with tarfile.open(fileobj=io.BytesIO(tar)) as archive:
        for member in archive:
            if (name := _CATALOGUE.fullmatch(member.name)) and (file := archive.extractfile(member)):
                yield name, file.read()
