"""The judge's matrices are small, and NumPy's threads would only spin on the cores that the encoder needs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_LOCK = threading.Lock()  # the limit is the whole process's, so two callers would undo each other's
_controller = cache(ThreadpoolController)


@contextmanager
def one_thread() -> Iterator[None]:
    with _LOCK, _controller().limit(limits=1, user_api="blas"):
        yield
