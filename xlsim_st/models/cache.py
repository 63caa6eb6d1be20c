"""Where built models and fetched sources are kept."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from platformdirs import user_cache_path

from xlsim_st.atomic import clear_drafts, staged
from xlsim_st.errors import InputError

T = TypeVar("T")
# Raise this when a folder built from the same model would no longer do, as after a change to the graph.
LAYOUT = 2
# Version 0.1.0 wrote such names too, with other keys and endings, and no slot for a user's own model.
_NAME = re.compile(r"(?:(?P<slot>.+)-)?(?P<key>[0-9a-f]{16})(?:-onnx(?:-[0-9a-f]{8})?)?")


class Entry(NamedTuple):
    """A built model. A slot keeps only its latest key, in a form for each backend."""

    slot: str
    key: str
    backend: str

    @property
    def name(self) -> str:
        return f"{self.slot}-{self.key}" + "-onnx" * (self.backend == "onnx")


def key_of(*parts: bytes) -> str:
    state = hashlib.sha256(b"%d" % LAYOUT)
    for part in parts:
        state.update(b"%d:" % len(part) + part)
    return state.hexdigest()[:16]


def slot_of(source: str | Path) -> str:
    """For a model that is not shipped: its path or its Hub id."""
    whole = os.path.realpath(source) if os.path.exists(source) else source
    return f"own.{hashlib.sha256(os.fsencode(whole)).hexdigest()[:12]}"


def cache_root() -> Path:
    """`XLSIM_CACHE`, or else `xlsim` in the system's place for caches."""
    return Path(os.environ.get("XLSIM_CACHE") or user_cache_path("xlsim", appauthor=False)).expanduser()


def _discard(folder: Path) -> None:
    """A process that has loaded it keeps its open files. Windows refuses the rename, so it stays for now."""
    from filelock import FileLock

    lock = folder.with_name(f"{folder.name}.lock")
    with suppress(OSError):  # a lock's Timeout is one
        with FileLock(lock, timeout=0):
            gone = folder.rename(folder.with_name(f".{folder.name}.superseded.partial"))
            shutil.rmtree(gone, ignore_errors=True)
            clear_drafts(folder)
        lock.unlink()


def _discard_superseded(entry: Entry) -> None:
    # Version 0.1.0 used the second of these on every system.
    former = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "xlsim")
    for root in {cache_root()} if os.environ.get("XLSIM_CACHE") else {cache_root(), former}:
        for folder in list(root.glob("models/*/")):
            name = _NAME.fullmatch(folder.name)
            if name and name["slot"] in (entry.slot, None) and name["key"] != entry.key:
                _discard(folder)


def folder_of(entry: Entry, build: Callable[[Path], None]) -> Path:
    """The entry's folder, which `build` writes once however many processes ask for it."""
    folder = cache_root() / "models" / entry.name
    if not folder.exists():
        from filelock import FileLock

        lock = FileLock(folder.with_name(f"{entry.name}.lock"))
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            held = lock.acquire()
        except OSError as error:
            raise InputError(
                f"could not write to {folder.parent}: {error.strerror}; set XLSIM_CACHE to another folder"
            ) from error
        with held:
            if not folder.exists():
                clear_drafts(folder)
                with staged(folder) as draft:
                    build(draft)
        _discard_superseded(entry)
    return folder


def opened(entry: Entry, build: Callable[[Path], None], read: Callable[[Path], T]) -> T:
    """`read` the entry's folder, again if another version of the package discards it meanwhile."""
    folder = folder_of(entry, build)
    try:
        return read(folder)
    except InputError:
        if folder.exists():
            raise
    return read(folder_of(entry, build))
