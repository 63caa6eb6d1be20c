"""Standard output on which a closed pipe is a `BrokenPipeError`. Windows reports it as `EINVAL`."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

_CLOSED = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


@contextmanager
def _as_broken_pipe() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == _CLOSED:
            raise BrokenPipeError(errno.EPIPE, "the reader closed the pipe") from error
        raise


class Stdout:
    """Only this stream's errors are renamed: `EINVAL` from a file is a real fault."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with _as_broken_pipe():
            return self._stream.write(text)

    def flush(self) -> None:
        with _as_broken_pipe():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
