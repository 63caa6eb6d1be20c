"""Shards kept on disk, so that a killed job resumes and several processes can share one."""

import io
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from xlsim_st.atomic import staged
from xlsim_st.errors import InputError
from xlsim_st.runtime.shards import Shards

FOLDER = "xlsim-shards"


class _Arrays(Sequence[np.ndarray]):
    """Reads each array when it is asked for, so that only those in use take memory."""

    def __init__(self, paths: list[Path]) -> None:
        self._paths = paths

    def __len__(self) -> int:
        return len(self._paths)

    def __getitem__(self, number: Any) -> Any:
        path = self._paths[number]
        try:
            return np.load(path, allow_pickle=False)
        except (ValueError, EOFError) as error:
            raise InputError(f"{path} is damaged: delete it and run the command again") from error


class SavedShards(Shards):
    """`processes` is Accelerate's `PartialState`, or None for one process. All must see `folder`."""

    def __init__(self, folder: Path, processes: Any = None, progress: bool = False) -> None:
        self._folder = folder
        self._rank: int = processes.process_index if processes else 0
        self._ranks: int = processes.num_processes if processes else 1
        self._wait = processes.wait_for_everyone if processes else lambda: None
        self.leads = self._rank == 0
        super().__init__(progress and self.leads)

    def map(
        self, key: str, count: int, compute: Callable[[int], np.ndarray], label: str
    ) -> Sequence[np.ndarray]:
        paths = [self._folder / f"{key}-{number}.npy" for number in range(count)]
        mine = range(self._rank, count, self._ranks)
        for number in self.counted([number for number in mine if not paths[number].exists()], label):
            array = compute(number)
            with staged(paths[number]) as draft, draft.open("wb") as file:
                # NumPy's own writing does not say why it failed.
                np.save(held := io.BytesIO(), array, allow_pickle=False)
                file.write(held.getbuffer())
                file.flush()
                os.fsync(file.fileno())
        self._wait()
        if not all(path.exists() for path in paths):
            raise InputError(
                f"{self._folder} lacks shards of other processes: "
                "all need the same input and model, and one shared output folder"
            )
        return _Arrays(paths)

    @contextmanager
    def holding(self, lock: AbstractContextManager[object]) -> Iterator[None]:
        """The leader holds `lock` for all, and removes the shards once the job has succeeded."""
        with ExitStack() as stack:
            if self.leads:
                stack.enter_context(lock)
            self._wait()
            yield
            self._wait()
            if self.leads:
                shutil.rmtree(self._folder, ignore_errors=True)
