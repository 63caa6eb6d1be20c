"""What the page can do with a review."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from fastapi import HTTPException

from xlsim_st.errors import InputError
from xlsim_st.segment import Side
from xlsim_st.server.review.checking import RowChecker, compare
from xlsim_st.server.review.database import opened
from xlsim_st.server.review.jobs import Jobs
from xlsim_st.server.review.row import Row, mark_of
from xlsim_st.server.review.shelf import Shelf
from xlsim_st.server.service import Service

_LOCKS = 64


def _as_typed(text: str) -> str:
    """A browser's text box has only one kind of line break."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decided(row: Row, texts: dict[Side, str], accept: dict[str, bool]) -> Row:
    corrections = {
        side: text
        for side, text in (row.corrections | texts).items()
        if _as_typed(text) != _as_typed(getattr(row.original, side).words)
    }
    if not accept.keys() <= {mark_of(row.segment, finding) for finding in row.findings}:
        raise HTTPException(409, "the row no longer has that finding; reload the page")
    marks = sorted(mark for mark in {*row.marks, *accept} if accept.get(mark, True))
    return replace(row, corrections=corrections, marks=marks)


class Reviews:
    def __init__(self, service: Service, shelf: Shelf) -> None:
        self.shelf, self.jobs, self._service = shelf, Jobs(service.worker), service
        self._locks = [threading.Lock() for _ in range(_LOCKS)]

    def resume(self) -> None:
        """Take up the jobs that a stop cut short. A review that cannot be read says so when it is opened."""
        self.shelf.sweep()
        for folder in self.shelf.all():
            with suppress(InputError), opened(folder) as review:
                if review.settings().stage != "done":
                    self.jobs.ensure(folder)

    def summary(self, folder: Path) -> dict[str, Any]:
        with opened(folder) as review:
            settings, counts = review.settings(), review.counts()
        job = self.jobs.ensure(folder) if settings.stage != "done" else None
        return counts | {
            "id": folder.name,
            "files": [PurePosixPath(file).name for file in settings.files],
            "aligned": settings.aligned,
            "terms": len(settings.glossary),
            "notes": settings.notes,
            "skipped": settings.skipped,
            "stage": settings.stage,
            "sentences": job.sentences if job else 0,
            "failure": self._service.public(job.failure) if job and job.failure else None,
        }

    def change(self, folder: Path, number: int, texts: dict[Side, str], accept: dict[str, bool]) -> list[Row]:
        """Store a decision and check its row again. Returns that row, and then the others that it changed."""
        with self._locks[hash((folder, number)) % _LOCKS]:
            with opened(folder) as review:
                settings, found = review.settings(), review.checked([number])
            if not found:
                raise HTTPException(404, f"no row {number} has been checked")
            checker = RowChecker(self._service.encoder, settings.glossary)
            (row,) = checker.check([_decided(found[0], texts, accept)])
            with opened(folder, write=True) as review:
                review.save([row])
                changed = compare(review, [*found[0].gists, *row.gists])
        return list(({number: row} | {each.number: each for each in changed}).values())

    def delete(self, review: str) -> None:
        self.jobs.end(self.shelf.find(review), then=lambda: self.shelf.delete(review))
