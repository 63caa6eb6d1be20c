"""The folder that holds the reviews, which only its owner can read."""

import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fastapi import HTTPException
from platformdirs import user_data_path

from xlsim_st.atomic import staged
from xlsim_st.server import limits

_ID = re.compile("[0-9a-f]{32}")
_ABANDONED = 3600  # seconds; another server may be writing a younger draft


class Shelf:
    def __init__(self, data: Path | None = None) -> None:
        self.folder = (data or user_data_path("xlsim", appauthor=False)).resolve() / "reviews"

    def all(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("*") if _ID.fullmatch(path.name))

    def find(self, review: str) -> Path:
        if not (_ID.fullmatch(review) and (self.folder / review).is_dir()):
            raise HTTPException(404, "there is no such review; it may have been deleted")
        return self.folder / review

    @contextmanager
    def adding(self) -> Iterator[tuple[str, Path]]:
        """A new id, and a folder that goes on the shelf if the block succeeds."""
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)
        except OSError as error:
            raise HTTPException(
                507, f"the server cannot keep reviews: {error.strerror}; see --data"
            ) from error
        if len(self.all()) >= limits.REVIEWS:
            raise HTTPException(429, f"the server keeps its limit of {limits.REVIEWS:,} reviews; delete one")
        review = secrets.token_hex(16)
        with staged(self.folder / review) as draft:
            draft.mkdir(0o700)
            yield review, draft

    def delete(self, review: str) -> None:
        """The rename makes it gone at one stroke. `sweep` finishes a removal that was cut short."""
        shutil.rmtree(self.find(review).rename(self.folder / f".{review}.partial"))

    def sweep(self) -> None:
        for draft in self.folder.glob(".*.partial"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED:
                    shutil.rmtree(draft)
