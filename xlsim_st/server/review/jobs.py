"""Aligns and checks reviews in the background. All progress is on disk, so a job can be taken up again."""

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fastapi import HTTPException
from filelock import FileLock, Timeout

from xlsim_st.errors import InputError
from xlsim_st.server import limits
from xlsim_st.server.faults import log_fault
from xlsim_st.server.review import aligned
from xlsim_st.server.review.checking import RowChecker, compare
from xlsim_st.server.review.database import Settings, opened
from xlsim_st.server.review.intake import without_places
from xlsim_st.server.review.row import Row
from xlsim_st.server.worker import SharedEncoder, Stopped, Worker

_CHUNK = 16  # rows that are checked and stored at a time


class Job(threading.Thread):
    def __init__(self, folder: Path, worker: Worker) -> None:
        super().__init__(daemon=True)
        self._folder, self._encoder = folder, SharedEncoder(worker, self._advance)
        self.cancelled = threading.Event()
        self.sentences = 0  # that the model has read
        self.failure: str | None = None

    def _advance(self, sentences: int) -> None:
        self.sentences += sentences
        if self.cancelled.is_set():
            raise Stopped

    def _align(self, settings: Settings) -> None:
        encoding = settings.options.get("encoding")
        zh, ug = (aligned.lines_of(self._folder / file, encoding) for file in settings.files)
        rows = aligned.rows_of(zh, ug, settings.files[1], self._encoder)
        with opened(self._folder, write=True) as review:
            review.save(rows)
            review.settle(replace(settings, stage="checking"))

    def _work(self) -> None:
        with opened(self._folder) as review:
            settings = review.settings()
        if settings.stage == "aligning":
            self._align(settings)
        checker = RowChecker(self._encoder, settings.glossary)
        rows: list[Row] = []
        while True:
            with opened(self._folder, write=True) as review:
                review.save(rows)
                if not (rows := review.unchecked(rows[-1].number if rows else 0, _CHUNK)):
                    compare(review, review.repeated_gists())
                    return review.settle(replace(settings, stage="done"))
            self._advance(0)
            rows = checker.check(rows)

    def run(self) -> None:
        try:
            with FileLock(self._folder / "job.lock", timeout=0, mode=0o600):  # servers may share a folder
                self._work()
        except (Stopped, Timeout):
            pass
        except InputError as error:
            self.failure = without_places(str(error), self._folder)
        except Exception as error:
            log_fault(error)
            self.failure = f"internal error ({type(error).__name__}); the server's log says where"


class Jobs:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._jobs: dict[Path, Job] = {}
        self._lock = threading.Lock()

    def _is_full(self) -> bool:
        return sum(job.is_alive() for job in self._jobs.values()) >= limits.JOBS

    def require_room(self) -> None:
        with self._lock:
            if self._is_full():
                message = f"the server is checking its limit of {limits.JOBS} reviews; try again later"
                raise HTTPException(429, message, {"Retry-After": "30"})

    def ensure(self, folder: Path) -> Job | None:
        """Start an unfinished review's job, unless it is running, has failed, or has to wait for room."""
        with self._lock:
            self._jobs = {each: job for each, job in self._jobs.items() if job.is_alive() or job.failure}
            if folder not in self._jobs and not self._is_full() and folder.is_dir():
                self._jobs[folder] = Job(folder, self._worker)
                self._jobs[folder].start()
            return self._jobs.get(folder)

    def end(self, folder: Path, then: Callable[[], None] = lambda: None) -> None:
        """No job starts again before `then` is done."""
        with self._lock:
            if job := self._jobs.pop(folder, None):
                job.cancelled.set()
                job.join()
            then()

    def end_all(self) -> None:
        for folder in list(self._jobs):
            self.end(folder)
