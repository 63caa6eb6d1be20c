"""One thread runs the model, on whatever is waiting for it."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

import numpy as np

from xlsim_st.models.calibration import Calibration
from xlsim_st.runtime.batching import token_batches
from xlsim_st.runtime.encoder import Encoder, Reading

Layers = tuple[int, ...] | None  # None asks for vectors alone
_BATCHES = 4  # the most of the model's batches that one turn holds


class Stopped(Exception):
    """The server is stopping, or nobody wants this work any more."""


class _Piece(NamedTuple):
    texts: Sequence[str]
    tokens: int
    layers: Layers
    result: Future[Sequence[Any]]


class Worker:
    """Takes turns: the requests that are waiting, all together, and then one piece of a long job."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.budget = max(encoder.batch_tokens, encoder.max_tokens)
        self._requests: deque[_Piece] = deque()
        self._jobs: deque[_Piece] = deque()
        self._changed = threading.Condition()
        self._stopped = False
        self._thread = threading.Thread(target=self._work, name="model", daemon=True)
        self._thread.start()

    def run(self, texts: Sequence[str], tokens: int, layers: Layers, job: bool) -> Sequence[Any]:
        """Wait for the vector or the reading of each text."""
        piece = _Piece(texts, tokens, layers, Future())
        with self._changed:
            if self._stopped:
                raise Stopped
            (self._jobs if job else self._requests).append(piece)
            self._changed.notify()
        return piece.result.result()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()
            for waiting in self._requests, self._jobs:
                while waiting:
                    waiting.pop().result.set_exception(Stopped())
        self._thread.join()

    def _work(self) -> None:
        while not self._stopped:
            with self._changed:
                self._changed.wait_for(lambda: self._requests or self._jobs or self._stopped)
            self._turn(self._requests, _BATCHES * self.budget)
            self._turn(self._jobs, 1)

    def _turn(self, waiting: deque[_Piece], tokens: int) -> None:
        kinds: dict[Layers, list[_Piece]] = {}
        with self._changed:
            while waiting and tokens > 0:
                piece = waiting.popleft()
                kinds.setdefault(piece.layers, []).append(piece)
                tokens -= piece.tokens
        for layers, pieces in kinds.items():
            texts = [text for piece in pieces for text in piece.texts]
            try:
                found = iter(self.encoder(texts) if layers is None else self.encoder.read(texts, layers))
            except Exception as error:
                for piece in pieces:
                    piece.result.set_exception(error)
            else:
                for piece in pieces:
                    piece.result.set_result([next(found) for _ in piece.texts])


class SharedEncoder(Encoder):
    """The worker's model, for any thread. A long call waits its turn batch by batch, so holds nobody up.

    A long job gives `on_batch`, which is told how many texts are done and may raise `Stopped`.
    """

    def __init__(self, worker: Worker, on_batch: Callable[[int], None] | None = None) -> None:
        self._worker, self._model, self._on_batch = worker, worker.encoder, on_batch
        for name in "name", "dimension", "max_tokens", "stored_calibration", "judge_file":
            setattr(self, name, getattr(worker.encoder, name))

    @property
    def fingerprint(self) -> str:
        return self._model.fingerprint

    @property
    def calibration(self) -> Calibration:
        return self._model.calibration

    def token_counts(self, texts: Sequence[str]) -> list[int]:
        return self._model.token_counts(texts)

    def _each(self, texts: Sequence[str], layers: Layers) -> list[Any]:
        distinct, budget = list(dict.fromkeys(texts)), self._worker.budget
        lengths = [min(count, self.max_tokens) for count in self.token_counts(distinct)]
        whole = 0 < sum(lengths) <= budget
        found: dict[str, Any] = {}
        for batch in [range(len(distinct))] if whole else token_batches(lengths, budget):
            chosen, tokens = [distinct[at] for at in batch], sum(lengths[at] for at in batch)
            results = self._worker.run(chosen, tokens, layers, job=bool(self._on_batch))
            found.update(zip(chosen, results, strict=True))
            if self._on_batch:
                self._on_batch(len(chosen))
        return [found[text] for text in texts]

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        return np.array(self._each(texts, None), dtype=np.float32).reshape(len(texts), self.dimension)

    def embed_batch(self, texts: Sequence[str]) -> np.ndarray:
        return self(texts)

    def read(self, texts: Sequence[str], layers: Sequence[int]) -> list[Reading]:
        return self._each(texts, tuple(layers))
