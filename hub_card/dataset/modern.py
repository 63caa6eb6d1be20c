"""Interface strings of OpenHarmony, to train on, and of Firefox for Android, to test on."""

import json
import zlib
from pathlib import Path

from .catalogues import android_messages, tidy, translated
from .files import Files
from .records import HUMAN, Record
from .separate import sentence_key


def _strings(path: Path) -> dict[str, str]:
    return {entry["name"]: tidy(entry["value"]) for entry in json.loads(path.read_bytes())["string"]}


def openharmony(files: Files) -> list[Record]:
    found = {}
    for name, pin in files.pins.items():
        if name.startswith("openharmony/") and "/ug/" in name:
            zh, ug = _strings(files.path(name.replace("/ug/", "/zh_CN/"))), _strings(files.path(name))
            for pair in ((zh[key], ug[key]) for key in ug if key in zh and translated(zh[key], ug[key])):
                found[pair] = Record(*pair, "train", "openharmony", pin["licence"], HUMAN)
    return list(found.values())


def firefox(files: Files) -> list[Record]:
    """Without markup. The files themselves are `firefox-android/*/values-*/strings.xml` in the manifest."""
    found = {}
    for name, pin in files.pins.items():
        if name.startswith("firefox-android/") and "values-ug" in name:
            for _, zh, ug in android_messages(files.path(name.replace("-ug", "-zh-rCN")), files.path(name)):
                found[zh, ug] = Record(zh, ug, "test", "firefox-android", pin["licence"], HUMAN)
    return list(found.values())


def interface_strings(files: Files, split: str) -> list[Record]:
    """OpenHarmony's that Firefox does not share. An eighth validates."""
    tested = {sentence_key(text) for record in firefox(files) for text in record.sentences()}
    return [
        record
        for record in openharmony(files)
        if (zlib.crc32(sentence_key(record.zh).encode()) < 2**29) == (split == "validation")
        and tested.isdisjoint(map(sentence_key, record.sentences()))
    ]
