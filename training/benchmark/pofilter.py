"""The Translate Toolkit's pofilter as a peer. It is under the GPL, so it is run as a program."""

import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import polib

#: Its tests that answer to our errors. The rest answer to our warnings.
ERRORS = {
    *("blank", "unchanged", "untranslated", "numbers", "xmltags"),
    *("printf", "pythonbraceformat", "variables", "emails", "filepaths", "urls"),
}


def version(program: str) -> str:
    return subprocess.run([program, "--version"], check=True, capture_output=True, text=True).stdout.strip()


def failed_tests(program: str, pairs: Sequence[tuple[str, str]]) -> list[set[str]]:
    """For each pair, with the default tests for Uyghur."""
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Language": "ug"}
    catalogue.extend(polib.POEntry(msgctxt=str(at), msgid=zh, msgstr=ug) for at, (zh, ug) in enumerate(pairs))
    failed: list[set[str]] = [set() for _ in pairs]
    with tempfile.TemporaryDirectory() as folder:
        given, flagged = Path(folder, "given.po"), Path(folder, "flagged.po")
        catalogue.save(str(given))
        subprocess.run([program, "--progress=none", "--language=ug", given, flagged], check=True)
        for entry in polib.pofile(str(flagged)) if flagged.exists() else ():
            failed[int(entry.msgctxt)] = set(re.findall(r"\(pofilter\) (\w+):", entry.tcomment))
    return failed
