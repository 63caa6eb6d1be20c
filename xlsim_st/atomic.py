"""Outputs that appear whole or not at all."""

import errno
import glob
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xlsim_st.errors import InputError

_NO_ROOM = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EFBIG: "it is larger than the system allows",
}
_SPARE = 1 << 16  # bytes; a full disk may still report a few blocks
# On Windows a private folder's rights pass to what is made in it, and stay with that after a rename.
_SCRATCH_MODE = 0o777 if os.name == "nt" else 0o700


class NoRoom(InputError):
    def __init__(self, target: Path, cause: str) -> None:
        super().__init__(target, cause)
        self.target, self.cause = target, cause

    def __str__(self) -> str:
        return f"could not write {self.target}: {self.cause}"


@contextmanager
def _naming(target: Path, scratch: Path) -> Iterator[None]:
    """Turn a lack of room, however a library reports it, into one line about `target`."""
    try:
        yield
    except NoRoom as error:
        if scratch not in error.target.parents:
            raise
        raise NoRoom(target, error.cause) from error
    except (InputError, BrokenPipeError):
        raise
    except Exception as error:
        for number, cause in _NO_ROOM.items():
            if getattr(error, "errno", None) == number or os.strerror(number) in str(error):
                raise NoRoom(target, cause) from error
        if scratch.is_dir() and shutil.disk_usage(scratch).free < _SPARE:
            raise NoRoom(target, _NO_ROOM[errno.ENOSPC]) from error
        raise


@contextmanager
def _refused(target: Path) -> Iterator[None]:
    """The system's own message would name the scratch folder."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise NoRoom(target, _NO_ROOM[error.errno]) from error
        raise InputError(f"could not write {target}: {error.strerror}") from error


def _move(draft: Path, target: Path) -> None:
    if draft.is_dir() and target.is_dir():
        # A rename cannot replace a folder, so the old one leaves with the scratch folder.
        old = target.replace(draft.with_name(f"{draft.name}.old"))
        try:
            os.replace(draft, target)
        except BaseException:
            os.replace(old, target)
            raise
    else:
        if target.is_file():
            shutil.copymode(target, draft)
        os.replace(draft, target)


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at, and move it to `target` if the block succeeds."""
    real = target.resolve()
    scratch = real.parent / f".{real.name}.{secrets.token_hex(4)}.partial"
    if target.exists() and not (target.is_file() or target.is_dir()):
        with _naming(target, scratch):
            yield target  # a device or a pipe, which must not be replaced
        return
    with _refused(target):
        real.parent.mkdir(parents=True, exist_ok=True)
        scratch.mkdir(_SCRATCH_MODE)
    try:
        with _naming(target, scratch):
            yield scratch / real.name
        with _refused(target):
            _move(scratch / real.name, real)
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
