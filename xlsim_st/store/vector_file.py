"""The file of vectors: records of one size in the order of their labels, to which a writer appends.

The database's settings say how many records are committed. Any after those are a killed writer's.
"""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from xlsim_st.errors import InputError
from xlsim_st.store.database import Settings

_NAME = re.compile(r"vectors-[0-9a-f]+\.(bin|faiss)")  # the second is format 1's
BLOCK = 4096  # records handled at a time
Block = tuple[np.ndarray, np.ndarray]  # labels, and their vectors


class Unusable(Exception):
    """The vectors or the words must be made again from the rows. The message says why."""


def path_of(folder: Path, settings: Settings) -> Path:
    return folder / f"vectors-{settings.generation:x}.bin"


def files_in(folder: Path) -> set[Path]:
    return {path for path in folder.glob("vectors-*") if _NAME.fullmatch(path.name)}


def record_type(settings: Settings) -> np.dtype:
    values = "i1" if settings.value_bytes == 1 else "<f4"
    return np.dtype([("label", "<i8"), ("scale", "<f4"), ("values", values, (settings.dimension,))])


def _records(labels: np.ndarray, vectors: np.ndarray, settings: Settings) -> np.ndarray:
    records = np.empty(len(labels), record_type(settings))
    records["label"], records["scale"] = labels, 1
    if settings.value_bytes == 1:
        vectors = np.rint(vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True).clip(1e-12)))
        records["scale"] = 1 / np.linalg.norm(vectors, axis=1).clip(1)
    records["values"] = vectors
    return records


def append(folder: Path, settings: Settings, blocks: Iterable[Block]) -> Settings:
    """Write after the committed records, and return the settings that would commit the new ones too."""
    count, checksum, size = settings.vectors, settings.checksum, record_type(settings).itemsize
    path = path_of(folder, settings)
    try:
        with path.open("r+b" if count else "wb") as file:
            file.seek(count * size)
            for labels, vectors in blocks:
                file.write(data := _records(labels, vectors, settings).tobytes())
                count, checksum = count + len(labels), zlib.crc32(data, checksum)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        count = settings.vectors
        raise InputError(f"could not write {path}: {error.strerror}") from error
    finally:
        with suppress(OSError):  # Windows will not shorten a file that a reader has open
            os.truncate(path, count * size)
    return replace(settings, vectors=count, checksum=checksum)


def verified(folder: Path, settings: Settings, start: int, checksum: int) -> Iterator[np.ndarray]:
    """The committed records from `start` on, in blocks. `checksum` is that of the records before."""
    kind = record_type(settings)
    with path_of(folder, settings).open("rb") as file:
        file.seek(start * kind.itemsize)
        for first in range(start, settings.vectors, BLOCK):
            records = np.fromfile(file, kind, min(BLOCK, settings.vectors - first))
            checksum = zlib.crc32(records.view(np.uint8).data, checksum)
            yield records
    if checksum != settings.checksum:
        raise Unusable("are damaged")
