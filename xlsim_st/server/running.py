"""Listens, and stops when told to."""

import asyncio
import logging
import os
import signal
import socket
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI

from xlsim_st.errors import InputError
from xlsim_st.server.faults import log

_GRACE = 5  # seconds for the requests in hand, once told to stop


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; try another --host or --port"
        ) from error
    # asyncio would leave this off on a socket made so, and each answer would then wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,  # it would print URLs
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=2 * _GRACE,
        )
        super().__init__(config)
        self._worker = app.state.service.worker

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own raises the signal again after stopping, which would make a clean stop a failure."""
        main = threading.current_thread() is threading.main_thread()
        before = {
            each: signal.signal(each, self.handle_exit) for each in (signal.SIGINT, signal.SIGTERM) if main
        }
        try:
            yield
        finally:
            for each, handler in before.items():
                signal.signal(each, handler)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A request that outlasts the grace is answered with 503."""
        late = asyncio.get_running_loop().call_later(_GRACE, self._worker.stop)
        await super().shutdown(sockets)
        late.cancel()
        self._worker.stop()


@contextmanager
def own_log() -> Iterator[None]:
    """Ours, on standard error. Libraries' warnings are dropped, since they quote the text they warn of."""
    handler, silence = logging.StreamHandler(), logging.NullHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    logging.getLogger("python_multipart").addHandler(silence)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        log.removeHandler(handler)
        logging.getLogger("python_multipart").removeHandler(silence)
