"""Outputs that appear whole or not at all."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xlsim_st.errors import InputError


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at, and move it to `target` if the block succeeds."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{target.name}.", suffix=".partial", dir=target.parent))
    try:
        draft = scratch / target.name
        yield draft
        if draft.is_dir() and target.is_dir():
            # A rename cannot replace a folder, so the old one leaves with the scratch folder.
            os.replace(target, scratch / f"{target.name}.old")
        os.replace(draft, target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def require_vacant(folder: Path) -> None:
    """Refuse to write a folder over anything the user already keeps there."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists and is not an empty folder: remove it or name another")


def clear_drafts(target: Path) -> None:
    """Remove what a killed `staged` left behind. The caller must hold the lock on `target`."""
    for scratch in target.parent.glob(f".{glob.escape(target.name)}.*.partial"):
        shutil.rmtree(scratch, ignore_errors=True)
