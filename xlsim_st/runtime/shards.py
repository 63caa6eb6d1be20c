"""Long work, cut into numbered pieces that can be kept or shared out."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

import numpy as np
from tqdm import tqdm

from xlsim_st.runtime.encoder import Encoder

SHARD = 4096  # sentences


def digest(encoder: Encoder, *groups: Sequence[str]) -> str:
    """Names a computation by all that its result depends on."""
    state = hashlib.sha256(
        f"{encoder.fingerprint} {type(encoder).__name__} {encoder.dimension} {SHARD}".encode()
    )
    for texts in groups:
        state.update(b"\xfe")
        for text in texts:
            state.update(text.encode(errors="surrogatepass") + b"\xff")
    return state.hexdigest()[:24]


class Shards:
    """Computes every piece in this process and keeps it in memory."""

    leads = True  # whether this process writes the job's result

    def __init__(self, progress: bool = False) -> None:
        self.progress = progress

    def map(
        self, key: str, count: int, compute: Callable[[int], np.ndarray], label: str
    ) -> Sequence[np.ndarray]:
        """`compute(0)` to `compute(count - 1)`. Calls with equal keys must have equal results."""
        return [compute(number) for number in self.counted(range(count), label)]

    @contextmanager
    def holding(self, lock: AbstractContextManager[object]) -> Iterator[None]:
        """Run one job under `lock`."""
        with lock:
            yield

    def counted(self, numbers: Sequence[int], label: str) -> Iterator[int]:
        yield from tqdm(numbers, desc=label, unit="shard", delay=2, leave=False, disable=not self.progress)

    def embed(self, texts: Sequence[str], encoder: Encoder) -> Sequence[np.ndarray]:
        """The vectors of `texts`, in consecutive blocks."""
        starts = range(0, len(texts), SHARD)
        return self.map(
            digest(encoder, texts),
            len(starts),
            lambda n: encoder(texts[starts[n] : starts[n] + SHARD]),
            "encoding",
        )
